// Bytes for JavaScript, which would take a std::string for text.
#pragma once

#include <emscripten/val.h>

#include <string_view>

#include "common/protocol/crypto.hpp"

namespace orbcade::client {

// A Uint8Array with a copy of them.
inline emscripten::val to_js(std::string_view bytes) {
  return emscripten::val(
             emscripten::typed_memory_view(bytes.size(), protocol::unsigned_bytes(bytes)))
      .call<emscripten::val>("slice");
}

}  // namespace orbcade::client
