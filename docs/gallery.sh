#!/usr/bin/env bash
# Makes the README's pictures: docs/gallery.sh build/diorama. Needs ffmpeg, ImageMagick, Xvfb and xdotool.
set -euo pipefail
[[ -n ${DIORAMA_GALLERY:-} ]] || DIORAMA_GALLERY=1 exec xvfb-run -a -s '-noreset -screen 0 1280x720x24' bash "$0" "$@"
docs=$(realpath "$(dirname "$0")")
program=$(realpath "$1")
cd "$(mktemp -d)"

shot() { "$program" shot --quality best "$@"; }
shot dungeon --size 750x520 --seed 23 --set dungeon.theme=temple --set camera.zoom=1.35 -o a.png
shot water --size 750x520 --set camera.zoom=1.08 -o b.png
convert a.png b.png +append 0.png
shot dungeon --size 375x320 --set camera.projection=walk --seed 4 -o 1.png
shot trolls --size 375x320 --ticks 420 --set walkers.lure=20,17 --set camera.target=20.5,15,5 --set camera.zoom=6.5 -o 2.png
shot life-3d --size 375x320 --ticks 40 --set camera.zoom=1.15 -o 3.png
shot puyo --size 375x320 --ticks 100 --set camera.target=3,0,4.2 --set camera.zoom=1.9 -o 4.png
convert 0.png \( 1.png 2.png 3.png 4.png +append \) -append -strip -quality 88 "$docs/gallery.jpg"
"$program" record flood --size 480x270 --seconds 5 --fps 12.5 --rate 90 --set camera.zoom=1.05 -o "$docs/flood.gif"

"$program" dungeon &
sleep 4
import -window root -strip -quality 88 "$docs/window.jpg"
kill $!
