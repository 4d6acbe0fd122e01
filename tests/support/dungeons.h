// Short ways into a scene's dungeon, and maps that several tests open.
#pragma once

#include "support/support.h"
#include "systems/dungeon/state.h"

static inline Dungeon *dungeon_of(const Scene *scene) {
    return dungeon_ground(scene)->dungeon;
}

static inline const Dungeon *shown_dungeon(const Scene *scene, Purpose purpose) {
    return dungeon_show(dungeon_ground(scene), purpose, nullptr);
}

static inline Cell cell_under(const Scene *scene, const Body *body) {
    return dungeon_ground_cell(dungeon_ground(scene), body->span);
}

// A dungeon's rows, each ending with a slash: '.' floor, '#' rock, '~' shallow water and 'W' deep.
const char *plan_of(const Scene *scene);
// Writes the map, opens it, and checks its plan and how many doors it has.
void check_map(const char *name, const char *text, const char *options, const char *plan,
               int doors);

// A hall, and beside it either nothing or a round vault with a note, behind a secret door.
Scene *open_crypt(bool has_vault, const char *options);
