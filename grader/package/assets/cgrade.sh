#!/bin/sh
# Runs the cgrade in cgrade.tar.gz, with its own libraries in place of this machine's.
# Their licences are in that archive too, as LIBRARY-LICENCES.txt.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap 'exit 3' HUP INT TERM
tar -xzf "$(dirname "$0")/cgrade.tar.gz" -C "$folder" || exit 3
GCONV_PATH=$folder "$folder/loader" --library-path "$folder" "$folder/cgrade" "$@"
