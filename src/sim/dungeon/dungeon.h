// A dungeon: storeys of square cells, with walls and doors on the cells' edges.
// A Cell's z is its storey here, counted from 0 at the top.
#pragma once

#include "base/error.h"
#include "base/stream.h"
#include "grid/lattice.h"
#include "grid/link_mask.h"

enum {
    DUNGEON_MAX_SIDE = 4096,
    DUNGEON_MAX_LEVELS = 8,
    DUNGEON_MAX_CELLS = 4 * DUNGEON_MAX_SIDE * DUNGEON_MAX_SIDE,
    DUNGEON_MAX_KEYS = 6,
    DUNGEON_MAX_NOTE_MEGABYTES = 64, // over all its notes
    DUNGEON_TILE = 32,               // changes are tracked in squares of this side
};

// Heights count in eighths of a cell, from the storey's ordinary floor.
enum {
    HEIGHT_UNIT = 8,
    STOREY_HEIGHT = 20,
    CEILING_HEIGHT = 14,
    STAIR_RISE = 4, // from one cell of a staircase to the next
    STAIR_LENGTH = STOREY_HEIGHT / STAIR_RISE - 1,
    SHALLOW_BED = -3,
    DEEP_BED = -5,
    BEND_UNIT = 64,
};

#define POOL_SURFACE (-0.09375) // in cells

typedef enum CellGround {
    GROUND_ROCK,
    GROUND_FLOOR,
    GROUND_SHALLOW, // floor under water
    GROUND_STAIR,   // floor of a staircase to the storey above
    GROUND_SHAFT,   // the hole over a staircase
    GROUND_DEEP,    // water that nobody crosses
    GROUND_COUNT,
} CellGround;

typedef enum DoorKind {
    DOOR_NONE,
    DOOR_ARCH, // a frame alone, which does not count as a door
    DOOR_PLAIN,
    DOOR_LOCKED,
    DOOR_SECRET,
    DOOR_PORTCULLIS,
    DOOR_KIND_COUNT,
} DoorKind;

// One byte: the door's kind, the number of its key (0 if it needs none), and two flags.
typedef uint8_t Edge;
enum {
    EDGE_KEY_SHIFT = 3,
    EDGE_KEY_BITS = 7 << EDGE_KEY_SHIFT,
    EDGE_OPENED = 0x40,
    EDGE_WALL = 0x80
};

typedef enum Prop {
    PROP_NONE,
    PROP_WAY_UP,
    PROP_WAY_DOWN,
    PROP_CHEST,
    PROP_BARREL,
    PROP_RUBBLE,
    PROP_TRAP,
    PROP_ITEM, // a letter or sign of a text map
    PROP_KEY,  // key 1; the others follow
    PROP_COUNT = PROP_KEY + DUNGEON_MAX_KEYS,
} Prop;

// The low four marks are the sides that carry a torch, as a link mask.
enum { MARK_TORCHES = 0x0F, MARK_IN_ROOM = 0x10, MARK_COLUMN = 0x20 };

// A cell also holds its top and left edges and its top left corner.
typedef struct DungeonCell {
    uint8_t ground;
    Edge top, left;
    int8_t height;
    uint8_t prop;
    uint8_t marks;
    int8_t bend[2]; // how far the corner is drawn from its place, where walls curve
} DungeonCell;

typedef enum RoomShape {
    ROOM_PLAIN,
    ROOM_L_SHAPED,
    ROOM_ROUND,
    ROOM_HALL,
    ROOM_CAVERN,
    ROOM_SHAPE_COUNT,
} RoomShape;

typedef struct Room {
    Cell low, high; // its bounding box
    Cell middle;    // one of its cells
    RoomShape shape;
} Room;

static inline int64_t room_area(const Room *room) {
    return (int64_t)(room->high.x - room->low.x + 1) * (room->high.y - room->low.y + 1);
}

static inline bool room_box_holds(const Room *room, Cell cell) {
    return cell_equal(cell_max(cell_min(cell, room->high), room->low), cell);
}

