#!/usr/bin/env bash
# Letter keys work in other keyboard layouts. Keys are pressed by their X codes, and so by place.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"
declare -A at=([1]=10 [q]=24 [w]=25 [r]=27 [y]=29 [a]=38 [s]=39 [z]=52 [x]=53 [n]=57 [i]=31 [period]=60
  [semicolon]=47 [ctrl]=37 [space]=65 [enter]=36)

press() { for name; do xdotool key "${at[$name]}"; done; }
with_control() { xdotool keydown "${at[ctrl]}" sleep 0.2 key "${at[$1]}" sleep 0.2 keyup "${at[ctrl]}"; }

echo '......' >empty.puyo
turns_a_pair() { # layout, the place of its Z
  setxkbmap "$1"
  start empty.puyo
  press n
  eventually title_is 'playing pair 1 '
  press "$2" enter
  eventually title_is 'playing pair 2 '
  with_control s
  eventually said 'Saved .*dio'
  diorama export diorama-empty-1.dio -o turned.puyo 2>/dev/null
  [[ $(tail -1 turned.puyo) =~ ^\.[RGBY]{2}\.{3}$ ]] || fail "Z in $1 left $(tail -2 turned.puyo)"
  rm diorama-empty-1.dio
  kill "$viewer"
  eventually has_ended
}
turns_a_pair de y
turns_a_pair de z
turns_a_pair fr w
turns_a_pair ru z

start life-acorn
press space r
eventually title_is 'paused at tick 0 '
press period
eventually title_is 'paused at tick 1 '
press q
ends_with 0

setxkbmap us -variant dvorak
start life-acorn
printf 'empty.puyo' | xclip -selection clipboard >/dev/null 2>&1
with_control s # where Dvorak has its O
sleep 1
with_control period # and its V
xdotool sleep 0.5 key "${at[enter]}"
eventually title_is '^empty.puyo'
press x # its Q
ends_with 0
