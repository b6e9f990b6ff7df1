// The part of a Shell that the tests of single screens have no interest in.
#pragma once

#include "client/games/shell.hpp"
#include "tests/client/shell/fake_platform.hpp"

namespace orbcade::testing {

class QuietShell : public client::Shell {
 public:
  void quit() override {}
  void later(std::function<void()> change) override { change(); }
  bool is_tracing() const override { return false; }
  void fullscreen_button(const gfx::Rect& /*area*/) override {}
  Instant now() const override { return platform_.now(); }
  bool attended() const override { return true; }
  client::Platform& platform() override { return platform_; }

 private:
  FakePlatform platform_;
};

}  // namespace orbcade::testing
