#!/bin/sh
# Grades this repository on the visible cases, and fails below full marks. Options go to cgrade.
# The code is the repository owner's and nothing here is secret, hence --trust.
set -eu
cd "$(dirname "$0")/.."
# shellcheck source=/dev/null
. .cgrade/settings

exec sh .cgrade/cgrade grade spec.yaml . --trust --fail-under "$FULL_MARKS" "$@"
