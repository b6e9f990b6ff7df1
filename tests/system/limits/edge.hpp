// Every limit of docs/limits.md is tried at its value and one past it. The numbers are written out
// in these tests, so that a changed constant fails until the page is changed too.
#pragma once

#include <functional>
#include <string>

#include "common/core/error.hpp"
#include "tests/support/catch.hpp"

namespace orbcade::testing {

// Of the test program and of each program that it starts.
inline constexpr std::size_t memory_cap_bytes = std::size_t{1} << 30;

struct UnderMemoryCap {
  UnderMemoryCap();
};

// `attempt` returns the complaint, or nothing if all went well.
void check_edge(int limit, const std::string& complaint,
                const std::function<std::string(int)>& attempt);
// For what refuses by throwing BadInput.
void check_thrown_edge(int limit, const std::string& complaint,
                       const std::function<void(int)>& attempt);

std::string times(int count, std::string_view text);

}  // namespace orbcade::testing
