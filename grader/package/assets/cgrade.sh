#!/bin/sh
# Runs the cgrade in cgrade.tar.gz, with its own libraries in place of this machine's.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap 'exit 3' HUP INT TERM
tar -xzf "$(dirname "$0")/cgrade.tar.gz" -C "$folder" || exit 3
GCONV_PATH=$folder "$folder/loader" --library-path "$folder" "$folder/cgrade" "$@"
