#include "sim/dungeon/generate.h"

#include "base/memory.h"
#include "sim/dungeon/furnish.h"
#include "sim/dungeon/players.h"
#include "sim/dungeon/plot.h"
#include "sim/dungeon/quest.h"

static const char *const STYLES[] = {"rooms", "maze", "caves", NULL};

#define FIELD(name) offsetof(DungeonSettings, name)
static const Param PARAMS[] = {
    {"dungeon.style", PARAM_CHOICE, FIELD(style), "rooms", "Which generator lays it out",
     .choices = STYLES},
    {"dungeon.size", PARAM_INT, FIELD(size), "52,36", "Width and height in cells", 9,
     DUNGEON_MAX_SIDE, .usual_max = 256, .count = 2},
    {"dungeon.levels", PARAM_INT, FIELD(levels), "1", "Storeys, joined by stairs", 1,
     DUNGEON_MAX_LEVELS},
    {"dungeon.room_size", PARAM_INT, FIELD(room_size), "8", "The longest side of a room", 3, 24},
    {"dungeon.rooms", PARAM_NUMBER, FIELD(rooms), "0.95",
     "The share of possible sites that get a room", 0, 1},
    {"dungeon.loops", PARAM_NUMBER, FIELD(loops), "0.2",
     "The share of spare connections that are dug; in a maze, of dead ends that are opened", 0, 1},
    {"dungeon.dead_ends", PARAM_NUMBER, FIELD(dead_ends), "0.15",
     "The share of the remaining connections that are dug halfway (rooms style)", 0, 1},
    {"dungeon.doors", PARAM_NUMBER, FIELD(doors), "0.7",
     "The share of doorways that get a door, not an arch", 0, 1},
    {"dungeon.locks", PARAM_INT, FIELD(locks), "2",
     "The most locked doors on the main route, each with its key", 0, DUNGEON_MAX_KEYS},
    {"dungeon.props", PARAM_NUMBER, FIELD(props), "0.6",
     "How many chests, barrels, rubble heaps and traps", 0, 1},
};
const ParamTable DUNGEON_PARAMS = PARAM_TABLE(PARAMS);

// A straight staircase with a landing at each end. Those of successive storeys take turns along
// the top and bottom rims, in a strip that the style leaves alone, so they always line up.
typedef struct Staircase {
    Cell foot, head; // the landings, on the lower and the upper storey
    int side;        // the way up
} Staircase;

static Staircase plan_staircase(const Dungeon *dungeon, int32_t upper, Random random) {
    const int32_t slack = dungeon->size.x - 2 - (STAIR_LENGTH + 2);
    const int32_t offset = random_below(&random, slack / 3 + 1);
    const bool at_top = upper % 2 == 0;
    const int32_t y = at_top ? 1 : dungeon->size.y - 2;
    const int32_t foot_x = at_top ? 1 + offset : dungeon->size.x - 2 - offset;
    const int32_t run = at_top ? STAIR_LENGTH + 1 : -STAIR_LENGTH - 1;
    return (Staircase){
        {foot_x, y, upper + 1}, {foot_x + run, y, upper}, at_top ? SIDE_RIGHT : SIDE_LEFT};
}

// The nearest floor that a corridor may run to. It enters a round room only on the axis, so for
// those the goal is the middle.
static Cell nearest_floor(const Plot *plot, Cell from) {
    Cell nearest = from;
    int32_t least = INT32_MAX;
    const int32_t step = from.y < plot->area.low.y ? 1 : -1;
    for (int32_t y = step > 0 ? plot->area.low.y : plot->area.high.y;
         y >= plot->area.low.y && y <= plot->area.high.y && abs(y - from.y) < least; y += step) {
        for (int32_t x = plot->area.low.x; x <= plot->area.high.x; x++) {
            const int32_t distance = abs(x - from.x) + abs(y - from.y);
            if (distance < least && dungeon_is_floor(plot->dungeon, (Cell){x, y, from.z})) {
                least = distance;
                nearest = (Cell){x, y, from.z};
            }
        }
    }
    return nearest;
}

