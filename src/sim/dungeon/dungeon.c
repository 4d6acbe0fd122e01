#include "sim/dungeon/dungeon.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "sim/dungeon/rooms.h"

const char *const DOOR_NAMES[DOOR_KIND_COUNT + 1] = {"none",   "arch",   "plain",
                                                     "locked", "secret", "portcullis"};
const char *const ROOM_SHAPE_NAMES[ROOM_SHAPE_COUNT + 1] = {
    "room",   "L-shaped room",     "round room",        "pillared hall",
    "cavern", "room with an apse", "cross-shaped room", "room with alcoves"};

const KeyColour KEY_COLOURS[DUNGEON_MAX_KEYS] = {
    {"gold", 0xF5C242},  {"blue", 0x4F9DF7},   {"red", 0xF0524A},
    {"green", 0x55D46A}, {"violet", 0xC070F0}, {"white", 0xE8E8E8},
};

const char *feature_name(Feature feature) {
    static const char *const NAMES[] = {"none",   "way up", "way down", "chest", "barrel",
                                        "rubble", "trap",   "item",     "key"};
    return NAMES[MIN(feature, FEATURE_KEY)];
}

static Cell tile_counts(const Dungeon *dungeon) {
    return (Cell){dungeon->size.x / DUNGEON_TILE + 1, dungeon->size.y / DUNGEON_TILE + 1,
                  dungeon->size.z};
}

Dungeon *dungeon_create(int64_t width, int64_t height, int32_t levels, Error *error) {
    assert(width > 0 && height > 0 && levels > 0 && levels <= DUNGEON_MAX_LEVELS);
    if (width > DUNGEON_MAX_SIDE || height > DUNGEON_MAX_SIDE) {
        error_set(error, "a map of %" PRId64 " by %" PRId64 " cells is past the limit of %d a side",
                  width, height, DUNGEON_MAX_SIDE);
        return nullptr;
    }
    if (width * height * levels > DUNGEON_MAX_CELLS) {
        error_set(error, "%d storeys of this size are past the limit of %d cells in all", levels,
                  DUNGEON_MAX_CELLS);
        return nullptr;
    }
    Dungeon *dungeon = NEW(Dungeon);
    dungeon->size = (Cell){(int32_t)width, (int32_t)height, levels};
    dungeon->cells = NEW_ARRAY(DungeonCell, dungeon_level_area(dungeon) * (size_t)levels);
    dungeon->owners = NEW_ARRAY(int32_t, dungeon_cell_count(dungeon));
    const Cell tiles = tile_counts(dungeon);
    dungeon->tile_revisions = NEW_ARRAY(uint32_t, (size_t)(tiles.x * tiles.y * tiles.z));
    dungeon->entrance = dungeon->exit = (Cell){-1, -1, 0};
    dungeon_set_title(dungeon, "");
    return dungeon;
}

void dungeon_set_title(Dungeon *dungeon, const char *text) {
    free(dungeon->title);
    dungeon->title = text_plain_copy(text);
}

void dungeon_add_note(Dungeon *dungeon, Cell cell, const char *text) {
    if (dungeon->note_bytes >> 20 < DUNGEON_MAX_NOTE_MEGABYTES) {
        dungeon->note_bytes += strlen(text);
        arrput(dungeon->notes, ((Note){cell, text_plain_copy(text)}));
    }
}

void dungeon_clear_notes(Dungeon *dungeon) {
    for (ptrdiff_t i = 0; i < arrlen(dungeon->notes); i++) {
        free(dungeon->notes[i].text);
    }
    arrfree(dungeon->notes);
    dungeon->note_bytes = 0;
}

void dungeon_wear(Dungeon *dungeon, const Theme *theme) {
    dungeon->theme = theme;
    for (PropName *prop = dungeon->prop_names; prop < arrend(dungeon->prop_names); prop++) {
        const PropKind *kind = theme_prop(theme, prop->name);
        prop->kind = kind ? kind : theme->fittings[FITTING_BARREL];
    }
    for (Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        room->kind = room->purpose[0] ? theme_room(theme, room->purpose) : nullptr;
    }
}

