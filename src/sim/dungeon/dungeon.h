// A dungeon: storeys of square cells, with walls and doors on the cells' edges.
// A Cell's z is its storey here, counted from 0 at the top.
#pragma once

#include "base/error.h"
#include "base/stream.h"
#include "grid/lattice.h"
#include "grid/link_mask.h"
#include "sim/dungeon/theme.h"
#include "view/box.h"

enum {
    DUNGEON_MAX_SIDE = 4096,
    DUNGEON_MAX_LEVELS = 8,
    DUNGEON_MAX_CELLS = 4 * DUNGEON_MAX_SIDE * DUNGEON_MAX_SIDE,
    DUNGEON_MAX_KEYS = 6,
    DUNGEON_MAX_LADDERS = 64,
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

constexpr double POOL_SURFACE = -0.09375; // in cells

typedef enum CellGround : uint8_t {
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

// What a map can mark a cell with.
typedef enum Feature : uint8_t {
    FEATURE_NONE,
    FEATURE_WAY_UP,
    FEATURE_WAY_DOWN,
    FEATURE_CHEST,
    FEATURE_BARREL,
    FEATURE_RUBBLE,
    FEATURE_TRAP,
    FEATURE_ITEM, // a letter or sign of a text map
    FEATURE_KEY,  // key 1; the others follow
    FEATURE_COUNT = FEATURE_KEY + DUNGEON_MAX_KEYS,
} Feature;

// The low four marks are the sides that carry a torch, as a link mask.
enum {
    MARK_TORCHES = 0x0F,
    MARK_IN_ROOM = 0x10,
    MARK_COLUMN = 0x20,
    MARK_SOLID = 0x40, // a solid prop covers it
    MARK_USED = 0x80,  // its chest is open, or its trap is sprung
};

// A cell also holds its top and left edges and its top left corner.
typedef struct DungeonCell {
    CellGround ground;
    Edge top, left;
    int8_t height;
    Feature feature;
    uint8_t marks;
    int8_t bend[2]; // how far the corner is drawn from its place, where walls curve
} DungeonCell;

typedef enum RoomShape {
    ROOM_PLAIN,
    ROOM_L_SHAPED,
    ROOM_ROUND,
    ROOM_HALL,
    ROOM_CAVERN,
    ROOM_APSED,
    ROOM_CROSS,
    ROOM_ALCOVED,
    ROOM_SHAPE_COUNT,
} RoomShape;

typedef struct Room {
    Cell low, high; // its bounding box
    Cell middle;    // one of its cells
    RoomShape shape;
    RoomRole role;
    int32_t number; // on the map; 0 until it is given one
    int32_t facing; // the side of its far wall, as one comes in
    bool is_tall, is_visited;
    char purpose[THEME_NAME_SIZE];
    char *name, *note;    // either may be null
    const RoomKind *kind; // the theme's for that purpose, or null; no part of the state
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

// A piece of furniture. It covers `size` cells from `at`, to the right and down.
typedef struct Prop {
    Cell at;
    uint8_t size[2];
    uint8_t turn; // the side that its back is to
    bool is_solid;
    uint16_t kind; // among the dungeon's `prop_names`
} Prop;

// Props go by name, so that a dungeon keeps them under a theme that lacks them.
typedef struct PropName {
    char name[THEME_NAME_SIZE];
    const PropKind *kind; // what the theme draws it as
} PropName;

// Joins two storeys where a file's stairs are a single step, and so have no flight. Only a person
// climbs it.
typedef struct Ladder {
    Cell ends[2]; // the upper first
} Ladder;

// What a map's file says in full, so that nothing is to be added to it.
enum { STATES_ROOMS = 1, STATES_TORCHES = 2, STATES_PROPS = 4 };

typedef struct Dungeon {
    Cell size;
    bool is_cave;
    DungeonCell *cells; // with an extra row and column, for the last edges and corners
    int32_t *owners;    // for each of those, 1 + the index of its room, or 0
    Cell entrance, exit;
    Room *rooms; // stb_ds arrays
    Note *notes;
    Prop *props; // in the order of their cells, once it is finished
    PropName *prop_names;
    Ladder *ladders;
    size_t note_bytes;
    char *title;           // never null
    double walked_seconds; // that a person has spent on the move in it
    uint32_t *tile_revisions;
    const Theme *theme; // borrowed

    // These follow from the map that it was read from, and are no part of the state.
    char *signs; // for each cell of a text map, the sign of its item or 0; else null
    bool is_entrance_guessed;
    unsigned stated;
    char *theme_name;     // that the file asks for, or null
    uint8_t *theme_files; // stb_ds array: the copy that it has of a user's theme
} Dungeon;

extern const char *const DOOR_NAMES[DOOR_KIND_COUNT + 1];
extern const char *const ROOM_SHAPE_NAMES[ROOM_SHAPE_COUNT + 1];
const char *feature_name(Feature feature);

// A key and its lock share a colour.
typedef struct KeyColour {
    const char *name;
    uint32_t srgb;
} KeyColour;
extern const KeyColour KEY_COLOURS[DUNGEON_MAX_KEYS];

// All rock. Null past the limits above.
Dungeon *dungeon_create(int64_t width, int64_t height, int32_t levels, Error *error);
void dungeon_destroy(Dungeon *dungeon);

// Each copies the text as one printable line. Notes past the limit are only counted.
void dungeon_set_title(Dungeon *dungeon, const char *text);
void dungeon_add_note(Dungeon *dungeon, Cell cell, const char *text);
void dungeon_clear_notes(Dungeon *dungeon);

// Looks its props and the purposes of its rooms up in a theme.
void dungeon_wear(Dungeon *dungeon, const Theme *theme);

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
    for (Cell cell = {}; (cell).z < (dungeon)->size.z; (cell).z++)                                 \
        for ((cell).y = 0; (cell).y <= (dungeon)->size.y; (cell).y++)                              \
            for ((cell).x = 0; (cell).x <= (dungeon)->size.x; (cell).x++)

// Bare rock anywhere else.
static inline DungeonCell dungeon_get(const Dungeon *dungeon, Cell cell) {
    const Cell stored = {dungeon->size.x + 1, dungeon->size.y + 1, dungeon->size.z};
    return cell_within(cell, stored) ? *dungeon_cell(dungeon, cell) : (DungeonCell){};
}

static inline Cell cell_beside(Cell cell, int side) {
    return lattice_neighbour(LATTICE_SQUARE, cell, side);
}

// In these two, sides past the last go round again.
static inline Cell cell_toward(Cell cell, int side, int32_t distance) {
    const Cell step = cell_beside((Cell){}, side % SQUARE_SIDES);
    return (Cell){cell.x + step.x * distance, cell.y + step.y * distance, cell.z};
}

static inline int32_t distance_toward(Cell from, Cell to, int side) {
    const Cell step = cell_toward((Cell){}, side, 1);
    return (to.x - from.x) * step.x + (to.y - from.y) * step.y;
}

// Corner `index` of a cell, clockwise from the top left. Side s runs from corner s to s + 1.
static inline Cell cell_corner(Cell cell, int index) {
    index %= SQUARE_SIDES;
    return (Cell){cell.x + (index == 1 || index == 2), cell.y + (index >= 2), cell.z};
}

static inline int side_opposite(int side) {
    return lattice_opposite(LATTICE_SQUARE, side);
}

static inline bool ground_is_floor(CellGround ground) {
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

// Bends the corners from `low` to `high` that are on a room's wall out to a circle.
void dungeon_bend_walls(Dungeon *dungeon, Cell low, Cell high, Point middle, double radius);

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
static inline int32_t dungeon_room_at(const Dungeon *dungeon, Cell cell) {
    return cell_within(cell, dungeon->size) ? dungeon->owners[dungeon_index(dungeon, cell)] - 1
                                            : -1;
}

// The cell that a step to this side leads to, on another storey where stairs go there. Doors count
// as open, and props as not there. False if the way is barred.
bool dungeon_step(const Dungeon *dungeon, Cell cell, int side, Cell *to);

// The other end of the ladder at a cell; false if it has none.
bool dungeon_ladder_from(const Dungeon *dungeon, Cell cell, Cell *to);

enum { DUNGEON_STATE_VERSION = 2 };

// Reading needs a dungeon of the same size.
void dungeon_write(const Dungeon *dungeon, Sink sink);
bool dungeon_read(Dungeon *dungeon, uint32_t version, Reader *reader, Error *error);
