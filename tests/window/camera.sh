#!/usr/bin/env bash
# Looking around: from above, and on foot.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

drag() { # button, right, down
  point_at_scene
  xdotool mousedown "$1" mousemove_relative -- "$2" "$3" mouseup "$1"
}

case_the_pointer_the_keys_and_the_buttons_move_the_camera() {
  start_paused life-acorn
  eventually is_at_rest
  changes_the_view drag 1 100 40
  changes_the_view drag 3 -50 0
  changes_the_view xdotool click 4
  changes_the_view xdotool key f
  changes_the_view xdotool key 2
}

is_sized() { xdotool getwindowgeometry "$window" | grep -q "Geometry: $1"; }

case_f11_fills_the_screen_and_comes_back() {
  start_paused life-acorn
  xdotool key F11
  eventually is_sized 1280x720
  xdotool key F11
  eventually is_sized 800x600
}

case_a_walk_goes_through_a_door_and_outlasts_a_reload() {
  printf '#########\n#@..+...#\n#########\n' >hall.txt
  start_paused hall.txt
  click Walk
  eventually title_is 'on foot at 1,1'
  xdotool key q keydown w
  eventually title_is 'on foot at 7,1'
  xdotool keyup w
  printf '###########\n#@........#\n###########\n' >hall.txt
  xdotool sleep 2 keydown w
  eventually title_is 'on foot at 9,1'
  xdotool keyup w key Tab
  eventually title_is '^hall.txt, paused'
}

case_a_walk_names_its_rooms_shows_its_map_and_ends_at_the_goal() {
  cat >hall.dungeon <<'END'
{"diorama_dungeon": 1, "levels": [{"cells": ["#########", "#.......#", "#########"]}],
 "entrance": [1, 1, 1], "exit": [7, 1, 1], "rooms": [{"name": "Porch", "cells": [[1, 1, 1]]}]}
END
  start_paused hall.dungeon
  xdotool key Tab
  eventually shows 'room name'
  xdotool key m
  eventually shows 'whole map'
  xdotool keydown w
  eventually shows summary
  xdotool keyup w
  eventually title_is '^hall.dungeon'
}

looks_unlike() { screenshot && ! cmp -s "$1" "$shot"; }

case_a_theme_is_read_again_when_its_file_changes() {
  echo '{"diorama_theme": 1, "extends": "crypt"}' >own.json
  start_paused dungeon --set dungeon.size=20,16 --set dungeon.theme=own.json
  eventually is_at_rest
  echo '{"diorama_theme": 1, "extends": "crypts"}' >own.json
  eventually said "own.json: extends: 'crypts' is not"
  local before=$shot
  echo '{"diorama_theme": 1, "extends": "temple"}' >own.json
  eventually looks_unlike "$before"
}

case_page_down_and_up_change_the_storey() {
  start_paused dungeon --set dungeon.size=20,16 --set dungeon.levels=2
  point_at_scene 5 5
  eventually shows 'cell .* storey 1 .*'
  xdotool key Next Next sleep 0.5
  point_at_scene
  eventually shows 'cell .* storey 2 .*'
  xdotool key Prior sleep 0.5
  point_at_scene 5 5
  eventually shows 'cell .* storey 1 .*'
}

case_a_scene_that_fitted_is_fitted_again_when_the_panel_goes_but_not_after_a_zoom() {
  start_paused maze
  eventually is_at_rest
  changes_the_view click Panel
  point_at_scene
  changes_the_view xdotool click 4
  local zoomed=$shot
  click Panel
  screenshot
  eventually is_at_rest
  cmp -s "$zoomed" "$shot" || fail "the panel moved a camera that was placed by hand"
}

run_cases