void dungeon_destroy(Dungeon *dungeon) {
    if (dungeon) {
        dungeon_clear_rooms(dungeon);
        arrfree(dungeon->props);
        arrfree(dungeon->prop_names);
        arrfree(dungeon->ladders);
        arrfree(dungeon->theme_files);
        free(dungeon->theme_name);
        free(dungeon->owners);
        dungeon_clear_notes(dungeon);
        free(dungeon->title);
        free(dungeon->signs);
        free(dungeon->tile_revisions);
        free(dungeon->cells);
        free(dungeon);
    }
}

LinkMask dungeon_ways(const Dungeon *dungeon, Cell cell) {
    return link_mask(
        dungeon_leads_on(dungeon, cell, SIDE_UP), dungeon_leads_on(dungeon, cell, SIDE_RIGHT),
        dungeon_leads_on(dungeon, cell, SIDE_DOWN), dungeon_leads_on(dungeon, cell, SIDE_LEFT));
}

bool dungeon_climbs(const Dungeon *dungeon, Cell cell, int side) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    return here.ground == GROUND_STAIR && here.height + STAIR_RISE == STOREY_HEIGHT &&
           dungeon_leads_on(dungeon, cell_raised(cell, -1), side);
}

bool dungeon_step(const Dungeon *dungeon, Cell cell, int side, Cell *to) {
    *to = cell_beside(cell, side);
    if (dungeon_leads_on(dungeon, cell, side)) {
        return true;
    }
    if (dungeon->size.z == 1) {
        return false;
    }
    if (dungeon_climbs(dungeon, cell, side)) {
        *to = cell_raised(*to, -1);
        return true;
    }
    *to = cell_raised(*to, 1);
    return dungeon_climbs(dungeon, *to, side_opposite(side));
}

bool dungeon_ladder_from(const Dungeon *dungeon, Cell cell, Cell *to) {
    for (const Ladder *ladder = dungeon->ladders; ladder < arrend(dungeon->ladders); ladder++) {
        for (int end = 0; end < 2; end++) {
            if (cell_equal(ladder->ends[end], cell)) {
                *to = ladder->ends[1 - end];
                return true;
            }
        }
    }
    return false;
}

LinkMask dungeon_joint(const Dungeon *dungeon, Cell corner, bool secrets_as_walls) {
    const DungeonCell own = dungeon_get(dungeon, corner);
    const Edge up = dungeon_get(dungeon, cell_beside(corner, SIDE_UP)).left;
    const Edge left = dungeon_get(dungeon, cell_beside(corner, SIDE_LEFT)).top;
    return link_mask(edge_looks_like_wall(up, secrets_as_walls),
                     edge_looks_like_wall(own.top, secrets_as_walls),
                     edge_looks_like_wall(own.left, secrets_as_walls),
                     edge_looks_like_wall(left, secrets_as_walls));
}

int64_t dungeon_count_floor(const Dungeon *dungeon, int32_t level) {
    const DungeonCell *cells = dungeon_cell(dungeon, (Cell){0, 0, level});
    int64_t count = 0;
    for (size_t i = 0; i < dungeon_level_area(dungeon); i++) {
        count += ground_is_floor(cells[i].ground);
    }
    return count;
}

void dungeon_enclose(Dungeon *dungeon) {
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        for (int32_t y = 0; y < dungeon->size.y; y++) {
            for (int32_t x = 0; x < dungeon->size.x; x++) {
                const Cell cell = {x, y, level};
                for (int side = 0; dungeon_is_floor(dungeon, cell) && side < SQUARE_SIDES; side++) {
                    if (dungeon_get(dungeon, cell_beside(cell, side)).ground == GROUND_ROCK) {
                        dungeon_set_edge(dungeon, cell, side,
                                         dungeon_edge(dungeon, cell, side) | EDGE_WALL);
                    }
                }
            }
        }
    }
}

