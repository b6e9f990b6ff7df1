// Compiles a piece of work twice, for any processor and for AVX2, and picks one at run time.
#pragma once

namespace orbcade::blobs {

enum class CodePath : bool { portable, avx2 };

// The fastest that this processor can run. Both give the same results.
CodePath best_code_path();

#if defined(__x86_64__)
template <class Work>
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] auto run_with_avx2(const Work& work) {
  return work();
}
#endif

template <class Work>
auto run_on([[maybe_unused]] CodePath path, const Work& work) {
#if defined(__x86_64__)
  if (path == CodePath::avx2) {
    return run_with_avx2(work);
  }
#endif
  return work();
}

}  // namespace orbcade::blobs
