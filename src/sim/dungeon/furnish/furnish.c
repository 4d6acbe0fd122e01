// Goes through a dungeon's rooms and corridors, and gives each what its theme has for it.
#include <stdio.h>
#include <string.h>

#include "sim/dungeon/furnish/parts.h"
#include "sim/dungeon/plot.h"

enum { LARGEST_CELL = 9, SMALLEST_HUB = 60, WAYS_OF_A_HUB = 4, CELLS_A_PAIR_OF_TORCHES = 42 };
enum { FOR_ROOMS, FOR_CORRIDORS, FOR_TORCHES, FOR_ROCK, FOR_TITLE };

// For a cell of a corridor. An adventure has far fewer of those than the other styles.
constexpr float TRAP_CHANCE = 0.03F;
constexpr float ADVENTURE_TRAP_CHANCE = 0.22F;

// What a room's cells and doors say of it.
typedef struct Survey {
    RoomRole role;
    int ways;
    int first_way; // the side that it is on
} Survey;

static RoomRole role_of_cell(const Dungeon *dungeon, Cell cell) {
    if (cell_equal(cell, dungeon->exit)) {
        return ROLE_GOAL;
    }
    if (cell_equal(cell, dungeon->entrance)) {
        return ROLE_ENTRANCE;
    }
    return dungeon_cell(dungeon, cell)->feature >= FEATURE_KEY ? ROLE_KEY : ROLE_PLAIN;
}

// Also keeps the cell clear if a door is by it, with the next one in.
static void survey_cell(const Furnisher *furnisher, Cell cell, Survey *survey) {
    const Dungeon *dungeon = furnisher->dungeon;
    const RoomRole role = role_of_cell(dungeon, cell);
    if (role != ROLE_PLAIN) {
        survey->role = role;
        *furnisher_used(furnisher, cell) |= KEPT_CLEAR;
    }
    if (dungeon_cell(dungeon, cell)->marks & MARK_TORCHES) {
        *furnisher_used(furnisher, cell) |= USED_WALL;
    }
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        if (!dungeon_is_way_out(dungeon, cell, side) && edge_door(edge) == DOOR_NONE) {
            continue;
        }
        if (survey->ways++ == 0) {
            survey->first_way = side;
        }
        if (edge_key(edge) && survey->role == ROLE_PLAIN) {
            survey->role = ROLE_GUARD;
        }
        *furnisher_used(furnisher, cell) |= KEPT_CLEAR;
        const Cell inner = cell_beside(cell, side_opposite(side));
        if (!dungeon->is_cave && edge_door(edge) != DOOR_SECRET &&
            furnisher->cell_count > 2 * LARGEST_CELL && furnisher_holds(furnisher, inner)) {
            *furnisher_used(furnisher, inner) |= KEPT_CLEAR;
        }
    }
}

// An adventure's rooms know their roles and their far walls. Others go by what is in them.
static void survey_room(Furnisher *furnisher) {
    Room *room = furnisher->room;
    Survey survey = {ROLE_PLAIN, .first_way = SIDE_DOWN};
    for (int32_t i = 0; i < furnisher->cell_count; i++) {
        survey_cell(furnisher, furnisher->cells[i], &survey);
    }
    // A cavern is open on all sides.
    const bool is_hub = room->shape == ROOM_CAVERN ? furnisher->cell_count >= SMALLEST_HUB
                                                   : survey.ways >= WAYS_OF_A_HUB;
    if (survey.role == ROLE_PLAIN && furnisher->cell_count <= LARGEST_CELL) {
        survey.role = ROLE_CELL;
    } else if (survey.role == ROLE_PLAIN && is_hub) {
        survey.role = ROLE_HUB;
    }
    if (!furnisher->furnishing->shapes_floors) {
        room->facing = side_opposite(survey.first_way);
        if (room->role == ROLE_PLAIN) {
            room->role = survey.role;
        }
    }
    const Spot low = furnisher_spot(furnisher, room->low);
    const Spot high = furnisher_spot(furnisher, room->high);
    furnisher->width = abs(high.column - low.column) + 1;
    furnisher->length = abs(high.row - low.row) + 1;
}

