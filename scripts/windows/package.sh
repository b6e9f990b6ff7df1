#!/usr/bin/env bash
# Packs the Windows programs and the page into an installer and a zip, in build/packages. Build both
# first.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/windows/CMakeCache.txt)
out=$PWD/build/packages/orbcade-$version-windows
files=$PWD/build/windows/staged/Orbcade

rm -rf "${files%/*}" "$out.zip"
mkdir -p "$files"/{web,licences} build/packages
cp build/windows/bin/orbcade{,-server,-cli}.exe "$files"
cp build/share/orbcade/web/* "$files/web"
cp build/windows/licences/* "$files/licences"
cp packaging/debian/copyright "$files/licences/orbcade.txt"
for package in libasio-dev libcli11-dev libfmt-dev libspdlog-dev libstb-dev libtomlplusplus-dev \
  libutfcpp-dev nlohmann-json3-dev mingw-w64-common; do
  cp "/usr/share/doc/$package/copyright" "$files/licences/${package%-dev}.txt"
done

# shellcheck disable=SC2016 # the variable is the installer's
find "$files" -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) \
  -printf ' "$INSTDIR/%P"\n' | tr / "\\\\" >"$files.nsh"
LC_ALL=C.UTF-8 makensis -V2 -WX -DVERSION="$version" -DFILES="$files" -DOUT="$out-setup.exe" \
  -DICON="$PWD/build/windows/packaging/windows/orbcade.ico" packaging/windows/installer.nsi
(cd "$files/.." && zip -qr9 "$out.zip" Orbcade)
printf '%s\n' "$out-setup.exe" "$out.zip"
