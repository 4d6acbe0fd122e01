#include "sim/dungeon/quest.h"

#include <string.h>

#include "base/memory.h"
#include "sim/dungeon/rooms.h"

enum { UNSEEN, AT_START = SQUARE_SIDES + 1 };

// A breadth-first search over one storey, by the cells' indices in it.
struct Quest {
    Dungeon *dungeon;
    int32_t level;
    const DungeonCell *cells;
    int32_t steps[SQUARE_SIDES];
    LinkMask *ways;   // an eighth the size of the cells, so a search stays in the cache
    uint8_t *came_by; // 1 + the side stepped through
    int32_t *order;   // nearest first
    int32_t count;
};

static Edge edge_at(const Quest *quest, int32_t index, int side) {
    const bool is_own = side == SIDE_UP || side == SIDE_LEFT;
    const DungeonCell *holder = &quest->cells[is_own ? index : index + quest->steps[side]];
    return side == SIDE_UP || side == SIDE_DOWN ? holder->top : holder->left;
}

static bool is_passable(Edge edge, bool finds_secrets) {
    return !edge_looks_like_wall(edge, !finds_secrets);
}

Quest *quest_create(Dungeon *dungeon, int32_t level, bool finds_secrets) {
    const int32_t stride = dungeon->size.x + 1;
    const size_t area = dungeon_level_area(dungeon);
    const DungeonCell *cells = dungeon_cell(dungeon, (Cell){0, 0, level});
    LinkMask *ways = NEW_ARRAY(LinkMask, area);
    for (int32_t i = 0; i < stride * dungeon->size.y; i++) { // the extra row and column are rock
        const bool is_floor = ground_is_floor(cells[i].ground);
        const bool right = is_floor && ground_is_floor(cells[i + 1].ground) &&
                           is_passable(cells[i + 1].left, finds_secrets);
        const bool down = is_floor && ground_is_floor(cells[i + stride].ground) &&
                          is_passable(cells[i + stride].top, finds_secrets);
        ways[i] |= link_mask(false, right, down, false);
        ways[i + 1] |= link_mask(false, false, false, right);
        ways[i + stride] |= link_mask(down, false, false, false);
    }
    Quest *quest = NEW(Quest);
    *quest = (Quest){dungeon,
                     level,
                     cells,
                     {-stride, 1, stride, -1},
                     ways,
                     NEW_ARRAY(uint8_t, area),
                     NEW_ARRAY(int32_t, area),
                     0};
    return quest;
}

void quest_destroy(Quest *quest) {
    free(quest->ways);
    free(quest->came_by);
    free(quest->order);
    free(quest);
}

static void search_from(Quest *quest, Cell start) {
    uint8_t *came_by = memset(quest->came_by, UNSEEN, dungeon_level_area(quest->dungeon));
    int32_t *order = quest->order;
    order[0] = (int32_t)dungeon_index_in_level(quest->dungeon, start);
    came_by[order[0]] = AT_START;
    int32_t count = 1;
    for (int32_t done = 0; done < count; done++) {
        const int32_t index = order[done];
        const unsigned back =
            came_by[index] == AT_START ? 0 : 1U << side_opposite(came_by[index] - 1);
        for (unsigned ways = quest->ways[index] & ~back; ways; ways &= ways - 1) {
            const int32_t next = index + quest->steps[lowest_bit(ways)];
            if (came_by[next] == UNSEEN) {
                came_by[next] = (uint8_t)(lowest_bit(ways) + 1);
                order[count++] = next;
            }
        }
    }
    quest->count = count;
}

static int32_t parent_of(const Quest *quest, int32_t index) {
    return index - quest->steps[quest->came_by[index] - 1];
}

static Cell cell_of(const Quest *quest, int32_t index) {
    return (Cell){index % quest->steps[SIDE_DOWN], index / quest->steps[SIDE_DOWN], quest->level};
}

// Level, dry and with nothing on it.
static bool is_bare(const DungeonCell *cell) {
    return cell->ground == GROUND_FLOOR && cell->height == 0 && cell->feature == FEATURE_NONE;
}

static bool is_by_doorway(const Quest *quest, int32_t index) {
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (edge_door(edge_at(quest, index, side)) != DOOR_NONE) {
            return true;
        }
    }
    return false;
}

static bool is_free(const Quest *quest, int32_t index) {
    return is_bare(&quest->cells[index]) && !is_by_doorway(quest, index);
}

Cell quest_set_out(Quest *quest, Cell start) {
    search_from(quest, start);
    int32_t rank = quest->count - 1;
    while (rank > 0 && !is_free(quest, quest->order[rank])) {
        rank--;
    }
    // A tiny storey may have no free cell at all.
    return cell_of(quest, quest->order[rank > 0 ? rank : quest->count - 1]);
}

// The doorways of the route that no other way goes round, as the cells just past them, in order.
static int32_t *find_gates(const Quest *quest, const int32_t *route, size_t area) {
    // Each cell hangs off the route at some place. An open edge between cells that hang off
    // different places is a way round everything between those places.
    int32_t *places = NEW_ARRAY(int32_t, area);
    int32_t *ways = NEW_ARRAY(int32_t, arrlenu(route) + 1); // as differences
    for (int32_t i = 0; i < arrlen(route); i++) {
        places[route[i]] = i + 1;
    }
    for (int32_t rank = 1; rank < quest->count; rank++) {
        const int32_t index = quest->order[rank];
        if (!places[index]) {
            places[index] = places[parent_of(quest, index)];
        }
        for (unsigned left = quest->ways[index]; left; left &= left - 1) {
            const int32_t other = places[index + quest->steps[lowest_bit(left)]];
            if (other && other != places[index]) {
                ways[MIN(other, places[index])]++;
                ways[MAX(other, places[index])]--;
            }
        }
    }
    int32_t *gates = nullptr;
    for (int32_t i = 1; i < arrlen(route); i++) {
        ways[i] += ways[i - 1];
        const Edge edge = edge_at(quest, route[i - 1], quest->came_by[route[i]] - 1);
        if (edge_door(edge) != DOOR_NONE && ways[i] <= 2) { // its own edge is met from both ends
            arrput(gates, route[i]);
        }
    }
    free(ways);
    free(places);
    return gates;
}