// The kinds that have been used least are the likeliest. Null if none suits.
static const RoomKind *choose_among(Furnisher *furnisher, unsigned roles, bool minds_area) {
    const RoomKind *kinds = furnisher->theme->rooms;
    const RoomKind *best = nullptr;
    int64_t least = INT64_MAX;
    for (const RoomKind *kind = kinds; kind < arrend(kinds); kind++) {
        const bool is_of_size =
            furnisher->cell_count >= kind->area[0] && furnisher->cell_count <= kind->area[1];
        const bool lacks_sky = kind->needs_sky && furnisher->room->low.z > 0 && roles != UINT32_MAX;
        if (kind->weight == 0 || !(kind->roles & roles) || lacks_sky ||
            (minds_area && !is_of_size)) {
            continue;
        }
        const int64_t due = ((int64_t)furnisher->uses[kind - kinds] * 1000 +
                             random_below(&furnisher->random, 1200)) *
                            100 / kind->weight;
        if (due < least) {
            least = due;
            best = kind;
        }
    }
    return best;
}

static const RoomKind *choose_kind(Furnisher *furnisher) {
    const unsigned own = 1U << furnisher->room->role;
    const unsigned wider = own | 1U << ROLE_PLAIN | 1U << ROLE_CELL;
    const struct {
        unsigned roles;
        bool minds_area;
    } choices[] = {{own, true}, {wider, true}, {wider, false}, {UINT32_MAX, false}};
    const RoomKind *kind = furnisher->room->kind; // that its map has named
    for (size_t i = 0; !kind && i < COUNT_OF(choices); i++) {
        kind = choose_among(furnisher, choices[i].roles, choices[i].minds_area);
    }
    assert(kind); // a theme uses at least one
    return kind;
}

// Rubble is in nobody's way, even by a door.
static void save_from_bareness(Furnisher *furnisher) {
    const Placement rubble = {furnisher->theme->fittings[FITTING_RUBBLE], PLACE_SCATTER, false};
    for (int32_t i = 0; i < furnisher->cell_count && arrlen(furnisher->tallies) == 0; i++) {
        const Cell cell = furnisher->cells[i];
        if (!rubble.kind->is_solid && furnisher_holds(furnisher, cell)) {
            *furnisher_used(furnisher, cell) &= (uint8_t)~KEPT_CLEAR;
        }
        furnisher_put_at(furnisher, rubble, cell, SIDE_UP);
    }
}

static void furnish_room(Furnisher *furnisher) {
    Room *room = furnisher->room;
    survey_room(furnisher);
    const RoomKind *kind = room->kind = choose_kind(furnisher);
    furnisher->uses[kind - furnisher->theme->rooms]++;
    snprintf(room->purpose, sizeof room->purpose, "%s", kind->name);
    const bool is_shaped =
        furnisher->furnishing->shapes_floors && furnisher_shape_floor(furnisher, kind->relief);
    furnisher->relief = is_shaped ? kind->relief : RELIEF_NONE;
    furnisher->head_width = 1;
    arrclear(furnisher->tallies);
    const bool is_bare = furnisher->furnishing->clutter == 0;
    if (!(furnisher->dungeon->stated & STATES_TORCHES)) {
        const bool follows_area = kind->torch_pairs < 0 || is_bare;
        furnisher_hang_torches(furnisher, follows_area
                                              ? 1 + furnisher->cell_count / CELLS_A_PAIR_OF_TORCHES
                                              : kind->torch_pairs);
    }
    if (!is_bare) {
        for (const FurnitureRule *rule = kind->rules; rule < arrend(kind->rules); rule++) {
            furnisher_follow(furnisher, rule);
        }
        furnisher_stand_lamps(furnisher);
        save_from_bareness(furnisher);
    }
    furnisher_describe(furnisher);
}

static bool furnish_rooms(Furnisher *furnisher, Progress *progress, Error *error) {
    Dungeon *dungeon = furnisher->dungeon;
    RoomCells rooms = room_cells_create(dungeon);
    const int32_t count = (int32_t)arrlen(dungeon->rooms);
    bool is_good = true;
    for (int32_t i = 0; is_good && i < count; i++) {
        furnisher->room = &dungeon->rooms[i];
        furnisher->index = i;
        furnisher->cells = rooms.cells + rooms.starts[i];
        furnisher->cell_count = rooms.starts[i + 1] - rooms.starts[i];
        furnisher->random = random_at(furnisher->furnishing->random, FOR_ROOMS, i);
        if (furnisher->cell_count > 0) {
            furnish_room(furnisher);
        }
        is_good = progress_check(progress, (size_t)count + (size_t)i, 2 * (size_t)count, error);
    }
    room_cells_free(&rooms);
    furnisher->room = nullptr;
    furnisher->index = -1;
    return is_good;
}

