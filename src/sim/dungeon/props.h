// A dungeon's furniture, kept in the order of its cells so that any part is quick to find.
#pragma once

#include "base/memory.h"
#include "sim/dungeon/dungeon.h"

enum { DUNGEON_MAX_PROP_NAMES = 2000 };

// The `kind` of props with this name, which is added if it is new; -1 past the limit.
int32_t dungeon_name_prop(Dungeon *dungeon, const char *name);

// Marks the cells of a solid one. Sort them once all are added.
void dungeon_add_prop(Dungeon *dungeon, Prop prop);
void dungeon_sort_props(Dungeon *dungeon);

typedef struct PropRange {
    const Prop *first, *end;
} PropRange;

// Those that are at `count` cells of a row.
PropRange dungeon_props_in_row(const Dungeon *dungeon, Cell first, int32_t count);

// Appends to an stb_ds array those that cover any of the cells from `low` to `high`.
void dungeon_find_props(const Dungeon *dungeon, Cell low, Cell high, const Prop ***found);

static inline const PropKind *prop_kind(const Dungeon *dungeon, const Prop *prop) {
    return dungeon->prop_names[prop->kind].kind;
}

static inline Cell prop_last_cell(const Prop *prop) {
    return (Cell){prop->at.x + prop->size[0] - 1, prop->at.y + prop->size[1] - 1, prop->at.z};
}

// Whether it has a size that is allowed, and lies within a dungeon of this one.
static inline bool prop_is_within(const Prop *prop, Cell size) {
    return MIN(prop->size[0], prop->size[1]) >= 1 &&
           MAX(prop->size[0], prop->size[1]) <= PROP_MAX_SIDE && cell_within(prop->at, size) &&
           cell_within(prop_last_cell(prop), size);
}
