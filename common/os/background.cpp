#include "common/os/background.hpp"

#include <utility>  // before Asio 1.22, which forgets to include it

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>

namespace orbcade {

void run_in_background(std::function<void()> work) {
  // Enough that a review, which takes seconds, holds up nothing else.
  constexpr std::size_t threads = 3;
  static asio::thread_pool pool(threads);
  asio::post(pool, std::move(work));
}

}  // namespace orbcade