typedef struct Note {
    Cell cell;
    char *text;
} Note;

// One edge of a cell.
typedef struct Doorway {
    Cell cell;
    int side;
} Doorway;

typedef struct Dungeon {
    Cell size;
    bool is_cave;
    DungeonCell *cells; // with an extra row and column, for the last edges and corners
    Cell entrance, exit;
    Room *rooms; // stb_ds arrays
    Note *notes;
    size_t note_bytes;
    char *title; // never NULL
    uint32_t *tile_revisions;
    // These two follow from the map that it was read from, and are no part of the state.
    char *signs; // for each cell of a text map, the sign of its item or 0; else NULL
    bool is_entrance_guessed;
} Dungeon;

extern const char *const DOOR_NAMES[DOOR_KIND_COUNT];
extern const char *const ROOM_SHAPE_NAMES[ROOM_SHAPE_COUNT];
const char *prop_name(Prop prop);

// All rock. NULL past the limits above.
Dungeon *dungeon_create(int64_t width, int64_t height, int32_t levels, Error *error);
void dungeon_destroy(Dungeon *dungeon);

// Each copies the text as one printable line. Notes past the limit are only counted.
void dungeon_set_title(Dungeon *dungeon, const char *text);
void dungeon_add_note(Dungeon *dungeon, Cell cell, const char *text);
void dungeon_clear_notes(Dungeon *dungeon);

// Counts the extra row and column too.
static inline size_t dungeon_level_area(const Dungeon *dungeon) {
    return (size_t)(dungeon->size.x + 1) * (size_t)(dungeon->size.y + 1);
}

static inline size_t dungeon_index_in_level(const Dungeon *dungeon, Cell cell) {
    return (size_t)cell.y * (size_t)(dungeon->size.x + 1) + (size_t)cell.x;
}

static inline size_t dungeon_cell_count(const Dungeon *dungeon) {
    return dungeon_level_area(dungeon) * (size_t)dungeon->size.z;
}

// In these two, `cell` is inside the dungeon, or in its extra row or column.
static inline size_t dungeon_index(const Dungeon *dungeon, Cell cell) {
    return (size_t)cell.z * dungeon_level_area(dungeon) + dungeon_index_in_level(dungeon, cell);
}

static inline DungeonCell *dungeon_cell(const Dungeon *dungeon, Cell cell) {
    return &dungeon->cells[dungeon_index(dungeon, cell)];
}

// Row by row, with the extra row and column.
#define FOR_EACH_STORED_CELL(dungeon, cell)                                                        \
    for (Cell cell = {0}; (cell).z < (dungeon)->size.z; (cell).z++)                                \
        for ((cell).y = 0; (cell).y <= (dungeon)->size.y; (cell).y++)                              \
            for ((cell).x = 0; (cell).x <= (dungeon)->size.x; (cell).x++)

// Bare rock anywhere else.
static inline DungeonCell dungeon_get(const Dungeon *dungeon, Cell cell) {
    const Cell stored = {dungeon->size.x + 1, dungeon->size.y + 1, dungeon->size.z};
    return cell_within(cell, stored) ? *dungeon_cell(dungeon, cell) : (DungeonCell){0};
}

static inline Cell cell_beside(Cell cell, int side) {
    return lattice_neighbour(LATTICE_SQUARE, cell, side);
}

static inline int side_opposite(int side) {
    return lattice_opposite(LATTICE_SQUARE, side);
}

static inline bool ground_is_floor(uint8_t ground) {
    return ground >= GROUND_FLOOR && ground <= GROUND_STAIR;
}

static inline bool dungeon_is_floor(const Dungeon *dungeon, Cell cell) {
    return ground_is_floor(dungeon_get(dungeon, cell).ground);
}

// The cell that holds the edge on this side of `cell`.
static inline Cell edge_holder(Cell cell, int side) {
    return side == SIDE_RIGHT || side == SIDE_DOWN ? cell_beside(cell, side) : cell;
}

