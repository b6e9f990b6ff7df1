// What differs between a desktop, a browser and a test. A platform also owns the loop: it gives
// events to App::frame(), shows the canvas and plays the mixer.
#pragma once

#include <ctime>
#include <filesystem>
#include <memory>

#include "client/engine/i18n/words.hpp"
#include "client/engine/ui/text_editor.hpp"
#include "client/session/lan_search.hpp"
#include "client/session/transport.hpp"
#include "common/core/jobs.hpp"
#include "common/core/tick.hpp"

namespace orbcade::client {

// How far the link of a hosted game reaches.
struct Reach {
  enum class State : std::uint8_t {
    local,
    asking,
    open,
    no_router,   // none answered
    refused,     // it will not open a port, or only for good
    behind_nat,  // its own address is not public: there is another router beyond it
  };
  State state = State::local;
  protocol::Address address;  // once it is open
};

// A server that this program runs for others, until it is destroyed.
class Hosting {
 public:
  virtual ~Hosting() = default;

  // For this program's own session.
  virtual protocol::Address address() const = 0;
  // For others on its network.
  virtual protocol::Invite invite() const = 0;

  virtual bool can_open_port() const { return false; }
  // Asks the router to forward its port, or to stop. From then on the invite has a secret.
  virtual void open_port(bool /*open*/) {}
  virtual Reach reach() const { return {}; }
};

// A stretch of a replay, or with no length one moment of it.
struct Excerpt {
  std::filesystem::path replay;
  Tick from{};
  Tick to{};
  // Without an extension.
  std::filesystem::path out;

  bool is_clip() const { return to > from; }
};

// A picture or a clip in the making. Destroying it gives that up.
class Recording {
 public:
  virtual ~Recording() = default;

  // The screen has shown the excerpt, and nothing else, since the recording began.
  virtual void finish() {}
  // The file, once it is saved; empty for a download. Throws std::runtime_error, fit to show.
  virtual std::optional<std::filesystem::path> saved() = 0;
};

// What the screens may offer.
struct Abilities {
  bool host = false;
  bool quit = true;
  bool pace_frames = true;
  // If not, the player reaches only the platform's own server, if it has one.
  bool choose_server = true;
  // A page's host can read what the page stores, so no key is copied into or out of one.
  bool carry_key = true;
  // If not, files come and go through pick_file() and hand_over().
  bool reach_folder = true;
};

class Platform {
 public:
  virtual ~Platform() = default;

  // It moves on within a frame, unlike Shell::now().
  virtual Instant now() const { return Clock::now(); }
  virtual std::int64_t calendar_seconds() const { return std::time(nullptr); }
  // Nobody else can know them.
  virtual std::string random_bytes(std::size_t count) = 0;
  virtual Jobs jobs() = 0;
  virtual ui::Language language() const = 0;
  virtual ui::Clipboard clipboard() = 0;
  virtual session::Dialer dialer(const protocol::Address& address) = 0;

  // The rest is optional.
  virtual std::unique_ptr<session::LanSearch> search_lan() { return nullptr; }
  virtual Abilities abilities() const { return {}; }
  virtual std::optional<protocol::Invite> own_server() const { return std::nullopt; }
  // Where that server's page is, as "https://HOST".
  virtual std::string own_page() const { return {}; }
  // Lets the player choose a file, which is then given to App::open().
  virtual void pick_file() {}
  // Gives the player a copy of a file.
  virtual void hand_over(const std::filesystem::path& /*file*/) {}
  // Throws std::runtime_error with a message fit to show.
  virtual std::unique_ptr<Recording> record(const Excerpt& /*excerpt*/) { return nullptr; }
  // Its data is kept in the profile. It throws in the same way.
  virtual std::unique_ptr<Hosting> host(const std::filesystem::path& /*profile*/,
                                        const std::string& /*name*/) {
    return nullptr;
  }
  // A game hosted from that profile was cut off by a crash. host() goes on with it, unless it is
  // given up first.
  virtual bool was_hosting(const std::filesystem::path& /*profile*/) const { return false; }
  virtual void give_up_hosting(const std::filesystem::path& /*profile*/) {}
};

}  // namespace orbcade::client
