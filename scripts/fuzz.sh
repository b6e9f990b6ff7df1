#!/usr/bin/env bash
# Runs libFuzzer under ASan and UBSan: scripts/fuzz.sh [SECONDS [TARGET...]], by default ten
# minutes of CPU for every target. Corpora, logs and the input behind any finding are kept in
# build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

build=build/fuzz
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) ||
  targets=(frames websocket invite level replay replay_text sim config client_messages server_messages)

install_packages "${server_packages[@]}" "${sanitizer_packages[@]}" catch2
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
  -DORBCADE_SANITIZE=fuzz -DORBCADE_TESTS=ON -DORBCADE_CLIENT=OFF
cmake --build "$build" --parallel "$(nproc)" --target "${targets[@]/#/fuzz_}"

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

status=0
trap 'kill "${fuzzer:-}" 2>/dev/null || true' EXIT
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  log=$build/$target.log
  mkdir -p "$corpus"
  max_bytes=$("$build/bin/fuzz_$target" --seeds "$corpus")
  echo "== $target"
  UBSAN_OPTIONS=print_stacktrace=1 "$build/bin/fuzz_$target" "$corpus" -max_len="$max_bytes" \
    -timeout=120 -rss_limit_mb=2048 -malloc_limit_mb=256 -entropic_scale_per_exec_time=1 \
    -print_final_stats=1 -artifact_prefix="$build/$target-" 2>"$log" &
  fuzzer=$!
  stop_after_cpu_seconds "$fuzzer" "$seconds"
  if wait "$fuzzer"; then
    grep number_of_executed_units "$log"
  else
    tail -n 40 "$log"
    status=1
  fi
done
exit "$status"
