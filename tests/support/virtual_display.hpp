// An X display of a test's own.
#pragma once

#include <fmt/core.h>

#include "tests/support/child.hpp"

namespace orbcade::testing {

class VirtualDisplay {
 public:
  VirtualDisplay(int width, int height, bool has_randr = true)
      : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                 fmt::format("{}x{}x24", width, height), has_randr ? "+extension" : "-extension",
                 "RANDR"}),
        name_(":" + server_.wait_until("its number", [](const std::string& line) {
          return !line.empty() && line.find_first_not_of("0123456789") == std::string::npos;
        })) {}

  // For the variable DISPLAY.
  const std::string& name() const { return name_; }

 private:
  Child server_;
  std::string name_;
};

}  // namespace orbcade::testing
