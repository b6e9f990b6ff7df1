// The question at the start, after a crash has cut off a hosted game.
#include "client/connections/connections.hpp"
#include "client/screens/screens.hpp"

namespace orbcade::client {
namespace {

class ResumeHostingScreen final : public Screen {
 public:
  explicit ResumeHostingScreen(const Online& online) : online_(online) {}

  std::string_view name() const override { return "resume hosting"; }

  void frame(Shell& shell, Rect /*area*/) override {
    constexpr std::array<std::string_view, 2> answers{"Host again", "Let it go"};
    const int answer = shell.ui().dialog(
        "The game that you hosted was cut off",
        "Host it again, and its matches and parties go on where they stopped.", answers);
    if (answer >= 0) {
      shell.pop();
      shell.later([online = online_, answer] {
        answer == 0 ? online.connections.host([online] { online.navigator.go(route::Lobby{}); })
                    : online.shell.platform().give_up_hosting(online.shell.folder());
      });
    }
  }

 private:
  Online online_;
};

}  // namespace

ScreenPtr resume_hosting_screen(const Online& online) {
  return std::make_unique<ResumeHostingScreen>(online);
}

}  // namespace orbcade::client
