#!/usr/bin/env bash
# The window opens and draws under headless Weston, at scales 1 and 2:
#   tests/conformance/wayland.sh build/diorama [FOLDER FOR THE SCREENSHOTS]
# It needs weston and ImageMagick. Debian's Wayland build of GLFW conflicts with the X11 one, so it is
# fetched and unpacked apart.
kept=$(realpath "${2:-.}")
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
apt-get download -qq libglfw3-wayland 2>/dev/null
dpkg -x libglfw3-wayland*.deb glfw
export XDG_RUNTIME_DIR=$PWD WAYLAND_DISPLAY=socket
unset DISPLAY

shows_puyos() { # the pure reds of their bodies
  rm -f wayland-screenshot*.png
  weston-screenshooter
  (($(convert wayland-screenshot*.png -alpha off -resize 25% -fx '(r > 0.7) * (g < 0.3) * (b < 0.3)' -format '%[fx:int(10000 * mean)]' info:) > 10))
}

for scale in 1 2; do
  weston --backend=headless-backend.so --use-pixman --debug --width=1400 --height=800 --scale=$scale --socket=socket >weston.log 2>&1 &
  compositor=$!
  until [[ -S socket ]]; do sleep 0.1; done
  LD_LIBRARY_PATH=$(dirname glfw/usr/lib/*/libglfw.so.3) "$program" puyo &
  until sleep 2 && shows_puyos; do
    if ! kill -0 $! 2>/dev/null || ((SECONDS > 90)); then fail "nothing was drawn at scale $scale"; fi
  done
  [[ -z ${2:-} ]] || cp wayland-screenshot*.png "$kept/wayland-$scale.png"
  kill $! "$compositor"
  wait "$compositor" || true
  echo "It draws at scale $scale."
done
