#!/usr/bin/env bash
# Not among the default tests: tests/conformance/golly.sh build/diorama. Every pattern in the Life and Life-Like
# folders of Debian's golly must come to the same cells as in bgolly, or be refused for a named reason.
# What is written, as RLE and as plaintext, must be read back by bgolly.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
generations=${2:-200}
matched=0 refused=0

cells_of() { grep -v '^[#x]' "$1" | tr -d '\n'; }
golly() { bgolly -q -q -a "$1" -m "$2" -i "$2" -o "$4" "$3" >/dev/null 2>&1; }

while read -r file; do
  if ! diorama export "$file" --ticks "$generations" -o ours.rle 2>err; then
    grep -qE 'not supported|past the limit' err || fail "$(cat err)"
    echo "refused $(basename "$file"): $(sed 's/.*: //' err)"
    refused=$((refused + 1))
    continue
  fi
  algorithm=QuickLife
  if grep -qE 'rule = [0-9]*/[0-9]*/' ours.rle; then algorithm=Generations; fi
  if [[ $file == *.mc* ]]; then algorithm=HashLife; fi
  golly $algorithm "$generations" "$file" theirs.rle
  golly $algorithm 0 ours.rle back.rle
  [[ $(cells_of back.rle) == "$(cells_of theirs.rle)" ]] || fail "$file differs"
  matched=$((matched + 1))
done < <(find /usr/share/golly/Patterns/Life{,-Like} -type f ! -name '*.lua' ! -name '*.zip' | sort)

diorama export life --ticks 300 -o ours.cells
diorama export life --ticks 300 -o ours.rle
golly QuickLife 0 ours.cells back.rle
[[ $(cells_of back.rle) == "$(cells_of ours.rle)" ]] || fail "plaintext was not read back"
echo "$matched match, and $refused are refused"
