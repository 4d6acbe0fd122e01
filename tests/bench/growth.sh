#!/usr/bin/env bash
# Each command, reader and writer on three sizes of world, each ten times the last: time and memory.
# shellcheck source=tests/bench/support.sh
source "$(dirname "$0")/support.sh"

cost() { # the better of two runs
  for _ in 1 2; do
    local start=$EPOCHREALTIME
    /usr/bin/time -o memory -f %M "$diorama" "$@" >/dev/null 2>error || { echo -n " | $(cat error)" && return; }
    echo "$start $EPOCHREALTIME $(cat memory)"
  done | awk '/^ \|/ {printf "%s", $0; exit} NR == 1 || $2 - $1 < best {best = $2 - $1}
    NR == 2 {printf " | %.0f ms, %d MB", 1000 * best, $3 / 1024}'
}

row() { # a label, then a call in which SIZE stands for each of the sizes
  echo -n "$1"
  shift
  for size in "${sizes[@]}"; do cost "${@//SIZE/$size}"; done
  echo
}

world() { # a scene, its size's key, the formats that it writes, and those of them that are read
  local scene=("$1" --set "$2=SIZE")
  echo "-- $1 at ${sizes[*]}"
  row 'sim, 100 ticks' sim "${scene[@]}" --ticks 100
  row shot shot "${scene[@]}" -o out.png
  row 'record, 15 frames' record "${scene[@]}" --seconds 0.5 --quality draft -o out.mp4
  for format in $3 $4; do row "write .$format" export "${scene[@]}" -o "SIZE.$format"; done
  for format in $4; do row "read .$format" sim "SIZE.$format"; done
}

sizes=("52,36" "164,114" "520,360")
world dungeon dungeon.size 'glb obj' 'dio json dungeon txt map tmj vox'
row 'write .dd2vtt' export dungeon --set dungeon.size=SIZE -o SIZE.dd2vtt
row 'read .dd2vtt' sim SIZE.dd2vtt
sizes=("56,56,24" "177,177,24" "560,560,24")
world water ground.size 'glb obj' dio
world water-blocks ground.size '' dio
world trolls ground.size glb dio
sizes=("202,152" "640,480" "2024,1518")
world life life.size glb 'dio rle cells'
sizes=(30 64 138)
world life-3d life3d.size glb 'dio vox'

sizes=(1638x1638 5181x5181 16384x16384)
echo "-- posters of ${sizes[*]}"
row shot shot dungeon --size SIZE -o out.png
sizes=(2 24 240)
echo "-- contact sheets of ${sizes[*]} seeds"
row shot shot dungeon --seeds 1..SIZE -o out.png
