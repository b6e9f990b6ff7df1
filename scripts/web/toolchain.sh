# shellcheck shell=bash
# Puts Emscripten on the PATH. Debian 12's own is too old, so Debian 13's is unpacked into the cache,
# with apt and without touching the system's packages.

# shellcheck source=scripts/sources.sh
source "$(dirname "${BASH_SOURCE[0]}")/../sources.sh"
web_cache=$cache/web

unpack_emscripten() {
  local root=$1 downloads=$1/downloads package tool system
  echo "Fetching Emscripten." >&2
  rm -rf "$root"
  mkdir -p "$downloads" "$root/wrappers/bin"
  (cd "$downloads" && private_apt trixie download emscripten binaryen libc6 libstdc++6 libgcc-s1 &&
    private_apt bookworm download node-acorn)
  for package in "$downloads"/*.deb; do
    dpkg-deb -x "$package" "$root"
  done
  rm -r "$downloads"
  ln -s nodejs "$root/usr/share/node_modules"
  # Binaryen needs the newer C library.
  system=$root/usr/lib/$(gcc -dumpmachine)
  for tool in wasm-opt wasm-emscripten-finalize wasm-metadce; do
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$(echo "$system"/ld-linux*)" \
      "$system:$system/binaryen" "$root/usr/bin/$tool" >"$root/wrappers/bin/$tool"
    chmod +x "$root/wrappers/bin/$tool"
  done
  touch "$root/complete"
}

use_emscripten() {
  local root=$web_cache/emscripten
  ! has_emscripten || return 0
  [[ -f $root/complete ]] || unpack_emscripten "$root"
  local home=$root/usr/share/emscripten
  export PATH=$home:$PATH EM_CONFIG=$home/.emscripten EM_CACHE=$home/cache
  export EM_BINARYEN_ROOT=$root/wrappers
}
