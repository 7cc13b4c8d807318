# shellcheck shell=bash
# For tests that are mostly commands. Source it, define functions, and name them to `run_tests`.
# Each runs with `set -e` in a subshell, and has an empty folder in $work.

CGRADE=${CGRADE:-$PWD/build/cgrade}

# Ends a test that cannot run here, with the reason.
skip() {
    echo "$*"
    exit 77
}

assert_equal() {
    [ "$1" = "$2" ] || {
        printf 'got:    %s\nwanted: %s\n' "$1" "$2"
        return 1
    }
}

# `! command` alone does not stop a script under `set -e`.
refute() {
    if "$@"; then
        echo "should have failed: $*"
        return 1
    fi
}

run_tests() {
    local name output work failures=0
    for name in "$@"; do
        work=$(mktemp -d)
        output=$(
            exec 2>&1
            set -eEo pipefail
            trap 'echo "line $LINENO: $BASH_COMMAND" >&2' ERR
            "$name"
        )
        case $? in
        0) echo "ok - $name" ;;
        77) echo "ok - $name # SKIP ${output##*$'\n'}" ;;
        *)
            printf 'not ok - %s\n# %s\n' "$name" "${output//$'\n'/$'\n'# }"
            failures=$((failures + 1))
            ;;
        esac
        rm -rf "$work"
    done
    [ "$failures" = 0 ]
}
