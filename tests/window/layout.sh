#!/usr/bin/env bash
# What is in view, and what is said.
size=1280x720
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

is_wholly_in_view() {
  local left top width height
  read -r left top width height < <(place_of "$1") || fail "$1 is not there"
  ((left >= 0 && top >= 0 && left + width <= 1280 && top + height <= 720)) || fail "$1 is cut off"
}

case_the_common_actions_need_no_scrolling() {
  start_paused maze --set dungeon.size=12,12
  eventually stands_still Gallery
  for name in Scenes Open Save Export Screenshot Record Fit Keys Play Step timeline rate Walk Route Undo Gallery View; do
    is_wholly_in_view "$name"
  done
  click Export
  eventually stands_still 'Copy command'
  for name in 'Save as…' 'Tiled map' 'Copy command'; do is_wholly_in_view "$name"; done
  xdotool key Escape h
  eventually hides Export
}

case_the_list_has_only_the_keys_that_work_here() {
  start_paused mound.json
  xdotool key question
  eventually shows 'the Dig tool'
  hides 'drop it' || fail "it lists a key of another scene"
  hides 'show the storey below' || fail "it lists storeys that are not there"
  xdotool key Tab
  eventually title_is 'on foot'
  xdotool key question
  eventually shows 'stop walking'
  hides 'the Dig tool' || fail "it lists a tool on foot"
  xdotool key Escape
  eventually hides 'stop walking'
  title_is 'on foot' || fail "closing the list ended the walk"
}

case_the_status_line_gives_the_cell_and_the_height() {
  echo '{"diorama": 1, "camera": {"yaw": 0, "pitch": 90},
    "ground": {"kind": "cube", "size": [9, 7, 4], "terrain": "empty", "fill": [[0,0,0,8,6,2,"stone"]]}}' >slab.json
  start_paused slab.json
  point_at_scene 1 1
  eventually shows 'cell 4, 3 +height 3\.0'
  sed -i 's/8,6,2/8,6,1/' slab.json
  eventually shows 'cell 4, 3 +height 2\.0'
}

case_the_panel_offers_only_what_acts() {
  start_paused caves
  eventually shows dungeon.style
  hides dungeon.locks || fail "a cave offers locks"
  quit
  start_paused puyo-shapes
  eventually shows puyo.chart
  hides '(Paint|New game)' || fail "the chart offers a game"
}

case_escape_stops_a_long_run() {
  start_paused life-3d
  type_in 'Go to' 999999999
  eventually shows 'Cancel the job'
  xdotool key Escape
  eventually title_is 'paused at tick [1-9]'
}

case_a_plot_is_made_large_and_put_away() {
  start u-bend
  click Enlarge
  click Close
  click Hide
  eventually hides Enlarge
  click Plot
  eventually shows Enlarge
}

pixels_of() { # control
  local left top width height
  eventually stands_still "$1"
  read -r left top width height < <(place_of "$1")
  ffmpeg -v error -f x11grab -draw_mouse 0 -video_size "${width}x$height" -i "$DISPLAY+$left,$top" -frames:v 1 -f md5 -
}

# Where the system has no font for them, each is a box with its number, so they differ even there.
case_titles_in_other_scripts_are_told_apart() {
  local seen=()
  for title in 地下墓地 竜之洞窟; do
    echo '{"title": "'$title'", "rects": [{"x": 0, "y": 0, "w": 4, "h": 4}]}' >titled.json
    start_paused titled.json
    seen+=("$(pixels_of title)")
    quit
  done
  [[ ${seen[0]} == MD5=* && ${seen[0]} != "${seen[1]}" ]] || fail "two titles look the same"
}

run_cases
