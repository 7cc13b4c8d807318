#!/bin/sh
# The question's entry point, which PrairieLearn puts in /grade/tests.
set -eu
cd "$(dirname "$0")/.."

package=$(mktemp -d)
mkdir -p results student data
# The host owns these folders. They are opened again at the end, so that it can read and remove them.
trap 'rm -rf "$package"; chmod 755 tests results data || true' EXIT
chmod 700 tests results data || [ "$(id -u)" != 0 ]
tar -xf tests/grader.tar -C "$package"
sh "$package/grade.sh" student results/results.json
