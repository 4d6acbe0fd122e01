#!/usr/bin/env bash
# The command line: results, exit statuses, one-line errors, and files written whole or not at all.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
unset DISPLAY WAYLAND_DISPLAY

prints '^diorama [0-9.]+$' --version
prints 'diorama shot' --help
prints '^life-acorn ' list
prints '^dungeon.size = 20,30$' params dungeon --set dungeon.size=20,30
prints '^\{ "tick": 20, "hash": "[0-9a-f]{16}", "life": \{ "generation": 20, "population": 32,' sim life-acorn --ticks 20 --json
prints '^dungeon.regions +1$' sim maze --seed 5 --threads 1
prints '"frame_ms": [0-9.]+, "frame_ms_p99": [0-9.]+' bench life-acorn --size 64x48 --json
printf '###\n#.#\n###\n' >cell.map
prints 'floor_cells +1$' sim cell.map --format txt

refuses 2 "did you mean 'shot'" shoot dungeon
refuses 2 "did you mean '--seed'" sim dungeon --sede 3
refuses 2 'needs a scene' sim
refuses 2 'needs -o' shot dungeon
refuses 2 'needs a value' sim dungeon --ticks
refuses 2 'whole number' sim dungeon --ticks -1
refuses 2 'WIDTHxHEIGHT' shot dungeon -o a.png --size 0x5
refuses 2 'iso, top, front' shot dungeon -o a.png --view side
refuses 2 '\.png' shot dungeon -o a.jpg
refuses 2 '\.tmj' export dungeon -o a.xyz
refuses 1 "did you mean 'maze'" sim mase
refuses 1 "did you mean 'dungeon.loops'" sim dungeon --set loops=1
refuses 1 'cell.map: line 1' sim cell.map
refuses 1 'only a dungeon' export life -o a.txt
refuses 1 'nowhere/a.png: cannot write' shot dungeon -o nowhere/a.png
refuses 1 'cannot open a window' dungeon
truncate -s 300M huge.rle
refuses 1 'huge.rle: .*limit' sim huge.rle
MESA_GL_VERSION_OVERRIDE=2.1 refuses 1 'OpenGL 3.3' shot dungeon -o a.png
[[ ! -e a.png ]] || fail "a refused shot left a file"

diorama shot dungeon --size 96x64 --view top -o 'a b.png'
[[ $(od -An -tu1 -j16 -N8 'a b.png' | xargs) == '0 0 0 96 0 0 0 64' ]] || fail "the PNG has the wrong size"
cp 'a b.png' before
(ulimit -f 4 && refuses 1 'cannot write' shot caves --size 200x200 -o 'a b.png')
cmp before 'a b.png' || fail "a failed write damaged the old file"
[[ -z $(find . -name '.diorama*') ]] || fail "a failed write left its temporary file"

diorama export maze -o maze.txt 2>err
grep -q 'double resolution' err || fail "doubling went unsaid"
ln -s maze.txt link.txt
refuses 1 'the source itself' export maze.txt -o link.txt

ticks=$(diorama sim life-3d --ticks 5 --every 2 | grep -o '"tick": [0-9]*' | tr -dc 0-9)
[[ $ticks == 0245 ]] || fail "--every printed the ticks $ticks"

diorama sim dungeon --set route.from=0,0 >/dev/null 2>err
grep -q 'route.from is in solid rock' err || fail "a route from rock said: $(cat err)"

# Saves, and files that are written beside others.
diorama export water-blocks --ticks 9 -o kept.dio
cp kept.dio before
(ulimit -f 1 && refuses 1 'cannot write' export trolls -o kept.dio)
cmp before kept.dio || fail "a full disk damaged the old save"
[[ $(diorama sim kept.dio --ticks 4 --every 4 | tail -1) == "$(diorama sim water-blocks --ticks 13 --json)" ]] || fail "the save went another way"
mkdir folder
diorama export maze.txt -o folder/scene.json
diorama export folder/scene.json -o 'a mesh.obj'
materials=$(head -1 'a mesh.obj' | cut -d' ' -f2-)
[[ $materials == a_mesh-????.mtl && -s $materials ]] || fail "the OBJ has no material file of its own"
refuses 1 'limit of 20000000 pixels' shot maze --seeds 1..4 --size 16384x16384 -o sheet.png
refuses 1 'only a dungeon, cube, life or life3d world can be written as .vox' export water-blocks -o a.vox
refuses 2 'FIRST..LAST' shot maze --seeds 5..2 -o a.png

# Names in any script, and a decimal comma.
mkdir 'Höhle 洞'
echo '{"diorama": 1, "dungeon": {"loops": 0.25}}' >'Höhle 洞/é.JSON'
diorama export 'Höhle 洞/é.JSON' -o 'Höhle 洞/ü.json'
prints '^dungeon.loops = 0.25$' params 'Höhle 洞/ü.json'
refuses 1 "'0,25' is not allowed" sim maze --set dungeon.loops=0,25
