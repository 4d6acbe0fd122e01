#!/usr/bin/env bash
# The Export dialog, screenshots, and the copied command.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

case_it_offers_what_suits_the_scene_and_writes_it() {
  start_paused life-acorn
  click Export
  eventually shows 'Life pattern'
  hides 'Tiled map' || fail "a map is offered for Life"
  click 'Life pattern'
  eventually said 'Saved .*/diorama-life-acorn-1.rle'
  [[ $(figure diorama-life-acorn-1.rle life.population) == 7 ]] || fail "it is not the acorn"
}

case_a_screenshot_has_the_size_that_was_chosen() {
  start_paused life-acorn
  click Export
  click 'picture size'
  click '1600 × 1200'
  click 'Save a screenshot'
  eventually said 'Saved .*png'
  [[ $(ffprobe -v error -show_entries stream=width -of csv=p=0 diorama-life-acorn-1.png) == 1600 ]] || fail "it has another size"
}

copied_command_repeats_the_shot() { # how many have been copied by then
  xdotool key ctrl+shift+c
  eventually said_times "$1" 'Copied: '
  local command
  command=$(xclip -o -selection clipboard)
  eval "${command% -o *} -o copied.png"
  cmp "$shot" copied.png || fail "'$command' drew another picture"
}

case_the_copied_command_repeats_the_view_before_and_after_an_edit() {
  start_paused mound.json
  eventually is_at_rest
  copied_command_repeats_the_shot 1
  click Dig
  changes_the_view click_scene
  copied_command_repeats_the_shot 2
  [[ -s diorama-mound-1.dio ]] || fail "the edit was not saved for the command"
}

case_a_function_key_works_while_alt_is_down() {
  start_paused mound.json
  xdotool key alt+F12
  eventually said 'Saved .*png$'
}

run_cases
