#!/usr/bin/env bash
# Prints docs/parameters.md from the program's own tables: docs/parameters.sh build/diorama
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
for world in dungeon hex life life3d puyo; do
  echo "{\"diorama\": 1, \"ground\": {\"kind\": \"$world\"}}" >"$folder/$world.json"
done
touch "$folder/map.txt" "$folder/heights.png" "$folder/model.vox"

cat <<'END'
# Parameters

Set any of these with `--set KEY=VALUE`, in a [scene file](scenes.md), or in the panel.
`diorama params SOURCE` lists those that apply to one scene, with its values. Bundled scenes set
some of their own, and each kind of world has its own default camera, hour and rate.
This page is made by `docs/parameters.sh`.

| Key | Default | Takes | Meaning |
|---|---|---|---|
END
for source in hex.json dungeon.json map.txt heights.png model.vox life.json life3d.json puyo.json; do
  "$1" params "$folder/$source"
done | paste - - - | awk -F '\t' '{
  split($1, head, " = "); sub(/^ +/, "", $2); sub(/^ +Takes /, "", $3); sub(/\.$/, "", $3)
  value = head[1] == "ground.kind" ? "auto" : head[2]
  if (!seen[head[1]]++) printf "| `%s` | %s | %s | %s |\n", head[1], value == "" ? "" : "`" value "`", $3, $2
}' | LC_ALL=C sort
