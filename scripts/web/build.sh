#!/usr/bin/env bash
# build.sh [TARGET...]: builds the browser client into build/share/orbcade/web, where the server and
# the game look for it. The first time, it fetches the toolchain and builds the libraries.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
# shellcheck source=scripts/web/toolchain.sh
source scripts/web/toolchain.sh
# shellcheck source=scripts/web/libraries.sh
source scripts/web/libraries.sh

page=$PWD/build/share/orbcade/web
mkdir -p "$page" "$web_cache"
# A server and a game that start together would both build it.
exec 9>"$web_cache/lock"
flock 9

# Until there is a page, a server shows this in its place.
echo "The game's page is being built. The first time takes about a quarter of an hour." >"$page/.status"
trap '(($? == 0)) || echo "The game'"'"'s page could not be built. Its host can see why with ./run build." >"$page/.status"' EXIT

install_packages "${server_packages[@]}" "${web_packages[@]}"
use_emscripten
use_web_libraries
emcmake cmake -S . -B build/web -G Ninja --log-level=WARNING -DORBCADE_LIBRARIES="$libraries" \
  -DORBCADE_PAGE="$page" -DORBCADE_WERROR="${ORBCADE_WERROR:-OFF}" >/dev/null
cmake --build build/web --parallel "$(nproc)" --target "${@:-page}"
