#!/usr/bin/env bash
# matrix.sh [LEG...]: builds the rules and bots in other ways, and checks that seeded matches come
# out the same, bit for bit, as in the usual build. Run ./run test first. By default, every leg.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh

legs=("$@")
((${#legs[@]} > 0)) || legs=(unoptimised native scalar clang aarch64 wasm windows)
work=$PWD/build/matrix
export WINEPREFIX=$work/wine WINEDEBUG=-all

# One unit for each folder of rules, less what needs protobuf or JSON.
write_units() {
  local folder
  rm -f "$work"/*.cpp "$work"/*/*.o
  mkdir -p "$work/include"
  ln -sfn /usr/include/fmt "$work/include/fmt"
  ln -sfn /usr/include/nlohmann "$work/include/nlohmann"
  ln -sfn /usr/include/utf8* "$work/include"
  for folder in common/core common/sim common/games/*/ tests/system/signature; do
    { grep -rLE --include='*.cpp' '\.pb\.h"|<nlohmann/json\.hpp>|ORBCADE_VERSION' "$folder" ||
      true; } | sort | sed 's/.*/#include "&"/' >"$work/$(basename "$folder").cpp"
  done
}

# build LEG TOOL_PREFIX COMPILER FLAGS...
build() {
  local out=$work/$1 prefix=$2 compiler=("${@:3}") unused=()
  mkdir -p "$out"
  printf '%s\0' "$work"/*.cpp | (cd "$out" && xargs -0 -n 1 -P "$(nproc)" ccache "${compiler[@]}" \
    -std=c++20 -ffp-contract=off -DFMT_HEADER_ONLY -I "$OLDPWD" -I "$work/include" -c)
  # The codecs and `sim` were left out. Nothing here calls them; if it did, it would abort.
  mapfile -t unused < <("${prefix}nm" --undefined-only "$out"/*.o |
    grep -oE '_Z\w*7orbcade\w*(6encode|6decode|[qQ]uestion)\w*' | sort -u |
    sed 's/.*/-Wl,--defsym=&=abort/')
  "${compiler[@]}" -static "$out"/*.o "${unused[@]}" -o "$out/signature.exe"
}

run_leg() {
  local program=$work/$1/signature.exe
  case $1 in
    unoptimised) build "$1" "" g++ -O0 && "$program" ;;
    native) build "$1" "" g++ -O3 -march=native && "$program" ;;
    # On a processor without AVX2, so that code chosen at run time takes its portable path too.
    scalar) build "$1" "" g++ -O2 -fno-tree-vectorize && qemu-x86_64 -cpu qemu64 "$program" ;;
    clang) build "$1" "" clang++ -O2 -march=native && "$program" ;;
    aarch64) build "$1" aarch64-linux-gnu- aarch64-linux-gnu-g++ -O2 && qemu-aarch64 "$program" ;;
    # The very objects that the page is made of.
    wasm)
      scripts/web/build.sh signature >&2 && node build/web/test-bin/signature.cjs --codecs
      ;;
    windows)
      install_packages "${windows_packages[@]}" "${wine_packages[@]}"
      build "$1" x86_64-w64-mingw32- x86_64-w64-mingw32-g++-posix -O2 && wine "$program" | tr -d '\r'
      ;;
    *) echo "There is no leg called '$1'." >&2 && return 2 ;;
  esac
}

install_packages "${matrix_packages[@]}"
write_units
build/test-bin/signature | tee "$work/expected"
for leg in "${legs[@]}"; do
  [[ $leg != wasm ]] || build/test-bin/signature --codecs >"$work/expected-$leg"
  [[ $leg == wasm ]] || cp "$work/expected"{,"-$leg"}
  run_leg "$leg" | diff "$work/expected-$leg" -
  echo "$leg: the same"
done
