// An adventure's rooms and corridors with their places, before anything is dug.
#pragma once

#include "sim/dungeon/adventure/blueprint.h"
#include "sim/dungeon/plot.h"

// The line through the middle of some cells, that a wing is mirrored about.
typedef struct Axis {
    Cell through;
    int side; // the way that it runs
} Axis;

// A room in its place. Its own cells count `across` from its middle line, to the right, and `along`
// from its near wall.
typedef struct Chamber {
    Cell origin; // at 0, 0
    int facing;
    int32_t half, length;
    RoomShape shape;
    RoomRole role;
    int32_t parent;
    int32_t zone; // how many locks lie before it
    int key;
    bool is_private;
    Axis axis;
    int32_t rejoined; // the chamber that it has closed a cycle with
} Chamber;

// From a door of one chamber, by up to two bends, to a door of another.
typedef struct Corridor {
    int32_t from, to;
    Cell turns[4];  // the first is in `from`, and the last in `to`; some may be the same
    bool is_stairs; // and so straight, with the last on the storey below
    DoorKind door;  // at its start
    int lock;
} Corridor;

// Stairs have a landing at each end.
enum { STAIRS_GAP = STAIR_LENGTH + 2 };

typedef struct Layout {
    Cell size;
    uint32_t *claims;  // for each cell
    Chamber *chambers; // stb_ds arrays; the chambers are in the order of the plan
    Corridor *corridors;
    int32_t goal;
    int32_t loops, secrets;
    Random random;
} Layout;

// chambers.c

static inline Cell chamber_cell(const Chamber *chamber, int32_t across, int32_t along) {
    return cell_toward(cell_toward(chamber->origin, chamber->facing, along), chamber->facing + 1,
                       across);
}

Area chamber_area(const Chamber *chamber);
bool chamber_holds(const Chamber *chamber, Cell cell);
int32_t chamber_floor_cells(const Chamber *chamber);
bool chamber_is_curved(const Chamber *chamber);

// How many rows its apse has, or 0.
int32_t chamber_apse_depth(const Chamber *chamber);

// The cell inside a door in one of its walls, `offset` from the middle of that wall. False if its
// shape has no place for one there.
bool chamber_doorstep(const Chamber *chamber, int side, int32_t offset, Cell *cell);

// How far from the middle of that wall a door can be.
int32_t chamber_wall_reach(const Chamber *chamber, int side);

// The side that one steps through from `from` toward `to`, in a row or a column.
int side_toward(Cell from, Cell to);

// claims.c

// The chamber whose box has the cell, or NO_ROOM.
int32_t layout_chamber_at(const Layout *layout, Cell cell);

// Whether no door is at the cell or next to it.
bool layout_has_free_doorstep(const Layout *layout, Cell cell);
bool layout_fits_chamber(const Layout *layout, const Chamber *chamber);

// A corridor touches nothing but the two rooms that it joins, and those only at its ends.
bool layout_fits_corridor(const Layout *layout, const Corridor *corridor);
void layout_add_chamber(Layout *layout, const Chamber *chamber);
void layout_add_corridor(Layout *layout, const Corridor *corridor);

// Takes everything out again, in a time that follows what there was.
void layout_clear(Layout *layout);

// placing.c. False if a room finds no place, unless the plan can do without it and `may_leave_out`.
bool layout_place_rooms(Layout *layout, const Blueprint *plan, bool may_leave_out);

// cycles.c. Joins a chamber to a neighbour that is behind the same locks: `wanted` if it can.
bool layout_close_cycle(Layout *layout, int32_t from, int32_t wanted, DoorKind door);

// The last resort: a corridor that comes back to the room that it left.
bool layout_add_gallery(Layout *layout, int32_t chamber, DoorKind door);

// digging.c. `margin` is where the layout's first cell lies in the dungeon.
void layout_dig(const Layout *layout, const DungeonSettings *settings, Cell margin,
                Dungeon *dungeon);
