# shellcheck shell=bash
# Builds libraries for other targets from Debian's sources, once, into a cache outside the checkout.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/orbcade
# shellcheck disable=SC2034 # used by the scripts that source this one
own_suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)

debian_mirror() {
  # shellcheck disable=SC2016 # the format is apt's
  apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep '/debian/$' | sed -n 1p | grep .
}

# private_apt SUITE ARGS...: apt-get with that suite of the system's Debian mirror, and its sources.
private_apt() {
  local state=$cache/apt/$1 suite=$1 mirror
  shift
  local options=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Acquire::Languages=none
    -o "APT::Sandbox::User=$(id -un)")
  if [[ ! -f $state/updated ]]; then
    mirror=$(debian_mirror) || {
      echo "apt has no Debian mirror to fetch sources and toolchains from." >&2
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

# compile_all NAME FLAG... -- SOURCE...: makes libNAME.a, with the target's compile and archive.
compile_all() {
  local name=$1 flags=()
  for (( ; $# > 1; )); do
    shift
    [[ $1 != -- ]] || break
    flags+=("$1")
  done
  shift
  mkdir objects
  # shellcheck disable=SC2154 # set for each target
  printf '%s\0' "${@/#/$PWD/}" |
    (cd objects && xargs -0 -n 1 -P "$(nproc)" "${compile[@]}" "${flags[@]}" -c)
  # shellcheck disable=SC2154
  "$archive" rcs "$libraries/lib/lib$name.a" objects/*.o
}

# These three are built alike for every target.
build_libzstd() {
  compile_all zstd -DZSTD_{DISABLE_ASM,NO_INLINE,LEGACY_SUPPORT=0} -- lib/{common,compress,decompress}/*.c
  cp lib/zstd{,_errors}.h "$libraries/include"
}

build_zlib() {
  compile_all z -- crc32.c
  cp zlib.h zconf.h "$libraries/include"
}

build_qr-code-generator() {
  compile_all qrcodegen -- cpp/qrcodegen.cpp
  install -D -t "$libraries/include/qrcodegen" cpp/qrcodegen.hpp
}

# build_library SUITE NAME: runs build_NAME in that source package, unless it has run as it stands.
build_library() {
  local name=$2 work=$libraries/work
  [[ $(cat "$libraries/$name.built" 2>/dev/null) != "$(declare -f "build_$name")" ]] || return 0
  echo "Building $name." >&2
  rm -rf "$work"
  mkdir -p "$work" "$libraries"/{include,lib,licences}
  # Not as a condition, where a failed step would be passed over.
  (
    trap '(($? == 0)) || tail -n 30 "$work/log" >&3' EXIT
    exec 3>&2 >"$work/log" 2>&1
    cd "$work" || exit
    private_apt "$1" source "$name"
    cd ./*/ || exit
    cp debian/copyright "$libraries/licences/$name.txt"
    "build_$name"
  )
  rm -rf "$work"
  declare -f "build_$name" >"$libraries/$name.built"
}

# The system's own copies serve every target.
link_headers() {
  local name
  mkdir -p "$libraries/include"
  for name in fmt spdlog nlohmann toml++ utf8 utf8cpp utf8.h "$@"; do
    ln -sfn "/usr/include/$name" "$libraries/include/$name"
  done
}
