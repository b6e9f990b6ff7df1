#!/usr/bin/env bash
# make_debs.sh BUILD: packs a finished build into BUILD/packages.
set -euo pipefail
umask 022
ORBCADE_BUILD=$(realpath "$1")
export ORBCADE_BUILD
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
install_packages "${deb_packages[@]}"

out=$ORBCADE_BUILD/packages
version=$("$ORBCADE_BUILD/bin/orbcade-server" --version | cut -d' ' -f2)
# The date of the last commit, so that one source always gives the same packages.
seconds=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
rm -rf "$out/work" "$out"/*.deb
mkdir -p "$out/work"
cp -r packaging/debian "$out/work"
cd "$out/work"
cat >debian/changelog <<END
orbcade ($version) unstable; urgency=medium

  * Release $version.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -uR -d "@$seconds")
END
SOURCE_DATE_EPOCH=$seconds DEB_RULES_REQUIRES_ROOT=no debian/rules binary >&2
cd ..
rm -rf work
printf '%s\n' "$out"/*.deb
