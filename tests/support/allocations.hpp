// Counts calls of operator new, to show that a piece of code makes none.
#pragma once

#include <cstddef>

namespace orbcade::testing {

std::size_t allocations_on_this_thread();

}  // namespace orbcade::testing
