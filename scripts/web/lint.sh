#!/usr/bin/env bash
# Runs clang-tidy on the C++ that only the page has. Build the page first.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/web/toolchain.sh
source scripts/web/toolchain.sh

use_emscripten
read -ra flags < <(em++ --cflags -fwasm-exceptions)
# The check left out is about threads racing for a static, and the page has one thread.
clang-tidy-19 --quiet -p build/web --config-file .clang-tidy "${flags[@]/#/--extra-arg=}" \
  --checks=-bugprone-dynamic-static-initializers \
  --extra-arg=-Wno-unused-command-line-argument build/web/client/platform/web/CMakeFiles/game.dir/Unity/*.cxx
