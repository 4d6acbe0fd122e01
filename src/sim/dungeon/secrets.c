#include "sim/dungeon/secrets.h"

#include "base/memory.h"

enum { LARGEST_HIDDEN = 120 }; // in cells

typedef struct Search {
    Dungeon *dungeon;
    bool *is_reached; // by the cells of the storey
    Cell *region;     // stb_ds arrays: the latest that was flooded,
    Doorway *secrets; // and the secret doors of all so far
} Search;

static bool *reached(const Search *search, Cell cell) {
    return &search->is_reached[dungeon_index_in_level(search->dungeon, cell)];
}

static void flood(Search *search, Cell start) {
    arrclear(search->region);
    arrput(search->region, start);
    *reached(search, start) = true;
    for (ptrdiff_t i = 0; i < arrlen(search->region); i++) {
        const Cell cell = search->region[i];
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const Cell next = cell_beside(cell, side);
            if (edge_door(dungeon_edge(search->dungeon, cell, side)) == DOOR_SECRET) {
                arrput(search->secrets, ((Doorway){cell, side}));
            } else if (dungeon_leads_on(search->dungeon, cell, side) && !*reached(search, next)) {
                *reached(search, next) = true;
                arrput(search->region, next);
            }
        }
    }
}

// Makes the rooms of the latest region treasure rooms, if it is small and has any.
static bool hide_treasure(const Search *search, Cell goal) {
    bool has_room = false;
    for (const Cell *cell = search->region; cell < arrend(search->region); cell++) {
        if (cell_equal(*cell, goal) || arrlen(search->region) > LARGEST_HIDDEN) {
            return false;
        }
    }
    for (const Cell *cell = search->region; cell < arrend(search->region); cell++) {
        const int32_t room = dungeon_room_at(search->dungeon, *cell);
        if (room >= 0) {
            search->dungeon->rooms[room].role = ROLE_TREASURE;
            has_room = true;
        }
    }
    return has_room;
}

void dungeon_thin_out_secrets(Dungeon *dungeon, Cell start, Cell goal) {
    Search search = {dungeon, NEW_ARRAY(bool, dungeon_level_area(dungeon))};
    flood(&search, start);
    for (ptrdiff_t i = 0; i < arrlen(search.secrets); i++) {
        const Doorway door = search.secrets[i];
        const Cell beyond = cell_beside(door.cell, door.side);
        if (*reached(&search, beyond)) {
            continue;
        }
        const ptrdiff_t known = arrlen(search.secrets);
        flood(&search, beyond);
        const bool has_one_door = arrlen(search.secrets) == known + 1;
        if (!has_one_door || !hide_treasure(&search, goal)) {
            dungeon_set_edge(dungeon, door.cell, door.side, DOOR_PLAIN);
        }
    }
    arrfree(search.region);
    arrfree(search.secrets);
    free(search.is_reached);
}
