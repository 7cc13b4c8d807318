#!/bin/sh
# Gradescope copies this to /autograder, and runs it as root for each submission.
set -eu
cd "$(dirname "$0")"

mkdir -p results
chmod 700 source results
[ ! -e submission_metadata.json ] || chmod 600 submission_metadata.json
exec sh source/grade.sh submission results/results.json
