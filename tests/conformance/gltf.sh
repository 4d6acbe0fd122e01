#!/usr/bin/env bash
# Khronos's validator on a .glb of every bundled scene, and of any more sources that are named:
#   tests/conformance/gltf.sh build/diorama [SOURCE...]
# It needs Node.js, and fetches the npm package gltf-validator.
mapfile -t more < <(for source in "${@:2}"; do realpath "$source"; done)
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
npm install --silent --no-save gltf-validator

for source in $(diorama list | cut -d' ' -f1) "${more[@]}"; do
  diorama export "$source" --ticks 40 -o "$(basename "$source").glb"
done
diorama export dungeon --set dungeon.levels=3 --set route.show=on --set dungeon.numbers=on -o storeys.glb

node - ./*.glb <<'END'
const validator = require('gltf-validator');
(async () => {
  for (const name of process.argv.slice(2)) {
    const {issues} = await validator.validateBytes(require('fs').readFileSync(name));
    console.log(`${name}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter(message => message.severity < 2).slice(0, 5)) {
      console.log(`  ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  }
})();
END
