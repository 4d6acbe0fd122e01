# shellcheck shell=bash
# Sourced by the shell tests, whose first argument is the program. Each works in an empty folder.
set -euo pipefail
# shellcheck disable=SC2034
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
program=$(realpath "$1")
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$scratch"' EXIT
cd "$scratch"

diorama() { "$program" "$@"; }

fail() {
  echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
  exit 1
}
