// What the module offers the page, and the page's workers.
#include <emscripten/bind.h>

#include "client/platform/web/bytes.hpp"
#include "client/platform/web/web_game.hpp"
#include "client/reports/log.hpp"
#include "common/replay/messages.hpp"

namespace orbcade::client {
namespace {

emscripten::val run_job(std::uintptr_t work, const std::string& input) {
  emscripten::val answer = emscripten::val::object();
  try {
    answer.set("output", to_js(std::bit_cast<Job::Work>(work)(input)));
    answer.set("succeeded", true);
  } catch (const std::exception& fault) {
    answer.set("output", to_js(fault.what()));
    answer.set("succeeded", false);
  }
  return answer;
}

}  // namespace

EMSCRIPTEN_BINDINGS(orbcade) {
  silence_protobuf();
  start_log();
  emscripten::function("runJob", run_job);
  emscripten::class_<WebGame>("Game")
      .constructor<const emscripten::val&>()
      .function("startGraphics", &WebGame::start_graphics)
      .function("loseGraphics", &WebGame::lose_graphics)
      .function("resize", &WebGame::resize)
      .function("frame", &WebGame::frame)
      .function("status", &WebGame::status)
      .function("sound", &WebGame::sound)
      .function("isSilent", &WebGame::is_silent)
      .function("translate", &WebGame::translate)
      .function("pointer", &WebGame::pointer)
      .function("wheel", &WebGame::wheel)
      .function("key", &WebGame::key)
      .function("labelKey", &WebGame::label_key)
      .function("type", &WebGame::type)
      .function("padFound", &WebGame::pad_found)
      .function("padButton", &WebGame::pad_button)
      .function("padAxis", &WebGame::pad_axis)
      .function("padGone", &WebGame::pad_gone)
      .function("setFocused", &WebGame::set_focused)
      .function("setFullscreen", &WebGame::set_fullscreen)
      .function("follow", &WebGame::follow)
      .function("open", &WebGame::open)
      .function("storageFailed", &WebGame::storage_failed)
      .function("save", &WebGame::save)
      .function("finishJob", &WebGame::finish_job);
}

}  // namespace orbcade::client
