#!/usr/bin/env bash
# What is installed works from there, and its manual page and completion know every option.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
cmake --install "$(dirname "$program")" --prefix "$PWD/usr" >/dev/null
program=$PWD/usr/bin/diorama
prints '^puyo.chains' sim puyo
for file in include/diorama_plugin.h share/applications/diorama.desktop share/icons/hicolor/scalable/apps/diorama.svg \
  share/doc/diorama/docs/limits.md; do
  [[ -s usr/$file ]] || fail "$file is not installed"
done

for word in $(diorama --help | grep -oE -- '--[a-z]+|^  diorama [a-z]+' | sed 's/.* //'); do
  tr -d '\134' <usr/share/man/man1/diorama.1 | grep -qw -- "$word" || fail "the manual page lacks $word"
  grep -qw -- "$word" "$root/docs/commands.md" || fail "docs/commands.md lacks $word"
done

# shellcheck source=data/desktop/diorama.bash
source usr/share/bash-completion/completions/diorama
completes() { # wanted, the words so far
  COMP_WORDS=("$program" "${@:2}")
  COMP_CWORD=$(($# - 1))
  _diorama "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
  [[ ${COMPREPLY[*]} == "$1" ]] || fail "'${*:2}' was completed to '${COMPREPLY[*]}'"
}
completes record rec
completes 'puyo puyo-shapes' shot pu
completes --turntable record maze --tu
completes puyo.goal= sim puyo --set puyo.go
