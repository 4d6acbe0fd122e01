#!/usr/bin/env bash
# Fuzzes each reader under the sanitizers, starting from the tests' own fixtures.
#   tests/fuzz/run.sh [SECONDS [FORMAT...]]
# It needs clang-22, libclang-rt-22-dev, libomp-22-dev and llvm-22.
# Corpora, logs and faults stay in build-fuzz/work.
set -euo pipefail
cd "$(dirname "$0")/../.."
CC=clang-22 CXX=clang++-22 cmake -S . -B build-fuzz -DDIORAMA_SANITIZE=address,undefined,fuzzer-no-link >/dev/null
cmake --build build-fuzz --parallel "$(nproc)" --target fuzzers >/dev/null
work=$PWD/build-fuzz/work
if [[ ! -d $work/fixtures ]]; then
  mkdir -p "$work/fixtures"
  DIORAMA_FIXTURES=$work/fixtures ./run test -L core >/dev/null
  cp data/scenes/*.json "$work/fixtures"
  for theme in data/themes/*.json data/themes/shared/fittings.json; do
    cp "$theme" "$work/fixtures/$(basename "$theme" .json).theme"
  done
  for save in tests/saves/*/*.dio; do
    cp "$save" "$work/fixtures/$(basename "$(dirname "$save")")-$(basename "$save")"
  done
  for extension in txt map tmj dd2vtt dungeon; do
    build/diorama export dungeon --set dungeon.size=16,14 --set dungeon.table_pixels=2 -o "$work/fixtures/exported.$extension" 2>/dev/null
  done
fi

fuzz() { # seconds, format
  local pattern="*.$2"
  [[ $2 =~ watabou|donjon|scene ]] && pattern='*.json'
  [[ $2 == rle ]] && pattern='*.rle*'
  mkdir -p "$work/$2"
  find "$work/fixtures" -iname "$pattern" ! -name '*-bad.dio' -size -64k -exec cp -t "$work/$2" {} +
  if "build-fuzz/tests/fuzz/fuzz_$2" -max_total_time="$1" -max_len=65536 -timeout=30 -rss_limit_mb=4096 -malloc_limit_mb=2048 \
    -artifact_prefix="$work/$2-" "$work/$2" >"$work/$2.log" 2>&1; then
    echo "$2: $(tail -1 "$work/$2.log")"
  else
    echo "$2: FAILED, $(grep -m1 -E 'runtime error|Assertion|SUMMARY' "$work/$2.log"); see $work/$2.log"
    return 1
  fi
}
export -f fuzz
export work

formats=("${@:2}")
((${#formats[@]})) || mapfile -t formats < <(basename -a build-fuzz/tests/fuzz/fuzz_* | cut -d_ -f2)
printf '%s\n' "${formats[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' fuzz "${1:-300}"
