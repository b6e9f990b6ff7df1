#!/usr/bin/env bash
# Runs libFuzzer under ASan and UBSan: scripts/fuzz.sh [SECONDS [TARGET...]], by default ten
# minutes of CPU for every target of tests/system/fuzz/CMakeLists.txt. Corpora, logs and the input
# behind any finding are kept in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

build=build/fuzz
seconds=${1:-600}
targets=("${@:2}")

install_packages "${server_packages[@]}" "${client_packages[@]}" "${sanitizer_packages[@]}" catch2
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
  -DORBCADE_SANITIZE=fuzz -DORBCADE_TESTS=ON -DORBCADE_CLIENT=ON
((${#targets[@]} > 0)) || mapfile -t targets <"$build/fuzz-targets.txt"
cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
  --target "${targets[@]/#/fuzz_}"

# libFuzzer counts time by the clock, which a busy machine would cut short.
stop_after_cpu_seconds() {
  local fields ticks=$(($2 * $(getconf CLK_TCK)))
  while read -ra fields 2>/dev/null <"/proc/$1/stat"; do
    if ((fields[13] + fields[14] >= ticks)); then
      kill -USR1 "$1"
      return
    fi
    sleep 1
  done
}

# Noting where each block was allocated is slow. A finding shows that when it is run again by hand.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=32 UBSAN_OPTIONS=print_stacktrace=1

status=0
trap 'kill "${fuzzer:-}" 2>/dev/null || true' EXIT
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  log=$build/$target.log
  mkdir -p "$corpus"
  max_bytes=$("$build/bin/fuzz_$target" --seeds "$corpus")
  echo "== $target"
  ORBCADE_FUZZ_HISTORY=$build/$target.history "$build/bin/fuzz_$target" "$corpus" -max_len="$max_bytes" \
    -timeout=120 -rss_limit_mb=2048 -malloc_limit_mb=256 -entropic_scale_per_exec_time=1 \
    -print_final_stats=1 -artifact_prefix="$build/$target-" 2>"$log" &
  fuzzer=$!
  stop_after_cpu_seconds "$fuzzer" "$seconds"
  if wait "$fuzzer"; then
    grep --text number_of_executed_units "$log"
  else
    tail -n 40 "$log"
    status=1
  fi
done
exit "$status"
