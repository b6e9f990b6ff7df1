#!/usr/bin/env bash
# As root, after ./run package and ./run package tarball: runs lintian, then tries the packages and
# `cmake --install` in a new minimal Debian that has no checkout, and the tarball in another release.
# MIRROR may name the mirror for debootstrap, and OTHER_RELEASE that release.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
install_packages lintian debootstrap iproute2

lintian --allow-root --fail-on error,warning build/packages/*.deb

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT

new_root() {
  rm -rf --one-file-system "$root"
  debootstrap --variant=minbase "$1" "$root" ${MIRROR:+"$MIRROR"} >/dev/null
  apt-config dump Acquire >"$root/etc/apt/apt.conf.d/acquire"
  cp build/packages/*.{deb,tar.gz} tests/system/install/play_installed.sh "$root/srv"
}

inside() {
  chroot "$root" env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin:/usr/games \
    DEBIAN_FRONTEND=noninteractive bash -euc "$1"
}

# With loopback alone; whatever it starts ends with it.
play() {
  # shellcheck disable=SC2016 # the inner shell expands it
  unshare --net --pid --fork --mount bash -euc 'ip link set lo up
    mount -t proc proc "$0/proc"
    chroot --userspec=orbcade "$0" env -i PATH=/usr/local/bin:/usr/bin:/usr/games \
      bash /srv/play_installed.sh "$@"' "$root" "$@"
}

new_root "$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)"
inside 'apt-get update -qq
  apt-get install -qq --no-install-recommends /srv/*.deb >/dev/null
  orbcade --version
  apt-get install -qq --no-install-recommends xvfb xauth libgl1-mesa-dri libglib2.0-bin \
    desktop-file-utils shared-mime-info >/dev/null'
chroot --userspec=orbcade "$root" orbcade-server --config /etc/orbcade/orbcade.toml --check-config
play
echo "The packages play."

inside 'dpkg --purge orbcade orbcade-server >/dev/null && [[ ! -e /etc/orbcade ]]'
cmake --install build --prefix "$root/usr/local" >/dev/null
inside 'update-desktop-database && update-mime-database /usr/local/share/mime'
play
echo "So does cmake --install."

# With no more than any desktop has.
new_root "${OTHER_RELEASE:-trixie}"
inside 'apt-get update -qq
  apt-get install -qq --no-install-recommends xvfb xauth libgl1 libgl1-mesa-dri libasound2t64 \
    libfontconfig1 libharfbuzz0b libwayland-client0 >/dev/null
  useradd orbcade
  tar -C /opt -xf /srv/*.tar.gz
  ln -s /opt/*/bin/* /usr/local/bin'
play unpacked
echo "So does the tarball."
