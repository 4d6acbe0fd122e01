#include "sim/dungeon/adventure/blueprint.h"

#include "base/memory.h"

enum { LONGEST_SPINE_A_STOREY = 24, ROOMS_A_SECRET = 11, CELL_PITCH = 3 };

typedef struct Planner {
    Blueprint plan;
    const DungeonSettings *settings;
    RoomLimits limits;
    Random random;
    int32_t left;     // rooms that are still to be planned
    int32_t reserved; // of those, for what must come later
    int32_t *hosts;   // stb_ds array: rooms whose sides are free for a wing, in turn
} Planner;

static bool chance(Planner *planner, double probability) {
    return random_chance(&planner->random, (float)probability);
}

static int32_t spare(const Planner *planner) {
    return planner->left - planner->reserved;
}

// Sizes are given for a `dungeon.room_size` of 8.
static int32_t scaled(Planner *planner, int32_t least, int32_t most) {
    return (random_between(&planner->random, least, most) * planner->limits.length + 4) / 8;
}

static RoomShape choose_shape(Planner *planner, const PlannedRoom *room) {
    const int32_t width = 2 * room->half + 1;
    if (room->half < 2 || room->length < 5) {
        return room->role == ROLE_WAY ? ROOM_HALL : ROOM_PLAIN;
    }
    if (room->role == ROLE_WAY) {
        return chance(planner, 0.5) ? ROOM_ALCOVED : ROOM_HALL;
    }
    if (abs(room->length - width) <= 2 && chance(planner, planner->plan.manner.roundness)) {
        return ROOM_ROUND;
    }
    if (room->length >= width && room->role != ROLE_HUB && room->role != ROLE_GUARD &&
        room->role != ROLE_ENTRANCE && chance(planner, room->role == ROLE_GOAL ? 0.65 : 0.3)) {
        return ROOM_APSED;
    }
    if (room->half >= 3 && room->length >= 7) {
        static const RoomShape GRAND[] = {ROOM_HALL, ROOM_HALL, ROOM_CROSS, ROOM_ALCOVED};
        return GRAND[random_below(&planner->random, COUNT_OF(GRAND))];
    }
    return chance(planner, 0.12) ? ROOM_CROSS : ROOM_PLAIN;
}

static void choose_size(Planner *planner, PlannedRoom *room) {
    static const struct {
        int32_t width[2], length[2];
    } SIZES[ROOM_ROLE_COUNT] = {
        [ROLE_PLAIN] = {{3, 5}, {4, 6}}, [ROLE_ENTRANCE] = {{3, 5}, {3, 5}},
        [ROLE_HUB] = {{5, 8}, {6, 8}},   [ROLE_WAY] = {{3, 5}, {8, 10}},
        [ROLE_GUARD] = {{4, 6}, {3, 5}}, [ROLE_KEY] = {{4, 5}, {5, 6}},
        [ROLE_GOAL] = {{7, 9}, {9, 11}}, [ROLE_TREASURE] = {{3, 4}, {3, 4}},
        [ROLE_CELL] = {{2, 2}, {2, 3}},
    };
    const int32_t *widths = SIZES[room->role].width;
    const int32_t *lengths = SIZES[room->role].length;
    const int32_t width = MIN(scaled(planner, widths[0], widths[1]), planner->limits.width);
    room->half = CLAMP(width / 2, 1, (planner->limits.width - 1) / 2);
    const int32_t length = scaled(planner, lengths[0], lengths[1]);
    room->length = MAX(length, room->role == ROLE_CELL ? 2 : 3) + (room->role == ROLE_GOAL);
    if (room->role == ROLE_CELL) {
        room->half = 1;
    }
    room->shape = choose_shape(planner, room);
    if (room->shape == ROOM_ROUND) {

        room->length = 2 * room->half + 1;
    } else if (room->shape != ROOM_PLAIN) {
        room->length |= 1; // so that it has a middle row
    }
}

