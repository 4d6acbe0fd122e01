#!/usr/bin/env bash
# Filming the window.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# This encoder is slow, writes how many frames it had, and finishes only when it is let.
write_slow_encoder() {
  mkdir slow
  cat >slow/ffmpeg <<'EOF'
#!/usr/bin/env bash
for ((frames = 0; $(head -c 1920000 | wc -c) > 0; frames++)); do sleep 0.1; done
until [[ -e may-finish ]]; do sleep 0.1; done
output=${*: -1}
echo $frames >"${output#file:}"
EOF
  chmod +x slow/ffmpeg
}

case_a_walk_is_filmed_at_its_own_pace_and_a_second_film_has_its_own_name() {
  write_slow_encoder
  printf '#######\n#@....#\n#######\n' >hall.txt
  PATH=$PWD/slow:$PATH start hall.txt
  xdotool key Tab
  eventually title_is 'on foot at 1,1'
  xdotool key F9 keydown w
  eventually title_is 'on foot at 5,1'
  xdotool key F9 keyup w sleep 0.5 key F9 sleep 0.5
  touch may-finish
  xdotool sleep 1.5 key F9
  eventually said 'Saved .*/diorama-hall-2.mp4'
  local frames
  frames=$(cat diorama-hall-1.mp4)
  ((frames >= 36)) || fail "3.5 cells at 2.6 a second took only $frames frames"
}

run_cases
