#!/usr/bin/env bash
# The example plugin builds against the installed header alone, and bad plugins are refused.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

cp "$root/src/base/diorama_plugin.h" "$root/data/plugins/lava.c" .
build() { cc -std=c11 -Wall -Wextra -Wpedantic -Werror -shared -fPIC "$1.c" -o "$1.so"; }
build lava

# Lava falls beside a pool, and each block that meets the water becomes stone.
cat >pool.json <<'END'
{"diorama": 1, "ground": {"kind": "cube", "terrain": "empty", "size": [2, 1, 12], "fill": [
  {"from": [0, 0, 0], "to": [1, 0, 2], "block": "water"},
  {"from": [1, 0, 0], "to": [1, 0, 2], "block": "stone"},
  {"from": [0, 0, 11], "to": [0, 0, 11], "block": "lava"}]}, "water": {"gauges": [[0, 0, 11]]}}
END
hash_of() { diorama sim pool.json --plugin lava.so --ticks "$1" "${@:2}" | grep hash; }
as_stone=(--set 'ground.fill=0,0,0,0,0,2,water;1,0,0,1,0,2,stone;0,0,3,0,0,3,stone')
[[ $(hash_of 3) != "$(hash_of 3 "${as_stone[@]}")" ]] || fail "it was stone before it landed"
[[ $(hash_of 30) == "$(hash_of 30 "${as_stone[@]}")" ]] || fail "the lava did not turn to stone"
as_stone+=(--set water.model=flow)
[[ $(hash_of 30 --set water.model=flow) == "$(hash_of 30 "${as_stone[@]}")" ]] || fail "nor beside flowing water"

refused() { # words of the message, arguments
  if diorama sim "${@:2}" >/dev/null 2>err; then fail "'${*:2}' was accepted"; fi
  grep -q "$1" err || fail "'${*:2}' said: $(cat err)"
}
refused "lava" pool.json
refused "No such file" water-blocks --plugin missing.so
refused "cannot be loaded as a plugin" water-blocks --plugin lava.c
refused "loaded twice" water-blocks --plugin lava.so --plugin lava.so

sed 's/= DIORAMA_PLUGIN_VERSION/= 99/' lava.c >newer.c
sed 's/diorama_plugin_register/other_name/' lava.c >nameless.c
sed '/diorama_plugin_version/d' lava.c >unversioned.c
for name in newer nameless unversioned; do build $name; done
refused "interface version 99" water-blocks --plugin newer.so
refused "lacks the symbol diorama_plugin_register" water-blocks --plugin nameless.so
refused "lacks the symbol diorama_plugin_version" water-blocks --plugin unversioned.so

echo '{"diorama": 1, "plugin": "lava.so"}' >loads.json
refused "unknown key 'plugin'" loads.json
