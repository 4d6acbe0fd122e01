#!/usr/bin/env bash
# Where a library or a tool is too old, ./run and CMake say which one, and which version would do.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

mkdir old
printf '#!/bin/sh\necho "usage: glad --generator GENERATOR --spec SPEC"\n' >old/glad
printf '#!/bin/sh\necho "  Candidate: 0.1.30-1"\n' >old/apt-cache
chmod +x old/*

if cmake -S "$root" -B build -DGLAD="$PWD/old/glad" >out 2>&1; then fail "CMake took glad 0.1"; fi
grep -q 'needs glad 2' out || fail "CMake said $(cat out)"

if command -v dpkg >/dev/null; then
  if PATH=$PWD/old:$PATH bash -c "source '$root/run' && check_versions" 2>out; then fail "./run took glad 0.1"; fi
  grep -q 'needs python3-glad 2 or later' out || fail "./run said $(cat out)"
fi

bash -c "source '$root/run' && check_tools" || fail "./run refused the tools that built this"
CC="env ${CC:-cc}" bash -c "source '$root/run' && check_tools" || fail "./run refused a CC of two words"
mkdir old-cc old-cmake
printf '#!/bin/sh\necho 12\n' >old-cc/cc
printf '#!/bin/sh\necho "cmake version 3.25.1"\n' >old-cmake/cmake
chmod +x old-cc/* old-cmake/*
for folder in old-cc old-cmake; do
  if CC='' PATH=$PWD/$folder:$PATH "$root/run" list 2>out; then fail "./run took $folder"; fi
  grep -q 'needs GCC 16 and CMake 4.4' out || fail "./run said $(cat out)"
done

# This compiler says that it is GCC 15.
printf '#!/bin/sh\nexec gcc -U__GNUC__ -D__GNUC__=15 "$@"\n' >gcc-15
chmod +x gcc-15
if CC=$PWD/gcc-15 cmake -S "$root" -B build-15 >out 2>&1; then fail "CMake took GCC 15"; fi
grep -q 'needs GCC 16' out || fail "CMake said $(cat out)"
