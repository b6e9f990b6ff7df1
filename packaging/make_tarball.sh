#!/usr/bin/env bash
# make_tarball.sh BUILD: packs a finished build, with its libraries, into BUILD/packages.
set -euo pipefail
umask 022
build=$(realpath "$1")
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
install_packages "${tarball_packages[@]}"

name=orbcade-$("$build/bin/orbcade-server" --version | cut -d' ' -f2)-linux-$(uname -m)
top=$build/staged/$name
# These must be the system's own: its graphics driver, sound plug-ins and font settings go with them.
system='^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z|expat|udev|asound|GL|GLX|OpenGL|X11|'
system+='X11-xcb|Xext|xcb|drm|gbm|wayland-client|fontconfig|freetype|harfbuzz))\.so'

# Copies what FILE needs, and what that needs.
bundle() {
  local needed source package
  for needed in $(patchelf --print-needed "$1"); do
    [[ ! $needed =~ $system && ! -e $top/lib/$needed ]] || continue
    source=$(ldd "$1" | awk -v name="$needed" '$1 == name { print $3 }')
    cp "$source" "$top/lib/$needed"
    # shellcheck disable=SC2016 # the loader expands it
    patchelf --set-rpath '$ORIGIN' "$top/lib/$needed"
    package=$(dpkg-query -S "*/$(basename "$(realpath "$source")")" | sed -n '1s/:.*//p')
    cp "/usr/share/doc/$package/copyright" "$top/share/licences/$package.txt"
    bundle "$source"
  done
}

rm -rf "$top"
mkdir -p "$top"/{lib,share/licences} "$build/packages"
for component in game server; do
  cmake --install "$build" --strip --prefix "$top" --component "$component" >/dev/null
done
cp packaging/debian/copyright "$top/share/licences/orbcade.txt"
for program in "$top"/bin/*; do
  bundle "$program"
  # shellcheck disable=SC2016
  patchelf --set-rpath '$ORIGIN/../lib' "$program"
done
tar -C "$build/staged" --owner=0 --group=0 --sort=name -czf "$build/packages/$name.tar.gz" "$name"
rm -r "$top"
echo "$build/packages/$name.tar.gz"
