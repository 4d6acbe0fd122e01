#!/usr/bin/env bash
# Playing Puyo, on film.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

case_a_few_pairs_are_played_and_every_tick_is_filmed() {
  echo 'RRR...' >three.puyo
  start_paused three.puyo
  xdotool key F9 Right
  for pair in 1 2 3; do
    eventually title_is "playing pair $pair "
    xdotool key Right Right Right x Return
  done
  eventually title_is 'playing pair 4 '
  xdotool key space F9 ctrl+s
  eventually said 'Saved .*/diorama-three-1.dio'
  diorama export diorama-three-1.dio -o played.puyo
  [[ $(tail -3 played.puyo | xargs) =~ ^\.{4}[RGBY]{2}\ \.{4}[RGBY]{2}\ RRR\.[RGBY]{2}$ ]] || fail "the pairs lie as $(cat played.puyo)"
  local frames ticks
  frames=$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 diorama-three-1.mp4)
  ticks=$(figure diorama-three-1.dio tick)
  ((frames >= ticks && ticks > 20)) || fail "$frames frames show $ticks ticks"
}

run_cases
