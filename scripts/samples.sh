#!/bin/sh
# Usage: samples.sh DIR
# Writes out the sample submissions of tests/submissions as folders, DIR/<lab>/<name>.
#
# A sample is whole .c files, or an edit.sed that changes the files of the sample on its "From:"
# line. Each file starts with two comment lines: what the sample is, and "Scores:" with `full`,
# `none`, or STEP=POINTS for each step that is not at full marks. "Without: FILE", on the line after
# "From:", leaves that file out.
set -eu
export LC_ALL=C

out=${1:?usage: samples.sh DIR}
samples=$(dirname "$0")/../tests/submissions

# Usage: write_edited EDIT FOLDER
write_edited() {
    { read -r _ title && read -r _ scores && read -r _ _ from && read -r _ key file; } <"$1"
    cp "${1%/*/*}/$from"/*.c "$2"
    sed -i -e "1c // $title" -e "2c // $scores" "$2"/*.c
    unedited=$(cksum "$2"/*.c)
    sed -i -f "$1" "$2"/*.c
    [ "$key" != Without: ] || rm "$2/$file"
    if [ "$(cksum "$2"/*.c)" = "$unedited" ]; then
        echo "$1 changes nothing" >&2
        exit 1
    fi
}

for sample in "$samples"/*/*; do
    folder=$out/${sample#"$samples"/}
    mkdir -p "$folder"
    if [ -f "$sample/edit.sed" ]; then
        write_edited "$sample/edit.sed" "$folder"
    else
        cp "$sample"/*.c "$folder"
    fi
done
