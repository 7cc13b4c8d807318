#!/bin/sh
# Installs those of the compiler's packages that are missing, on Debian or Ubuntu.
set -eu
# shellcheck source=/dev/null
. "$(dirname "$0")/settings"

set --
for package in $PACKAGES; do
    dpkg -s "$package" 2>/dev/null | grep -q '^Status: .* installed' || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

as_root apt-get update -q
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q "$@"
