// Finds each planned room a place behind a wall of its parent. The first tries are as the plan has
// it, and later ones ever freer and smaller.
#include "base/memory.h"
#include "sim/dungeon/adventure/layout.h"

enum { TRIES_AS_PLANNED = 4, TRIES_AT_FULL_SIZE = 16, TRIES = 40, TRIES_AT_ANOTHER_HOST = 14 };

typedef struct Placer {
    Layout *layout;
    const Blueprint *plan;
    int32_t *placed; // for each planned room, its chamber or NO_ROOM
    int32_t *hosts;  // stb_ds array: the chambers that may still have space beside them
    int32_t largest; // the most cells of a room before the goal is placed, and then the goal's
} Placer;

// A room with the way to it.
typedef struct Annex {
    Chamber chamber;
    Corridor corridor;
} Annex;

static int32_t roll(const Placer *placer, int32_t limit) {
    return random_below(&placer->layout->random, limit);
}

static int choose_side(const Placer *placer, const PlannedRoom *room, const Chamber *parent,
                       int attempt) {
    const int aside = (parent->facing + 1 + 2 * roll(placer, 2)) % SQUARE_SIDES;
    if (attempt >= 3 * TRIES_AS_PLANNED && !room->has_twin) {
        return roll(placer, SQUARE_SIDES);
    }
    const bool is_as_planned = attempt < 2 * TRIES_AS_PLANNED || roll(placer, 2);
    if (room->bearing == BEARING_ALONG) {
        return is_as_planned ? parent->axis.side : roll(placer, SQUARE_SIDES);
    }
    return (room->bearing == BEARING_AHEAD) == is_as_planned ? parent->facing : aside;
}

static int32_t choose_offset(const Placer *placer, const PlannedRoom *room, const Chamber *parent,
                             int side, int attempt) {
    if (room->station != ANY_STATION && attempt < TRIES_AS_PLANNED) {
        return room->station - (parent->length - 1) / 2;
    }
    const int32_t reach = chamber_wall_reach(parent, side);
    const bool keeps_axis = side == parent->facing && room->starts_axis;
    return attempt < 2 || keeps_axis ? 0 : roll(placer, 2 * reach + 1) - reach;
}

static void shrink(const Placer *placer, Chamber *chamber) {
    chamber->shape = ROOM_PLAIN;
    chamber->half = MIN(chamber->half, 1 + roll(placer, 2));
    const int32_t length = 3 + roll(placer, 3);
    chamber->length = MIN(chamber->length, length);
}

// False if the parent can have no door where this attempt puts it.
static bool propose(const Placer *placer, const PlannedRoom *room, int32_t host, int attempt,
                    Annex *annex) {
    const Layout *layout = placer->layout;
    const Chamber *parent = &layout->chambers[host];
    const int side = choose_side(placer, room, parent, attempt);
    Cell doorstep;
    if (!chamber_doorstep(parent, side, choose_offset(placer, room, parent, side, attempt),
                          &doorstep)) {
        return false;
    }
    Chamber *chamber = &annex->chamber;
    *chamber = (Chamber){{},           side,
                         room->half,   room->length,
                         room->shape,  room->role,
                         host,         parent->zone + (room->lock > 0),
                         room->key,    room->is_private,
                         parent->axis, NO_ROOM};
    if (attempt >= TRIES_AT_FULL_SIZE && room->role != ROLE_GOAL && roll(placer, 3) > 0) {
        shrink(placer, chamber);
    }
    int32_t gap = attempt < TRIES_AS_PLANNED ? room->gap : roll(placer, 6);
    if (chamber_is_curved(parent) || chamber->shape == ROOM_APSED) {
        gap = MAX(gap, 1);
    }
    if (chamber_is_curved(chamber) && (chamber_is_curved(parent) || chamber->shape == ROOM_ROUND)) {
        gap = MAX(gap, 2);
    }
    if (room->descends) {
        gap = STAIRS_GAP;
    }
    const Cell entry = cell_raised(cell_toward(doorstep, side, gap + 1), room->descends);
    const bool may_shift =
        attempt >= TRIES_AS_PLANNED && chamber->shape == ROOM_PLAIN && !room->starts_axis;
    const int32_t shift = may_shift ? roll(placer, 2 * chamber->half - 1) - chamber->half + 1 : 0;
    chamber->origin = cell_toward(entry, side + 1, shift);
    if (room->starts_axis) {
        chamber->axis = (Axis){chamber->origin, side};
    }
    annex->corridor = (Corridor){host,
                                 (int32_t)arrlen(layout->chambers),
                                 {doorstep, entry, entry, entry},
                                 room->descends,
                                 room->door,
                                 room->lock};
    return true;
}

