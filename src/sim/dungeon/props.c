#include "sim/dungeon/props.h"

#include <stdio.h>
#include <string.h>

int32_t dungeon_name_prop(Dungeon *dungeon, const char *name) {
    const int32_t count = (int32_t)arrlen(dungeon->prop_names);
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(dungeon->prop_names[i].name, name) == 0) {
            return i;
        }
    }
    if (count == DUNGEON_MAX_PROP_NAMES) {
        return -1;
    }
    PropName added = {};
    snprintf(added.name, sizeof added.name, "%s", name);
    arrput(dungeon->prop_names, added);
    return count;
}

void dungeon_add_prop(Dungeon *dungeon, Prop prop) {
    arrput(dungeon->props, prop);
    for (int32_t y = 0; prop.is_solid && y < prop.size[1]; y++) {
        for (int32_t x = 0; x < prop.size[0]; x++) {
            dungeon_cell(dungeon, (Cell){prop.at.x + x, prop.at.y + y, prop.at.z})->marks |=
                MARK_SOLID;
        }
    }
}

static size_t row_of(const Dungeon *dungeon, Cell cell) {
    return (size_t)cell.z * (size_t)dungeon->size.y + (size_t)cell.y;
}

// Stable, so that those of one cell keep their order on every machine.
static void sort_by(const Dungeon *dungeon, const Prop *from, Prop *to, bool by_row) {
    const size_t count = arrlenu(dungeon->props);
    const size_t keys =
        by_row ? row_of(dungeon, (Cell){0, 0, dungeon->size.z}) : (size_t)dungeon->size.x;
    size_t *starts = NEW_ARRAY(size_t, keys + 1);
    for (size_t i = 0; i < count; i++) {
        starts[1 + (by_row ? row_of(dungeon, from[i].at) : (size_t)from[i].at.x)]++;
    }
    for (size_t key = 0; key < keys; key++) {
        starts[key + 1] += starts[key];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[by_row ? row_of(dungeon, from[i].at) : (size_t)from[i].at.x]++] = from[i];
    }
    free(starts);
}

void dungeon_sort_props(Dungeon *dungeon) {
    Prop *by_column = NEW_ARRAY(Prop, arrlenu(dungeon->props) + 1);
    sort_by(dungeon, dungeon->props, by_column, false);
    sort_by(dungeon, by_column, dungeon->props, true);
    free(by_column);
}

static const Prop *first_from(const Dungeon *dungeon, size_t index) {
    ptrdiff_t low = 0;
    ptrdiff_t high = arrlen(dungeon->props);
    while (low < high) {
        const ptrdiff_t middle = (low + high) / 2;
        if (dungeon_index(dungeon, dungeon->props[middle].at) < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return dungeon->props + low;
}

PropRange dungeon_props_in_row(const Dungeon *dungeon, Cell first, int32_t count) {
    if (!dungeon->props || !cell_within((Cell){0, first.y, first.z}, dungeon->size)) {
        return (PropRange){};
    }
    const size_t row = dungeon_index(dungeon, (Cell){0, first.y, first.z});
    return (PropRange){
        first_from(dungeon, row + (size_t)CLAMP(first.x, 0, dungeon->size.x)),
        first_from(dungeon, row + (size_t)CLAMP(first.x + count, 0, dungeon->size.x))};
}

void dungeon_find_props(const Dungeon *dungeon, Cell low, Cell high, const Prop ***found) {
    const int32_t left = low.x - PROP_MAX_SIDE + 1;
    for (int32_t y = low.y - PROP_MAX_SIDE + 1; y <= high.y; y++) {
        const PropRange row =
            dungeon_props_in_row(dungeon, (Cell){left, y, low.z}, high.x - left + 1);
        for (const Prop *prop = row.first; prop != row.end; prop++) {
            if (prop_last_cell(prop).x >= low.x && prop_last_cell(prop).y >= low.y) {
                arrput(*found, prop);
            }
        }
    }
}
