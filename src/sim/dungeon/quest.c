#include "sim/dungeon/quest.h"

#include "base/memory.h"

enum { UNSEEN, AT_START = SQUARE_SIDES + 1 };

// A breadth-first search over one storey, by the cells' indices in it.
typedef struct Search {
    const DungeonCell *cells;
    int32_t steps[SQUARE_SIDES];
    uint8_t *came_by; // 1 + the side stepped through
    int32_t *order;   // nearest first
    int32_t count;
} Search;

static Edge edge_at(const Search *search, int32_t index, int side) {
    const bool is_own = side == SIDE_UP || side == SIDE_LEFT;
    const DungeonCell *holder = &search->cells[is_own ? index : index + search->steps[side]];
    return side == SIDE_UP || side == SIDE_DOWN ? holder->top : holder->left;
}

static bool leads_on(const Search *search, int32_t index, int side) {
    const int32_t next = index + search->steps[side];
    return !(edge_at(search, index, side) & EDGE_WALL) && next >= 0 &&
           ground_is_floor(search->cells[next].ground);
}

static Search search_from(const Dungeon *dungeon, Cell start) {
    const int32_t stride = dungeon->size.x + 1;
    Search search = {.cells = dungeon_cell(dungeon, (Cell){0, 0, start.z}),
                     .steps = {-stride, 1, stride, -1},
                     .came_by = NEW_ARRAY(uint8_t, dungeon_level_area(dungeon)),
                     .order = NEW_ARRAY(int32_t, dungeon_level_area(dungeon)),
                     .count = 1};
    search.order[0] = (int32_t)dungeon_index_in_level(dungeon, start);
    search.came_by[search.order[0]] = AT_START;
    for (int32_t done = 0; done < search.count; done++) {
        const int32_t index = search.order[done];
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const int32_t next = index + search.steps[side];
            if (leads_on(&search, index, side) && search.came_by[next] == UNSEEN) {
                search.came_by[next] = (uint8_t)(side + 1);
                search.order[search.count++] = next;
            }
        }
    }
    return search;
}

static void search_free(Search *search) {
    free(search->came_by);
    free(search->order);
}

static int32_t parent_of(const Search *search, int32_t index) {
    return index - search->steps[search->came_by[index] - 1];
}

static Cell cell_of(const Search *search, int32_t index, int32_t level) {
    return (Cell){index % search->steps[SIDE_DOWN], index / search->steps[SIDE_DOWN], level};
}

// Level, dry and with nothing on it.
static bool is_bare(const DungeonCell *cell) {
    return cell->ground == GROUND_FLOOR && cell->height == 0 && cell->prop == PROP_NONE;
}

static bool is_by_doorway(const Search *search, int32_t index) {
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (edge_door(edge_at(search, index, side)) != DOOR_NONE) {
            return true;
        }
    }
    return false;
}

static bool is_free(const Search *search, int32_t index) {
    return is_bare(&search->cells[index]) && !is_by_doorway(search, index);
}

Cell quest_farthest(const Dungeon *dungeon, Cell from) {
    Search search = search_from(dungeon, from);
    int32_t rank = search.count - 1;
    while (rank > 0 && !is_free(&search, search.order[rank])) {
        rank--;
    }
    const Cell farthest = cell_of(&search, search.order[rank], from.z);
    search_free(&search);
    return farthest;
}

// The doorways of the route that no other way goes round, or failing those all its doorways, as
// the cells just past them, in order.
static int32_t *find_gates(const Search *search, const int32_t *route, size_t area) {
    // Each cell hangs off the route at some place. An open edge between cells that hang off
    // different places is a way round everything between those places.
    int32_t *places = NEW_ARRAY(int32_t, area);
    int32_t *ways = NEW_ARRAY(int32_t, arrlenu(route) + 1); // as differences
    for (int32_t i = 0; i < arrlen(route); i++) {
        places[route[i]] = i + 1;
    }
    for (int32_t rank = 1; rank < search->count; rank++) {
        const int32_t index = search->order[rank];
        places[index] = places[index] ? places[index] : places[parent_of(search, index)];
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const int32_t other =
                leads_on(search, index, side) ? places[index + search->steps[side]] : 0;
            if (other && other != places[index]) {
                ways[MIN(other, places[index])]++;
                ways[MAX(other, places[index])]--;
            }
        }
    }
    int32_t *gates = NULL;
    int32_t *doorways = NULL;
    for (int32_t i = 1; i < arrlen(route); i++) {
        ways[i] += ways[i - 1];
        if (edge_door(edge_at(search, route[i - 1], search->came_by[route[i]] - 1)) != DOOR_NONE) {
            arrput(doorways, route[i]);
            if (ways[i] <= 2) { // the route's own edge is met from both ends
                arrput(gates, route[i]);
            }
        }
    }
    free(ways);
    free(places);
    if (gates) {
        arrfree(doorways);
    }
    return gates ? gates : doorways;
}

// The free cell farthest off the route among those ranked from `*rank` up to the gate. All are
// nearer the start than the gate is, so no shortest way to them passes it or a later one.
static int32_t hide_key(const Search *search, int32_t *detours, int32_t *rank, int32_t gate) {
    int32_t best = -1;
    for (; search->order[*rank] != gate; ++*rank) {
        const int32_t index = search->order[*rank];
        if (detours[index] == 0) {
            detours[index] = detours[parent_of(search, index)] + 1;
        }
        if (is_free(search, index) && (best < 0 || detours[index] > detours[best])) {
            best = index;
        }
    }
    return best;
}

int quest_place_locks(Dungeon *dungeon, Cell start, Cell goal, int first_key, int count) {
    if (count == 0) {
        return 0;
    }
    Search search = search_from(dungeon, start);
    int32_t length = 1;
    const int32_t last = (int32_t)dungeon_index_in_level(dungeon, goal);
    for (int32_t index = last; search.came_by[index] != AT_START;
         index = parent_of(&search, index)) {
        length++;
    }
    int32_t *route = NULL;
    arrsetlen(route, (size_t)length);
    route[length - 1] = last;
    for (int32_t i = length - 1; i > 0; i--) {
        route[i - 1] = parent_of(&search, route[i]);
    }
    int32_t *gates = find_gates(&search, route, dungeon_level_area(dungeon));
    int32_t *detours = NEW_ARRAY(int32_t, dungeon_level_area(dungeon)); // 1 on the route
    for (int32_t i = 0; i < length; i++) {
        detours[route[i]] = 1;
    }
    const int wanted = (int)MIN(count, arrlen(gates));
    int made = 0;
    int32_t rank = 0;
    for (int i = 0; i < wanted; i++) {
        const int32_t gate = gates[(i + 1) * (arrlen(gates) + 1) / (wanted + 1) - 1];
        const int32_t hiding_place = hide_key(&search, detours, &rank, gate);
        if (hiding_place >= 0) {
            const int key = first_key + made++;
            dungeon_cell(dungeon, cell_of(&search, hiding_place, start.z))->prop =
                (uint8_t)(PROP_KEY + key - 1);
            dungeon_set_edge(dungeon, cell_of(&search, gate, start.z),
                             side_opposite(search.came_by[gate] - 1),
                             (Edge)(DOOR_LOCKED | key << EDGE_KEY_SHIFT));
        }
    }
    free(detours);
    arrfree(gates);
    arrfree(route);
    search_free(&search);
    return made;
}
