#!/usr/bin/env bash
# No work in the window is lost: to another file, another window, a held key, a signal or a crash.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
kept=$XDG_STATE_HOME/diorama

said_twice() { (($(grep -cE -- "$1" log) >= 2)); }
type_path() { xdotool sleep 1 type "$1" && xdotool key Return; }

# A save that another has changed is not written over unasked, and nor is one that is merely there.
start mound.json
dig
xdotool key ctrl+s
eventually said 'Saved .*/diorama-mound-1.dio'
diorama export life -o diorama-mound-1.dio
cp diorama-mound-1.dio other.dio
xdotool key ctrl+s sleep 1.5 key s
type_path other
xdotool sleep 1.5 key Escape
cmp other.dio diorama-mound-1.dio || fail "a save was written over unasked"
xdotool key ctrl+s sleep 1.5 key o
eventually is_dug diorama-mound-1.dio

# A save that is read-only falls back to Save As, which is then the one that is saved to.
chmod a-w diorama-mound-1.dio
xdotool key ctrl+s
eventually said 'read-only'
type_path second
eventually is_dug second.dio
rm second.dio
xdotool key ctrl+s
eventually is_dug second.dio

# After Save As, the scene's name, Reset and Save all follow the new file.
drop second.dio
eventually title_is '^second.dio'
cp second.dio before.dio
xdotool key ctrl+shift+s
type_path third
eventually title_is '^third.dio'
xdotool key r sleep 1 key period ctrl+s
eventually said_twice 'Saved .*/third.dio'
cmp second.dio before.dio || fail "the old save was written over"

# Saving while another file loads leaves the last save alone.
mkfifo slow.rle
drop slow.rle
exec 3>slow.rle
echo '3o!' >ready && mv ready slow.rle
xdotool key ctrl+s F12
eventually said 'saved once it is there'
echo '3o!' >&3
exec 3>&-
eventually said 'Saved .*/diorama-slow-1.png'
eventually said 'Saved .*/diorama-slow-1.dio'
is_dug third.dio || fail "the new scene went over the old save"

# A key that is held for walking does not answer a question.
drop mound.json
eventually title_is '^mound.json'
xdotool key space
dig
xdotool key Tab
eventually title_is 'on foot'
xdotool keydown d sleep 0.5
echo >>mound.json
eventually title_is '^mound.json, paused'
xdotool sleep 1.5 keyup d key d sleep 1.5 key Escape

# So the edit is still there, and is soon kept, even if it lies ahead on the timeline.
xdotool key comma
eventually is_dug "$kept/diorama-mound-1.dio"
[[ $(stat -c %a "$kept") == 700 ]] || fail "others can read the recovery saves"
first=$viewer
start life-acorn
if said 'Unsaved edits'; then fail "the edits of an open window were offered"; fi
xdotool key q
ends_with 0
kill -KILL $first
wait $first 2>/dev/null || true

# The next start offers it, and it stays until it is saved.
start life-acorn
eventually said 'Unsaved edits to mound were kept'
xdotool key ctrl+r
eventually title_is '^diorama-mound-1.dio'
xdotool key q sleep 1 key s
ends_with 0
is_dug diorama-mound-2.dio || fail "the recovered edits were not saved"
[[ -z $(ls -A "$kept") ]] || fail "a recovery save outlived its edits"

# A signal keeps the edits and finishes the recording.
for signal in TERM HUP INT; do
  rm -f "$kept"/* ./*.mp4
  start mound.json
  xdotool key F9
  dig
  pkill -$signal -P "$viewer" ffmpeg
  kill -$signal "$viewer"
  ends_with $((128 + $(kill -l $signal)))
  is_dug "$kept/diorama-mound-1.dio" || fail "SIG$signal lost the edits"
  ffprobe -v error diorama-mound-1.mp4 || fail "SIG$signal lost the recording"
done

# A key that was found on foot is worth keeping too.
echo '{"width": 3, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [
  {"type": "tilelayer", "width": 3, "height": 1, "data": [1, 1, 1]},
  {"objects": [{"type": "way up", "x": 0, "y": 0}, {"type": "key", "x": 1, "y": 0}]}]}' >key.tmj
start key.tmj
xdotool key Tab
eventually title_is 'on foot at 0,0'
xdotool keydown w
eventually title_is 'on foot at 2,0'
xdotool keyup w
kill -TERM "$viewer"
ends_with 143
[[ -e $kept/diorama-key-1.dio ]] || fail "the key was lost"

# The loss of the display keeps the edits.
rm "$kept"/*
start mound.json
dig
xdotool windowkill "$window"
eventually has_ended
is_dug "$kept/diorama-mound-1.dio" || fail "the edits went with the display"
rm "$kept"/*

# Where nothing can be written, pictures go home and a save asks where.
mkdir home
cd /proc
HOME=$scratch/home start life-acorn
cd "$scratch"
xdotool key F12 ctrl+s
eventually said 'cannot write'
xdotool sleep 1 key Return
eventually said 'Saved .*/home/diorama-life-acorn-1.dio'
eventually said 'Saved .*/home/diorama-life-acorn-1.png'
xdotool key q
ends_with 0

# This encoder is slow, writes how many frames it had, and finishes only when it is let.
mkdir slow
cat >slow/ffmpeg <<'EOF'
#!/usr/bin/env bash
for ((frames = 0; $(head -c 1920000 | wc -c) > 0; frames++)); do sleep 0.1; done
until [[ -e may-finish ]]; do sleep 0.1; done
output=${*: -1}
echo $frames >"${output#file:}"
EOF
chmod +x slow/ffmpeg

# A walk is filmed at its own pace, and a second film has a name of its own while the first is encoded.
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
frames=$(cat diorama-hall-1.mp4)
((frames >= 36)) || fail "3.5 cells at 2.6 a second took only $frames frames"
