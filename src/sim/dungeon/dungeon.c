#include "sim/dungeon/dungeon.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

const char *const DOOR_NAMES[DOOR_KIND_COUNT] = {"none",   "arch",   "plain",
                                                 "locked", "secret", "portcullis"};
const char *const ROOM_SHAPE_NAMES[ROOM_SHAPE_COUNT] = {"room", "L-shaped room", "round room",
                                                        "pillared hall", "cavern"};

const char *prop_name(Prop prop) {
    static const char *const NAMES[] = {"none",   "way up", "way down", "chest", "barrel",
                                        "rubble", "trap",   "item",     "key"};
    return NAMES[MIN(prop, PROP_KEY)];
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
        return NULL;
    }
    if (width * height * levels > DUNGEON_MAX_CELLS) {
        error_set(error, "%d storeys of this size are past the limit of %d cells in all", levels,
                  DUNGEON_MAX_CELLS);
        return NULL;
    }
    Dungeon *dungeon = NEW(Dungeon);
    dungeon->size = (Cell){(int32_t)width, (int32_t)height, levels};
    dungeon->cells = NEW_ARRAY(DungeonCell, dungeon_level_area(dungeon) * (size_t)levels);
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

void dungeon_destroy(Dungeon *dungeon) {
    if (dungeon) {
        arrfree(dungeon->rooms);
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

void dungeon_round_off(Dungeon *dungeon, const Room *room, double bulge) {
    const double half = (room->high.x - room->low.x + 1) / 2.0;
    for (int32_t y = room->low.y; y <= room->high.y + 1; y++) {
        for (int32_t x = room->low.x; x <= room->high.x + 1; x++) {
            const Cell corner = {x, y, room->low.z};
            if (is_on_rim(dungeon, corner)) {
                const double dx = x - (room->low.x + half);
                const double dy = y - (room->low.y + half);
                const double distance = fmax(sqrt(dx * dx + dy * dy), 0.5);
                // Only ever outward, so that the wall never crosses the floor.
                const double push =
                    CLAMP(half + bulge - distance, 0.04, 1.5) / distance * BEND_UNIT;
                dungeon_cell(dungeon, corner)->bend[0] = (int8_t)(dx * push);
                dungeon_cell(dungeon, corner)->bend[1] = (int8_t)(dy * push);
            }
        }
    }
}

int32_t dungeon_room_at(const Dungeon *dungeon, Cell cell) {
    int32_t found = -1;
    if (!(dungeon_get(dungeon, cell).marks & MARK_IN_ROOM)) {
        return found;
    }
    for (int32_t i = 0; i < arrlen(dungeon->rooms); i++) {
        const Room *room = &dungeon->rooms[i];
        // Where boxes overlap, the smaller room lies inside the bend of the larger.
        if (room_box_holds(room, cell) &&
            (found < 0 || room_area(room) < room_area(&dungeon->rooms[found]))) {
            found = i;
        }
    }
    return found;
}
