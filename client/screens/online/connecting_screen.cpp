// The wait for a server, and each way in which that can fail, with a way forward.
#include "client/connections/connections.hpp"
#include "client/screens/screens.hpp"

namespace orbcade::client {
namespace {

using Trouble = session::Failure::Kind;

class ConnectingScreen final : public Screen {
 public:
  ConnectingScreen(Shell& shell, Connections& connections)
      : shell_(shell),
        connections_(connections),
        connection_(connections.online()),
        shown_(connection_->trouble_shown) {}

  std::string_view name() const override { return "connecting"; }

  bool back(Shell& /*shell*/) override {
    connections_.disconnect();
    return true;
  }

  void frame(Shell& /*shell*/, Rect area) override {
    if (connections_.online() != connection_) {
      shell_.pop();
    } else if (connection_->session->status() != session::Status::failed) {
      draw_wait(area);
    } else if (failure().kind == Trouble::certificate_changed) {
      warn_of_certificate();
    } else {
      explain_failure(area);
    }
  }

 private:
  const session::Failure& failure() const { return connection_->session->failure(); }
  std::string address() const { return to_text(connection_->invite.address); }

  void give_up() {
    connections_.disconnect();
    shell_.pop();
  }

  void draw_wait(Rect area) {
    shell_.ui().spinner(area.centre() - Vec2{0, 70}, 40);
    shell_.canvas().text(tr("Connecting to {}", address()), area.centre() + Vec2{0, 14},
                         {24, theme::text, Weight::bold, Align::centre, area.w - 80});
    if (shell_.ui().button("Cancel", Rect::around(area.centre() + Vec2{0, 90}, {200, 50}))) {
      give_up();
    }
    shell_.ui().prefer_last();
  }

  void warn_of_certificate() {
    constexpr std::array<std::string_view, 2> answers{"Go back", "Trust the new key"};
    const std::string& key = connection_->session->fingerprint();
    const int answer = shell_.ui().dialog(
        "This server's key has changed",
        tr("{} is not showing the key that was expected. Its host may have reinstalled it, or "
           "someone may be posing as it. Nothing was sent. Ask the host whether the key now "
           "starts with {}.",
           address(), key.substr(0, 16)),
        answers, 0);
    if (answer == 0) {
      give_up();
    } else if (answer == 1) {
      connection_->invite.fingerprint = key;
      connections_.redial();
    }
  }

  void explain_failure(Rect window) {
    ui::Ui& ui = shell_.ui();
    const bool asks_password =
        failure().kind == Trouble::refused && failure().code == v1::Error::CODE_PASSWORD;
    const bool offers_recovery = failure().code == v1::Error::CODE_KEY_REPLACED ||
                                 failure().code == v1::Error::CODE_STRANGER;
    std::string_view title = tr("The server turned you away");
    std::string advice;
    if (failure().kind == Trouble::unreachable) {
      title = tr("Cannot reach the server");
      advice = tr("Check the address and your network, and that the server is running.");
    } else if (failure().kind == Trouble::lost) {
      title = tr("The connection was lost");
      advice = tr("If your match is still on, trying again takes you back to your seat.");
    } else if (offers_recovery) {
      advice = tr("If you have an account here, its recovery code lets you in.");
    }
    const std::string text =
        fmt::format("{}\n{}", sentence(failure().code, failure().message), advice);
    const float width = std::min(600.0F, window.w - 20);
    const float margins = ui.compact() ? 40 : 64;
    const float text_height = shell_.canvas().paragraph_height(text, width - margins, {16});
    Rect area =
        open_panel(ui, Rect::around(window.centre(),
                                    {width, 112 + margins + text_height +
                                                (asks_password || offers_recovery ? 62 : 0)}))
            .inset(8);
    draw_heading(shell_.canvas(), area, title);
    draw_note(shell_.canvas(), area, text);
    const bool entered = asks_password
                             ? ui.field("Password", area.cut_top(50), connection_->password,
                                        {.hint = "Password", .focus = true})
                             : offers_recovery && ui.field("Recovery code", area.cut_top(50), code_,
                                                           {"Recovery code", 60});
    const Rect strip = area.cut_bottom(50);
    if (ui.button("Try again", strip.column(0, 2, 12), {Look::primary}) || entered) {
      offers_recovery && !code_.empty() ? connections_.recover(code_) : connections_.redial();
    }
    ui.prefer_last();
    if (ui.button("Go back", strip.column(1, 2, 12))) {
      give_up();
    }
  }

  Shell& shell_;
  Connections& connections_;
  std::shared_ptr<Connection> connection_;
  ScopedFlag shown_;
  std::string code_;
};

}  // namespace

ScreenPtr connecting_screen(Shell& shell, Connections& connections) {
  return std::make_unique<ConnectingScreen>(shell, connections);
}

}  // namespace orbcade::client
