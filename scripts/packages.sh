# shellcheck shell=bash
# The Debian packages that each job needs, and a function that installs those that are missing.

# shellcheck disable=SC2034 # used by the scripts that source this one
{
  server_packages=(g++ cmake ninja-build ccache mold pkg-config protobuf-compiler libprotobuf-dev
    libasio-dev libssl-dev libsqlite3-dev libpq-dev libzstd-dev zlib1g-dev libfmt-dev libspdlog-dev
    libcli11-dev libtomlplusplus-dev libutf8proc-dev nlohmann-json3-dev libhttp-parser-dev
    libutfcpp-dev libwslay-dev prometheus-cpp-dev libcurl4-openssl-dev make)
  client_packages=(libsfml-dev libfreetype-dev libfontconfig-dev libharfbuzz-dev libx11-dev
    libgl-dev libgles-dev libgl1-mesa-dri libsdl2-dev libraqm-dev libasound2-dev gettext
    libboost-filesystem-dev fonts-inter fonts-lobstertwo fonts-motoya-l-maruberi
    libqrcodegencpp-dev libminiupnpc-dev libnatpmp-dev libstb-dev libxkbcommon-dev libxss-dev)
  test_packages=(postgresql haproxy catch2 xvfb xauth xdotool imagemagick ffmpeg iproute2 curl
    jq chromium chromium-sandbox fish groff-base desktop-file-utils python3-protobuf
    python3-openssl firefox-esr caddy miniupnpd-nftables nftables zbar-tools fail2ban
    fonts-dejavu-core fonts-lohit-deva fonts-noto-color-emoji x11-xkb-utils nodejs)
  bench_packages=(libbenchmark-dev)
  matrix_packages=(clang g++-aarch64-linux-gnu qemu-user)
  windows_packages=(g++-mingw-w64-x86-64-posix dpkg-dev tcl perl nsis zip imagemagick gettext
    fonts-inter fonts-lobstertwo libstb-dev libvulkan-dev)
  wine_packages=(wine wine64 unzip)
  sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)
  web_packages=(dpkg-dev tcl perl esbuild fonts-inter fonts-lobstertwo gettext nodejs
    libfreetype6 libharfbuzz0b libqrcodegencpp-dev)
  deb_packages=(debhelper)
  tarball_packages=(patchelf)
  lint_packages=(git jq shellcheck clang-format-14 clang-tidy-19
    mypy mypy-protobuf python3-typeshed)
}

has_emscripten() {
  command -v emcc >/dev/null && printf '%s\n' 3.1.69 "$(emcc -dumpversion)" | sort -CV
}

# For the one that scripts/web/toolchain.sh unpacks instead.
has_emscripten || web_packages+=(clang-19 lld-19 llvm-19 python3)

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so nothing can be installed. The build needs the like of: $*" >&2
    command -v cmake >/dev/null || return 2
    return
  fi
  local package missing=() unknown=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  echo "Installing: ${missing[*]}" >&2
  # One broken source among the machine's own should not stop what the others can supply.
  "${as_root[@]}" apt-get update -qq >&2 || true
  for package in "${missing[@]}"; do
    apt-cache show "$package" &>/dev/null || unknown+=("$package")
  done
  if ((${#unknown[@]} > 0)); then
    echo "This system's apt does not offer: ${unknown[*]}. Debian 12 or later does; elsewhere," \
      "install the like of them and build with CMake, as docs/installing.md shows." >&2
    return 2
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# What tests and checks the browser client.
install_node_packages() (
  cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
  command -v npm >/dev/null || install_packages npm
  cmp -s package-lock.json node_modules/.installed ||
    { npm ci --silent --ignore-scripts >&2 && cp package-lock.json node_modules/.installed; }
)
