#!/bin/sh
# Usage: deb.sh FOLDER VERSION
# Makes a Debian package, beside FOLDER, of what is installed under FOLDER/debian/cgrade.
set -eu
umask 022
cd "$1"
root=debian/cgrade

strip --remove-section=.comment "$root"/usr/bin/*
gzip -9n "$root/usr/share/man/man1/cgrade.1"

# dpkg-shlibdeps wants a control file, though it reads nothing from it.
touch debian/control
mkdir "$root/DEBIAN"
libraries=$(dpkg-shlibdeps --warnings=1 -O "$root"/usr/bin/*)

cat >"$root/DEBIAN/control" <<END
Package: cgrade
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-cgrade project}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, gcc, libc6-dev, binutils
Recommends: make, libcmocka-dev, similarity-tester
Suggests: clang, libclang-rt-dev, libncurses-dev
Section: education
Priority: optional
Description: autograder for C courses
 Compiles a student's C files, runs them confined against the cases in a YAML
 spec, and reports a mark with feedback. It grades one submission or a whole
 class, and writes packages for hosted graders and CI.
END
# A statically linked libarchive is not among the dependencies, so its version is recorded here.
if [ -e "$root/usr/share/doc/cgrade/libarchive.copyright" ]; then
    dpkg-query --show --showformat 'Static-Built-Using: ${source:Package} (= ${source:Version})\n' \
        "libarchive-dev:$(dpkg --print-architecture)" >>"$root/DEBIAN/control"
fi
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" ..