static inline Edge dungeon_edge(const Dungeon *dungeon, Cell cell, int side) {
    const DungeonCell holder = dungeon_get(dungeon, edge_holder(cell, side));
    return side == SIDE_UP || side == SIDE_DOWN ? holder.top : holder.left;
}

static inline void dungeon_set_edge(Dungeon *dungeon, Cell cell, int side, Edge edge) {
    DungeonCell *holder = dungeon_cell(dungeon, edge_holder(cell, side));
    *(side == SIDE_UP || side == SIDE_DOWN ? &holder->top : &holder->left) = edge;
}

static inline DoorKind edge_door(Edge edge) {
    return (DoorKind)(edge & 7);
}

static inline bool edge_has_door(Edge edge) {
    return edge_door(edge) >= DOOR_PLAIN;
}

static inline bool edge_is_shut(Edge edge) {
    return edge_has_door(edge) && !(edge & EDGE_OPENED);
}

static inline bool edge_looks_like_wall(Edge edge, bool secrets_as_walls) {
    return (edge & EDGE_WALL) ||
           (secrets_as_walls && edge_door(edge) == DOOR_SECRET && edge_is_shut(edge));
}

static inline int edge_key(Edge edge) {
    return edge >> EDGE_KEY_SHIFT & 7;
}

// Whether one can walk to the cell on this side, on the same storey. Doors count as open.
static inline bool dungeon_leads_on(const Dungeon *dungeon, Cell cell, int side) {
    return !(dungeon_edge(dungeon, cell, side) & EDGE_WALL) &&
           dungeon_is_floor(dungeon, cell_beside(cell, side));
}

static inline bool dungeon_has_thin_wall(const Dungeon *dungeon, Cell cell, int side) {
    return (dungeon_edge(dungeon, cell, side) & EDGE_WALL) && dungeon_is_floor(dungeon, cell) &&
           dungeon_is_floor(dungeon, cell_beside(cell, side));
}

int64_t dungeon_count_floor(const Dungeon *dungeon, int32_t level);

// The sides that lead on.
LinkMask dungeon_ways(const Dungeon *dungeon, Cell cell);

// Whether a step this way leaves the top of a staircase for the storey above.
bool dungeon_climbs(const Dungeon *dungeon, Cell cell, int side);

// The height of a storey's ordinary floor over that of the lowest.
static inline int32_t dungeon_level_height(const Dungeon *dungeon, int32_t level) {
    return (dungeon->size.z - 1 - level) * STOREY_HEIGHT;
}

// The walls that meet at a cell's top left corner. `secrets_as_walls` is for the players' view.
LinkMask dungeon_joint(const Dungeon *dungeon, Cell corner, bool secrets_as_walls);

// A straight run hides its joint. A pillar covers any other: L corners and free ends.
static inline bool joint_has_pillar(LinkMask joint) {
    return joint != 0 && !link_mask_runs_through(joint);
}

// Raises a wall on every edge between floor and rock.
void dungeon_enclose(Dungeon *dungeon);

// Curves the walls of a round room, once its corridors are dug. They reach `bulge` past its box.
void dungeon_round_off(Dungeon *dungeon, const Room *room, double bulge);

// How well a door would sit on this side: best between two walls, where the way opens out.
int dungeon_door_merit(const Dungeon *dungeon, Cell cell, int side);

// Makes a floor cell a doorway: a door on one of its edges, across the way through it.
void dungeon_hang_door(Dungeon *dungeon, Cell cell, DoorKind kind);

// Call after changing a cell of a finished dungeon.
void dungeon_mark_changed(Dungeon *dungeon, Cell cell);

// Grows with each change in or near a tile. A tile's z is its storey.
uint32_t dungeon_tile_revision(const Dungeon *dungeon, Cell tile);

// The room that a cell is part of, or -1.
int32_t dungeon_room_at(const Dungeon *dungeon, Cell cell);

// Reading needs a dungeon of the same size.
void dungeon_write(const Dungeon *dungeon, Sink sink);
bool dungeon_read(Dungeon *dungeon, Reader *reader, Error *error);
