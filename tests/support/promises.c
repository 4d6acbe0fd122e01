#include "support/promises.h"

#include <stdio.h>

#include "base/embedded.h"
#include "format/theme/theme.h"
#include "sim/dungeon/furnish/furnish.h"
#include "sim/dungeon/props.h"

const Theme *bundled_theme(uint64_t number) {
    static const Theme *themes[16];
    size_t count = 1;
    while (EMBEDDED_THEMES_NAMES[count]) {
        count++;
    }
    const Theme **theme = &themes[number % count];
    Error error;
    if (!*theme) {
        *theme = theme_read_bundled(EMBEDDED_THEMES_NAMES[number % count], &error);
    }
    if (!*theme) {
        fail_msg("%s", error.message);
    }
    return *theme;
}

Dungeon *furnished_dungeon(uint64_t seed, const Theme *theme, const char *options, ...) {
    char words[512];
    va_list arguments;
    va_start(arguments, options);
    vsnprintf(words, sizeof words, options, arguments);
    va_end(arguments);
    DungeonSettings settings;
    params_init(&DUNGEON_PARAMS, &settings);
    Error error;
    for (char *rest = words; rest;) {
        char *value = strsep(&rest, " ");
        const Param *param = params_find(&DUNGEON_PARAMS, strsep(&value, "="));
        assert_non_null(param);
        assert_true(param_parse(param, &settings, value, &error));
    }
    Dungeon *dungeon = dungeon_generate(&settings, seed, nullptr, &error);
    if (!dungeon) {
        fail_msg("%s", error.message);
    }
    dungeon_wear(dungeon, theme);
    const Furnishing furnishing = {
        seed % 4 ? USUAL_CLUTTER : 1, true, settings.style == STYLE_ADVENTURE, {seed}};
    assert_true(dungeon_furnish(dungeon, &furnishing, nullptr, &error));
    return dungeon;
}

static bool is_free(const Dungeon *dungeon, Cell cell) {
    return dungeon_is_floor(dungeon, cell) && !(dungeon_get(dungeon, cell).marks & MARK_SOLID);
}

int32_t *steps_from(const Dungeon *dungeon, Cell start, Passes passes) {
    const size_t size = dungeon_cell_count(dungeon) * sizeof(int32_t);
    int32_t *steps = memset(memory_resize(nullptr, size), -1, size);
    Cell *due = nullptr;
    arrput(due, start);
    steps[dungeon_index(dungeon, start)] = 0;
    for (ptrdiff_t i = 0; i < arrlen(due); i++) {
        const Cell cell = due[i];
        for (int side = 0; side < SQUARE_SIDES; side++) {
            const Edge edge = dungeon_edge(dungeon, cell, side);
            const bool is_barred = (edge_door(edge) == DOOR_SECRET && !passes.secrets) ||
                                   (edge_key(edge) && !(passes.keys >> edge_key(edge) & 1));
            Cell next;
            if (!is_barred && dungeon_step(dungeon, cell, side, &next) && is_free(dungeon, next) &&
                steps[dungeon_index(dungeon, next)] < 0) {
                steps[dungeon_index(dungeon, next)] = steps[dungeon_index(dungeon, cell)] + 1;
                arrput(due, next);
            }
        }
    }
    arrfree(due);
    return steps;
}

// Returns the keys of its locks.
static unsigned check_cell(const Dungeon *dungeon, Cell cell, const int32_t *steps) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    const bool is_floor = ground_is_floor(here.ground);
    assert_true(is_floor || (!here.feature && !here.marks));
    assert_true(!(here.marks & MARK_COLUMN) || dungeon_joint(dungeon, cell, false) == 0);
    assert_int_equal(here.ground == GROUND_STAIR,
                     dungeon_get(dungeon, cell_raised(cell, -1)).ground == GROUND_SHAFT);
    assert_int_equal(steps[dungeon_index(dungeon, cell)] >= 0, is_free(dungeon, cell));
    assert_true(!here.feature || is_free(dungeon, cell));
    unsigned locks = 0;
    for (int side = 0; is_floor && side < SQUARE_SIDES; side++) {
        const Edge edge = dungeon_edge(dungeon, cell, side);
        assert_true((edge & EDGE_WALL) ||
                    dungeon_get(dungeon, cell_beside(cell, side)).ground != GROUND_ROCK);
        assert_true(!(here.marks >> side & 1) || (edge & EDGE_WALL));
        if (edge_door(edge) != DOOR_NONE) {
            assert_true(dungeon_leads_on(dungeon, cell, side) && is_free(dungeon, cell));
            assert_int_equal(here.height, 0);
            assert_int_equal(edge_door(edge) == DOOR_LOCKED, edge_key(edge) > 0);
            locks |= edge_key(edge) ? 1U << edge_key(edge) : 0;
        }
    }
    return locks;
}

