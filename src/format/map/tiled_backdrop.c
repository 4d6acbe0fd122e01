// Many maps fill the space around their rooms with one tile, such as plain black, on a layer that
// is otherwise floor. It is told by being most of the map and of its rim, and by the walls that
// keep it from the rooms.
#include "base/memory.h"
#include "format/map/tiled_parts.h"

enum { LEAST_ROOM_CELLS = 9, MOST_TILES_NAMED = 4 };

typedef struct Tally {
    uint32_t key; // a tile's number
    int64_t value;
} Tally;

static int commonest_first(const void *a, const void *b) {
    const Tally *p = a;
    const Tally *q = b;
    return p->value != q->value ? (p->value < q->value) - (p->value > q->value)
                                : (p->key > q->key) - (p->key < q->key);
}

// Fills the list with the floor's commonest tiles, and then with zeros.
static void count_tiles(const TiledMap *map, const Dungeon *dungeon,
                        Tally commonest[MOST_TILES_NAMED]) {
    Tally *counts = nullptr;
    ptrdiff_t last = -1; // most tiles repeat their neighbour
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        uint32_t tile = map->top_tiles[i];
        if (tile == 0 || !ground_is_floor(dungeon->cells[i].ground)) {
            continue;
        }
        if (last < 0 || counts[last].key != tile) {
            if (hmgeti(counts, tile) < 0) {
                hmput(counts, tile, 0);
            }
            last = hmgeti(counts, tile);
        }
        counts[last].value++;
    }
    if (counts) {
        qsort(counts, hmlenu(counts), sizeof *counts, commonest_first); // it is not searched again
    }
    for (ptrdiff_t i = 0; i < MOST_TILES_NAMED; i++) {
        commonest[i] = i < hmlen(counts) ? counts[i] : (Tally){};
    }
    hmfree(counts);
}

void tiled_suggest_walls(const TiledMap *map, const Dungeon *dungeon) {
    Tally commonest[MOST_TILES_NAMED];
    count_tiles(map, dungeon, commonest);
    char list[128] = "";
    for (int i = 0; i < MOST_TILES_NAMED && commonest[i].value > 0; i++) {
        text_append(list, sizeof list, "%s%u (%.0f%%)", i ? ", " : "", commonest[i].key,
                    100.0 * (double)commonest[i].value / dungeon->size.x / dungeon->size.y);
    }
    notice_add(map->notice, "found no walls, so name them in map.wall_tiles or map.walls%s%s",
               *list ? ": the commonest tiles are " : "", list);
}

typedef struct Survey {
    const Dungeon *dungeon;
    const uint32_t *tiles;
    uint32_t tile; // that may be the backdrop
} Survey;

static bool is_plain(const Survey *survey, Cell cell) {
    return dungeon_is_floor(survey->dungeon, cell) &&
           survey->tiles[dungeon_index(survey->dungeon, cell)] == survey->tile;
}

static bool is_on_rim(const Dungeon *dungeon, Cell cell) {
    return cell.x == 0 || cell.y == 0 || cell.x == dungeon->size.x - 1 ||
           cell.y == dungeon->size.y - 1;
}

// Rugs and rubble on a plain floor are open to it on most sides, as rooms are not.
static bool seems_a_backdrop(const Survey *survey) {
    const Dungeon *dungeon = survey->dungeon;
    int64_t on_rim = 0;
    int64_t room_cells = 0;
    int64_t open_sides = 0;
    int64_t walled_sides = 0;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        on_rim += is_on_rim(dungeon, cell) && is_plain(survey, cell);
        if (!dungeon_is_floor(dungeon, cell) || is_plain(survey, cell)) {
            continue;
        }
        room_cells++;
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const bool leads_on = dungeon_leads_on(dungeon, cell, side);
            open_sides += leads_on && is_plain(survey, cell_beside(cell, side));
            walled_sides += !leads_on;
        }
    }
    return on_rim >= dungeon->size.x + dungeon->size.y && room_cells >= LEAST_ROOM_CELLS &&
           open_sides < walled_sides;
}

// It spreads from the rim. A room that happens to have the same floor is not reached.
static void clear_from_rim(const Survey *survey, Dungeon *dungeon) {
    Cell *due = nullptr;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        if (is_on_rim(dungeon, cell) && is_plain(survey, cell)) {
            arrput(due, cell);
        }
    }
    while (arrlen(due) > 0) {
        const Cell cell = arrpop(due);
        if (!is_plain(survey, cell)) {
            continue;
        }
        map_set_ground(dungeon, cell, GROUND_ROCK);
        dungeon_cell(dungeon, cell)->feature = FEATURE_NONE;
        for (int side = 0; side < SQUARE_SIDES; side++) {
            if (!dungeon_edge(dungeon, cell, side) && is_plain(survey, cell_beside(cell, side))) {
                arrput(due, cell_beside(cell, side));
            }
        }
    }
    arrfree(due);
}

void tiled_clear_backdrop(TiledMap *map, Dungeon *dungeon) {
    Tally commonest[MOST_TILES_NAMED];
    count_tiles(map, dungeon, commonest);
    const Survey survey = {dungeon, map->top_tiles, commonest[0].key};
    const bool is_used =
        is_plain(&survey, dungeon->entrance) || is_plain(&survey, dungeon->exit) || dungeon->rooms;
    if (!is_used && 2 * commonest[0].value > dungeon_count_floor(dungeon, 0) &&
        seems_a_backdrop(&survey)) {
        clear_from_rim(&survey, dungeon);
        text_append(map->rock_names, sizeof map->rock_names, "%stile %u outside the walls",
                    map->rock_names[0] ? ", " : "", survey.tile);
    }
}