int dungeon_door_merit(const Dungeon *dungeon, Cell cell, int side) {
    const Cell beyond = cell_beside(cell, side);
    int merit = 16 * dungeon_is_floor(dungeon, beyond) +
                4 * dungeon_is_floor(dungeon, cell_beside(cell, side_opposite(side)));
    for (int turn = 1; turn < SQUARE_SIDES; turn += 2) {
        const int flank = (side + turn) % SQUARE_SIDES;
        merit += 3 * !dungeon_is_floor(dungeon, cell_beside(cell, flank)) +
                 dungeon_is_floor(dungeon, cell_beside(beyond, flank));
    }
    return merit;
}

void dungeon_hang_door(Dungeon *dungeon, Cell cell, DoorKind kind) {
    int best = 0;
    int best_merit = -1;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const int merit = dungeon_door_merit(dungeon, cell, side);
        if (merit > best_merit && edge_door(dungeon_edge(dungeon, cell, side)) == DOOR_NONE) {
            best = side;
            best_merit = merit;
        }
    }
    dungeon_set_edge(dungeon, cell, best,
                     (Edge)((dungeon_edge(dungeon, cell, best) & EDGE_WALL) | (int)kind));
}

static uint32_t *tile_revision(const Dungeon *dungeon, Cell tile) {
    const Cell counts = tile_counts(dungeon);
    return &dungeon->tile_revisions[(tile.z * counts.y + tile.y) * counts.x + tile.x];
}

void dungeon_mark_changed(Dungeon *dungeon, Cell cell) {
    const int32_t reach = 8; // an opened door lets torchlight this far
    const Cell counts = tile_counts(dungeon);
    for (int32_t y = MAX(cell.y - reach, 0) / DUNGEON_TILE;
         y <= MIN((cell.y + reach) / DUNGEON_TILE, counts.y - 1); y++) {
        for (int32_t x = MAX(cell.x - reach, 0) / DUNGEON_TILE;
             x <= MIN((cell.x + reach) / DUNGEON_TILE, counts.x - 1); x++) {
            ++*tile_revision(dungeon, (Cell){x, y, cell.z});
        }
    }
}

uint32_t dungeon_tile_revision(const Dungeon *dungeon, Cell tile) {
    return *tile_revision(dungeon, tile);
}

// Whether a corner is on a room's wall and touches no corridor.
static bool is_on_rim(const Dungeon *dungeon, Cell corner) {
    int inside = 0;
    for (int i = 0; i < 4; i++) {
        const DungeonCell cell =
            dungeon_get(dungeon, (Cell){corner.x - i % 2, corner.y - i / 2, corner.z});
        if (ground_is_floor(cell.ground) && !(cell.marks & MARK_IN_ROOM)) {
            return false;
        }
        inside += ground_is_floor(cell.ground);
    }
    return inside > 0 && inside < 4;
}

void dungeon_bend_walls(Dungeon *dungeon, Cell low, Cell high, Point middle, double radius) {
    for (int32_t y = low.y; y <= high.y; y++) {
        for (int32_t x = low.x; x <= high.x; x++) {
            const Cell corner = {x, y, low.z};
            if (is_on_rim(dungeon, corner)) {
                const double dx = x - middle.x;
                const double dy = y - middle.y;
                const double distance = fmax(sqrt(dx * dx + dy * dy), 0.5);
                // Only ever outward, so that the wall never crosses the floor.
                const double push = CLAMP(radius - distance, 0.04, 1.5) / distance * BEND_UNIT;
                dungeon_cell(dungeon, corner)->bend[0] = (int8_t)(dx * push);
                dungeon_cell(dungeon, corner)->bend[1] = (int8_t)(dy * push);
            }
        }
    }
}

void dungeon_round_off(Dungeon *dungeon, const Room *room, double bulge) {
    const double half = (room->high.x - room->low.x + 1) / 2.0;
    dungeon_bend_walls(dungeon, room->low, (Cell){room->high.x + 1, room->high.y + 1, room->low.z},
                       (Point){room->low.x + half, room->low.y + half, 0}, half + bulge);
}
