#!/usr/bin/env bash
# Drives the real window under Xvfb.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

shots=0
screenshot() { # scene; sets $shot
  shot=diorama-$1-$((++shots)).png
  xdotool key F12
  eventually grep -q "Saved .*/$shot" log
}

at_rest() { # scene; the last two shots are the same
  local before=$shot
  screenshot "$1"
  cmp -s "$before" "$shot"
}

drag() { # button, from x y, to x y
  xdotool mousemove "$2" "$3" mousedown "$1" mousemove "$4" "$5" mouseup "$1"
}

changes_the_view() { # scene, command
  local before=$shot
  "${@:2}"
  screenshot "$1"
  eventually at_rest "$1"
  if cmp -s "$before" "$shot"; then fail "'${*:2}' left the picture as it was"; fi
}

copies=0
copied_command_repeats_the_shot() {
  xdotool key ctrl+shift+c
  ((++copies))
  eventually has_copied
  local command
  command=$(xclip -o -selection clipboard)
  eval "${command% -o *} -o copied.png"
  cmp "$shot" copied.png || fail "'$command' drew another picture"
}

has_copied() {
  [[ $(grep -c 'Copied: ' log) == "$copies" ]]
}

start life-acorn
eventually title_is '^life-acorn, (4\.[5-9]|5\.[0-5]) ticks a second'

xdotool mousemove 230 86 sleep 0.3 click 1 # on the tick-rate slider
eventually title_is '^life-acorn, [0-9]{3,} ticks a second'

xdotool mousemove 600 300 key space r
eventually title_is 'paused at tick 0 '
xdotool key period
eventually title_is 'paused at tick 1 '
screenshot life-acorn
eventually at_rest life-acorn
changes_the_view life-acorn drag 1 500 300 600 340
changes_the_view life-acorn drag 3 500 300 450 300
changes_the_view life-acorn xdotool click 4
changes_the_view life-acorn xdotool key f

# The clipboard, and going to a generation.
xdotool key ctrl+c
eventually grep -q 'Copied the pattern' log
changes_the_view life-acorn xdotool key ctrl+v t mousemove 520 380 sleep 0.3 click 1
xdotool key Escape mousemove 240 158 sleep 0.3 click 1 sleep 0.3 type 77
xdotool key Return
eventually title_is 'paused at tick 77 '

# Rewind, by key and on the timeline.
xdotool mousemove 600 300 sleep 0.3 key comma
eventually title_is 'paused at tick 76 '
xdotool mousemove 150 131 sleep 0.3 click 1
eventually title_is 'paused at tick [34][0-9] '

# Resetting asks about the pasted pattern.
xdotool mousemove 600 300 sleep 0.3 key r Escape period
eventually title_is 'paused at tick [34][0-9] '
xdotool key r d
eventually title_is 'paused at tick 0 '
xdotool key period

# Paused and finished, it does no work.
cpu_time() { awk '{print $14 + $15}' "/proc/$viewer/stat"; }
is_idle() {
  local before
  before=$(cpu_time)
  sleep 1
  [[ $(cpu_time) == "$before" ]]
}
xdotool key Escape
eventually is_idle

# Typing q does not quit, and a file that fails leaves the scene as it was.
open_file quite-missing.txt
eventually grep -q 'quite-missing.txt: No such file' log
title_is '^life-acorn, paused at tick 1 ' || fail "the scene changed"

printf '#########\n#@..+...#\n#########\n' >hall.txt
open_file hall.txt
eventually title_is '^hall.txt, paused'
xdotool key Tab
eventually title_is 'on foot at 1,1'
xdotool key q keydown w
eventually title_is 'on foot at 7,1'
xdotool keyup w key Tab
eventually title_is '^hall.txt, paused'

xdotool key period
eventually title_is 'paused at tick 1 '
printf '#########\n#@..~...#\n#########\n' >hall.txt
eventually title_is 'paused at tick 0 '

# A reload keeps the walk.
xdotool key Tab
eventually title_is 'on foot at 1,1'
xdotool keydown w
eventually title_is 'on foot at 7,1'
xdotool keyup w
printf '###########\n#@........#\n###########\n' >hall.txt
xdotool sleep 2 keydown w
eventually title_is 'on foot at 9,1'
xdotool keyup w key Tab

# A stroke of a brush, and its undoing.
echo '{"diorama": 1, "ground": {"kind": "cube", "size": [12, 12, 8], "trees": 0}}' >mound.json
open_file mound.json
eventually title_is '^mound.json, paused'
shots=0
screenshot mound
eventually at_rest mound
untouched=$shot
copied_command_repeats_the_shot
xdotool mousemove 250 263 sleep 0.3 click 1 # on Dig
changes_the_view mound xdotool mousemove 560 300 sleep 0.3 click 1
copied_command_repeats_the_shot
[[ -s diorama-mound-1.dio ]] || fail "the edit was not saved for the command"
changes_the_view mound xdotool key ctrl+z
cmp -s "$untouched" "$shot" || fail "undo did not bring the mound back"

# Dropping another scene on it asks first, and saves if told to, with the strokes that lie ahead.
xdotool key period
eventually title_is 'paused at tick 1 '
changes_the_view mound xdotool mousemove 560 300 sleep 0.3 click 1
xdotool key comma
eventually title_is 'paused at tick 0 '
echo 'RRR...' >three.puyo
drop three.puyo
xdotool sleep 0.5 key s
eventually title_is '^three.puyo'
diorama sim diorama-mound-2.dio | grep -qE '^tick +1$' || fail "the edits were not saved"

# A few pairs of Puyo, on film.
xdotool key F9 Right
for pair in 1 2 3; do
  eventually title_is "playing pair $pair "
  xdotool key Right Right Right x Return
done
eventually title_is 'playing pair 4 '
xdotool key space F9 ctrl+s
eventually grep -q 'Saved .*/diorama-three-1.dio' log
diorama export diorama-three-1.dio -o played.puyo
[[ $(tail -3 played.puyo | xargs) =~ ^\.{4}[RGBY]{2}\ \.{4}[RGBY]{2}\ RRR\.[RGBY]{2}$ ]] || fail "the pairs lie as $(cat played.puyo)"
frames=$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 diorama-three-1.mp4)
ticks=$(diorama sim diorama-three-1.dio | awk '$1 == "tick" {print $2}')
((frames >= ticks && ticks > 20)) || fail "$frames frames show $ticks ticks"

xdotool key q
ends_with 0
[[ ! -e imgui.ini ]] || fail "it wrote imgui.ini"

