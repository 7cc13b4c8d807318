#!/bin/sh
# Prints assembly for `embedded_files` (see grader/base/assets.c), holding each named file.
set -eu

echo '.section .note.GNU-stack,"",%progbits'
echo '.section .data.rel.ro,"aw"'
echo '.balign 8'
echo '.globl embedded_files'
echo 'embedded_files:'
n=0
for file in "$@"; do
    n=$((n + 1))
    case $file in
    *.o) name=${file##*/} ;;
    *) name=${file#grader/} ;;
    esac
    cat <<END
.dc.a .Lname$n, .Lstart$n, .Lend$n - .Lstart$n
.pushsection .rodata
.Lname$n: .asciz "$name"
.Lstart$n: .incbin "$file"
.Lend$n: .byte 0
.popsection
END
done
echo '.dc.a 0, 0, 0'
