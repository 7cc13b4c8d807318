#!/bin/bash
# Prints the table of docs/performance.md. Each ratio is the median of $PAIRS pairs, run in turn.
# CLASS sets the size of the class; `bench.sh scale` compares a class ten times as large with it.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

CGRADE=${CGRADE:-$PWD/build/cgrade}
PAIRS=${PAIRS:-15}
CLASS=${CLASS:-1000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGRADE_CACHE=$work/cache
scripts/samples.sh "$work/samples"
echo 'int main(void) { return 0; }' >"$work/empty.c"

seconds() {
    local start=$EPOCHREALTIME
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

median() {
    sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

row() {
    printf '| %s | %s | %s |\n' "$@"
}

# Writes a copy of a source that differs from every other, in its object code too.
distinct() {
    mkdir -p "${2%/*}"
    printf '%s\nconst char *submission_id = "%s";\n' "$(<"$1")" "$2 $EPOCHREALTIME" >"$2"
}

build_and_run() {
    gcc -g -fsanitize=address,undefined "-Istudent_template/$lab" "$file" "$@" -o "$work/a" && "$work/a"
}

yardstick() { build_and_run "$work/empty.c"; }
with_cmocka() { build_and_run tests/bench/board_examples.c -lcmocka; }
with_criterion() { ASAN_OPTIONS=detect_leaks=0 build_and_run -DCRITERION tests/bench/board_examples.c -lcriterion; }
prepared() { "$CGRADE" grade "specs/$lab" "$file"; }
unprepared() { CGRADE_CACHE=$(mktemp -d -p "$work") prepared; }

# Usage: in_yardsticks TITLE TARGET LAB SOURCE COMMAND
in_yardsticks() {
    local lab=$3 file=$work/one/$3.c i base time
    for ((i = 0; i <= PAIRS; i++)); do
        distinct "$4" "$file"
        base=$(seconds yardstick)
        time=$(seconds "$5")
        # The first pair only warms up.
        ((i == 0)) || awk "BEGIN { print $time / $base, 1000 * $time }"
    done >"$work/pairs"
    row "$1" "$2" "$(printf '%.2f (%.0f ms)' "$(cut -d' ' -f1 "$work/pairs" | median)" \
        "$(cut -d' ' -f2 "$work/pairs" | median)")"
}

one_submission() {
    local samples=$work/samples
    in_yardsticks "A right submission, board" 1.25 board "$samples/board/plain/board.c" prepared
    in_yardsticks "A right submission, ai" 1.25 ai reference/ai/ai.c prepared
    in_yardsticks "Right but for the bonus, which is explained, ai" - ai "$samples/ai/win_block_first/ai.c" prepared
    in_yardsticks "First run, board" 8 board "$samples/board/plain/board.c" unprepared
    in_yardsticks "First run, ai" 8 ai reference/ai/ai.c unprepared
    in_yardsticks "A crash to explain, and borrowing" 3 board "$samples/board/overrun/board.c" prepared
    in_yardsticks "A wrong function, and borrowing" 3 ai "$samples/ai/forgets_diagonal/ai.c" prepared
    in_yardsticks "Plain cmocka, 23 examples of board" - board "$samples/board/plain/board.c" with_cmocka
    in_yardsticks "Criterion, the same examples" - board "$samples/board/plain/board.c" with_criterion
}

# Usage: endless_in LAB CPU_LIMIT
# Puts `for (;;);` at the start of each function of the reference in turn, and gives the slowest.
endless_in() {
    local lab=$1 file=$work/one/$1.c source=reference/$1/$1.c line
    distinct "$source" "$file"
    prepared >/dev/null
    grep -nE '^[A-Za-z].*\) \{$' "$source" | while read -r line; do
        sed "${line%%:*}a for (;;);" "$source" >"$file"
        line=${line%%(*}
        echo "$(seconds prepared) ${line##*[ *:]}"
    done | sort -g >"$work/endless"
    row "One endless function, the worst of $(wc -l <"$work/endless"), $lab" "$(($2 * 2 + 1)) s" \
        "$(tail -1 "$work/endless" | awk '{ printf "%.1f s (%s)", $1, $2 }'), median $(calculate %.1f "$(cut -d' ' -f1 "$work/endless" | median)") s"
}

endless() {
    endless_in board 3
    endless_in ai 5
}

# Three in four are right, and the rest have one mistake each.
make_class() {
    local kinds=(plain one_block own_main forgets_diagonal plain crlf warnings overrun
        plain one_block libc_names missing_semicolon) i
    for ((i = 0; i < $1; i++)); do
        distinct "$work/samples/board/${kinds[i % ${#kinds[@]}]}/board.c" "$work/class$1/s$i/board.c"
    done
}

# Prints the seconds taken, and leaves the peak of cgrade's own process in $work/peak.
grade_class() {
    local start=$EPOCHREALTIME pid
    "$CGRADE" class "${spec:-specs/board}" "$work/class$1" --out "$work/out$1-$2" -j "$2" "${@:3}" >"$work/log" 2>&1 &
    pid=$!
    while awk '/VmHWM/ { print $2 / 1024; found = 1 } END { exit !found }' "/proc/$pid/status" \
        >"$work/peak.new" 2>/dev/null; do
        mv "$work/peak.new" "$work/peak"
        sleep 0.2
    done &
    wait "$pid" || { cat "$work/log" >&2 && return 1; }
    awk "BEGIN { print $EPOCHREALTIME - $start }"
}

calculate() {
    awk "BEGIN { printf \"$1\", $2 }"
}

whole_class() {
    local serial parallel fixes again
    make_class "$CLASS"
    serial=$(grade_class "$CLASS" 1 --no-fixes)
    parallel=$(grade_class "$CLASS" 2 --no-fixes)
    fixes=$(G_MESSAGES_DEBUG=all grade_class "$CLASS" 2)
    row "The search for fixes in that class, against its grading" "1 or less" \
        "$(calculate '%.2f (%.0f s)' "$fixes / $parallel, $fixes"); $(grep -o 'found one for [0-9]*' "$work/log")"
    row "Candidates a second on one core, with the builds and proofs" - \
        "$(sed -n 's/.*fixes: //p' "$work/log" | awk '{ all += $1; time += $(NF - 1) } END { printf "%.0f", all / time }')"
    again=$(grade_class "$CLASS" 2)
    row "$CLASS submissions, -j2 against -j1" "1.7 or more" \
        "$(calculate '%.2f (%.0f s, %.0f s)' "$serial / $parallel, $parallel, $serial")"
    row "Rerun with nothing changed" "3%" "$(calculate '%.1f%% (%.2f s)' "100 * $again / $parallel, $again")"
}

# It marks the class that whole_class has graded, if that has run.
review() {
    local out=$work/out$CLASS-2
    if [ ! -d "$out" ]; then
        make_class "$CLASS"
        grade_class "$CLASS" 2 --no-fixes >/dev/null
    fi
    echo 'rubric: { criteria: { style: { points: 2, title: Style } } }' >"$out/policy.yaml"
    "${CGRADE%/*}/bench-review" "$out" "$CLASS"
}

# Its assignment is the smallest there is, so that cgrade's own costs weigh as much as they can.
scale() {
    local spec=$work/sweep20.yaml small large size i
    rm -rf "$work"/class[0-9]* "$work"/out[0-9]*
    sampled_spec 20
    echo 'int all_equal(int *l, int n) { while (--n > 0) if (l[n] != *l) return 0; return 1; }' >"$work/small.c"
    for size in "$CLASS" $((CLASS * 10)); do
        for ((i = 0; i < size; i++)); do
            distinct "$work/small.c" "$work/class$size/s$i/board.c"
        done
    done
    small=$(grade_class "$CLASS" 2)
    large=$(grade_class $((CLASS * 10)) 2)
    row "Time per student, $((CLASS * 10)) against $CLASS" "0.9 to 1.1" \
        "$(calculate '%.2f (%.0f s, %.0f s)' "$large / 10 / $small, $large, $small")"
    row "Peak memory of cgrade itself" "100 MB" "$(calculate '%.0f MB' "$(<"$work/peak")")"
    cp "$work/out$((CLASS * 10))-2/index.html" build/large-dashboard.html
}

sampled_spec() {
    cat >"$work/sweep$1.yaml" <<END
format: 1
name: sweep
template: $PWD/student_template/board
reference: $PWD/reference/board
submit: board.c
functions: { all_equal: { list: "[length]" } }
steps:
  - id: sweep
    points: 1
    groups:
      - { name: lists, call: all_equal, sample: { list: { of: 0..3, length: 12 } }, size: $1 }
END
}

larger_sweep() {
    local i small large
    sampled_spec 50000
    sampled_spec 500000
    for ((i = 0; i <= PAIRS; i++)); do
        distinct "$work/samples/board/plain/board.c" "$work/one/board.c"
        small=$(seconds "$CGRADE" grade "$work/sweep50000.yaml" "$work/one" --fail-under 1)
        large=$(seconds "$CGRADE" grade "$work/sweep500000.yaml" "$work/one" --fail-under 1)
        ((i == 0)) || calculate '%f\n' "$large / $small"
    done >"$work/pairs"
    row "A sweep of 500,000 against 50,000" 10 "$(calculate %.1f "$(median <"$work/pairs")")"
}

# Every hundredth student hands in a neighbour's program under other names.
similar() {
    local i time
    for ((i = 0; i < CLASS; i++)); do
        mkdir -p "$work/unlike/s$i"
        awk -v seed=$((i % 100 == 99 ? i : i + 1)) -v suffix="$i" -f tests/bench/program.awk \
            student_template/board/board.c >"$work/unlike/s$i/board.c"
    done
    time=$(seconds "$CGRADE" similar specs/board "$work/unlike" --out "$work/pairs-out")
    row "Similar code among $CLASS programs of $(($(cat "$work"/unlike/*/board.c | wc -l) / CLASS)) lines" "60 s" \
        "$(calculate %.0f "$time") s; $(head -$((CLASS / 100 + 1)) "$work/pairs-out/similar.csv" |
            grep -cE '^s[0-9]*98,s[0-9]*99,') of $((CLASS / 100)) copies first"
}

echo "$(nproc) cores of$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2), $(gcc --version | head -1)"
printf '\n| Measure | Target | Measured |\n|---|---|---|\n'
[ $# -gt 0 ] || set -- one_submission endless larger_sweep whole_class review similar
for part in "$@"; do
    "$part"
done
