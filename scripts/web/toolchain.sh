# shellcheck shell=bash
# Puts Emscripten on the PATH. Debian 12's own is too old, so Debian 13's is unpacked into the cache,
# with apt and without touching the system's packages.

web_cache=${ORBCADE_WEB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/orbcade/web}

# private_apt SUITE ARGS...: apt-get with that suite of the system's Debian mirror, and its sources.
private_apt() {
  local state=$web_cache/apt/$1 suite=$1 mirror
  shift
  local options=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Acquire::Languages=none
    -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -f $state/updated ]]; then
    # shellcheck disable=SC2016 # the format is apt's
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || {
      echo "apt has no Debian mirror to fetch the browser's toolchain from." >&2
      return 2
    }
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
      deb "$mirror" "$suite" deb-src "$mirror" "$suite" >"$state/sources.list"
    apt-get "${options[@]}" --error-on=any update
    touch "$state/updated"
  fi
  # The lists may be stale, so a failure has them fetched again next time.
  apt-get "${options[@]}" "$@" || { rm "$state/updated" && return 2; }
}

unpack_emscripten() {
  local root=$1 downloads=$1/downloads package tool libraries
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
  libraries=$root/usr/lib/$(gcc -dumpmachine)
  for tool in wasm-opt wasm-emscripten-finalize wasm-metadce; do
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "$(echo "$libraries"/ld-linux*)" \
      "$libraries:$libraries/binaryen" "$root/usr/bin/$tool" >"$root/wrappers/bin/$tool"
    chmod +x "$root/wrappers/bin/$tool"
  done
  touch "$root/complete"
}

use_emscripten() {
  local found root=$web_cache/emscripten
  found=$(emcc -dumpversion 2>/dev/null) || found=0
  if [[ $(printf '%s\n' 3.1.69 "$found" | sort -V | head -n 1) == 3.1.69 ]]; then
    return
  fi
  # shellcheck disable=SC2154 # set by packages.sh
  install_packages "${emscripten_packages[@]}"
  [[ -f $root/complete ]] || unpack_emscripten "$root"
  local home=$root/usr/share/emscripten
  export PATH=$home:$PATH EM_CONFIG=$home/.emscripten EM_CACHE=$home/cache
  export EM_BINARYEN_ROOT=$root/wrappers
}
