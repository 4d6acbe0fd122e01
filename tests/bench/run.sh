#!/usr/bin/env bash
# Measures the figures of docs/performance.md, with the peers in the same run.
#   tests/bench/run.sh [FOLDER]
# FOLDER holds .vox models, .puyo fields, and .map files with their .scen.
# The peers are Debian's goxel, f3d, golly, libtcod-dev and libstb-dev. It also needs hyperfine, xvfb,
# xdotool, xprop, ffmpeg and GNU time.
# shellcheck source=tests/bench/support.sh
source "$(dirname "$0")/support.sh"

# The median frames a second, as Mesa counts them, while the pointer drags with this button.
window_rate() { # button, command
  rm -f fps
  GALLIUM_HUD=fps GALLIUM_HUD_VISIBLE=false GALLIUM_HUD_PERIOD=1 GALLIUM_HUD_DUMP_DIR=. HOME=$scratch \
    stdbuf -oL "${@:2}" >/dev/null 2>&1 &
  local viewer=$! window
  window=$(xdotool search --sync --onlyvisible --name '[Gg]oxel|Diorama' | head -1)
  xdotool windowmove "$window" 0 0 windowsize "$window" 1280 720 sleep 3 mousemove 700 400 sleep 1 mousedown "$1"
  local moves=()
  for ((i = 0; i < 1000; i++)); do moves+=(mousemove $((700 + i % 500)) 400 sleep 0.01); done
  xdotool "${moves[@]}" mouseup "$1"
  kill "$viewer"
  wait "$viewer" || true
  tail -7 fps | sort -n | awk 'NR == 4 {printf "%.1f frames/s", $1}'
}

frames() {
  /usr/bin/time -o memory -f %M "$diorama" bench "$@" >result
  awk -v kb="$(cat memory)" '{v[$1] = $2} END {
    printf "%.1f ms, p99 %.1f ms, %.0f ticks/s, %d MB", v["frame_ms"], v["frame_ms_p99"], v["ticks_per_second"], kb / 1024}' result
}

echo "== Frames: diorama bench, and then the real window"
for scene in $("$diorama" list | cut -d' ' -f1); do
  echo "$scene: $(frames "$scene"); window $(window_rate 1 "$diorama" "$scene")"
done
for size in 52,36 1024,1024; do
  echo "on foot in $size: $(frames dungeon --set dungeon.size=$size --set camera.projection=walk)"
done
echo "hex hills of 1024,1024,64: $(frames water-blocks --set ground.terrain=hills --set ground.size=1024,1024,64)"
echo "1,000 trolls: $(frames trolls --set walkers.count=1000); window $(window_rate 1 "$diorama" trolls --set walkers.count=1000)"
while read -r field; do
  echo "$(basename "$field"): $(frames "$field"); window $(window_rate 1 "$diorama" "$field")"
done < <(find "$samples" -name '*.puyo' | sort)

echo "== Answers in the window"
bash "$root/tests/bench/latency.sh"

echo "== Growth"
bash "$root/tests/bench/growth.sh"

echo "== Routes"
find "$samples" -name '*.map.scen' | sort | sed 's/.scen$//' | xargs -r -d '\n' "$root/build/tests/bench/peer_routes"

echo "== File to PNG, whole process"
echo "the default scene: $(seconds "$diorama" shot dungeon -o out.png)"
"$diorama" export caves --set dungeon.size=512,512 -o caves-512.map
while read -r map; do
  echo "$(basename "$map"): $(seconds "$diorama" shot "$map" -o out.png)"
done < <(find . "$samples" -name '*.map' | sort)

echo "== Voxel models"
while read -r model; do
  goxel "$model" -e model.gltf >/dev/null 2>&1
  echo "$(basename "$model") to PNG: $(seconds "$diorama" shot "$model" -o out.png)," \
    "F3D $(seconds f3d -q -a --resolution 1280,720 --output out.png model.gltf)"
  echo "$(basename "$model") to glTF: $(seconds "$diorama" export "$model" -o model.glb), $(du -h model.glb | cut -f1);" \
    "Goxel $(seconds goxel "$model" -e model.gltf), $(du -h model.gltf | cut -f1)"
  echo "$(basename "$model") orbiting: $(window_rate 1 "$diorama" "$model"), Goxel $(window_rate 2 goxel "$model")"
done < <(find "$samples" -name '*.vox' -size +100k | sort)

echo "== Life"
bash "$root/tests/bench/life.sh" "$diorama"
big=(life --set "life.size=4096,4096" --set life.density=0.5 --set rate=30)
echo "a soup of 4096 a side: $(frames "${big[@]}"); window $(window_rate 1 "$diorama" "${big[@]}")"

for preset in coral crystal clouds embers amoeba bays; do
  echo "$preset at 128: window $(window_rate 1 "$diorama" life-3d --set life3d.size=128 --set life3d.preset=$preset --ticks 100)"
done
for rule in B3/S23 B36/S23 B2/S34H B13/S024V 345/2/4 345/2/256; do
  echo "$rule: $(seconds "$diorama" sim life --set life.size=2048,2048 --set life.rule=$rule:T2048 --ticks 1000)"
done

for benchmark in "$root"/build/tests/bench/bench_*; do
  echo "== $(basename "$benchmark")"
  "$benchmark"
done
