# shellcheck shell=bash
# Sourced by the tests that drive the real window, which it starts again under Xvfb. The window's
# title tells the rate reached and where the person stands, and its messages go to the file `log`.
if [[ -z ${DIORAMA_TEST_DISPLAY:-} ]]; then
  DIORAMA_TEST_DISPLAY=1 exec xvfb-run -a -s '-noreset -screen 0 800x600x24' bash "$0" "$@"
fi
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/shell.sh"

eventually() {
  for _ in $(seq 600); do
    if "$@"; then return; fi
    sleep 0.1
  done
  fail "'$*' never held; the title is '$(xdotool getwindowname "$window")'; $(cat "$scratch/log")"
}

title_is() { [[ $(xdotool getwindowname "$window") =~ $1 ]]; }
said() { grep -qE -- "$1" "$scratch/log"; }

start() { # arguments; sets $viewer and $window
  "$program" --size 800x600 --quality draft "$@" 2>"$scratch/log" &
  viewer=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --all --pid $viewer --name Diorama)
  xdotool mousemove 600 300
  eventually title_is ' - Diorama'
}

has_ended() { ! kill -0 "$viewer" 2>/dev/null; }

ends_with() { # status
  local status=0
  eventually has_ended
  wait "$viewer" || status=$?
  ((status == $1)) || fail "it ended with status $status: $(cat "$scratch/log")"
}

open_file() {
  xdotool key ctrl+o sleep 1 type "$1"
  xdotool key Return
}

dig() { # the step that follows shows when it is done
  xdotool key Escape space period
  eventually title_is 'paused at tick'
  xdotool sleep 0.5 mousemove 250 263 sleep 0.5 click 1 sleep 0.3 mousemove 560 300 sleep 0.5 click 1 sleep 0.3
}

echo '{"diorama": 1, "ground": {"kind": "cube", "size": [12, 12, 8], "trees": 0}}' >mound.json
blocks_in() { diorama sim "$1" | awk '$1 == "blocks.count" {print $2}'; }
is_dug() { [[ -e $1 ]] && (($(blocks_in "$1") < $(blocks_in "$scratch/mound.json"))); }

drop() { "$(dirname "$program")/tests/drop" "$window" "$PWD/$1"; }