static DoorKind choose_door(Planner *planner) {
    if (!chance(planner, planner->settings->doors)) {
        return DOOR_ARCH;
    }
    return chance(planner, 0.12) ? DOOR_PORTCULLIS : DOOR_PLAIN;
}

static PlannedRoom draft(Planner *planner, RoomRole role, int32_t parent, Bearing bearing) {
    PlannedRoom room = {role, .parent = parent, .bearing = bearing, .station = ANY_STATION,
                        .rejoins = NO_ROOM};
    choose_size(planner, &room);
    room.door = choose_door(planner);
    if (!chance(planner, planner->plan.manner.sharing_walls)) {
        room.gap = random_between(&planner->random, 1, 3);
    }
    return room;
}

static int32_t add(Planner *planner, PlannedRoom room) {
    planner->left--;
    arrput(planner->plan.rooms, room);
    return (int32_t)arrlen(planner->plan.rooms) - 1;
}

// The twin hangs off the twin of the room's parent, or off the same room if that is on the axis.
static int32_t add_with_twin(Planner *planner, PlannedRoom room, bool has_twin) {
    room.has_twin = has_twin;
    const int32_t index = add(planner, room);
    if (has_twin) {
        room.parent += planner->plan.rooms[room.parent].has_twin;
        room.has_twin = room.is_bound = room.is_private = false;
        room.key = 0;
        if (room.role == ROLE_KEY) {
            room.role = ROLE_PLAIN;
        }
        add(planner, room);
    }
    return index;
}

static bool may_mirror(Planner *planner, int32_t rooms_a_side) {
    return spare(planner) >= 2 * rooms_a_side && chance(planner, planner->plan.manner.symmetry);
}

static int32_t spine_length(Planner *planner) {
    const int32_t levels = planner->settings->levels;
    const int32_t count = planner->left;
    int32_t a_storey = 1;
    while (3 * (a_storey + 1) * (a_storey + 1) * levels <= 4 * count &&
           a_storey < LONGEST_SPINE_A_STOREY) {
        a_storey++;
    }
    const int32_t wanted = a_storey * levels + (count >= 12 && chance(planner, 0.5));
    return CLAMP(wanted, MAX(levels, 2), MAX(count - (count >= 8 ? 5 : 0), MAX(levels, 2)));
}

static RoomRole next_on_spine(Planner *planner, RoomRole before, int32_t still_to_come) {
    if (still_to_come == 0) {
        return ROLE_GOAL;
    }
    if (before == ROLE_HUB) {
        return chance(planner, 0.55) ? ROLE_WAY : ROLE_GUARD;
    }
    if (before != ROLE_WAY && still_to_come > 1 && chance(planner, 0.4)) {
        return ROLE_WAY;
    }
    return ROLE_HUB;
}

static int32_t box_area(const PlannedRoom *room) {
    return (2 * room->half + 1) * room->length;
}

// Where rooms are small, their sizes alone do not make the goal the grandest.
static void enlarge_goal(Planner *planner) {
    PlannedRoom *goal = &planner->plan.rooms[planner->plan.goal];
    for (const PlannedRoom *room = planner->plan.rooms; room < goal; room++) {
        if (box_area(goal) <= box_area(room)) {
            goal->shape = ROOM_PLAIN;
            goal->half = MAX(goal->half, room->half);
            goal->length = MAX(goal->length, box_area(room) / (2 * goal->half + 1) + 1);
        }
    }
}

static void plan_spine(Planner *planner) {
    const int32_t levels = planner->settings->levels;
    const int32_t length = spine_length(planner);
    RoomRole role = ROLE_ENTRANCE;
    for (int32_t i = 0; i < length; i++) {
        const bool turns = chance(planner, planner->plan.manner.turning);
        PlannedRoom room = draft(planner, role, i - 1, turns ? BEARING_ASIDE : BEARING_AHEAD);
        room.descends = i > 0 && i * levels / length > (i - 1) * levels / length;
        room.is_bound = room.starts_axis = true;
        room.is_private = role == ROLE_GOAL;
        planner->plan.goal = add(planner, room);
        role = next_on_spine(planner, role, length - i - 2);
    }
    enlarge_goal(planner);
}

