#!/usr/bin/env bash
# The bar at the bottom, and its keys.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

case_the_slider_sets_the_rate() {
  start life-acorn
  eventually title_is '^life-acorn, (4\.[5-9]|5\.[0-5]) ticks a second'
  click rate 80
  eventually title_is '^life-acorn, [0-9]{3,} ticks a second'
  click Play
  eventually title_is 'paused at tick'
}

case_it_steps_goes_to_a_tick_and_rewinds() {
  start_paused life-acorn
  xdotool key period
  eventually title_is 'paused at tick 1 '
  click Step
  eventually title_is 'paused at tick 2 '
  type_in 'Go to' 77
  eventually title_is 'paused at tick 77 '
  click Back
  eventually title_is 'paused at tick 76 '
  xdotool key comma
  eventually title_is 'paused at tick 75 '
  click timeline
  eventually title_is 'paused at tick [34][0-9] '
  click Reset
  eventually title_is 'paused at tick 0 '
}

cpu_time() { awk '{print $14 + $15}' "/proc/$viewer/stat"; }
is_idle() {
  local before
  before=$(cpu_time)
  sleep 1
  [[ $(cpu_time) == "$before" ]]
}

case_paused_and_finished_it_does_no_work() {
  start_paused life-acorn
  eventually is_idle
  [[ ! -e imgui.ini ]] || fail "it wrote imgui.ini"
}

run_cases
