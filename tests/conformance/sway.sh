#!/usr/bin/env bash
# Under headless Sway, the window has its app id, lays its panel out alike at fractional scales, and ends
# with status 1 when the compositor goes:
#   tests/conformance/sway.sh build/diorama [FOLDER FOR THE SCREENSHOTS]
# It needs GLFW 3.4 or later, sway, grim and ImageMagick.
kept=$(realpath "${2:-.}")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
export XDG_RUNTIME_DIR=$PWD XDG_SESSION_TYPE=wayland
unset DISPLAY

panel_pixels() { # the width of what has the panel's colour, left of the scene
  grim shot.png
  convert shot.png -alpha off -crop 500x+0+0 -fill black +opaque '#1A1E26' -trim -format %w info:
}

for scale in 1 1.25 1.5; do
  # An odd width, so that its product with the scale is not whole.
  printf '%s\n' 'xwayland disable' "output * mode 1600x1000 scale $scale" \
    'for_window [app_id="diorama"] floating enable, resize set 1001 601, move position 0 0' >config
  WLR_BACKENDS=headless WLR_RENDERER=pixman WLR_LIBINPUT_NO_DEVICES=1 sway -c config >sway.log 2>&1 &
  compositor=$!
  until [[ -S wayland-1 ]]; do sleep 0.1; done
  export WAYLAND_DISPLAY=wayland-1 SWAYSOCK=$PWD/sway-ipc.$UID.$compositor.sock
  "$program" puyo 2>log &
  viewer=$!
  sleep 5
  swaymsg -t get_tree | grep -q '"app_id": "diorama"' || fail "it has no app id: $(cat log)"
  across=$(panel_pixels)
  [[ -z ${2:-} ]] || cp shot.png "$kept/sway-$scale.png"
  plain=${plain:-$across}
  awk "BEGIN {exit !($plain > 100 && ($across - $plain * $scale) ^ 2 < 36)}" ||
    fail "the panel is $across pixels across at scale $scale, and $plain at 1"
  kill -KILL "$compositor"
  wait "$compositor" 2>/dev/null || true
  status=0
  wait "$viewer" || status=$?
  ((status == 1)) || fail "without its compositor it ended with status $status"
  rm wayland-1*
  unset WAYLAND_DISPLAY
  echo "It works at scale $scale."
done
