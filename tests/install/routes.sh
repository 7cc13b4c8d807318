#!/bin/bash
# Installs the last commit by each route, removes the source, and grades as an ordinary user.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh
unset MAKEFLAGS

clone() {
    git clone -q "file://$PWD" "$work/source"
}

# Usage: assert_grades PREFIX
assert_grades() {
    local as=() data=$1/share/cgrade
    rm -rf "$work/source"
    mkdir -m 777 "$work/home"
    chmod 755 "$work"
    [ "$(id -u)" != 0 ] || as=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    as+=(env -i -C "$work/home" HOME="$work/home" PATH="$1/bin:/usr/bin:/bin")
    "${as[@]}" cgrade grade "$data/specs/board" "$data/reference/board" | grep 'Mark: 14 of 10'
    "${as[@]}" cgrade grade "$data/specs/ai" "$data/student_template/ai" | grep 'Mark: 0 of 20'
    "${as[@]}" cgrade package gradescope "$data/specs/ai" --out autograder.zip
    "${as[@]}" cgrade package github "$data/specs/ai" --out repository
    "${as[@]}" man cgrade | grep 'cgrade grade'
}

from_a_clone() {
    clone
    make -C "$work/source" -j"$(nproc)" install PREFIX="$work/prefix"
    assert_grades "$work/prefix"
}

from_the_tarball() {
    clone
    make -C "$work/source" dist BUILD="$work/dist"
    rm -rf "$work/source"
    mkdir "$work/source"
    tar -xzf "$work"/dist/cgrade-*.tar.gz -C "$work/source" --strip-components=1
    make -C "$work/source" -j"$(nproc)" install PREFIX="$work/prefix"
    assert_grades "$work/prefix"
}

from_the_deb() {
    clone
    make -C "$work/source" -j"$(nproc)" deb
    deb=$(echo "$work"/source/build/cgrade_*.deb)
    depends=$(dpkg-deb --field "$deb" Depends)
    for package in gcc libc6-dev binutils libseccomp2 libzstd1; do
        grep -E "(^|, )$package" <<<"$depends"
    done
    dpkg-deb --field "$deb" Static-Built-Using | grep '^libarchive (= '
    dpkg-checkbuilddeps -d "$depends" /dev/null
    dpkg-deb -x "$deb" "$work/root"
    assert_grades "$work/root/usr"
}

run_tests from_a_clone from_the_tarball from_the_deb
