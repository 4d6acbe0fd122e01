#!/usr/bin/env bash
# Makes the README's pictures: docs/gallery.sh build/diorama. Needs ImageMagick, Xvfb and xdotool.
set -euo pipefail
[[ -n ${DIORAMA_GALLERY:-} ]] || DIORAMA_GALLERY=1 exec xvfb-run -a -s '-screen 0 1280x720x24' bash "$0" "$@"
docs=$(realpath "$(dirname "$0")")
program=$(realpath "$1")
cd "$(mktemp -d)"

shot() { "$program" shot --quality best "$@"; }
shot dungeon --size 750x520 --set camera.zoom=1.6 --set camera.target=27,15,0 -o a.png
shot water --size 750x520 --set camera.zoom=1.08 -o b.png
convert a.png b.png +append 0.png
shot dungeon --size 500x320 --set camera.projection=walk --seed 4 -o 1.png
shot flood --size 500x320 --ticks 240 --set camera.zoom=1.9 -o 2.png
shot life-3d --size 500x320 --ticks 40 --set camera.zoom=1.15 -o 3.png
convert 0.png \( 1.png 2.png 3.png +append \) -append -strip -quality 88 "$docs/gallery.jpg"

"$program" maze &
sleep 4
import -window root -strip -quality 88 "$docs/window.jpg"
kill $!