// Digs this storey's half of a staircase, and a passage from its landing to the rest.
static void build_staircase(Plot *plot, Staircase stairs, bool is_upper) {
    Dungeon *dungeon = plot->dungeon;
    const Cell landing = is_upper ? stairs.head : stairs.foot;
    const int side = is_upper ? side_opposite(stairs.side) : stairs.side;
    plot_dig(plot, landing);
    Cell cell = landing;
    const int inward = landing.y < plot->area.low.y ? SIDE_DOWN : SIDE_UP;
    const Cell goal = nearest_floor(plot, landing);
    if (!plot_tunnel(plot, &cell, cell_beside(cell_beside(landing, inward), inward), false)) {
        plot_tunnel(plot, &cell, goal, true);
    }
    cell = landing;
    for (int step = 1; step <= STAIR_LENGTH; step++) {
        plot_dig(plot, cell_beside(cell, side));
        dungeon_set_edge(dungeon, cell, side, 0);
        cell = cell_beside(cell, side);
        dungeon_cell(dungeon, cell)->ground = is_upper ? GROUND_SHAFT : GROUND_STAIR;
        dungeon_cell(dungeon, cell)->height = (int8_t)(is_upper ? 0 : step * STAIR_RISE);
    }
}

// Caves have no thin walls, but a passage dug along a cavern leaves some.
static void clear_thin_walls(Plot *plot) {
    for (int32_t y = 1; y < plot->dungeon->size.y; y++) {
        for (int32_t x = 1; x < plot->dungeon->size.x; x++) {
            const Cell cell = {x, y, plot->area.low.z};
            for (int side = SIDE_UP; side <= SIDE_LEFT; side += SIDE_LEFT) {
                if (dungeon_is_floor(plot->dungeon, cell) &&
                    dungeon_is_floor(plot->dungeon, cell_beside(cell, side))) {
                    dungeon_set_edge(plot->dungeon, cell, side, 0);
                }
            }
        }
    }
}

static Cell first_floor(const Dungeon *dungeon, int32_t level) {
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            if (dungeon_is_floor(dungeon, (Cell){x, y, level})) {
                return (Cell){x, y, level};
            }
        }
    }
    return (Cell){-1, -1, level};
}

// `above` and `below` are the staircases to the neighbouring storeys, or NULL.
static void dig_storey(Plot *plot, const Staircase *above, const Staircase *below) {
    static void (*const FILL[])(Plot *) = {plot_fill_with_rooms, plot_fill_with_maze,
                                           plot_fill_with_caves};
    Dungeon *dungeon = plot->dungeon;
    const Staircase *const stairs[] = {above, below};
    for (int i = 0; i < 2; i++) {
        if (stairs[i] && stairs[i]->side == SIDE_RIGHT) {
            plot->area.low.y += 2;
        } else if (stairs[i]) {
            plot->area.high.y -= 2;
        }
    }
    const ptrdiff_t first_room = arrlen(dungeon->rooms);
    FILL[plot->settings->style](plot);
    for (int i = 0; i < 2; i++) {
        if (stairs[i]) {
            build_staircase(plot, *stairs[i], stairs[i] == below);
        }
    }
    for (ptrdiff_t i = first_room; i < arrlen(dungeon->rooms); i++) {
        if (dungeon->rooms[i].shape == ROOM_ROUND) {
            dungeon_round_off(dungeon, &dungeon->rooms[i], 0.45);
        }
    }
    if (dungeon->is_cave && (above || below)) {
        clear_thin_walls(plot);
    }
    if (dungeon->is_cave) {
        plot_roughen(plot);
    }
}

// Returns how many keys it used.
static int plan_quest(Plot *plot, const Staircase *above, const Staircase *below, int keys_used) {
    Dungeon *dungeon = plot->dungeon;
    const int32_t level = plot->area.low.z;
    Quest *quest = quest_create(dungeon, level);
    if (!above) {
        dungeon->entrance = quest_set_out(quest, below ? below->head : first_floor(dungeon, level));
        dungeon_cell(dungeon, dungeon->entrance)->prop = PROP_WAY_UP;
    }
    const Cell farthest = quest_set_out(quest, above ? above->foot : dungeon->entrance);
    if (!below) {
        dungeon->exit = farthest;
        dungeon_cell(dungeon, dungeon->exit)->prop = PROP_WAY_DOWN;
    }
    const int keys_left = dungeon->is_cave ? 0 : plot->settings->locks - keys_used;
    const int levels_left = dungeon->size.z - level;
    const int made = quest_place_locks(quest, below ? below->head : dungeon->exit, keys_used + 1,
                                       (keys_left + levels_left - 1) / levels_left);
    quest_destroy(quest);
    return made;
}

