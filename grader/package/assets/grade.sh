#!/bin/sh
# Usage: grade.sh SUBMISSION RESULT
# RESULT says "ungraded" until cgrade's own replaces it in one step, so it is valid at any time.
set -eu
package=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=/dev/null
. "$package/settings"

cp "$package/unfinished" "$2.new"
mv "$2.new" "$2"
chmod 700 "$package"

export CGRADE_CACHE="${CGRADE_CACHE:-$package/cache}"
status=0
timeout -k 5 "$DEADLINE" sh "$package/cgrade" grade "$package/$SPEC" "$1" \
    --format "$PLATFORM" --output "$2.new" ${TRUST:+--trust} || status=$?
case $status in
0 | 3) [ ! -s "$2.new" ] || mv "$2.new" "$2" ;;
124) echo "cgrade was stopped after $DEADLINE seconds." >&2 ;;
*) echo "cgrade ended with status $status." >&2 ;;
esac
[ "$status" != 3 ] || echo "If a tool is missing or too old, install these in the image: $PACKAGES." >&2