// Returns those that can be had, one after another, with no secret door.
static unsigned gather_keys(const Dungeon *dungeon) {
    unsigned keys = 0;
    for (unsigned held = ALL_KEYS; held != keys;) {
        held = keys;
        int32_t *steps = steps_from(dungeon, dungeon->entrance, (Passes){held, false});
        for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
            if (steps[i] >= 0 && dungeon->cells[i].feature >= FEATURE_KEY) {
                keys |= 1U << (dungeon->cells[i].feature - FEATURE_KEY + 1);
            }
        }
        free(steps);
    }
    return keys;
}

// The caller frees it.
static bool *rooms_in_reach(const Dungeon *dungeon, Passes passes, bool *reaches_exit) {
    int32_t *steps = steps_from(dungeon, dungeon->entrance, passes);
    bool *reached = NEW_ARRAY(bool, arrlenu(dungeon->rooms) + 1);
    for (size_t i = 0; i < dungeon_cell_count(dungeon); i++) {
        reached[dungeon->owners[i]] |= steps[i] >= 0;
    }
    *reaches_exit = steps[dungeon_index(dungeon, dungeon->exit)] >= 0;
    free(steps);
    return reached;
}

static void check_locks_and_secrets(const Dungeon *dungeon, unsigned locks) {
    bool reaches_exit;
    bool *open = rooms_in_reach(dungeon, (Passes){ALL_KEYS, false}, &reaches_exit);
    assert_true(reaches_exit);
    for (ptrdiff_t i = 0; i < arrlen(dungeon->rooms); i++) {
        assert_true(open[i + 1] || dungeon->rooms[i].role == ROLE_TREASURE);
    }
    for (unsigned left = locks; left; left &= left - 1) {
        const Passes passes = {~(1U << lowest_bit(left)), false};
        bool *without = rooms_in_reach(dungeon, passes, &reaches_exit);
        assert_true(!reaches_exit || memcmp(open + 1, without + 1, arrlenu(dungeon->rooms)) != 0);
        free(without);
    }
    free(open);
}

static void check_props(const Dungeon *dungeon) {
    bool *is_furnished = NEW_ARRAY(bool, arrlenu(dungeon->rooms) + 1);
    for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {
        const int32_t room = dungeon_room_at(dungeon, prop->at);
        is_furnished[room + 1] = true;
        for (Cell cell = prop->at; cell.y <= prop_last_cell(prop).y; cell.y++) {
            for (cell.x = prop->at.x; cell.x <= prop_last_cell(prop).x; cell.x++) {
                assert_true(dungeon_is_floor(dungeon, cell));
                assert_int_equal(dungeon_room_at(dungeon, cell), room);
                assert_true(!prop->is_solid || !is_free(dungeon, cell));
            }
        }
    }
    for (size_t i = 0; i < dungeon_cell_count(dungeon);
         i++) { // a sliver of a cavern may hold no more
        is_furnished[dungeon->owners[i]] |= dungeon->is_cave && dungeon->cells[i].feature;
    }
    for (ptrdiff_t i = 0; i < arrlen(dungeon->rooms); i++) {
        const Room *room = &dungeon->rooms[i];
        assert_true(is_furnished[i + 1] && room->name && room->note && room->kind);
    }
    free(is_furnished);
}

void check_promises(const Dungeon *dungeon) {
    int32_t *steps = steps_from(dungeon, dungeon->entrance, (Passes){ALL_KEYS, true});
    unsigned locks = 0;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        locks |= check_cell(dungeon, cell, steps);
    }
    free(steps);
    assert_int_equal(gather_keys(dungeon), locks);
    check_locks_and_secrets(dungeon, locks);
    check_props(dungeon);
    assert_int_equal(dungeon->entrance.z, 0);
    assert_int_equal(dungeon->exit.z, dungeon->size.z - 1);
    // The smallest cave can close up to a single cell.
    assert_true(!cell_equal(dungeon->entrance, dungeon->exit) ||
                dungeon_count_floor(dungeon, 0) == 1);
    assert_true(*dungeon->title);
}
