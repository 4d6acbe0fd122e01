#!/usr/bin/env bash
# The window on displays that Xvfb is not, as played by a library that is loaded before GLFW.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

start_on() { # kind of display, arguments
  ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0 LD_PRELOAD=$(dirname "$program")/tests/libodd_display.so \
    DIORAMA_ODD_DISPLAY=$1 start "${@:2}"
}

# It goes on drawing when the scale changes.
start_on moving life
eventually title_is ' ticks a second'
xdotool sleep 1 key q
ends_with 0

# At a scale of 1.5, 800 pixels are no whole number of coordinates. The panel is 1.5 times as large.
start_on fractional life-acorn
click Play
eventually title_is 'paused at tick'
xdotool key q
ends_with 0

# A broken connection is a failure.
start_on broken life-acorn
touch broken
xdotool mousemove 500 300
ends_with 1
said 'connection to the display was lost' || fail "it said $(cat log)"

# A window that is caught in a call on its display still keeps its edits, and still ends.
kept=$kept/diorama-mound-1.dio
start_on looping mound.json
dig
touch looping
xdotool mousemove 500 300
ends_with 1
is_dug "$kept" || fail "the edits went with the connection"
rm "$kept"

start_on hidden mound.json
dig
touch hidden
xdotool mousemove 500 300
eventually is_dug "$kept"
kill -TERM "$viewer"
ends_with 143
