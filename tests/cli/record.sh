#!/usr/bin/env bash
# Videos: every frame, any name, and no broken file whatever goes wrong.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
small=(life-acorn --size 65x47 --quality draft --seconds 0.5 --fps 20)

for name in "-a b'\":%d.mp4" 'c:d.WEBM' 'e%03d.gif'; do
  diorama record "${small[@]}" -o "$name"
  frames=$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "file:$name")
  [[ $frames == 10 ]] || fail "$name has $frames frames"
done

# A frame on a tick is that tick's shot, and a turntable moves while the scene stands still.
diorama record "${small[@]}" --rate 10 -o 'new/take/%04d.png'
diorama shot life-acorn --size 65x47 --quality draft --ticks 4 -o fourth.png
cmp fourth.png new/take/0009.png || fail "the ninth frame is not the fourth tick"
[[ $(find new -type f | wc -l) == 10 ]] || fail "there are not ten frames"
diorama record "${small[@]}" --rate 0 --turntable -o 'turn/%d.png'
if cmp -s turn/1.png turn/2.png; then fail "the turntable stood still"; fi

diorama record "${small[@]}" --seconds 0.1 -o 'turn/%d.png' 2>err
grep -q 'frames after number 2 were there before' err || fail "an older take went unsaid"

echo old >kept.mp4
mkdir fake
(
  diorama() { PATH=$PWD/fake "$program" "$@"; }
  refuses 1 'ffmpeg is not installed' record "${small[@]}" -o kept.mp4
)
printf '#!/bin/sh\necho "no encoder" >&2\nexit 1\n' >fake/ffmpeg
chmod +x fake/ffmpeg
PATH=$PWD/fake:$PATH refuses 1 'ffmpeg failed: no encoder' record "${small[@]}" -o kept.mp4
refuses 2 'numbered' record life -o a.png
refuses 2 'transparent' record life -o a.mp4 --transparent

is_writing() { [[ -n $(find -L "/proc/$1/fd" -maxdepth 1 -type f -links 0 -size +0 2>/dev/null) ]]; }
for signal in TERM KILL; do
  "$program" record life-acorn --size 64x48 --seconds 9999 -o kept.mp4 2>err &
  until is_writing $!; do sleep 0.1; done
  kill -$signal $!
  if wait $! 2>/dev/null; then fail "an interrupted recording succeeded"; fi
  [[ $signal == KILL ]] || grep -q 'kept.mp4: .*interrupted' err || fail "an interruption said: $(cat err)"
  [[ $(cat kept.mp4) == old && -z $(find . -name '.diorama*') ]] || fail "SIG$signal left its mark"
done

echo '{"diorama": 1}' >3.png
refuses 1 'the source itself' record 3.png --format scene "${small[@]:1}" -o %d.png
[[ ! -e 1.png ]] || fail "a refused take left a frame"

script -qec "'$program' record ${small[*]} -o bar/%d.png" /dev/null | grep -aqE '#+\] frame 10 of 10, 0:00 left' || fail "a terminal got no progress bar"
