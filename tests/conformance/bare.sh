#!/usr/bin/env bash
# Proves the package lists, as root, in two bare Debian 12 systems under build-bare: one installs the
# .deb, and one clones the last commit and runs the README's two commands. It needs debootstrap.
#   tests/conformance/bare.sh FOLDER...
# The folders hold GCC 16 and CMake 4.4, and are lent to the second; /usr/local/bin is on its path.
set -euo pipefail
: "${1:?name the folders that hold GCC and CMake}"
cd "$(dirname "$0")/../.."
rm -rf build-bare
mkdir build-bare
debootstrap --variant=minbase bookworm build-bare/source >/dev/null
cp -a build-bare/source build-bare/package
inside() { chroot "build-bare/$1" env -i HOME=/root PATH=/usr/local/bin:/usr/bin:/usr/sbin DEBIAN_FRONTEND=noninteractive bash -ec "$2" </dev/null; }

(cd build && cpack -B "$OLDPWD/build-bare/package/tmp" >/dev/null)
inside package 'apt-get update -qq && apt-get install -y -qq --no-install-recommends /tmp/diorama_*.deb >/dev/null 2>&1
  diorama shot trolls -o /tmp/trolls.png'
echo "The package works."

git clone -q "file://$PWD" build-bare/source/root/diorama
cp -a --parents "$@" build-bare/source
mount -t proc proc build-bare/source/proc
mount -t devpts devpts build-bare/source/dev/pts
trap 'umount build-bare/source/proc build-bare/source/dev/pts' EXIT
inside source 'cd ~/diorama && ./run && test -s diorama.png && ./run test' 2>&1 | { grep -vE '^(Selecting|Preparing|Unpacking|Setting up)' || true; }