// The goal is larger than any other room.
static bool fits(const Placer *placer, const Annex *annex) {
    const Layout *layout = placer->layout;
    const Chamber *chamber = &annex->chamber;
    if (!layout_fits_chamber(layout, chamber) ||
        !layout_has_free_doorstep(layout, annex->corridor.turns[0]) ||
        !layout_fits_corridor(layout, &annex->corridor)) {
        return false;
    }
    if (chamber->role == ROLE_GOAL) {
        return chamber_floor_cells(chamber) > placer->largest;
    }
    return layout->goal == NO_ROOM || chamber_floor_cells(chamber) < placer->largest;
}

static void record(Placer *placer, int32_t index, const Chamber *chamber) {
    Layout *layout = placer->layout;
    placer->placed[index] = (int32_t)arrlen(layout->chambers);
    if (layout->goal == NO_ROOM) {
        placer->largest = MAX(placer->largest, chamber_floor_cells(chamber));
    }
    if (chamber->role == ROLE_GOAL) {
        layout->goal = placer->placed[index];
    }
    if (!chamber->is_private) {
        arrput(placer->hosts, placer->placed[index]);
    }
    layout_add_chamber(layout, chamber);
}

static void build(Placer *placer, int32_t index, const Annex *annex) {
    record(placer, index, &annex->chamber);
    layout_add_corridor(placer->layout, &annex->corridor);
}

static bool runs_along_x(Axis axis) {
    return axis.side == SIDE_LEFT || axis.side == SIDE_RIGHT;
}

static int32_t distance_aside(Axis axis, Cell cell) {
    return runs_along_x(axis) ? cell.y - axis.through.y : cell.x - axis.through.x;
}

static Cell mirrored(Axis axis, Cell cell) {
    return cell_toward(cell, runs_along_x(axis) ? SIDE_UP : SIDE_LEFT,
                       2 * distance_aside(axis, cell));
}

// False if the two would come near each other, or the twin's parent is not in the mirrored place.
static bool mirror(const Placer *placer, const Annex *annex, int32_t index, Annex *twin) {
    const Layout *layout = placer->layout;
    const PlannedRoom *room = &placer->plan->rooms[index];
    const int32_t host = placer->placed[room->parent];
    const Axis axis = annex->chamber.axis;
    const Area area = chamber_area(&annex->chamber);
    const int32_t low = distance_aside(axis, area.low);
    const int32_t high = distance_aside(axis, area.high);
    if (host == NO_ROOM || (low < 2 && high > -2)) {
        return false;
    }
    *twin = *annex;
    Chamber *chamber = &twin->chamber;
    chamber->origin = mirrored(axis, chamber->origin);
    if (chamber->facing % 2 != axis.side % 2) {
        chamber->facing = side_opposite(chamber->facing);
    }
    chamber->role = room->role;
    chamber->key = room->key;
    chamber->is_private = room->is_private;
    chamber->parent = twin->corridor.from = host;
    chamber->zone = layout->chambers[host].zone;
    twin->corridor.to++;
    for (size_t i = 0; i < COUNT_OF(twin->corridor.turns); i++) {
        twin->corridor.turns[i] = mirrored(axis, annex->corridor.turns[i]);
    }
    const Cell doorstep = twin->corridor.turns[0];
    const Chamber *parent = &layout->chambers[host];
    const Chamber *other = &layout->chambers[annex->chamber.parent];
    return cell_equal(parent->origin, mirrored(axis, other->origin)) &&
           parent->shape == other->shape && layout_chamber_at(layout, doorstep) == host &&
           layout_chamber_at(layout, cell_beside(doorstep, chamber->facing)) != host &&
           chamber_holds(parent, doorstep) && distance_aside(axis, doorstep) != 0;
}