Dungeon *dungeon_generate(const DungeonSettings *settings, uint64_t seed, Progress *progress,
                          Error *error) {
    enum { FOR_STAIRS, FOR_LAYOUT, FOR_TORCHES, FOR_PROPS };
    Dungeon *dungeon =
        dungeon_create(settings->size[0], settings->size[1], settings->levels, error);
    if (!dungeon) {
        return NULL;
    }
    dungeon->is_cave = settings->style == STYLE_CAVES;
    const Random root = {seed};
    Staircase stairs[DUNGEON_MAX_LEVELS];
    int keys_used = 0;
    for (int32_t level = 0; level < settings->levels; level++) {
        stairs[level] = plan_staircase(dungeon, level, random_at(root, FOR_STAIRS, level));
        const Staircase *above = level > 0 ? &stairs[level - 1] : NULL;
        const Staircase *below = level + 1 < settings->levels ? &stairs[level] : NULL;
        Plot plot = {dungeon,
                     settings,
                     {{1, 1, level}, {dungeon->size.x - 2, dungeon->size.y - 2, level}},
                     random_at(root, FOR_LAYOUT, level)};
        dig_storey(&plot, above, below);
        if (!progress_check(progress, 2 * (size_t)level + 1, 2 * (size_t)settings->levels, error)) {
            dungeon_destroy(dungeon);
            return NULL;
        }
        keys_used += plan_quest(&plot, above, below, keys_used);
        furnish_with_torches(dungeon, level, random_at(root, FOR_TORCHES, level));
        furnish_with_props(dungeon, level, settings->props, random_at(root, FOR_PROPS, level));
    }
    return dungeon;
}

// As far as can be from the exit, or else from the first floor.
static Cell far_entrance(Dungeon *dungeon) {
    Quest *quest = quest_create(dungeon, 0);
    const Cell entrance =
        quest_set_out(quest, dungeon->exit.x < 0 ? first_floor(dungeon, 0) : dungeon->exit);
    quest_destroy(quest);
    return entrance;
}

// Nobody comes in by a room that only a secret door leads to.
static void guess_entrance(Dungeon *dungeon) {
    dungeon->is_entrance_guessed = true;
    dungeon->entrance = far_entrance(dungeon);
    if (dungeon_has_secret_doors(dungeon)) {
        PlayersCopy known = players_copy_create(dungeon, (Secrecy){.standing = {-1, -1, 0}});
        if (known.dungeon->entrance.x < 0 && first_floor(known.dungeon, 0).x >= 0) {
            dungeon->entrance = far_entrance(known.dungeon);
        }
        players_copy_free(&known);
    }
}

static bool has_torches(const Dungeon *dungeon) {
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        if (dungeon->cells[i].marks & MARK_TORCHES) {
            return true;
        }
    }
    return false;
}

bool dungeon_finish_import(Dungeon *dungeon, Error *error) {
    if (first_floor(dungeon, 0).x < 0) {
        return FAIL(error, "the map has no floor");
    }
    if (dungeon->note_bytes >> 20 >= DUNGEON_MAX_NOTE_MEGABYTES) {
        return FAIL(error, "the notes are past the limit of %d MiB in all",
                    DUNGEON_MAX_NOTE_MEGABYTES);
    }
    if (!dungeon->rooms) {
        furnish_find_rooms(dungeon);
    }
    if (dungeon->entrance.x < 0) {
        guess_entrance(dungeon);
    }
    if (dungeon->exit.x < 0) {
        Quest *quest = quest_create(dungeon, 0);
        dungeon->exit = quest_set_out(quest, dungeon->entrance);
        quest_destroy(quest);
    }
    if (!has_torches(dungeon)) {
        furnish_with_torches(dungeon, 0, (Random){0});
    }
    return true;
}
