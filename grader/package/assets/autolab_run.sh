#!/bin/sh
# Grades the file that Autolab put beside the Makefile, whatever it is called.
set -eu
package=$(dirname "$0")

mkdir -p .handin
for file in *; do
    case $file in
    Makefile | autograde.tar | output.log) ;;
    *) cp -R -- "$file" .handin ;;
    esac
done
sh "$package/grade.sh" .handin "$package/result" 2>&1
cat "$package/result"