static bool place_with_twin(Placer *placer, int32_t index, int32_t host) {
    for (int attempt = 0; attempt < TRIES; attempt++) {
        Annex annex;
        Annex twin;
        if (propose(placer, &placer->plan->rooms[index], host, attempt, &annex) &&
            fits(placer, &annex) && mirror(placer, &annex, index + 1, &twin) &&
            fits(placer, &twin)) {
            build(placer, index, &annex);
            build(placer, index + 1, &twin);
            return true;
        }
    }
    return false;
}

static bool place_alone(Placer *placer, int32_t index, int32_t host, int first_attempt) {
    PlannedRoom room = placer->plan->rooms[index];
    room.has_twin = false;
    for (int attempt = first_attempt; attempt < TRIES; attempt++) {
        Annex annex;
        if (propose(placer, &room, host, attempt, &annex) && fits(placer, &annex)) {
            build(placer, index, &annex);
            return true;
        }
    }
    return false;
}

// A host that has no space is not asked again, which keeps the time in step with the rooms.
static bool place_anywhere(Placer *placer, int32_t index) {
    while (arrlen(placer->hosts) > 0) {
        const int32_t pick = roll(placer, (int32_t)arrlen(placer->hosts));
        if (place_alone(placer, index, placer->hosts[pick], 0) ||
            place_alone(placer, index, placer->hosts[pick], TRIES - TRIES_AT_ANOTHER_HOST)) {
            return true;
        }
        arrdelswap(placer->hosts, (size_t)pick);
    }
    return false;
}

// At the middle of one side, facing in; more often than not along the longer way.
static bool place_entrance(Placer *placer) {
    const Cell size = placer->layout->size;
    const PlannedRoom *room = placer->plan->rooms;
    const bool is_along_x = (size.x >= size.y) == (roll(placer, 3) > 0);
    const int facing = (is_along_x ? SIDE_RIGHT : SIDE_UP) + 2 * roll(placer, 2);
    const int32_t breadth = is_along_x ? size.y : size.x;
    const int32_t depth = is_along_x ? size.x : size.y;
    Cell origin = cell_toward((Cell){size.x / 2, size.y / 2, 0}, facing, 2 - depth / 2);
    if (!random_chance(&placer->layout->random, placer->plan->manner.symmetry)) {
        origin = cell_toward(origin, facing + 1, roll(placer, breadth / 2 + 1) - breadth / 4);
    }
    const Chamber chamber = {origin,      facing,     room->half, room->length,
                             room->shape, room->role, NO_ROOM,    .axis = {origin, facing},
                             NO_ROOM};
    if (!layout_fits_chamber(placer->layout, &chamber)) {
        return false;
    }
    record(placer, 0, &chamber);
    return true;
}

static void close_planned_cycle(const Placer *placer, int32_t index) {
    const PlannedRoom *room = &placer->plan->rooms[index];
    const int32_t chamber = placer->placed[index];
    if (room->rejoins != NO_ROOM && chamber != NO_ROOM) {
        layout_close_cycle(placer->layout, chamber, placer->placed[room->rejoins],
                           room->is_private ? DOOR_SECRET : room->door);
    }
}

static bool place(Placer *placer, int32_t index) {
    const PlannedRoom *room = &placer->plan->rooms[index];
    if (placer->placed[index] != NO_ROOM) { // as a twin
        return true;
    }
    const int32_t host = placer->placed[room->parent];
    if (host != NO_ROOM && ((room->has_twin && place_with_twin(placer, index, host)) ||
                            place_alone(placer, index, host, 0))) {
        return true;
    }
    return !room->is_bound && place_anywhere(placer, index);
}

bool layout_place_rooms(Layout *layout, const Blueprint *plan, bool may_leave_out) {
    const int32_t count = (int32_t)arrlen(plan->rooms);
    Placer placer = {layout, plan, NEW_ARRAY(int32_t, (size_t)count)};
    for (int32_t i = 0; i < count; i++) {
        placer.placed[i] = NO_ROOM;
    }
    layout->goal = NO_ROOM;
    bool is_good = place_entrance(&placer);
    for (int32_t i = 1; is_good && i < count; i++) {
        is_good = place(&placer, i) || (may_leave_out && !plan->rooms[i].is_bound);
        close_planned_cycle(&placer, i);
    }
    free(placer.placed);
    arrfree(placer.hosts);
    return is_good;
}
