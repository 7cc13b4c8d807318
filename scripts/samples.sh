#!/bin/sh
# Usage: samples.sh DIR
# Writes out the sample submissions of tests/submissions as DIR/<lab>/<name>/<lab>.c.
#
# A sample is a whole <lab>.c, or an edit.sed that changes the sample on its "From:" line. Either
# starts with two comment lines: what it is, and "Scores:" with `full`, `none`, or STEP=POINTS for
# each step that is not at full marks.
set -eu
export LC_ALL=C

out=${1:?usage: samples.sh DIR}
samples=$(dirname "$0")/../tests/submissions

# Prints the sample that an edit starts from, with its first two lines replaced by the edit's.
unedited() {
    sed -n '1,2s|^#|//|p' "$1"
    tail -n +3 "$samples/$lab/$(sed -n 's/^# From: //p' "$1")/$lab.c"
}

for lab in board ai calc; do
    for sample in "$samples/$lab"/*; do
        file=$out/$lab/${sample##*/}/$lab.c
        mkdir -p "${file%/*}"
        if [ -f "$sample/edit.sed" ]; then
            unedited "$sample/edit.sed" | sed -f "$sample/edit.sed" >"$file"
            if unedited "$sample/edit.sed" | cmp -s - "$file"; then
                echo "$sample/edit.sed changes nothing" >&2
                exit 1
            fi
        else
            cp "$sample/$lab.c" "$file"
        fi
    done
done
