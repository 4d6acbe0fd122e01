#!/usr/bin/env bash
# Exports harm no other file, open again wherever they are moved, and name what they leave out.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
unset DISPLAY WAYLAND_DISPLAY

says() { # pattern, arguments
  diorama "${@:2}" >out 2>err || fail "'${*:2}' failed: $(cat err)"
  grep -qE -- "$1" err || fail "'${*:2}' said '$(cat err)'"
}

is_silent() {
  diorama "$@" >out 2>err || fail "'$*' failed: $(cat err)"
  [[ ! -s err ]] || fail "'$*' said $(cat err)"
}

materials_of() { head -1 "$1" | cut -d' ' -f2-; }

# A side file replaces only its own earlier self.
printf '####\n#..#\n####\n' | tee map.txt >m.mtl
says 'm.mtl is another file' export m.mtl --format txt -o m.obj
cmp m.mtl map.txt || fail "the source was written over"
[[ $(materials_of m.obj) == m-2.mtl ]] || fail "the OBJ names $(materials_of m.obj)"
is_silent export life -o n.obj
is_silent export puyo -o n.obj
[[ $(echo n*.mtl) == n.mtl ]] || fail "a second export left $(echo n*.mtl)"
echo '# tuned' >>n.mtl
says 'n.mtl is another file' export life -o n.obj
grep -q tuned n.mtl || fail "edited materials were written over"

# A scene file travels.
mkdir -p private/plans out-box elsewhere
cp map.txt private/plans/hall.txt
is_silent export "$PWD/private/plans/hall.txt" -o out-box/scene.json
if grep -E 'private|plans' out-box/scene.json; then fail "the scene file names its folders"; fi
rm -r private
mv out-box/scene.json elsewhere
[[ $(diorama sim elsewhere/scene.json) == "$(diorama sim map.txt)" ]] || fail "the scene did not travel"
printf '###\n#.#\n###\n' >elsewhere/hall.txt
says 'took its own copy of hall.txt' sim elsewhere/scene.json
prints 'floor_cells +1$' sim elsewhere/scene.json --set ground.file=elsewhere/hall.txt
if diorama sim elsewhere/scene.json --set ground.file=map.txt 2>&1 | grep 'own copy'; then fail "it named the wrong map"; fi
diorama export map.txt -o map.dio
diorama export map.dio -o elsewhere/saved.json 2>/dev/null
prints 'floor_cells +2$' sim elsewhere/saved.json
(echo 'o!' && head -c 20000000 /dev/urandom | base64) >large.rle
says 'keep large.rle beside it' export large.rle -o out-box/large.json
rm large.rle
prints 'population +1$' sim out-box/large.json

# Whatever is written opens again: with nothing in it, and far out.
for ending in rle cells; do
  diorama export life --set life.density=0 -o "empty.$ending"
  prints 'population +0$' sim "empty.$ending"
done
printf '%s\n' '#CXRLE Pos=3999999990,3999999990' "bo\$2bo\$3o!" >far.rle
refuses 1 'from the origin' export far.rle --ticks 100 -o farther.rle

# What is given either acts or is named.
says '--ticks has no effect on a .json file' export life --ticks 5 -o a.json
says '--view, --ticks have no effect on a .tmj file' export maze --ticks 5 --view top -o a.tmj
sheet=(--seeds 1..2 --size 64x32 -o a.png)
says '--seed has no effect beside --seeds' shot maze --seed 3 "${sheet[@]}"
says 'life.cells has no effect' shot life --set life.cells=1,1 "${sheet[@]}"
says 'map.walls has no effect.*seed has no effect here' shot map.txt --set map.walls=a "${sheet[@]}"
says 'life.upright has no effect on a tower' export life-tower --set life.upright=on -o a.glb
says 'view.time has no effect on a report' sim maze --set view.time=3
says 'seed=1 has no effect, since a later option' sim maze --seed 1 --set seed=2
echo '{"diorama": 1, "dungeon": {"style": "caves", "locks": 3, "doors": 0.7}}' >caves.json
says ': dungeon.locks has no effect in caves$' sim caves.json
for scene in $(diorama list | cut -d' ' -f1); do
  is_silent export "$scene" -o a.json
  is_silent sim a.json
done

# And so is what a format cannot hold.
diorama export maze --set dungeon.size=15,15 --set dungeon.table_pixels=2 -o lit.dd2vtt 2>/dev/null
says 'leaves out .*torches' export lit.dd2vtt -o a.txt
says 'leaves out the lights' export dungeon -o a.obj
refuses 1 'writes .glb files, but cannot open them' sim "$(touch a.glb && echo a.glb)"
says 'leaves out .*springs and drains; trolls' export flood --set walkers.count=1 -o a.vox
says 'leaves out .*notes; furniture; which doors are locked or barred' export dungeon -o a.txt
says 'leaves out .*; doors; traps and keys' export dungeon -o a.map
is_silent export map.txt -o a.txt
is_silent export maze -o a.dungeon

# Running out of memory leaves nothing behind. A sanitizer cannot start under such a limit.
if (ulimit -v 400000 && diorama --version) >/dev/null 2>&1; then
  (ulimit -v 400000 && refuses 1 'out of memory' export maze --threads 1 --set dungeon.size=500,500 -o huge.glb)
  [[ -z $(find . -name '.diorama*' -o -name 'huge*') ]] || fail "running out of memory left a file"
fi

# A scene file keeps its own theme, whatever lies beside it, unless the user names a file.
write_theme() { echo "{\"diorama_theme\": 1, \"titles\": [\"$1\"]}" >ice.json; }
has_title() { # title, arguments
  diorama export "${@:2}" -o titled.dungeon 2>err || fail "'${*:2}' failed: $(cat err)"
  grep -q "\"title\": \"$1\"" titled.dungeon || fail "'${*:2}' gave $(grep title titled.dungeon)"
}
write_theme Held
mkdir sent
diorama export dungeon --set dungeon.theme=ice.json -o sent/ice.json
cp sent/ice.json lodge.json
write_theme "On disk"
has_title Held lodge.json
has_title Held sent/ice.json
has_title "On disk" lodge.json --set dungeon.theme=ice.json