static bool is_by_stairs(const Dungeon *dungeon, Cell cell) {
    bool found = false;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        const CellGround ground = dungeon_get(dungeon, cell_beside(cell, side)).ground;
        found |= ground == GROUND_STAIR || ground == GROUND_SHAFT;
    }
    return found;
}

static void furnish_corridor(Furnisher *furnisher, Cell cell) {
    const Furnishing *furnishing = furnisher->furnishing;
    DungeonCell *here = dungeon_cell(furnisher->dungeon, cell);
    Survey survey = {ROLE_PLAIN};
    survey_cell(furnisher, cell, &survey);
    if (is_by_stairs(furnisher->dungeon, cell)) {
        return;
    }
    const float chance = furnishing->shapes_floors ? ADVENTURE_TRAP_CHANCE : TRAP_CHANCE;
    if (furnishing->is_generated && !*furnisher_used(furnisher, cell) &&
        count_bits(dungeon_ways(furnisher->dungeon, cell)) == 2 &&
        random_chance(&furnisher->random, chance * (float)(furnishing->clutter / USUAL_CLUTTER))) {
        here->feature = FEATURE_TRAP;
    }
    const FurnitureRule *rules = furnisher->theme->passage_rules;
    for (const FurnitureRule *rule = rules; rule < arrend(rules); rule++) {
        furnisher_follow_in_corridor(furnisher, rule, cell);
    }
}

static void furnish_corridors(Furnisher *furnisher) {
    const Dungeon *dungeon = furnisher->dungeon;
    furnisher->random = random_at(furnisher->furnishing->random, FOR_CORRIDORS, 0);
    furnisher->cell_count = 0;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        const DungeonCell *here = dungeon_cell(dungeon, cell);
        if (here->ground == GROUND_FLOOR && here->feature == FEATURE_NONE &&
            !(here->marks & MARK_SOLID) && dungeon_room_at(dungeon, cell) < 0) {
            furnish_corridor(furnisher, cell);
        }
    }
}

static void finish_storeys(Dungeon *dungeon, const Furnishing *furnishing) {
    for (int32_t level = 0; level < dungeon->size.z; level++) {
        if (!(dungeon->stated & STATES_TORCHES)) {
            dungeon_hang_torches(dungeon, level, false,
                                 random_at(furnishing->random, FOR_TORCHES, level));
        }
        if (dungeon->theme->walls == WALLS_NATURAL && !dungeon->is_cave) {
            plot_roughen(&(Plot){dungeon, .area.low.z = level,
                                 .random = random_at(furnishing->random, FOR_ROCK, level)});
        }
    }
}

bool dungeon_furnish(Dungeon *dungeon, const Furnishing *furnishing, Progress *progress,
                     Error *error) {
    const Theme *theme = dungeon->theme;
    Furnisher furnisher = {dungeon,
                           theme,
                           furnishing,
                           NEW_ARRAY(uint8_t, dungeon_cell_count(dungeon)),
                           NEW_ARRAY(int32_t, arrlenu(theme->props)),
                           NEW_ARRAY(int32_t, arrlenu(theme->rooms))};
    const bool is_good = furnish_rooms(&furnisher, progress, error);
    if (is_good) {
        finish_storeys(dungeon, furnishing);
    }
    if (is_good && furnishing->clutter > 0) {
        furnish_corridors(&furnisher);
    }
    if (furnishing->is_generated) {
        char title[128] = "";
        Random random = random_at(furnishing->random, FOR_TITLE, 0);
        theme_append_words(theme, theme->titles, &random, title, sizeof title);
        dungeon_set_title(dungeon, title);
    }
    dungeon_sort_props(dungeon);
    dungeon_wear(dungeon, theme);
    free(furnisher.used);
    free(furnisher.names);
    free(furnisher.uses);
    arrfree(furnisher.tallies);
    return is_good;
}

void dungeon_light_up(Dungeon *dungeon) {
    for (int32_t level = 0; level < dungeon->size.z && !(dungeon->stated & STATES_TORCHES);
         level++) {
        dungeon_hang_torches(dungeon, level, true, (Random){(uint64_t)level});
    }
}
