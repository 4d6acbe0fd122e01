# shellcheck shell=bash
# Sourced by the shell tests, whose first argument is the program. Each works in an empty folder.
set -euo pipefail
# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
program=$(realpath "$1")
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
# No test meets the user's own recovery saves, or opens a window on their Wayland desktop.
export XDG_STATE_HOME=$scratch/.state XDG_SESSION_TYPE=x11
unset WAYLAND_DISPLAY

diorama() { "$program" "$@"; }

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

prints() { # pattern, arguments
  diorama "${@:2}" >out || fail "'${*:2}' failed"
  grep -qE -- "$1" out || fail "'${*:2}' printed $(cat out)"
}

refuses() { # status, pattern, arguments
  local status=0
  diorama "${@:3}" >out 2>err || status=$?
  [[ $status == "$1" && ! -s out && $(wc -l <err) == 1 ]] || fail "'${*:3}' gave $status: $(cat out err)"
  grep -qE -- "$2" err || fail "'${*:3}' said $(cat err)"
}
