#!/usr/bin/env bash
# Opening scenes: by path, by picture, from the recent files, and again when a file changes.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

case_typing_q_does_not_quit_and_a_failure_leaves_the_scene() {
  start_paused life-acorn
  click Open
  type_path quite-missing.txt
  eventually said 'quite-missing.txt: No such file'
  title_is '^life-acorn, paused' || fail "the scene changed"
}

case_a_file_is_loaded_again_when_it_changes() {
  printf '#########\n#@..+...#\n#########\n' >hall.txt
  start_paused hall.txt
  xdotool key period
  eventually title_is 'paused at tick 1 '
  printf '#########\n#@..~...#\n#########\n' >hall.txt
  eventually title_is 'paused at tick 0 '
}

case_the_picker_opens_a_scene_and_then_a_recent_file() {
  start_paused mound.json
  quit
  start_paused life-acorn
  click Scenes
  click maze
  eventually title_is '^maze'
  click Scenes
  click mound.json
  eventually title_is '^mound.json'
}

colours_in() { # control
  local left top width height
  read -r left top width height < <(place_of "$1")
  ffmpeg -v error -f x11grab -draw_mouse 0 -video_size "${width}x$((height / 2))" -i "$DISPLAY+$left,$((top + 4))" \
    -frames:v 1 -f rawvideo -pix_fmt rgb24 - | od -An -v -tx1 -w3 | sort -u | wc -l
}
has_picture() { shows "$1" && (($(colours_in "$1") > 200)); }

case_the_gallery_shows_seeds_and_opens_one() {
  start_paused mound.json
  click Gallery
  eventually has_picture 'seed 12'
  click 'Later seeds'
  click 'seed 15'
  eventually hides 'seed 15'
  xdotool key ctrl+s
  eventually said 'Saved .*dio'
  prints '^seed = 15$' params diorama-mound-1.dio
}

case_quitting_does_not_wait_for_the_gallery() {
  start_paused mound.json
  click Gallery
  xdotool key q
  ends_with 0
}

case_what_is_typed_before_the_dialog_shows_is_no_shortcut() {
  echo '3o!' >quorum.rle
  start mound.json
  kill -STOP "$viewer"
  xdotool key ctrl+o type quorum.rle
  xdotool key Return
  kill -CONT "$viewer"
  eventually title_is '^quorum.rle'
}

run_cases
