// What a .dungeon file may hold, but its writer is unlikely to have meant.
#include "format/map/own/parts.h"

typedef struct Trial {
    const Dungeon *dungeon;
    bool *is_reached;
    bool has_key[DUNGEON_MAX_KEYS + 1]; // what needs none needs key 0
    Cell *due[DUNGEON_MAX_KEYS + 1];    // stb_ds arrays, by the key that they wait for
} Trial;

static bool has_reached(const Trial *trial, Cell cell) {
    return trial->is_reached[dungeon_index(trial->dungeon, cell)];
}

static void enter(Trial *trial, Cell cell) {
    const Dungeon *dungeon = trial->dungeon;
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    if (has_reached(trial, cell) || (here->marks & MARK_SOLID)) {
        return;
    }
    trial->is_reached[dungeon_index(dungeon, cell)] = true;
    if (here->feature >= FEATURE_KEY) {
        trial->has_key[here->feature - FEATURE_KEY + 1] = true;
    }
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        Cell next;
        if (dungeon_step(dungeon, cell, side, &next) && !has_reached(trial, next)) {
            arrput(trial->due[edge_is_shut(edge) ? edge_key(edge) : 0], next);
        }
    }
}

// Whether it got any further.
static bool go_on(Trial *trial) {
    const Ladder *ladders = trial->dungeon->ladders;
    bool is_further = false;
    for (int key = 0; key <= DUNGEON_MAX_KEYS; key++) {
        while (trial->has_key[key] && arrlen(trial->due[key]) > 0) {
            enter(trial, arrpop(trial->due[key]));
            is_further = true;
        }
    }
    for (const Ladder *ladder = ladders; ladder < arrend(ladders); ladder++) {
        if (has_reached(trial, ladder->ends[0]) != has_reached(trial, ladder->ends[1])) {
            enter(trial, ladder->ends[0]);
            enter(trial, ladder->ends[1]);
            is_further |=
                has_reached(trial, ladder->ends[0]) && has_reached(trial, ladder->ends[1]);
        }
    }
    return is_further;
}

void tell_of_barred_exit(const FileReader *reader) {
    const Dungeon *dungeon = reader->dungeon;
    Trial trial = {dungeon, NEW_ARRAY(bool, dungeon_cell_count(dungeon)), {true}};
    enter(&trial, dungeon->entrance);
    while (go_on(&trial)) {
    }
    int lacking = 0;
    for (int key = DUNGEON_MAX_KEYS; key >= 0; key--) {
        lacking = arrlen(trial.due[key]) > 0 ? key : lacking;
        arrfree(trial.due[key]);
    }
    if (lacking) {
        notice_add(reader->notice, "key %d is missing, or cannot be reached before its lock",
                   lacking);
    } else if (!has_reached(&trial, dungeon->exit)) {
        notice_add(reader->notice, "rock, a wall or a solid prop bars every way to the exit");
    }
    free(trial.is_reached);
}

static int by_value(const void *a, const void *b) {
    const int32_t p = *(const int32_t *)a;
    const int32_t q = *(const int32_t *)b;
    return (p > q) - (p < q);
}

void tell_of_shared_number(const FileReader *reader) {
    const Room *rooms = reader->dungeon->rooms;
    int32_t *numbers = nullptr;
    for (const Room *room = rooms; room < arrend(rooms); room++) {
        arrput(numbers, room->number);
    }
    arrsort(numbers, by_value);
    for (ptrdiff_t i = 1; i < arrlen(numbers); i++) {
        if (numbers[i] > 0 && numbers[i] == numbers[i - 1]) {
            notice_add(reader->notice, "two rooms have the number %d", numbers[i]);
            break;
        }
    }
    arrfree(numbers);
}
