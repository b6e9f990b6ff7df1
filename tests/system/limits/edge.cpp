#include "tests/system/limits/edge.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

namespace orbcade::testing {

UnderMemoryCap::UnderMemoryCap() {
#ifdef ORBCADE_CAP_MEMORY
  const rlimit cap{memory_cap_bytes, memory_cap_bytes};
  REQUIRE(setrlimit(RLIMIT_DATA, &cap) == 0);
  REQUIRE(mmap(nullptr, memory_cap_bytes, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
          MAP_FAILED);
#endif
}

void check_edge(int limit, const std::string& complaint,
                const std::function<std::string(int)>& attempt) {
  CAPTURE(limit, complaint);
  CHECK(attempt(limit).empty());
  CHECK_THAT(attempt(limit + 1), ContainsSubstring(complaint));
}

void check_thrown_edge(int limit, const std::string& complaint,
                       const std::function<void(int)>& attempt) {
  check_edge(limit, complaint, [&](int size) {
    try {
      attempt(size);
      return std::string();
    } catch (const BadInput& fault) {
      return std::string(fault.what());
    }
  });
}

std::string times(int count, std::string_view text) {
  std::string repeated;
  for (; count > 0; --count) {
    repeated += text;
  }
  return repeated;
}

}  // namespace orbcade::testing
