#!/usr/bin/env bash
# Where a library is too old, ./run and CMake say which one, and which version would do.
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
