#!/usr/bin/env bash
# The toolbar, and what the side panel shows for each tool.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

flat() {
  echo '{"diorama": 1, "ground": {"kind": "cube", "size": [12, 12, 4], "terrain": "empty", "fill": [[0,0,0,11,11,0,"stone"]]}}' >flat.json
  echo flat.json
}

save_as() { # name
  xdotool key ctrl+shift+s
  type_path "$1"
  eventually said "Saved .*/$1.dio"
}

case_a_stroke_is_undone_and_redone() {
  start_paused mound.json
  eventually is_at_rest
  local untouched=$shot
  click Dig
  eventually shows radius
  changes_the_view click_scene
  local dug=$shot
  changes_the_view xdotool key ctrl+z
  cmp -s "$untouched" "$shot" || fail "undo did not bring the mound back"
  changes_the_view click Redo
  cmp -s "$dug" "$shot" || fail "redo did not dig again"
  xdotool key v
  eventually hides radius
}

case_a_tool_is_taken_by_its_key_and_uses_its_options() {
  start_paused "$(flat)"
  xdotool key b
  click lamp
  click_scene
  save_as built
  diorama export built.dio -o built.vox
  grep -aq _emit built.vox || fail "no lamp was built"
}

case_two_clicks_make_a_route_and_a_key_places_a_lure() {
  start_paused "$(flat)"
  click Route
  click_scene -60 20
  click_scene 60 20
  xdotool key l
  save_as routed
  [[ $(figure routed.dio route.length) == [1-9]* ]] || fail "the route is $(figure routed.dio route.length) long"
  prints '^walkers.lure = [0-9]' params routed.dio
  click Lure
  click 'Remove the lure'
  save_as bare
  prints '^walkers.lure = auto' params bare.dio
}

case_a_pattern_is_copied_turned_and_pasted() {
  start_paused life-acorn
  xdotool key ctrl+c
  eventually said 'Copied the pattern'
  xdotool key ctrl+v t
  click_scene 0 90
  save_as pasted
  [[ $(figure pasted.dio life.population) == 14 ]] || fail "it has $(figure pasted.dio life.population) cells"
}

case_a_selected_troll_has_a_place_in_the_panel() {
  start_paused mound.json --set walkers.count=2 --set walkers.selected=1
  click Trolls # which closes that section
  eventually hides walkers.count
  shows walkers.follow || fail "nothing is shown for the troll"
  xdotool key Escape
  eventually hides walkers.follow
}

run_cases