// Two rooms or more, of which the last has the key. One more, with a secret door, leads back.
static void plan_key_wing(Planner *planner, int32_t host, int key) {
    const int32_t depth = spare(planner) >= 9 && chance(planner, 0.4) ? 3 : 2;
    const bool has_way_back = spare(planner) > depth + 1 && chance(planner, 0.6);
    planner->reserved += has_way_back;
    const bool is_mirrored = may_mirror(planner, depth);
    planner->reserved -= has_way_back;
    int32_t last = host;
    for (int32_t i = 1; i <= depth; i++) {
        PlannedRoom room = draft(planner, i == depth ? ROLE_KEY : ROLE_PLAIN, last,
                                 i == 1 ? BEARING_ASIDE : BEARING_ALONG);
        room.is_bound = room.is_private = true;
        room.key = i == depth ? key : 0;
        last = add_with_twin(planner, room, is_mirrored);
    }
    if (has_way_back) {
        PlannedRoom room = draft(planner, ROLE_CELL, last, BEARING_ASIDE);
        room.is_private = true;
        room.rejoins = host;
        add(planner, room);
    }
}

// They are spread along the spine, with the last at the goal. Each is in sight from the room where
// the way to its key begins.
static void plan_locks(Planner *planner) {
    const int32_t goal = planner->plan.goal;
    const int32_t count = MIN(MIN(planner->settings->locks, goal), spare(planner) / 2);
    planner->reserved += 2 * MAX(count, 0);
    for (int32_t key = 1; key <= count; key++) {
        PlannedRoom *locked = &planner->plan.rooms[(key * goal + count - 1) / count];
        locked->door = DOOR_LOCKED;
        locked->lock = key;
        planner->reserved -= 2;
        plan_key_wing(planner, locked->parent, key);
    }
}

// It leaves the host and comes back, to the next room on the axis if no lock is between them.
static void plan_cycle(Planner *planner, int32_t host) {
    const bool is_mirrored = may_mirror(planner, 2);
    const bool skips_ahead =
        host + 1 < planner->plan.goal && planner->plan.rooms[host + 1].lock == 0;
    const int32_t first =
        add_with_twin(planner, draft(planner, ROLE_PLAIN, host, BEARING_ASIDE), is_mirrored);
    PlannedRoom second = draft(planner, ROLE_PLAIN, first, BEARING_ALONG);
    second.rejoins = skips_ahead ? host + 1 : host;
    add_with_twin(planner, second, is_mirrored);
}

static void plan_cells(Planner *planner, int32_t host) {
    const int32_t length = planner->plan.rooms[host].length;
    const int32_t pitch = CELL_PITCH + (planner->plan.rooms[host].shape == ROOM_ALCOVED);
    PlannedRoom cell = draft(planner, ROLE_CELL, host, BEARING_ASIDE);
    cell.gap = 0;
    for (cell.station = 1; cell.station + 1 < length && spare(planner) > 0; cell.station += pitch) {
        add_with_twin(planner, cell, spare(planner) > 1);
    }
}

// A hall of its own, with an axis that further wings are mirrored about.
static void plan_branch(Planner *planner, int32_t host) {
    PlannedRoom room = draft(planner, chance(planner, 0.5) ? ROLE_WAY : ROLE_PLAIN, host,
                             host <= planner->plan.goal ? BEARING_ASIDE : BEARING_AHEAD);
    room.starts_axis = true;
    const int32_t first = add(planner, room);
    room = draft(planner, ROLE_HUB, first, BEARING_AHEAD);
    room.starts_axis = true;
    const int32_t hub = add(planner, room);
    arrput(planner->hosts, first);
    arrput(planner->hosts, hub);
    arrput(planner->hosts, hub);
}

