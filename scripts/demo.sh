#!/bin/bash
# Usage: demo.sh CGRADE OUT
# From the project's root: grades a few solutions of two assignments, then a sample class into OUT.
set -euo pipefail

cgrade=${1:?usage: demo.sh CGRADE OUT}
out=${2:?usage: demo.sh CGRADE OUT}
samples=$out/samples
class=$out/class

# Some mistakes come several times, as they do in a real class. "-" handed in an empty folder.
students=(
    plain forgets_diagonal no_bonus reads_empty_list one_block square_grids_only leaks_rows
    forgets_diagonal own_main missing_semicolon overwrites_opponent reads_empty_list no_bonus -
    diagonal_backwards libc_names forgets_diagonal extra_rule uninitialised square_grids_only
    debug_prints never_stops_asking reads_empty_list shared_rows draw_too_soon constants
    forgets_diagonal missing_function game_keeps_board crlf
)

heading() {
    printf '\n==== %s\n' "$1"
}

show() {
    printf '$ cgrade %s\n\n' "$*"
    "$cgrade" "$@"
}

show_assignment() {
    local lab=$1 flawed=$2
    heading "$lab: the reference"
    show grade "specs/$lab" "reference/$lab"
    heading "$lab: the untouched template (explanations left out)"
    show grade "specs/$lab" "student_template/$lab" | grep -v '^ ' | grep .
    heading "$lab: one mistake. $(sed -n '1s|^// ||p' "$samples/$lab/$flawed/$lab.c")"
    show grade "specs/$lab" "$samples/$lab/$flawed" --fixes
}

make_class() {
    local i folder
    for i in "${!students[@]}"; do
        printf -v folder '%s/s%02d' "$class" $((i + 1))
        mkdir -p "$folder"
        if [ "${students[i]}" != - ]; then
            sed 1,2d "$samples/board/${students[i]}/board.c" >"$folder/board.c"
        fi
    done
}

scripts/samples.sh "$samples"
show_assignment board diagonal_off_by_one
show_assignment ai blocks_first

heading "board: a class of ${#students[@]}"
make_class
show class specs/board "$class" --out "$out" --policy scripts/demo_policy.yaml
printf '\nOpen the dashboard in a browser: file://%s/index.html\n' "$(realpath "$out")"
printf 'To read the code, comment on it and mark the rubric, run: %s review %s\n' "$cgrade" "$out"
