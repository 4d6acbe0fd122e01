#!/usr/bin/env bash
# Seeded random use of the window: keys, clicks, resizing, minimising, and files dropped on it.
#   tests/soak/run.sh build-sanitize/diorama [SECONDS [SEED]]
# It fails on a crash, a GL error or a sanitizer's report, and prints the memory in use each time it
# has come back to one small scene. It needs the `tests` target, Xvfb, xdotool and openbox.
if [[ -z ${DIORAMA_TEST_DISPLAY:-} ]]; then
  DIORAMA_TEST_DISPLAY=1 exec xvfb-run -a -s '-noreset -screen 0 900x700x24' bash "$0" "$@"
fi
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
export LSAN_OPTIONS=suppressions=$root/tests/leaks.supp:print_suppressions=0
export ASAN_OPTIONS=intercept_tls_get_addr=0:quarantine_size_mb=16:allocator_release_to_os_interval_ms=500
export TSAN_OPTIONS=suppressions=$root/tests/races.supp:ignore_noninstrumented_modules=1
export MESA_DEBUG=1 # names the call behind a GL error
export DIORAMA_CONTROLS=$scratch/controls
RANDOM=${3:-1}

# Deep enough that clicks in the file browser never climb out to other people's files.
mkdir -p a/a/a/a/a/a/a/a/a/a/a/a
cd a/a/a/a/a/a/a/a/a/a/a/a
cp "$root"/data/scenes/*.json .
for save in "$root"/tests/saves/*/*.dio; do
  cp "$save" "$(basename "$(dirname "$save")")-$(basename "$save")"
done
for name in dungeon.tmj maze.txt life.rle puyo.puyo life-3d.vox; do
  diorama export "${name%.*}" -o "made-$name" 2>/dev/null
done
echo 'not a model' >broken.vox
files=("$PWD"/* /no/such/file.rle)
keys=(space space period comma comma r f p t h l s d d d 1 2 3 bracketleft bracketright question Tab shift+Tab Escape Escape
  Left Right Up Down Return x z w a F3 F9 F12 ctrl+z ctrl+y ctrl+c ctrl+v ctrl+s ctrl+o ctrl+shift+c
  n o v F11 Prior Next ctrl+e ctrl+shift+s ctrl+r)

openbox &>/dev/null &
sleep 1
"$program" --size 800x640 2>log &
viewer=$!
window=$(timeout 60 xdotool search --sync --onlyvisible --name Diorama)
drop() { "$(dirname "$program")/tests/drop" "$window" "$1" || true; }
restore() { xdotool windowactivate "$window" windowsize "$window" 800 640 windowmove "$window" 0 0 sleep 0.3; }
point() { xdotool mousemove --window "$window" $((5 + RANDOM % 790)) $((5 + RANDOM % 630)); }

point_at_a_control() {
  local left top width height
  read -r left top width height _ < <(sed -n "$((1 + RANDOM % ($(wc -l <"$DIORAMA_CONTROLS") + 1)))p" "$DIORAMA_CONTROLS") || return
  xdotool mousemove --window "$window" $((left + RANDOM % (width + 1))) $((top + height / 2))
}

act() {
  local roll=$((RANDOM % 100)) button=$((RANDOM % 4 ? 1 : 3))
  if ((roll < 36)); then
    xdotool key "${keys[RANDOM % ${#keys[@]}]}"
  elif ((roll < 66)); then
    point_at_a_control && xdotool sleep 0.05 click 1
  elif ((roll < 86)); then
    point && xdotool mousedown $button sleep 0.05 && point && xdotool sleep 0.05 mouseup $button
  elif ((roll < 92)); then
    point && xdotool click --repeat 4 --delay 5 $((4 + RANDOM % 2))
  elif ((roll < 97)); then
    drop "${files[RANDOM % ${#files[@]}]}"
  elif ((roll < 99)); then
    xdotool windowsize "$window" $((RANDOM % 2 ? 1 : 1 + RANDOM % 900)) $((RANDOM % 2 ? 1 : 1 + RANDOM % 700)) sleep 0.3 key F12 && restore
  else
    xdotool windowminimize "$window" sleep 0.3 && restore
  fi
  sleep 0.04
}

come_home() {
  for _ in $(seq 60); do
    kill -0 "$viewer" 2>/dev/null || fail "it ended: $(tail -40 log)"
    xdotool key Escape mousemove --window "$window" 320 300 click 1
    drop "$PWD/life-acorn.json"
    xdotool sleep 1 key d sleep 1
    [[ $(xdotool getwindowname "$window") == life-acorn.json,* ]] && return
  done
  fail "it no longer opens a file: $(tail log)"
}

for ((actions = 0, next = 0; SECONDS < ${2:-600}; actions++)); do
  act 2>/dev/null || true
  kill -0 "$viewer" 2>/dev/null || fail "it ended after $actions actions: $(tail -40 log)"
  if ((SECONDS >= next)); then
    come_home
    echo "$SECONDS s, $actions actions: $(awk '/VmRSS/ {print int($2 / 1024)}' "/proc/$viewer/status") MB"
    next=$((SECONDS + 60))
  fi
done
come_home
xdotool key q sleep 1 key d
wait "$viewer" || fail "it ended with status $?: $(tail -60 log)"
if grep -E 'graphics driver|Sanitizer' log; then fail "the lines above were reported"; fi
