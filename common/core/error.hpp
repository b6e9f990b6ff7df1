// The exception for input from outside that cannot be used.
#pragma once

#include <stdexcept>

namespace orbcade {

// Its message names the cause and the place, and is fit to show to a user.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace orbcade
