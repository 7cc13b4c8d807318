#!/bin/sh
# The question's entry point, which PrairieLearn puts in /grade/tests.
set -eu
cd "$(dirname "$0")/.."

kit=$(mktemp -d)
mkdir -p results student data
# The folders are the host's, which must be able to read the result and to remove them.
trap 'rm -rf "$kit"; chmod 755 tests results data || true' EXIT
chmod 700 tests results data || [ "$(id -u)" != 0 ]
tar -xf tests/grader.tar -C "$kit"
sh "$kit/grade.sh" student results/results.json
