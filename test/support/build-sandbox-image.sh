#!/usr/bin/env bash
# Builds, once, the root filesystem that the Docker tests import, so that they pull nothing. Needs root and debootstrap.
# Usage: build-sandbox-image.sh [TARBALL]
set -euo pipefail
tarball=${1:-${XDG_CACHE_HOME:-$HOME/.cache}/terno-tests/sandbox-image-1.tar}
[ -f "$tarball" ] && exit
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase --include=python3 bookworm "$root" >/dev/null
rm -rf "$root"/var/cache/apt/* "$root"/var/lib/apt/lists/* "$root"/usr/share/{doc,info,locale,man}
mkdir -p "$(dirname "$tarball")"
tar -C "$root" -cf "$tarball.partial" .
mv "$tarball.partial" "$tarball"
