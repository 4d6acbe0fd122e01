#!/usr/bin/env bash
# No work in the window is lost to another file, another window or a held key.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

start_dug_and_saved() {
  start mound.json
  dig
  click Save
  eventually said 'Saved .*/diorama-mound-1.dio'
}

case_a_save_that_has_changed_or_is_merely_there_is_not_written_over_unasked() {
  start_dug_and_saved
  diorama export life -o diorama-mound-1.dio
  cp diorama-mound-1.dio other.dio
  xdotool key ctrl+s
  click 'Save as… \(S\)'
  type_path other
  click 'Cancel \(Esc\)'
  cmp other.dio diorama-mound-1.dio || fail "a save was written over unasked"
  xdotool key ctrl+s
  eventually shows 'Overwrite \(O\)'
  xdotool key o
  eventually is_dug diorama-mound-1.dio
}

case_a_read_only_save_falls_back_to_save_as_which_is_then_saved_to() {
  start_dug_and_saved
  chmod a-w diorama-mound-1.dio
  xdotool key ctrl+s
  eventually said 'read-only'
  type_path second
  eventually is_dug second.dio
  rm second.dio
  xdotool key ctrl+s
  eventually is_dug second.dio
}

case_after_save_as_the_name_reset_and_save_follow_the_new_file() {
  diorama export mound.json -o second.dio
  cp second.dio before.dio
  start second.dio
  xdotool key ctrl+shift+s
  type_path third
  eventually title_is '^third.dio'
  xdotool key r sleep 1 key period ctrl+s
  eventually said_times 2 'Saved .*/third.dio'
  cmp second.dio before.dio || fail "the old save was written over"
}

case_saving_while_another_file_loads_leaves_the_last_save_alone() {
  start_dug_and_saved
  mkfifo slow.rle
  drop slow.rle
  exec 3>slow.rle
  echo '3o!' >ready && mv ready slow.rle
  xdotool key ctrl+s F12
  eventually said 'saved once it is there'
  echo '3o!' >&3
  exec 3>&-
  eventually said 'Saved .*/diorama-slow-1.png'
  eventually said 'Saved .*/diorama-slow-1.dio'
  is_dug diorama-mound-1.dio || fail "the new scene went over the old save"
}

case_reset_asks_about_edits() {
  start mound.json
  dig
  xdotool key r
  click 'Cancel \(Esc\)'
  title_is 'paused at tick [1-9]' || fail "it started again"
  xdotool key r d
  eventually title_is 'paused at tick 0 '
}

case_another_scene_asks_first_and_saves_the_strokes_that_lie_ahead() {
  start mound.json
  dig
  xdotool key comma sleep 0.5
  echo '3o!' >row.rle
  drop row.rle
  eventually shows 'Save \(S\)'
  xdotool key s
  eventually title_is '^row.rle'
  is_dug diorama-mound-1.dio || fail "the edits were not saved"
}

case_a_key_that_is_held_for_walking_answers_no_question() {
  start mound.json
  dig
  xdotool key Tab
  eventually title_is 'on foot'
  xdotool keydown d sleep 0.5
  echo >>mound.json
  eventually title_is '^mound.json, paused'
  xdotool sleep 1.5 keyup d key d sleep 1.5 key Escape ctrl+s
  eventually is_dug diorama-mound-1.dio
}

case_where_nothing_can_be_written_pictures_go_home_and_a_save_asks_where() {
  mkdir home
  cd /proc
  HOME=$scratch/home start life-acorn
  cd "$scratch"
  xdotool key F12 ctrl+s
  eventually said 'cannot write'
  click 'Save here'
  eventually said 'Saved .*/home/diorama-life-acorn-1.dio'
  eventually said 'Saved .*/home/diorama-life-acorn-1.png'
}

run_cases
