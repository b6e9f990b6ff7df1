#!/usr/bin/env bash
# Runs the suite under clang's sanitizers: scripts/sanitize.sh address|thread [CTEST ARGS].
# "address" is ASan with UBSan, and "thread" is TSan.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

kind=${1:-}
if [[ $kind != address && $kind != thread ]]; then
  echo "usage: $0 address|thread [CTEST ARGS]" >&2
  exit 2
fi

build=$PWD/build/$kind
install_packages "${server_packages[@]}" "${client_packages[@]}" "${test_packages[@]}" \
  "${sanitizer_packages[@]}"
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
  -DORBCADE_SANITIZE="$kind" -DORBCADE_TESTS=ON
cmake --build "$build" --parallel "$(nproc)"
# The page is the usual one: it is the programs behind it that are checked.
scripts/web/build.sh
install_node_packages
mkdir -p "$build/share/orbcade"
rm -rf "$build/share/orbcade/web"
cp -r build/share/orbcade/web "$build/share/orbcade"

# A test may kill a program that it started, so reports go to files and not by exit status alone.
reports=$build/reports
rm -rf "$reports"
mkdir -p "$reports"
export ASAN_OPTIONS=log_path=$reports/asan TSAN_OPTIONS=log_path=$reports/tsan
export UBSAN_OPTIONS=log_path=$reports/ubsan:print_stacktrace=1
# What the graphics driver keeps would look leaked once it was unloaded, so nothing is.
clang-19 -shared -x c - -o "$build/keep_loaded.so" <<<'int dlclose(void* library) { return 0; }'
export LD_PRELOAD=$build/keep_loaded.so
# libdbus, which only SDL calls, loses one block of 1 KiB in a run.
echo leak:libdbus-1.so >"$build/leaks.txt"
export LSAN_OPTIONS=suppressions=$build/leaks.txt:print_suppressions=0
# Mesa is not instrumented, so the atomics that order its own threads go unseen.
printf 'race:%s\n' swrast_dri.so libgallium >"$build/races.txt"
TSAN_OPTIONS+=:suppressions=$build/races.txt
status=0
ctest --test-dir "$build" --output-on-failure --no-tests=error "${@:2}" || status=$?
if [[ -n $(ls -A "$reports") ]]; then
  cat "$reports"/*
  status=1
fi
exit "$status"
