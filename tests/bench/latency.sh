#!/usr/bin/env bash
# How soon the window first shows a scene, and then answers Space: at rest, at the highest rate, and
# while it loads. The title is set just after each frame is drawn, so its changes mark the answers.
# shellcheck source=tests/bench/support.sh
source "$(dirname "$0")/support.sh"

await_title() { # prints the milliseconds from $1 to a title that matches $2
  local title
  while read -r -t 120 title <&3; do
    [[ $title =~ $2 ]] && break
  done
  echo $(((${EPOCHREALTIME/./} - ${1/./}) / 1000))
}

press_space() {
  local start
  for _ in 1 2 3 4 5 6; do
    for wanted in paused 'a second'; do
      sleep 0.13
      start=$EPOCHREALTIME
      xdotool key space
      await_title "$start" "$wanted"
    done
  done | sort -n | awk '{times[NR] = $1} END {printf "Space in %d ms, at worst %d", times[int(NR / 2)], times[NR]}'
}

try() { # a file to drop on it first or '', then the arguments
  local start=$EPOCHREALTIME window viewer spy
  "$diorama" "${@:2}" 2>/dev/null &
  viewer=$!
  until window=$(xdotool search --onlyvisible --name Diorama); do kill -0 "$viewer"; done
  exec 3< <(exec xprop -spy -id "$window" _NET_WM_NAME)
  spy=$!
  echo -n "${*:2}${1:+, opening $1}: shown in $(await_title "$start" ' - Diorama') ms; "
  xdotool mousemove --window "$window" 200 100 sleep 0.5
  [[ -z $1 ]] || "$root/build/tests/drop" "$window" "$PWD/$1"
  press_space
  echo
  kill "$viewer" "$spy"
  wait "$viewer" || true
}

for scene in dungeon water water-blocks trolls life life-3d; do
  try '' "$scene"
  try '' "$scene" --set rate=10000
done
try '' dungeon --set dungeon.size=520,360 --set rate=10000
try '' water --set ground.size=177,177,24 --set rate=10000
try '' water-blocks --set ground.size=177,177,24 --set rate=10000
try '' life --set life.size=4096,4096 --set rate=10000
try '' life-3d --set life3d.size=138 --set rate=10000
echo '{"diorama": 1, "dungeon": {"size": [4096, 4096], "levels": 4}}' >large.json
try large.json dungeon
