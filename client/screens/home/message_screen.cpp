// Something that the player must read before going on: a damaged file, a file that will not open.
#include "client/screens/screens.hpp"

namespace orbcade::client {
namespace {

class MessageScreen final : public Screen {
 public:
  explicit MessageScreen(std::string message) : message_(std::move(message)) {}

  std::string_view name() const override { return "message"; }

  void frame(Shell& shell, Rect /*area*/) override {
    constexpr std::array<std::string_view, 1> answers{"OK"};
    if (shell.ui().dialog("Something went wrong", message_, answers) == 0) {
      shell.pop();
    }
  }

 private:
  std::string message_;
};

}  // namespace

ScreenPtr message_screen(std::string message) {
  return std::make_unique<MessageScreen>(std::move(message));
}

}  // namespace orbcade::client
