#!/usr/bin/env bash
# Runs tests under clang's sanitizers: scripts/sanitize.sh address|thread [CTEST ARGS].
# "address" is the whole suite under ASan and UBSan; "thread" is the server's tests under TSan.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

kind=${1:-}
case $kind in
  address)
    targets=(all)
    # These two build programs of their own, which would lack the sanitizers' libraries.
    chosen=(-E '^(install|library)')
    ;;
  thread)
    targets=(test_server test_store test_e2e test_cluster)
    chosen=(-R '^(server|store|e2e|cluster)')
    ;;
  *)
    echo "usage: $0 address|thread [CTEST ARGS]" >&2
    exit 2
    ;;
esac

build=$PWD/build/$kind
install_packages "${server_packages[@]}" "${client_packages[@]}" "${test_packages[@]}" \
  "${sanitizer_packages[@]}"
cmake -S . -B "$build" -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 \
  -DORBCADE_SANITIZE="$kind" -DORBCADE_TESTS=ON
cmake --build "$build" --parallel "$(nproc)" --target "${targets[@]}"

# A test may kill a program that it started, so reports go to files and not by exit status alone.
reports=$build/reports
rm -rf "$reports"
mkdir -p "$reports"
export ASAN_OPTIONS=log_path=$reports/asan TSAN_OPTIONS=log_path=$reports/tsan
export UBSAN_OPTIONS=log_path=$reports/ubsan:print_stacktrace=1
# What the graphics driver keeps would look leaked once it was unloaded, so nothing is.
clang-19 -shared -x c - -o "$build/keep_loaded.so" <<<'int dlclose(void* library) { return 0; }'
export LD_PRELOAD=$build/keep_loaded.so
status=0
ctest --test-dir "$build" --output-on-failure --no-tests=error "${chosen[@]}" "${@:2}" || status=$?
if [[ -n $(ls -A "$reports") ]]; then
  cat "$reports"/*
  status=1
fi
exit "$status"
