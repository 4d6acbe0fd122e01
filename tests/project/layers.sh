#!/usr/bin/env bash
# A folder of src includes only the folders before it, and keeps to what its layer may use.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
cd "$root/src"

forbid() { # grep's arguments
  if grep -rnE "$@"; then fail "the lines above break the layering"; fi
}

layers=(base grid view sim mesh format scene systems runner render output viewer cli)
[[ $(printf '%s\n' "${layers[@]}" | sort) == "$(ls)" ]] || fail "src has a folder with no place in the order"
for ((i = 0; i + 1 < ${#layers[@]}; i++)); do
  later=$(IFS='|' && echo "${layers[*]:i+1}")
  forbid "#include \"($later)/" "${layers[i]}"
done
forbid '#include "(grid|sim|mesh|format|scene|systems|runner)/' render
forbid '#include "\.\.' .
forbid '#include <(glad|GL|EGL|GLFW)/' base grid view sim mesh format scene systems runner
forbid '\bgl[A-Z][A-Za-z0-9]*\(' output viewer cli
forbid '#include "base/(file|clock)\.h"|\bfopen\(' sim format
# Some drivers refuse any other character, even in a comment.
LC_ALL=C forbid '[^][A-Za-z0-9_ .+/*%<>(){}^|&~=!:;,?#-]' ../shaders
[[ -z $(find . -name '*.[ch]pp' ! -path './viewer/ui/*') ]] || fail "the bridge to Dear ImGui is the only C++"

# Systems meet only through the scene, and the rest of the program knows them only by their tables.
generic=(--exclude-dir=panels scene runner mesh output viewer cli)
forbid '#include "systems/' "${generic[@]}"
for folder in systems/*/; do
  grep -rn '#include "systems/' "$folder" | forbid -v "#include \"$folder" -
done
names='puyo|(^|[^a-z])life|(^|[^a-z])troll|walker|dungeon'
grep -rniE "$names" "${generic[@]}" |
  forbid -v '^cli/help.c:.*Diorama shows small living worlds|^cli/view.c:[0-9]+:#define DEFAULT_SCENE ' -
forbid 'strcmp\([^)]*(title|label)' --exclude=viewer.c viewer output cli

# Puyo is the measure of what a system costs: nothing else mentions it.
grep -rli puyo . | forbid -v '^./(sim|systems)/puyo/|^./format/pattern/puyo\.|^./(systems/registry|format/codec/dio|cli/help)\.c$' -
