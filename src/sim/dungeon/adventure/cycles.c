// Finds the corridors that close an adventure's cycles.
#include "base/memory.h"
#include "sim/dungeon/adventure/layout.h"

enum { NEIGHBOURHOOD = 7, MOST_NEIGHBOURS = 24, LONGEST = 22, BEND_COST = 3, CLEARANCE = 2 };
enum { FARTHEST_DOOR = 4 }; // from the middle of its wall

typedef struct Door {
    Cell cell;
    int side;
    int32_t offset;
} Door;

typedef struct Doors {
    Door all[SQUARE_SIDES * (2 * FARTHEST_DOOR + 1)];
    int count;
} Doors;

typedef struct Search {
    const Layout *layout;
    Corridor best;
    int32_t cost; // of that
} Search;

static Doors free_doors(const Layout *layout, int32_t index) {
    Doors doors = {.count = 0};
    for (int side = 0; side < SQUARE_SIDES; side++) {
        for (int32_t offset = -FARTHEST_DOOR; offset <= FARTHEST_DOOR; offset++) {
            Cell cell;
            if (chamber_doorstep(&layout->chambers[index], side, offset, &cell) &&
                layout_has_free_doorstep(layout, cell)) {
                doors.all[doors.count++] = (Door){cell, side, offset};
            }
        }
    }
    return doors;
}

// The corners of the way between two doors: straight, or as an L, a Z or a U. Returns how many
// bends it has, or -1 if there is none.
static int find_turns(Door from, Door to, Cell turns[4]) {
    const int32_t ahead = distance_toward(from.cell, to.cell, from.side);
    const int32_t aside = distance_toward(from.cell, to.cell, from.side + 1);
    int32_t run = ahead;
    int bends = 1;
    if (to.side == from.side) {
        run = MAX(ahead, 0) + CLEARANCE;
        bends = abs(aside) >= 3 ? 2 : -1;
    } else if (to.side == side_opposite(from.side) && aside == 0) {
        bends = ahead > 0 ? 0 : -1;
    } else if (to.side == side_opposite(from.side)) {
        run = ahead / 2;
        bends = ahead >= 2 * CLEARANCE && abs(aside) >= 2 ? 2 : -1;
    } else if (ahead < CLEARANCE || distance_toward(to.cell, from.cell, to.side) < CLEARANCE) {
        bends = -1;
    }
    turns[0] = from.cell;
    turns[1] = cell_toward(from.cell, from.side, run);
    turns[2] = cell_toward(turns[1], from.side + 1, aside);
    turns[3] = to.cell;
    return bends;
}

static void consider(Search *search, Corridor corridor, Door from, Door to) {
    const int bends = find_turns(from, to, corridor.turns);
    int32_t cost = BEND_COST * bends + abs(from.offset) + abs(to.offset);
    for (int i = 0; i < 3; i++) {
        cost += abs(corridor.turns[i].x - corridor.turns[i + 1].x) +
                abs(corridor.turns[i].y - corridor.turns[i + 1].y);
    }
    if (bends >= 0 && cost < search->cost && layout_fits_corridor(search->layout, &corridor)) {
        search->best = corridor;
        search->cost = cost;
    }
}

static void search_between(Search *search, int32_t from, int32_t to, DoorKind door) {
    const Doors starts = free_doors(search->layout, from);
    const Doors ends = free_doors(search->layout, to);
    for (const Door *start = starts.all; start < starts.all + starts.count; start++) {
        for (const Door *end = ends.all; end < ends.all + ends.count; end++) {
            consider(search, (Corridor){from, to, .door = door}, *start, *end);
        }
    }
}

static bool finish(Layout *layout, const Search *search) {
    if (search->cost == LONGEST) {
        return false;
    }
    layout_add_corridor(layout, &search->best);
    layout->loops += search->best.door != DOOR_SECRET;
    layout->chambers[search->best.from].rejoined = search->best.to;
    return true;
}

static bool leads_to(const Chamber *chamber, int32_t other) {
    return chamber->parent == other || chamber->rejoined == other;
}

static bool may_join(const Layout *layout, int32_t from, int32_t to) {
    if (to == NO_ROOM || to == from) {
        return false;
    }
    const Chamber *start = &layout->chambers[from];
    const Chamber *end = &layout->chambers[to];
    return !end->is_private && end->zone == start->zone && end->origin.z == start->origin.z &&
           !leads_to(start, to) && !leads_to(end, from);
}

static int list_neighbours(const Layout *layout, int32_t from, int32_t found[MOST_NEIGHBOURS]) {
    const Area area = chamber_area(&layout->chambers[from]);
    int count = 0;
    // No room is narrower than two cells.
    for (int32_t y = area.low.y - NEIGHBOURHOOD; y <= area.high.y + NEIGHBOURHOOD; y += 2) {
        for (int32_t x = area.low.x - NEIGHBOURHOOD; x <= area.high.x + NEIGHBOURHOOD; x += 2) {
            const int32_t other = layout_chamber_at(layout, (Cell){x, y, area.low.z});
            bool is_new = count < MOST_NEIGHBOURS && may_join(layout, from, other);
            for (int i = 0; is_new && i < count; i++) {
                is_new = found[i] != other;
            }
            if (is_new) {
                found[count++] = other;
            }
        }
    }
    return count;
}

bool layout_close_cycle(Layout *layout, int32_t from, int32_t wanted, DoorKind door) {
    Search search = {layout, .cost = LONGEST};
    if (may_join(layout, from, wanted)) {
        search_between(&search, from, wanted, door);
    }
    int32_t neighbours[MOST_NEIGHBOURS];
    const int count = search.cost < LONGEST ? 0 : list_neighbours(layout, from, neighbours);
    for (int i = 0; i < count; i++) {
        // The way back from a key must not become the shortest way to its lock.
        if (!layout->chambers[from].is_private ||
            neighbours[i] == layout->chambers[wanted].parent) {
            search_between(&search, from, neighbours[i], door);
        }
    }
    return finish(layout, &search);
}

bool layout_add_gallery(Layout *layout, int32_t chamber, DoorKind door) {
    Search search = {layout, .cost = LONGEST};
    search_between(&search, chamber, chamber, door);
    return finish(layout, &search);
}
