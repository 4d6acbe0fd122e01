// The keys that a system's tools and actions take.
#pragma once

#include "scene/system.h"

// Appends to an stb_ds array.
static inline void add_shortcuts(Shortcut **shortcuts, const System *system) {
    for (const Tool *tool = system->tools; tool && tool->name; tool++) {
        if (tool->shortcut.key) {
            arrput(*shortcuts, tool->shortcut);
        }
    }
    for (const Action *action = system->actions; action && action->help; action++) {
        for (size_t i = 0; i < COUNT_OF(action->shortcuts); i++) {
            if (action->shortcuts[i].key) {
                arrput(*shortcuts, action->shortcuts[i]);
            }
        }
    }
}

// To a system, Shift alone changes no key's meaning.
static inline bool shortcuts_collide(Shortcut a, Shortcut b) {
    return a.key == b.key && a.with_control == b.with_control &&
           (!a.with_control || a.with_shift == b.with_shift);
}
