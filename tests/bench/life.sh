#!/usr/bin/env bash
# Times Life beside Golly's QuickLife, whole process, and checks that the populations agree.
# Needs Debian's golly and hyperfine.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
patterns=/usr/share/golly/Patterns

soup() { diorama export life --set "life.size=$1,$1" --set life.density=0.5 --set "life.rule=$2" -o "$3"; }
soup 2048 B3/S23 soup.rle
soup 1024 B3678/S34678 day-and-night.rle
soup 1000 B3/S23:T1000,1000 torus.rle

while read -r file generations; do
  [[ -e $file ]] || file=$(find "$patterns" -name "$file")
  theirs=$(bgolly -a QuickLife -i "$generations" -m "$generations" "$file" | tail -1 | tr -d ,)
  ours=$(diorama sim "$file" --ticks "$generations" | awk '/population/ {print $2}')
  [[ $theirs == "$generations: $ours" ]] || fail "$file: $ours, and Golly has $theirs"
  hyperfine --shell=none --warmup 1 --runs 3 --export-csv times.csv \
    "$program sim $file --ticks $generations" "bgolly -q -q -a QuickLife -m $generations -i $generations $file" >/dev/null 2>&1
  awk -F, -v name="$(basename "$file"), $generations" 'NR == 2 {ours = $4}
    NR == 3 {printf "%s: %.3f s, QuickLife %.3f s (%.1fx)\n", name, ours, $4, $4 / ours}' times.csv
done <<'END'
soup.rle 1000
soup.rle 10000
breeder.lif 10000
Turing-Machine-3-state.rle 10000
spacefiller.rle 4000
lidka-predecessor.rle 30000
day-and-night.rle 2000
torus.rle 1000
END
