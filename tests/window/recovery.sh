#!/usr/bin/env bash
# No work in the window is lost to a crash, a signal or the end of the display.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

case_edits_are_kept_offered_after_a_kill_and_stay_until_they_are_saved() {
  start mound.json
  dig
  xdotool key comma # so that the edit lies ahead on the timeline
  eventually is_dug "$kept/diorama-mound-1.dio"
  [[ $(stat -c %a "$kept") == 700 ]] || fail "others can read the recovery saves"
  local first=$viewer
  start life-acorn
  if said 'Unsaved edits'; then fail "the edits of an open window were offered"; fi
  xdotool key q
  ends_with 0
  kill -KILL "$first"
  wait "$first" 2>/dev/null || true

  start life-acorn
  eventually said 'Unsaved edits to mound were kept'
  xdotool key ctrl+r
  eventually title_is '^diorama-mound-1.dio'
  xdotool key q
  click 'Save \(S\)'
  ends_with 0
  is_dug diorama-mound-1.dio || fail "the recovered edits were not saved"
  [[ $(ls -A "$kept") == recent ]] || fail "a recovery save outlived its edits"
}

case_a_signal_keeps_the_edits_and_finishes_the_recording() {
  for signal in TERM HUP INT; do
    rm -f "$kept"/* ./*.mp4
    start mound.json
    xdotool key F9
    dig
    pkill -$signal -P "$viewer" ffmpeg
    kill -$signal "$viewer"
    ends_with $((128 + $(kill -l $signal)))
    is_dug "$kept/diorama-mound-1.dio" || fail "SIG$signal lost the edits"
    ffprobe -v error diorama-mound-1.mp4 || fail "SIG$signal lost the recording"
  done
}

case_a_key_that_was_found_on_foot_is_worth_keeping() {
  echo '{"width": 3, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [
    {"type": "tilelayer", "width": 3, "height": 1, "data": [1, 1, 1]},
    {"objects": [{"type": "way up", "x": 0, "y": 0}, {"type": "key", "x": 1, "y": 0}]}]}' >key.tmj
  start key.tmj
  xdotool key Tab
  eventually title_is 'on foot at 0,0'
  xdotool keydown w
  eventually title_is 'on foot at 2,0'
  xdotool keyup w
  kill -TERM "$viewer"
  ends_with 143
  [[ -e $kept/diorama-key-1.dio ]] || fail "the key was lost"
}

case_the_loss_of_the_display_keeps_the_edits() {
  start mound.json
  dig
  xdotool windowkill "$window"
  eventually has_ended
  is_dug "$kept/diorama-mound-1.dio" || fail "the edits went with the display"
}

run_cases
