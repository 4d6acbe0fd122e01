# shellcheck shell=bash
# Sourced by the tests that drive the real window, which it starts again under Xvfb. The window's
# title tells the rate reached and where the person stands, its messages go to the file `log`, and it
# lists its controls by name in the file `controls`. A test may set `size` first.
size=${size:-800x600}
if [[ -z ${DIORAMA_TEST_DISPLAY:-} ]]; then
  DIORAMA_TEST_DISPLAY=1 exec xvfb-run -a -s '-noreset -screen 0 1280x720x24' bash "$0" "$@"
fi
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/shell.sh"
export DIORAMA_CONTROLS=$scratch/controls
export kept=$XDG_STATE_HOME/diorama

eventually() {
  for _ in $(seq 600); do
    if "$@"; then return; fi
    sleep 0.1
  done
  fail "'$*' never held; the title is '$(xdotool getwindowname "$window")'; $(cat "$scratch/log")"
}

title_is() { [[ $(xdotool getwindowname "$window") =~ $1 ]]; }
said() { grep -qE -- "$1" "$scratch/log"; }
said_times() { (($(grep -cE -- "$2" "$scratch/log") >= $1)); }

# Prints the left, top, width and height of the first control whose whole name matches.
place_of() { grep -sm1 -E "^(-?[0-9]+ ){4}$1\$" "$DIORAMA_CONTROLS" | cut -d' ' -f1-4; }
shows() { place_of "$1" >/dev/null; }
hides() { ! shows "$1"; }

# A box takes a frame or two to find its size, and its controls move meanwhile.
stands_still() {
  local before
  before=$(place_of "$1") && sleep 0.2 && [[ $(place_of "$1") == "$before" ]]
}

point_at() { # name, and how far along it in percent
  local left top width height
  eventually stands_still "$1"
  read -r left top width height < <(place_of "$1")
  xdotool mousemove $((left + width * ${2:-50} / 100)) $((top + height / 2)) sleep 0.2
}
click() { point_at "$@" && xdotool click 1 sleep 0.2; }
type_in() { click "$1" && xdotool sleep 0.3 type "$2" && xdotool key Return; }

# The middle of the picture, which lies between the toolbar and the side panel, or a way off it.
point_at_scene() { # right, down
  xdotool mousemove $((${size%x*} / 2 - 83 + ${1:-0})) $((${size#*x} / 2 + ${2:-0})) sleep 0.3
}
click_scene() { point_at_scene "$@" && xdotool click 1 sleep 0.3; }

start() { # arguments; sets $viewer and $window
  rm -f "$DIORAMA_CONTROLS"
  "$program" --size "$size" --quality draft "$@" 2>"$scratch/log" &
  viewer=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --all --pid $viewer --name Diorama) ||
    fail "no window came: $(cat "$scratch/log")"
  point_at_scene
  eventually title_is ' - Diorama'
}

start_paused() {
  start "$@"
  xdotool key space r
  eventually title_is 'paused at tick 0 '
}

has_ended() { ! kill -0 "$viewer" 2>/dev/null; }

ends_with() { # status
  local status=0
  eventually has_ended
  wait "$viewer" || status=$?
  ((status == $1)) || fail "it ended with status $status: $(cat "$scratch/log")"
}

quit() { # without saving
  xdotool key Escape q sleep 0.3
  has_ended || xdotool key d
  ends_with 0
}

type_path() { eventually shows path && xdotool type "$1" && xdotool key Return; }
open_file() { xdotool key ctrl+o && type_path "$1"; }
drop() { "$(dirname "$program")/tests/drop" "$window" "$PWD/$1"; }

shots=0
screenshot() { # sets $shot
  xdotool key F12
  eventually said_times $((++shots)) 'Saved .*png$'
  shot=$(grep -o '[^/]*png$' <(grep 'Saved ' "$scratch/log") | tail -1)
}

is_at_rest() { # the last two shots are the same
  local before=${shot:-/dev/null}
  screenshot
  cmp -s "$before" "$shot"
}

changes_the_view() { # command
  local before=$shot
  "$@"
  screenshot
  eventually is_at_rest
  if cmp -s "$before" "$shot"; then fail "'$*' left the picture as it was"; fi
}

echo '{"diorama": 1, "ground": {"kind": "cube", "size": [12, 12, 8], "trees": 0}}' >mound.json
dig() { # into the mound, once it is paused; the step that follows shows when it is done
  xdotool key Escape space period
  eventually title_is 'paused at tick'
  click Dig
  click_scene 0 0
}
figure() { diorama sim "$1" | awk -v key="$2" '$1 == key {$1 = ""; print substr($0, 2)}'; }
is_dug() { [[ -e $1 ]] && (($(figure "$1" blocks.count) < $(figure "$scratch/mound.json" blocks.count))); }

# Each function named case_* runs by itself, in a new folder and with a window of its own.
run_cases() {
  local name top=$scratch
  for name in $(compgen -A function case_); do
    echo "${name#case_}"
    scratch=$top/$name
    mkdir "$scratch" && cd "$scratch" && cp "$top/mound.json" .
    XDG_STATE_HOME=$scratch/.state DIORAMA_CONTROLS=$scratch/controls
    kept=$XDG_STATE_HOME/diorama shots=0 shot=
    "$name"
    has_ended || quit
  done
  scratch=$top
}
