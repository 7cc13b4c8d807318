#!/bin/bash
# Runs the named test programs side by side from the project's root, and adds up their results.
# Each prints a TAP line per test. They share one scratch cache, and find the binary in $CGRADE.
set -u

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CGRADE_CACHE=$scratch/cache CMOCKA_MESSAGE_OUTPUT=TAP G_SLICE=always-malloc scratch

run_one() {
    local log=$scratch/${1//\//_}.log start=$SECONDS
    if ! timeout 900 "$1" >"$log" 2>&1 </dev/null || ! grep -q '^ok\|# SKIP' "$log"; then
        echo "not ok - $1 failed" >>"$log"
    fi
    # cmocka 1.1.5 calls a skipped test "not ok".
    sed -i 's/^not ok\(.*# SKIP\)/ok\1/' "$log"
    if grep -q '^not ok' "$log"; then
        printf 'FAIL %s\n%s\n' "$1" "$(grep -av '^ok' "$log")"
    else
        echo "pass $1 ($(grep -ac '^ok' "$log") tests, $((SECONDS - start)) s)"
        grep -a '# SKIP' "$log"
    fi
    return 0
}
export -f run_one

# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\0' "$@" | xargs -0 -n 1 -P "$(nproc)" bash -c 'run_one "$1"' -

count() { cat "$scratch"/*.log | grep -ac "$1"; }
failed=$(count '^not ok')
skipped=$(count '^ok.*# SKIP')
echo "$(($(count '^ok') - skipped)) passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ]
