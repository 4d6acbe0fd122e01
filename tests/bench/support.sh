# shellcheck shell=bash
# What the benchmark scripts share. Each works in an empty folder, on software GL, under its own Xvfb.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
if [[ -z ${DIORAMA_BENCH_DISPLAY:-} ]]; then
  cmake --build "$root/build" --parallel "$(nproc)" --target diorama drop benchmarks >/dev/null
  DIORAMA_BENCH_DISPLAY=1 exec xvfb-run -a -s '-noreset -screen 0 1280x720x24' bash "$0" "$@"
fi
export LIBGL_ALWAYS_SOFTWARE=1 LC_ALL=C
export diorama=$root/build/diorama
samples=$(realpath "${1:-.}")
export samples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

seconds() { # the median of a command's runs
  hyperfine --shell=none --warmup 1 --runs 5 --export-csv times.csv "${*@Q}" >/dev/null 2>&1
  awk -F, 'NR == 2 {printf "%.3f s", $(NF - 4)}' times.csv
}
