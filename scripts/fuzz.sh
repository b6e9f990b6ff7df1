#!/usr/bin/env bash
# Runs libFuzzer under ASan and UBSan: scripts/fuzz.sh [SECONDS [TARGET...]], by default ten
# minutes of every target. Corpora, logs and the input behind any finding are kept in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

build=build/fuzz
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) ||
  targets=(frames invite level replay replay_text sim config client_messages server_messages)

install_packages "${server_packages[@]}" "${sanitizer_packages[@]}" catch2
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
  -DORBCADE_SANITIZE=fuzz -DORBCADE_TESTS=ON -DORBCADE_CLIENT=OFF
cmake --build "$build" --parallel "$(nproc)" --target "${targets[@]/#/fuzz_}"

status=0
TIMEFORMAT='%R s, of CPU %U + %S s'
for target in "${targets[@]}"; do
  corpus=$build/corpus/$target
  log=$build/$target.log
  mkdir -p "$corpus"
  max_bytes=$("$build/bin/fuzz_$target" --seeds "$corpus")
  echo "== $target"
  if time UBSAN_OPTIONS=print_stacktrace=1 "$build/bin/fuzz_$target" "$corpus" \
    -max_total_time="$seconds" -max_len="$max_bytes" -timeout=60 -rss_limit_mb=2048 \
    -malloc_limit_mb=256 -entropic_scale_per_exec_time=1 \
    -artifact_prefix="$build/$target-" 2>"$log"; then
    grep DONE "$log"
  else
    tail -n 40 "$log"
    status=1
  fi
done
exit "$status"
