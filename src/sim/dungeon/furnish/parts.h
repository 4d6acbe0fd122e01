// What the files that furnish a dungeon share.
#pragma once

#include "base/memory.h"
#include "sim/dungeon/furnish/furnish.h"
#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"

// What a cell is already used for.
enum { USED_FLOOR = 1, USED_FLAT = 2, USED_WALL = 4, KEPT_CLEAR = 8 };

// A room is seen from its door. These are the sides that a prop's back can be to.
typedef enum Back { BACK_TO_FAR, BACK_TO_RIGHT, BACK_TO_NEAR, BACK_TO_LEFT } Back;

// A place in a room: columns count from its left, and rows from its near wall.
typedef struct Spot {
    int32_t column, row;
} Spot;

// So many of one prop, that one rule placed.
typedef struct Tally {
    const PropKind *kind;
    RulePlace place;
    int32_t count;
} Tally;

typedef struct Furnisher {
    Dungeon *dungeon;
    const Theme *theme;
    const Furnishing *furnishing;
    uint8_t *used;  // by cell
    int32_t *names; // for each of the theme's props, 1 + its number in the dungeon
    int32_t *uses;  // of each kind of room, so far
    Random random;

    // The room at hand. In corridors there is none, and its index is -1.
    Room *room;
    int32_t index;
    const Cell *cells;
    int32_t cell_count;
    int32_t width, length;
    Tally *tallies; // stb_ds array
    int32_t head_width;
    Relief relief;
} Furnisher;

static inline uint8_t *furnisher_used(const Furnisher *furnisher, Cell cell) {
    return &furnisher->used[dungeon_index(furnisher->dungeon, cell)];
}

// fitting.c
Cell furnisher_cell(const Furnisher *furnisher, Spot spot);
Spot furnisher_spot(const Furnisher *furnisher, Cell cell);

static inline int furnisher_side(const Furnisher *furnisher, Back back) {
    return (furnisher->room->facing + (int)back) % SQUARE_SIDES;
}

static inline bool furnisher_holds(const Furnisher *furnisher, Cell cell) {
    return dungeon_is_floor(furnisher->dungeon, cell) &&
           dungeon_room_at(furnisher->dungeon, cell) == furnisher->index;
}

// A room that fills its box well enough to have rows and an aisle.
static inline bool furnisher_is_regular(const Furnisher *furnisher) {
    return (int64_t)furnisher->width * furnisher->length <= 2 * (int64_t)furnisher->cell_count;
}

typedef struct Placement {
    const PropKind *kind;
    RulePlace place;
    bool needs_wall; // behind all its width
} Placement;

// Each puts the prop there if it fits, and cuts no way off. `corner` is that of its cells which is
// nearest and most to the left, and `at` that which is uppermost and most to the left.
bool furnisher_put(Furnisher *furnisher, Placement placement, Spot corner, Back back);
bool furnisher_put_at(Furnisher *furnisher, Placement placement, Cell at, int turn);

// rules.c
void furnisher_follow(Furnisher *furnisher, const FurnitureRule *rule);
void furnisher_follow_in_corridor(Furnisher *furnisher, const FurnitureRule *rule, Cell cell);

// relief.c. False if the room has no space for it.
bool furnisher_shape_floor(Furnisher *furnisher, Relief relief);

// torches.c
void furnisher_hang_torches(Furnisher *furnisher, int32_t pairs);

// In a room so wide that the torches on its walls leave the middle dark.
void furnisher_stand_lamps(Furnisher *furnisher);

// A torch every few cells. Rooms that are furnished have their own.
void dungeon_hang_torches(Dungeon *dungeon, int32_t level, bool in_rooms, Random random);

// words.c. Gives the room what it lacks of a name and a note.
void furnisher_describe(Furnisher *furnisher);
