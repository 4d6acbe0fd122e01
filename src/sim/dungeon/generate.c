#include "sim/dungeon/generate.h"

#include "base/memory.h"
#include "sim/dungeon/adventure/adventure.h"
#include "sim/dungeon/players.h"
#include "sim/dungeon/plot.h"
#include "sim/dungeon/quest.h"
#include "sim/dungeon/rooms.h"
#include "sim/dungeon/secrets.h"

static const char *const STYLES[] = {"rooms", "maze", "caves", "adventure", nullptr};

#define FIELD(name) offsetof(DungeonSettings, name)
static const Param PARAMS[] = {
    {"dungeon.style", PARAM_CHOICE, FIELD(style), "rooms", "Which generator lays it out",
     .choices = STYLES},
    {"dungeon.size", PARAM_INT, FIELD(size), "52,36", "Width and height in cells", 9,
     DUNGEON_MAX_SIDE, .usual_max = 256, .count = 2},
    {"dungeon.levels", PARAM_INT, FIELD(levels), "1", "Storeys, joined by stairs", 1,
     DUNGEON_MAX_LEVELS},
    {"dungeon.room_count", PARAM_NUMBER, FIELD(room_count), "auto",
     "Exactly how many rooms an adventure has, over all storeys; auto follows the size", 2, 100000,
     .usual_max = 60, .is_whole = true},
    {"dungeon.room_size", PARAM_INT, FIELD(room_size), "8", "The longest side of an ordinary room",
     3, 24},
    {"dungeon.rooms", PARAM_NUMBER, FIELD(rooms), "0.95",
     "The share of possible sites that get a room", 0, 1},
    {"dungeon.loops", PARAM_NUMBER, FIELD(loops), "0.2",
     "The share of spare connections that are dug; in a maze, of dead ends that are opened", 0, 1},
    {"dungeon.dead_ends", PARAM_NUMBER, FIELD(dead_ends), "0.15",
     "The share of the remaining connections that are dug halfway (rooms style)", 0, 1},
    {"dungeon.doors", PARAM_NUMBER, FIELD(doors), "0.7",
     "The share of doorways that get a door, not an arch", 0, 1},
    {"dungeon.locks", PARAM_INT, FIELD(locks), "2", "The most locked doors, each with its key", 0,
     DUNGEON_MAX_KEYS},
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
    const Cell landing = is_upper ? stairs.head : stairs.foot;
    const int side = is_upper ? side_opposite(stairs.side) : stairs.side;
    plot_dig(plot, landing);
    Cell cell = landing;
    const int inward = landing.y < plot->area.low.y ? SIDE_DOWN : SIDE_UP;
    const Cell goal = nearest_floor(plot, landing);
    if (!plot_tunnel(plot, &cell, cell_beside(cell_beside(landing, inward), inward), false)) {
        plot_tunnel(plot, &cell, goal, true);
    }
    plot_flight(plot, landing, side, is_upper);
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

// `above` and `below` are the staircases to the neighbouring storeys, or null.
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
static int plan_quest(Dungeon *dungeon, int32_t level, const Staircase *stairs, int keys_left,
                      int first_key) {
    const bool is_lowest = level + 1 == dungeon->size.z;
    Quest *quest = quest_create(dungeon, level, true);
    if (level == 0) {
        dungeon->entrance =
            quest_set_out(quest, is_lowest ? first_floor(dungeon, 0) : stairs[0].head);
        dungeon_cell(dungeon, dungeon->entrance)->feature = FEATURE_WAY_UP;
    }
    const Cell start = level == 0 ? dungeon->entrance : stairs[level - 1].foot;
    if (is_lowest) {
        dungeon->exit = quest_set_out(quest, start);
        dungeon_cell(dungeon, dungeon->exit)->feature = FEATURE_WAY_DOWN;
    }
    quest_destroy(quest);
    if (dungeon->is_cave) {
        return 0;
    }
    const Cell goal = is_lowest ? dungeon->exit : stairs[level].head;
    dungeon_thin_out_secrets(dungeon, start, goal);
    quest = quest_create(dungeon, level, false);
    quest_set_out(quest, start);
    const int levels_left = dungeon->size.z - level;
    const int made =
        quest_place_locks(quest, goal, first_key, (keys_left + levels_left - 1) / levels_left);
    quest_destroy(quest);
    return made;
}

// The styles that fill each storey by itself. Each is connected by construction.
static bool fill_storeys(Dungeon *dungeon, const DungeonSettings *settings, Random root,
                         Progress *progress, Error *error) {
    enum { FOR_STAIRS, FOR_LAYOUT };
    dungeon->is_cave = settings->style == STYLE_CAVES;
    Staircase stairs[DUNGEON_MAX_LEVELS];
    for (int32_t level = 0; level < settings->levels; level++) {
        stairs[level] = plan_staircase(dungeon, level, random_at(root, FOR_STAIRS, level));
        const Staircase *above = level > 0 ? &stairs[level - 1] : nullptr;
        const Staircase *below = level + 1 < settings->levels ? &stairs[level] : nullptr;
        Plot plot = {dungeon,
                     settings,
                     {{1, 1, level}, {dungeon->size.x - 2, dungeon->size.y - 2, level}},
                     random_at(root, FOR_LAYOUT, level)};
        dig_storey(&plot, above, below);
        if (!progress_check(progress, (size_t)level + 1, 2 * (size_t)settings->levels, error)) {
            return false;
        }
    }
    dungeon_claim_rooms(dungeon);
    dungeon_number_rooms(dungeon);
    int keys = 0;
    for (int32_t level = 0; level < settings->levels; level++) {
        keys += plan_quest(dungeon, level, stairs, settings->locks - keys, keys + 1);
    }
    return true;
}

Dungeon *dungeon_generate(const DungeonSettings *settings, uint64_t seed, Progress *progress,
                          Error *error) {
    if (settings->style == STYLE_ADVENTURE) {
        return adventure_generate(settings, (Random){seed}, progress, error);
    }
    Dungeon *dungeon =
        dungeon_create(settings->size[0], settings->size[1], settings->levels, error);
    if (dungeon && !fill_storeys(dungeon, settings, (Random){seed}, progress, error)) {
        dungeon_destroy(dungeon);
        return nullptr;
    }
    return dungeon;
}

// As far as can be from the exit, or else from the first floor.
static Cell far_entrance(Dungeon *dungeon) {
    Quest *quest = quest_create(dungeon, 0, true);
    const Cell entrance =
        quest_set_out(quest, dungeon->exit.x < 0 || dungeon->exit.z > 0 ? first_floor(dungeon, 0)
                                                                        : dungeon->exit);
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

bool dungeon_finish_import(Dungeon *dungeon, Error *error) {
    if (first_floor(dungeon, 0).x < 0) {
        return FAIL(error, "the map has no floor");
    }
    if (dungeon->note_bytes >> 20 >= DUNGEON_MAX_NOTE_MEGABYTES) {
        return FAIL(error, "the notes are past the limit of %d MiB in all",
                    DUNGEON_MAX_NOTE_MEGABYTES);
    }
    if (!(dungeon->stated & STATES_ROOMS)) {
        if (dungeon->rooms) {
            dungeon_claim_rooms(dungeon);
        } else {
            dungeon_find_rooms(dungeon);
        }
    }
    dungeon_number_rooms(dungeon);
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        dungeon->stated |= dungeon->cells[i].marks & MARK_TORCHES ? STATES_TORCHES : 0U;
    }
    if (dungeon->entrance.x < 0) {
        guess_entrance(dungeon);
    }
    if (dungeon->exit.x < 0) {
        Quest *quest = quest_create(dungeon, dungeon->entrance.z, true);
        dungeon->exit = quest_set_out(quest, dungeon->entrance);
        quest_destroy(quest);
    }
    return true;
}
