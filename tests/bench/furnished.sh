#!/usr/bin/env bash
# A furnished frame of each theme against another build's default dungeon, from above and on foot.
#   tests/bench/furnished.sh OTHER_PROGRAM
# The two run by turns, and the ratio is the median over three seeds.
set -euo pipefail
export LIBGL_ALWAYS_SOFTWARE=1 LC_ALL=C
diorama=$(dirname "$0")/../../build/diorama
other=$1

frame_ms() { "$@" | awk '$1 == "frame_ms" {print $2}'; }

for projection in perspective walk; do
  for theme in crypt keep temple mine sewer grotto; do
    for seed in 31 32 33; do
      scene=(bench dungeon --seed "$seed" --set camera.projection="$projection")
      echo "$(frame_ms "$diorama" "${scene[@]}" --set dungeon.theme=$theme) $(frame_ms "$other" "${scene[@]}")"
    done | awk '{print $1 / $2, $1, $2}' | sort -n |
      awk -v name="$theme, $projection" 'NR == 2 {printf "%s: %.2f times, %.1f against %.1f ms\n", name, $1, $2, $3}'
  done
done
