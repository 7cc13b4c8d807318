#!/bin/sh
# Usage: packages.sh check|install SET...
# Names the missing packages of those sets in packages.txt, or installs them.
# CGRADE_NO_INSTALL=1 turns `install` into `check`.
set -eu

action=$1
shift
sets=" $* "

is_present() {
    case $2 in
    command) command -v "$3" ;;
    module) pkg-config --exists "$3" ;;
    header) echo "#include <$3>" | gcc -E - ;;
    package) ! command -v dpkg || dpkg -s "$1" ;;
    esac >/dev/null 2>&1
}

set --
while read -r set package kind name; do
    case $sets in
    *" $set "*) is_present "$package" "$kind" "$name" || set -- "$@" "$package" ;;
    esac
done <"$(dirname "$0")/packages.txt"
[ $# -gt 0 ] || exit 0

if [ "$action" = check ] || [ -n "${CGRADE_NO_INSTALL:-}" ] || ! command -v apt-get >/dev/null; then
    echo "Missing packages: $*" >&2
    echo "On Debian or Ubuntu: sudo apt-get install $*" >&2
    exit 1
fi

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing missing packages with apt-get (CGRADE_NO_INSTALL=1 turns this off): $*" >&2
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
