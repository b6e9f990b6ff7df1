#!/usr/bin/env bash
# gather.sh PROGRAMS ROOT: lays out the image's whole file system in ROOT.
set -euo pipefail
programs=$1 root=$2

mkdir -p "$root"/{usr/bin,usr/share/doc,etc}
mkdir -m 1777 "$root/tmp"
install -s "$programs"/orbcade-{server,cli} "$root/usr/bin"
install -m 644 -D -t "$root/usr/share/orbcade/web" "$programs"/../share/orbcade/web/*
install -m 644 -D packaging/debian/copyright "$root/usr/share/doc/orbcade/copyright"
# For webhooks, and for PostgreSQL's sslmode=verify-full.
install -m 644 -D {,"$root"}/etc/ssl/certs/ca-certificates.crt
install -m 644 -D /etc/ssl/certs/ca-certificates.crt "$root/usr/lib/ssl/cert.pem"
install -m 644 -D {,"$root"}/usr/share/doc/ca-certificates/copyright
echo 'orbcade:x:65532:65532::/data:' >"$root/etc/passwd"
echo 'orbcade:x:65532:' >"$root/etc/group"

ldd "$root"/usr/bin/* | grep -oE '/\S*lib\S*\.so\S*' | sort -u | while read -r library; do
  install -D "$library" "$root$library"
  # Their licences ask to travel with them.
  package=$(dpkg-query -S "*/$(basename "$library")" | head -n 1 | cut -d: -f1)
  install -m 644 -D "/usr/share/doc/$package/copyright" "$root/usr/share/doc/$package/copyright"
done
