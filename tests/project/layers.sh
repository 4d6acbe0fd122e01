#!/usr/bin/env bash
# A folder of src includes only the folders before it, and keeps to what its layer may use.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
cd "$root/src"

forbid() { # pattern, folders
  if grep -rnE "$@"; then fail "the lines above break the layering"; fi
}

layers=(base grid view sim mesh format scene render output viewer cli)
[[ $(printf '%s\n' "${layers[@]}" | sort) == "$(ls)" ]] || fail "src has a folder with no place in the order"
for ((i = 0; i + 1 < ${#layers[@]}; i++)); do
  later=$(IFS='|' && echo "${layers[*]:i+1}")
  forbid "#include \"($later)/" "${layers[i]}"
done
forbid '#include "(grid|sim|mesh|format|scene)/' render
forbid '#include "\.\.' .
forbid '#include <(glad|GL|EGL|GLFW)/' base grid view sim mesh format scene
forbid '\bgl[A-Z][A-Za-z0-9]*\(' output viewer cli
forbid '#include "base/(file|clock)\.h"|\bfopen\(' sim format
# Some drivers refuse any other character, even in a comment.
LC_ALL=C forbid '[^][A-Za-z0-9_ .+/*%<>(){}^|&~=!:;,?#-]' ../shaders
[[ $(find . -name '*.cpp') == ./viewer/ui.cpp ]] || fail "the bridge to Dear ImGui is the only C++"
