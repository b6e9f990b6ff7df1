#include "common/games/blobs/rules/chains/resolve.hpp"

namespace orbcade::blobs {

CodePath best_code_path() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    return CodePath::avx2;
  }
#endif
  return CodePath::portable;
}

Chain resolve(Field& field) {
  return resolve(field, best_code_path());
}

Chain resolve(Field& field, CodePath path) {
  return run_on(
      path, [&field]() __attribute__((always_inline)) {
        Field in_registers = field;
        const Chain chain = run_chain<Scoring::count>(in_registers);
        field = in_registers;
        return chain;
      });
}

}  // namespace orbcade::blobs