static void plan_wing(Planner *planner, int32_t host) {
    const ptrdiff_t hosts = arrlen(planner->hosts);
    if (spare(planner) > 6 && arrlen(planner->plan.rooms) + spare(planner) > 5 * hosts &&
        chance(planner, 0.5)) {
        plan_branch(planner, host);
    } else if (planner->plan.rooms[host].role == ROLE_WAY && chance(planner, 0.7)) {
        plan_cells(planner, host);
    } else if (spare(planner) >= 2 && chance(planner, 0.1 + planner->settings->loops)) {
        plan_cycle(planner, host);
    } else {
        const RoomRole role = chance(planner, 0.2) ? ROLE_CELL : ROLE_PLAIN;
        const bool has_twin = may_mirror(planner, 1);
        add_with_twin(planner, draft(planner, role, host, BEARING_ASIDE), has_twin);
    }
}

static void plan_secret(Planner *planner) {
    const int32_t count = (int32_t)arrlen(planner->plan.rooms);
    int32_t host = count - 1 - random_below(&planner->random, MIN(count, 2 * ROOMS_A_SECRET));
    while (planner->plan.rooms[host].is_private) {
        host--; // the entrance never is
    }
    PlannedRoom room = draft(planner, ROLE_TREASURE, host, BEARING_ASIDE);
    room.door = DOOR_SECRET;
    room.is_private = true;
    add(planner, room);
}

static bool has_children_aside(const Planner *planner, int32_t host) {
    for (const PlannedRoom *room = planner->plan.rooms + planner->plan.goal + 1;
         room < arrend(planner->plan.rooms); room++) {
        if (room->parent == host) {
            return true;
        }
    }
    return false;
}

// Those whose sides are still free come first, and the entrance last.
static void list_hosts(Planner *planner) {
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t host = planner->plan.goal - 1; host >= 0; host--) {
            if ((host == 0 || has_children_aside(planner, host)) == pass) {
                arrput(planner->hosts, host);
            }
        }
    }
}

static Manner choose_manner(Random *random) {
    Manner manner;
    manner.symmetry = (float)random_between(random, 70, 110) / 100;
    manner.sharing_walls = (float)random_between(random, 20, 85) / 100;
    manner.roundness = (float)random_between(random, 0, 45) / 100;
    manner.turning = (float)random_between(random, 0, 25) / 100;
    return manner;
}

Blueprint blueprint_draw_up(const DungeonSettings *settings, int32_t room_count, RoomLimits limits,
                            Random random) {
    Planner planner = {.settings = settings, limits, random, room_count};
    planner.plan.manner = choose_manner(&planner.random);
    plan_spine(&planner);
    const int32_t secrets = MIN((room_count + 3) / ROOMS_A_SECRET, planner.left);
    const bool has_cycle = room_count >= 8 && planner.left - secrets >= 2;
    planner.reserved = secrets + 2 * has_cycle;
    plan_locks(&planner);
    list_hosts(&planner);
    planner.reserved = secrets;
    ptrdiff_t turn = 0;
    if (has_cycle) {
        plan_cycle(&planner, planner.hosts[turn++]);
    }
    while (spare(&planner) > 0) {
        const ptrdiff_t host_count = arrlen(planner.hosts);
        assert(host_count > 0);
        plan_wing(&planner, planner.hosts[turn++ % host_count]);
        // If they all came last, they would find no space but around the rim.
        while (planner.reserved * ROOMS_A_SECRET > planner.left + 2 * ROOMS_A_SECRET) {
            planner.reserved--;
            plan_secret(&planner);
        }
    }
    while (planner.left > 0) {
        plan_secret(&planner);
    }
    arrfree(planner.hosts);
    return planner.plan;
}