// The free cell farthest off the route among those ranked from `*rank` up to the gate. All are
// nearer the start than the gate is, so no shortest way to them passes it or a later one.
static int32_t hide_key(const Quest *quest, int32_t *detours, int32_t *rank, int32_t gate) {
    int32_t best = -1;
    for (; quest->order[*rank] != gate; ++*rank) {
        const int32_t index = quest->order[*rank];
        if (detours[index] == 0) {
            detours[index] = detours[parent_of(quest, index)] + 1;
        }
        if ((best < 0 || detours[index] > detours[best]) && is_free(quest, index)) {
            best = index;
        }
    }
    return best;
}

// `gate` is the cell just past the door.
static void lock(const Quest *quest, int32_t gate, int32_t hiding_place, int key) {
    dungeon_cell(quest->dungeon, cell_of(quest, hiding_place))->feature =
        (Feature)(FEATURE_KEY + key - 1);
    dungeon_set_edge(quest->dungeon, cell_of(quest, gate), side_opposite(quest->came_by[gate] - 1),
                     (Edge)(DOOR_LOCKED | key << EDGE_KEY_SHIFT));
}

// Whether one door is the only way into a room, and nothing that the quest needs is in it.
static bool is_strongroom(const Dungeon *dungeon, int32_t index) {
    const Room *room = &dungeon->rooms[index];
    int ways = 0;
    for (Cell cell = room->low; cell.y <= room->high.y; cell.y++) {
        for (cell.x = room->low.x; cell.x <= room->high.x; cell.x++) {
            if (dungeon_room_at(dungeon, cell) != index) {
                continue;
            }
            for (int side = 0; side < SQUARE_SIDES; side++) {
                ways += dungeon_is_way_out(dungeon, cell, side);
            }
            ways += dungeon_cell(dungeon, cell)->feature != FEATURE_NONE;
        }
    }
    return ways == 1;
}

static bool is_in_treasure_room(const Quest *quest, int32_t index) {
    const int32_t room = dungeon_room_at(quest->dungeon, cell_of(quest, index));
    return room >= 0 && quest->dungeon->rooms[room].role == ROLE_TREASURE;
}

// The farthest such rooms are locked. Each key is about half as far from the start.
static int lock_side_rooms(const Quest *quest, int first_key, int count) {
    Dungeon *dungeon = quest->dungeon;
    int made = 0;
    for (int32_t rank = quest->count - 1; rank > 0 && made < count; rank--) {
        const int32_t gate = quest->order[rank];
        const Edge edge = edge_at(quest, gate, side_opposite(quest->came_by[gate] - 1));
        const int32_t room = dungeon_room_at(dungeon, cell_of(quest, gate));
        if (edge_door(edge) == DOOR_NONE || edge_key(edge) || room < 0 ||
            !is_strongroom(dungeon, room)) {
            continue;
        }
        int32_t place = rank / 2;
        while (place > 0 && (!is_free(quest, quest->order[place]) ||
                             is_in_treasure_room(quest, quest->order[place]))) {
            place--;
        }
        if (place > 0) {
            dungeon->rooms[room].role = ROLE_TREASURE;
            lock(quest, gate, quest->order[place], first_key + made++);
        }
    }
    return made;
}

static int lock_route(const Quest *quest, Cell goal, int first_key, int count) {
    Dungeon *dungeon = quest->dungeon;
    int32_t length = 1;
    const int32_t last = (int32_t)dungeon_index_in_level(dungeon, goal);
    for (int32_t index = last; quest->came_by[index] != AT_START; index = parent_of(quest, index)) {
        length++;
    }
    int32_t *route = nullptr;
    arrsetlen(route, (size_t)length);
    route[length - 1] = last;
    for (int32_t i = length - 1; i > 0; i--) {
        route[i - 1] = parent_of(quest, route[i]);
    }
    int32_t *gates = find_gates(quest, route, dungeon_level_area(dungeon));
    int32_t *detours = NEW_ARRAY(int32_t, dungeon_level_area(dungeon)); // 1 on the route
    for (int32_t i = 0; i < length; i++) {
        detours[route[i]] = 1;
    }
    const int wanted = (int)MIN(count, arrlen(gates));
    int made = 0;
    int32_t rank = 0;
    for (int i = 0; i < wanted; i++) {
        const int32_t gate = gates[(i + 1) * (arrlen(gates) + 1) / (wanted + 1) - 1];
        const int32_t hiding_place = hide_key(quest, detours, &rank, gate);
        if (hiding_place >= 0) {
            lock(quest, gate, hiding_place, first_key + made++);
        }
    }
    free(detours);
    arrfree(gates);
    arrfree(route);
    return made;
}

int quest_place_locks(Quest *quest, Cell goal, int first_key, int count) {
    const int made = count > 0 ? lock_route(quest, goal, first_key, count) : 0;
    return made + lock_side_rooms(quest, first_key + made, count - made);
}
