#!/usr/bin/env bash
# The parameter reference is what the program says, and the docs' links and examples work.
# shellcheck source=tests/support.sh
source "$(dirname "$0")/support.sh"

bash "$root/docs/parameters.sh" "$program" | diff "$root/docs/parameters.md" - ||
  fail "run: docs/parameters.sh build/diorama > docs/parameters.md"

for page in "$root"/*.md "$root"/docs/*.md; do
  while read -r link; do
    [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
  done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed 's/^](//; s/.$//')
done

# shellcheck disable=SC2016
sed -n '/^```json$/,/^```$/p' "$root/docs/scenes.md" | grep -v '^```' >tank.json
while read -ra words; do
  [[ ${words[1]} == shot ]] && words+=(--size 64x48 --quality draft)
  "${words[@]}" >/dev/null 2>err || fail "'${words[*]}': $(cat err)"
done < <(grep -hE '^diorama (shot|sim|export|params|list)' "$root/README.md" "$root"/docs/*.md | sed 's/  *#.*//')
