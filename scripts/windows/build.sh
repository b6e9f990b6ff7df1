#!/usr/bin/env bash
# build.sh [TARGET...]: cross-builds the three programs into build/windows/bin. The first time, it
# builds their libraries too.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/windows/libraries.sh
source scripts/windows/libraries.sh

install_packages "${server_packages[@]}" "${windows_packages[@]}"
use_windows_libraries
cmake -S . -B build/windows -G Ninja --log-level=WARNING --toolchain "$toolchain_file" \
  -DORBCADE_LIBRARIES="$libraries" -DORBCADE_WERROR="${ORBCADE_WERROR:-OFF}" >/dev/null
ln -sfn "$libraries/licences" build/windows/licences
cmake --build build/windows --parallel "$(nproc)" --target "${@:-all}"
