#!/bin/bash
# Gradescope runs this once, to build the image.
set -eu
cd "$(dirname "$0")"
sh install.sh

# Before version 12, gcc cannot make an uninitialised variable hold the same value on every run.
if [ "$(gcc -dumpversion | cut -d. -f1)" -lt 12 ] && apt-get update -q &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -q gcc-12; then
    echo 'export CGRADE_CC=gcc-12' >>settings
fi

# Prepares the assignment for all later runs, and shows in the build log that the image can grade.
# shellcheck source=/dev/null
. ./settings
CGRADE_CACHE=$PWD/cache sh cgrade grade "$PWD/$SPEC" "$REFERENCE" --trust ||
    echo "WARNING: cgrade could not grade the model solution in this image." >&2
