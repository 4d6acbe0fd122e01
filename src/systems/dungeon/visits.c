// What a person on foot meets with: keys, chests, traps, ladders and the goal.
#include <stdio.h>
#include <string.h>

#include "sim/dungeon/furnish/furnish.h"
#include "sim/dungeon/props.h"
#include "systems/dungeon/state.h"

constexpr double CHEST_REACH = 1.05; // from the middle of its cell
constexpr double TRAP_REACH = 0.42;
constexpr double TRAP_THROW = 1.1;

static void follow_change(DungeonGround *ground, Cell cell) {
    dungeon_mark_changed(ground->dungeon, cell);
    scene_ground_changed(ground->scene, cell.x, cell.y, GROUND_REFITTED);
}

// The players' copy has chests too, and a trap once it is sprung.
static void use_up(DungeonGround *ground, Cell cell) {
    dungeon_cell(ground->dungeon, cell)->marks |= MARK_USED;
    follow_change(ground, cell);
    if (ground->players.dungeon) {
        dungeon_forget_shown(ground);
    }
}

static Point way_to_middle(const Visitor *visitor, Cell cell) {
    const double *at = visitor->body->position;
    return (Point){cell.x + 0.5 - at[0], cell.y + 0.5 - at[1], 0};
}

static void take_key(DungeonGround *ground, Visitor *visitor, Cell cell) {
    DungeonCell *here = dungeon_cell(ground->dungeon, cell);
    const int key = here->feature - FEATURE_KEY;
    visitor->keys |= (uint8_t)(1 << key);
    snprintf(visitor->message, sizeof visitor->message, "You pick up the %s key.",
             KEY_COLOURS[key].name);
    here->feature = FEATURE_NONE;
    follow_change(ground, cell);
}

static void spring_trap(DungeonGround *ground, Visitor *visitor, Cell cell) {
    const double pace = point_length(visitor->step);
    if (pace > 0 && point_length(way_to_middle(visitor, cell)) < TRAP_REACH) {
        snprintf(visitor->message, sizeof visitor->message,
                 "A trap! Spikes shoot up and throw you back.");
        visitor->push = point_scale(visitor->step, -TRAP_THROW / pace);
        use_up(ground, cell);
    }
}

static bool has_chest(const Dungeon *dungeon, Cell cell) {
    bool found = dungeon_get(dungeon, cell).feature == FEATURE_CHEST;
    const PropRange props = dungeon_props_in_row(dungeon, cell, 1);
    for (const Prop *prop = props.first; prop != props.end; prop++) {
        found |= prop_kind(dungeon, prop)->opens;
    }
    return found;
}

// It opens as one walks up to it.
static void try_chest(DungeonGround *ground, Visitor *visitor, Cell cell) {
    const Dungeon *dungeon = ground->dungeon;
    const Point way = way_to_middle(visitor, cell);
    if ((dungeon_get(dungeon, cell).marks & MARK_USED) || point_length(way) > CHEST_REACH ||
        point_dot(way, visitor->step) <= 0.5 * point_length(way) * point_length(visitor->step) ||
        !has_chest(dungeon, cell)) {
        return;
    }
    const WordList *treasure = theme_words(dungeon->theme, "treasure", strlen("treasure"));
    Random random = random_at((Random){(uint64_t)cell.z}, cell.x, cell.y);
    char find[120] = "";
    theme_append_words(dungeon->theme, treasure ? treasure->words : nullptr, &random, find,
                       sizeof find);
    snprintf(visitor->message, sizeof visitor->message, "Inside you find %s.",
             *find ? find : "nothing");
    use_up(ground, cell);
}

// Of how many there are, those that have been found.
typedef struct Score {
    int found, all;
} Score;

static void add_to_score(Score *score, bool counts, bool is_found) {
    score->all += counts;
    score->found += counts && is_found;
}

// Players are not told how much they have missed.
static void tell_score(char *text, size_t size, Score score, bool for_players, const char *what) {
    if (for_players && score.found > 0) {
        text_append(text, size, "\n%s: %d", what, score.found);
    } else if (!for_players && score.all > 0) {
        text_append(text, size, "\n%s: %d of %d", what, score.found, score.all);
    }
}

static void sum_up(const Dungeon *dungeon, bool for_players, char *text, size_t size) {
    Score rooms = {};
    Score chests = {};
    Score secrets = {};
    Score traps = {};
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        add_to_score(&rooms, true, room->is_visited);
    }
    for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {
        add_to_score(&chests, prop_kind(dungeon, prop)->opens,
                     dungeon_cell(dungeon, prop->at)->marks & MARK_USED);
    }
    for (const DungeonCell *cell = dungeon->cells;
         cell < dungeon->cells + dungeon_cell_count(dungeon); cell++) {
        add_to_score(&chests, cell->feature == FEATURE_CHEST, cell->marks & MARK_USED);
        add_to_score(&traps, cell->feature == FEATURE_TRAP, cell->marks & MARK_USED);
        add_to_score(&secrets, edge_door(cell->top) == DOOR_SECRET, cell->top & EDGE_OPENED);
        add_to_score(&secrets, edge_door(cell->left) == DOOR_SECRET, cell->left & EDGE_OPENED);
    }
    const int seconds = (int)dungeon->walked_seconds;
    snprintf(text, size, "You have reached the goal, after %d:%02d on the move.", seconds / 60,
             seconds % 60);
    tell_score(text, size, rooms, for_players, "Rooms entered");
    tell_score(text, size, chests, for_players, "Chests opened");
    tell_score(text, size, secrets, for_players, "Secret doors found");
    tell_score(text, size, traps, for_players, "Traps sprung");
}

static void step_into(DungeonGround *ground, Visitor *visitor, Cell cell) {
    const Dungeon *dungeon = ground->dungeon;
    Cell other_end;
    if (dungeon_ladder_from(dungeon, cell, &other_end)) {
        visitor->carried_to = dungeon_ground_span(ground, other_end);
        snprintf(visitor->message, sizeof visitor->message, "You climb %s the ladder.",
                 other_end.z < cell.z ? "up" : "down");
    } else if (cell_equal(cell, dungeon->exit) &&
               dungeon_cell(dungeon, cell)->feature == FEATURE_WAY_DOWN) {
        sum_up(dungeon, ground->display->for_players, visitor->summary, sizeof visitor->summary);
    }
}

void dungeon_receive(void *state, Visitor *visitor) {
    DungeonGround *ground = state;
    Dungeon *dungeon = ground->dungeon;
    const Cell cell = dungeon_ground_cell(ground, visitor->body->span);
    const DungeonCell *here = dungeon_cell(dungeon, cell);
    const int32_t room = dungeon_room_at(dungeon, cell);
    if (room >= 0) {
        dungeon->rooms[room].is_visited = true;
    }
    if (point_length(visitor->step) > 0) {
        dungeon->walked_seconds = fmin(dungeon->walked_seconds + visitor->seconds, 1e6);
    }
    if (here->feature >= FEATURE_KEY) {
        take_key(ground, visitor, cell);
    } else if (here->feature == FEATURE_TRAP && !(here->marks & MARK_USED)) {
        spring_trap(ground, visitor, cell);
    }
    try_chest(ground, visitor, cell);
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (dungeon_leads_on(dungeon, cell, side) &&
            !edge_is_shut(dungeon_edge(dungeon, cell, side))) {
            try_chest(ground, visitor, cell_beside(cell, side));
        }
    }
    dungeon_try_doors(ground, visitor, cell);
    if (!cell_equal(visitor->came_from, visitor->body->span)) {
        step_into(ground, visitor, cell);
    }
}
