#!/bin/sh
# Usage: manual.sh CGRADE TEMPLATE
# Prints the man page: the template, with each command's own --help in place of @COMMANDS@.
set -eu
cgrade=$1

describe() {
    printf '.SS %s\n' "$1"
    "$cgrade" "$1" --help | sed 's/\\/\\e/g; s/-/\\-/g' | awk '
        /^Usage:$/ { getline; sub(/^ +/, ""); sub(/ \[OPTION[^]]*\]/, ""); print ".B " $0; next }
        /Options:$/ || /\\-\\-help/ { next }
        /^$/ { gap = 1; next }
        /^  \\-/ {
            sub(/^ +/, "")
            match($0, /  +/)
            print ".TP\n.B " substr($0, 1, RSTART - 1) "\n\\&" substr($0, RSTART + RLENGTH)
            gap = 0
            next
        }
        { sub(/^ +/, ""); print (gap ? ".PP\n" : "") "\\&" $0; gap = 0 }'
}

sed "/^@COMMANDS@/,\$d; s/@VERSION@/$("$cgrade" --version)/" "$2"
for command in $("$cgrade" --help | awk '/^  cgrade / { print $2 }'); do
    describe "$command"
done
sed '1,/^@COMMANDS@/d' "$2"
