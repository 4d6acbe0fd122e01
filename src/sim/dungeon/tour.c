#include "sim/dungeon/tour.h"

#include "base/memory.h"
#include "sim/dungeon/rooms.h"

// Ways that need no key come first, then those of each key, and then the secret ones.
enum { SECRET_STAGE = DUNGEON_MAX_KEYS + 1, STAGE_COUNT };

typedef struct Tour {
    const Dungeon *dungeon;
    bool *is_reached, *is_met;
    Cell *due[STAGE_COUNT]; // stb_ds arrays
    int32_t *order;
} Tour;

static void visit(Tour *tour, Cell cell, int stage) {
    const Dungeon *dungeon = tour->dungeon;
    if (tour->is_reached[dungeon_index(dungeon, cell)]) {
        return;
    }
    tour->is_reached[dungeon_index(dungeon, cell)] = true;
    const int32_t room = dungeon_room_at(dungeon, cell);
    if (room >= 0 && !tour->is_met[room]) {
        tour->is_met[room] = true;
        arrput(tour->order, room);
    }
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        const int needed = edge_door(edge) == DOOR_SECRET ? SECRET_STAGE : edge_key(edge);
        Cell next;
        if (dungeon_step(dungeon, cell, side, &next) &&
            !tour->is_reached[dungeon_index(dungeon, next)]) {
            arrput(tour->due[MAX(stage, needed)], next);
        }
    }
}

void dungeon_number_rooms_as_met(Dungeon *dungeon) {
    Tour tour = {dungeon, NEW_ARRAY(bool, dungeon_cell_count(dungeon)),
                 NEW_ARRAY(bool, arrlenu(dungeon->rooms))};
    arrput(tour.due[0], dungeon->entrance);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        for (ptrdiff_t i = 0; i < arrlen(tour.due[stage]); i++) {
            visit(&tour, tour.due[stage][i], stage);
        }
        arrfree(tour.due[stage]);
    }
    assert(arrlen(tour.order) == arrlen(dungeon->rooms));
    dungeon_reorder_rooms(dungeon, tour.order);
    arrfree(tour.order);
    free(tour.is_reached);
    free(tour.is_met);
}
