#!/bin/bash
# `make install` and what it installs. tests/install/routes.sh has the slower, whole routes.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh
# shellcheck source=scripts/completion.sh
. scripts/completion.sh

# Installs the binary under test as it is, whatever it was built with.
make_with() {
    ln -sf "$CGRADE" "$CGRADE-review" "$work"
    env -u MAKEFLAGS make -s BUILD="$work" --old-file="$work/cgrade" --old-file="$work/cgrade-review" \
        DESTDIR="$work/a root" \
        PREFIX=/opt "$@"
}

commands() {
    "$CGRADE" --help | awk '/^  cgrade / { print $2 }'
}

options_of() {
    "$CGRADE" "$1" --help | grep '^  -' | sed 's/  *[A-Z][a-z].*//' | grep -o -e '--[a-z-]*'
}

# What bash would offer after these words.
offered() {
    COMP_WORDS=("$CGRADE" "$@") COMP_CWORD=$#
    _cgrade "$CGRADE" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

uninstall_removes_only_what_was_installed() {
    prefix="$work/a root/opt"
    make_with install
    "$prefix/bin/cgrade" grade "$prefix"/share/cgrade/{specs,reference}/ai --fail-under 22
    refute "$prefix/bin/cgrade" review "$prefix" 2>"$work/said"
    grep "not a folder that 'cgrade class' wrote" "$work/said"
    ls "$prefix"/share/{man/man1/cgrade.1,bash-completion/completions/cgrade,doc/cgrade/docs/ci.md}
    ldd "$CGRADE" | grep libarchive || grep 'Tim Kientzle' "$prefix/share/doc/cgrade/libarchive.copyright"
    touch "$prefix/share/cgrade/specs/mine.yaml"
    make_with uninstall
    assert_equal "$(find "$prefix" -type f)" "$prefix/share/cgrade/specs/mine.yaml"
    [ ! -e "$prefix/share/cgrade/reference" ]
}

the_manual_has_every_command_and_option() {
    scripts/manual.sh "$CGRADE" docs/cgrade.1.in >"$work/cgrade.1"
    LC_ALL=C.UTF-8 MANWIDTH=200 man --warnings -l "$work/cgrade.1" >"$work/page" 2>"$work/warnings"
    assert_equal "$(cat "$work/warnings")" ""
    for command in $(commands); do
        awk -v name="$command" '/^(   )?[^ ]/ { is_in = $1 == name } is_in' "$work/page" >"$work/part"
        grep "cgrade $command" "$work/part"
        for option in $(options_of "$command"); do
            [ "$option" = --help ] || grep -E "^ +(-., )?$option" "$work/part"
        done
    done
}

completion_offers_what_cgrade_takes() {
    assert_equal "$(offered pa)" package
    assert_equal "$(offered '')" "$(commands | xargs) --help --version"
    for command in $(commands); do
        assert_equal "$(offered "$command" --)" "$(options_of "$command" | paste -sd " ")"
    done
    assert_equal "$(offered grade --format = ju)" junit
    assert_equal "$(offered grade specs/)" ""
    assert_equal "$(offered grade --format '' | xargs -n 1 | sort)" \
        "$(grep -o '"[a-z0-9]*"' grader/report/formats.c | xargs -n 1 | sort)"
    assert_equal "$(offered package '')" \
        "$("$CGRADE" package none specs/ai 2>&1 | sed 's/.*choose from //; s/,//g')"
}

run_tests uninstall_removes_only_what_was_installed the_manual_has_every_command_and_option \
    completion_offers_what_cgrade_takes
