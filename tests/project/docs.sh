#!/usr/bin/env bash
# The parameter reference is what the program says, and the docs' links and examples work.
# The example with a plugin is in plugins.sh.
if [[ -z ${DIORAMA_TEST_DISPLAY:-} ]]; then
  DIORAMA_TEST_DISPLAY=1 exec xvfb-run -a bash "$0" "$@"
fi
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

bash "$root/docs/parameters.sh" "$program" | diff "$root/docs/parameters.md" - ||
  fail "run: docs/parameters.sh build/diorama > docs/parameters.md"

for page in "$root"/*.md "$root"/docs/*.md; do
  while read -r link; do
    [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
  done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed 's/^](//; s/.$//')
done

# shellcheck disable=SC2016
sed -n '/^```json$/,/^```$/p' "$root/docs/scenes.md" | grep -v '^```' >tank.json
# Each page's examples of a whole file open without a message.
write_examples() { # page, extension
  awk -v end="$2" '/^```/ {file = /json/ ? "example-" ++count end : ""; next} file {print >file}' "$root/docs/$1"
}
write_examples dungeon-file.md .dungeon
write_examples themes.md .theme
for example in example-1.dungeon example-2.dungeon "dungeon --set dungeon.theme=example-1.theme"; do
  # shellcheck disable=SC2086
  if ! "$program" sim $example >/dev/null 2>err || [[ -s err ]]; then fail "$example: $(cat err)"; fi
done

opens_a_window() {
  timeout 1 "$program" "$@" 2>err || [[ $? == 124 && ! -s err ]]
}

# Pictures and videos are made smaller than the examples ask.
# shellcheck disable=SC2016
while read -ra words; do
  case ${words[1]} in
  shot) words+=(--size 128x96 --quality draft) ;;
  record) words+=(--size 64x48 --quality draft --seconds 0.2) ;;
  export | sim | params | list) ;;
  *) words[0]=opens_a_window ;;
  esac
  "${words[@]}" >/dev/null 2>err </dev/null || fail "'${words[*]}': $(cat err)"
done < <(cat "$root/README.md" "$root"/docs/*.md "$root/data/desktop/diorama.1" |
  sed -n '/^```sh$/,/^```$/p; /^\.EX/,/^\.EE/s/\\//gp' | grep '^diorama ' | grep -v -- --plugin | sed 's/  *#.*//')
