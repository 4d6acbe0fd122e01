// What an adventure promises beyond the other styles.
#include "grid/sight.h"
#include "sim/dungeon/props.h"
#include "sim/dungeon/rooms.h"
#include "support/dungeons.h"
#include "support/promises.h"

enum { SEEDS = 600 };

static bool is_corridor(const Dungeon *dungeon, Cell cell) {
    return dungeon_is_floor(dungeon, cell) && dungeon_room_at(dungeon, cell) < 0;
}

static void check_corridor(const Dungeon *dungeon, Cell cell) {
    int ways = 0;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        Cell next;
        ways += dungeon_step(dungeon, cell, side, &next);
        assert_true(!is_corridor(dungeon, cell_beside(cell, side)) ||
                    dungeon_leads_on(dungeon, cell, side));
    }
    assert_int_equal(ways, 2); // so it is no stub, and no wider than a cell
}

static void check_goal(const Dungeon *dungeon) {
    RoomCells rooms = room_cells_create(dungeon);
    const int32_t goal = dungeon_room_at(dungeon, dungeon->exit);
    assert_int_equal(dungeon->rooms[goal].role, ROLE_GOAL);
    for (int32_t i = 0; i < arrlen(dungeon->rooms); i++) {
        assert_true(i == goal || rooms.starts[i + 1] - rooms.starts[i] <
                                     rooms.starts[goal + 1] - rooms.starts[goal]);
    }
    room_cells_free(&rooms);
}

// The room that a way out leads to.
static int32_t room_beyond(const Dungeon *dungeon, Cell cell, int side) {
    Cell next;
    dungeon_step(dungeon, cell, side, &next);
    while (dungeon_room_at(dungeon, next) < 0) {
        Cell onward = cell;
        for (side = 0; !dungeon_step(dungeon, next, side, &onward) || cell_equal(onward, cell);) {
            side++;
        }
        cell = next;
        next = onward;
    }
    return dungeon_room_at(dungeon, next);
}

typedef struct Link {
    int32_t from, to;
    Edge door;
    Cell cell;
} Link;

static Link *list_links(const Dungeon *dungeon) {
    Link *links = nullptr;
    FOR_EACH_STORED_CELL(dungeon, cell) {
        for (int side = 0; dungeon_room_at(dungeon, cell) >= 0 && side < SQUARE_SIDES; side++) {
            if (dungeon_is_way_out(dungeon, cell, side)) {
                arrput(links,
                       ((Link){dungeon_room_at(dungeon, cell), room_beyond(dungeon, cell, side),
                               dungeon_edge(dungeon, cell, side), cell}));
            }
        }
    }
    return links;
}

// By any door, secret ones too.
static int32_t rooms_between(const Dungeon *dungeon, const Link *links, int32_t from, int32_t to) {
    int32_t *counts = NEW_ARRAY(int32_t, arrlenu(dungeon->rooms));
    counts[from] = 1;
    for (int32_t round = 1; !counts[to]; round++) {
        for (const Link *link = links; link < arrend(links); link++) {
            if (counts[link->from] == round && !counts[link->to]) {
                counts[link->to] = round + 1;
            }
        }
    }
    const int32_t count = counts[to] - 1;
    free(counts);
    return count;
}

static bool is_wall(const void *dungeon, Cell cell, int side) {
    return dungeon_edge(dungeon, cell, side) & EDGE_WALL;
}

static void check_key(const Dungeon *dungeon, const Link *links, Cell place, int key) {
    const int32_t room = dungeon_room_at(dungeon, place);
    for (const Link *link = links; link < arrend(links); link++) {
        if (edge_key(link->door) != key || link->from > link->to) {
            continue;
        }
        const float ends[2][2] = {{(float)place.x + 0.5F, (float)place.y + 0.5F},
                                  {(float)link->cell.x + 0.5F, (float)link->cell.y + 0.5F}};
        assert_false(place.z == link->cell.z &&
                     sight_is_clear(ends[0], ends[1], place.z, is_wall, dungeon));
        // Two rooms there and two back, whichever way one takes from the entrance to the lock.
        for (int32_t other = 0; other < MIN(arrlen(dungeon->rooms), 60); other++) {
            const bool is_on_the_way = rooms_between(dungeon, links, 0, other) +
                                           rooms_between(dungeon, links, other, link->from) ==
                                       rooms_between(dungeon, links, 0, link->from);
            assert_true(!is_on_the_way || rooms_between(dungeon, links, other, room) >= 2);
        }
    }
}

static void check_numbers(const Dungeon *dungeon, const Link *links) {
    bool *is_met = NEW_ARRAY(bool, arrlenu(dungeon->rooms));
    for (const Link *link = links; link < arrend(links); link++) {
        is_met[link->to] |= link->from < link->to;
    }
    assert_int_equal(dungeon_room_at(dungeon, dungeon->entrance), 0);
    for (ptrdiff_t i = 0; i < arrlen(dungeon->rooms); i++) {
        assert_true(dungeon->rooms[i].number == i + 1 && (i == 0 || is_met[i]));
    }
    free(is_met);
}

// Joining the rooms along the ways that are not secret must join some twice.
static void check_loop_and_secret(const Dungeon *dungeon, const Link *links) {
    int32_t *steps = steps_from(dungeon, dungeon->entrance, (Passes){ALL_KEYS, false});
    ptrdiff_t ends = 0;
    bool has_secret = false;
    for (const Link *link = links; link < arrend(links); link++) {
        const bool is_secret = edge_door(link->door) == DOOR_SECRET;
        const bool is_wide = link > links && link->door == 0 && link[-1].from == link->from &&
                             link[-1].to == link->to;
        has_secret |= is_secret;
        ends += !is_secret && !is_wide && steps[dungeon_index(dungeon, link->cell)] >= 0;
    }
    ptrdiff_t rooms = 0;
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        rooms += room->role != ROLE_TREASURE;
    }
    assert_true(has_secret && ends >= 2 * rooms);
    free(steps);
}

static void check_adventure(const Dungeon *dungeon) {
    check_promises(dungeon);
    check_goal(dungeon);
    FOR_EACH_STORED_CELL(dungeon, cell) {
        if (is_corridor(dungeon, cell)) {
            check_corridor(dungeon, cell);
        }
    }
    Link *links = list_links(dungeon);
    FOR_EACH_STORED_CELL(dungeon, cell) {
        const Feature feature = dungeon_cell(dungeon, cell)->feature;
        if (feature >= FEATURE_KEY) {
            check_key(dungeon, links, cell, feature - FEATURE_KEY + 1);
        }
    }
    check_numbers(dungeon, links);
    if (arrlen(dungeon->rooms) >= 8) {
        check_loop_and_secret(dungeon, links);
    }
    arrfree(links);
}

TEST(every_seed_size_and_theme_keeps_the_promises) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Random random = {seed};
        int32_t draws[7];
        for (size_t i = 0; i < COUNT_OF(draws); i++) {
            draws[i] = random_below(&random, 1001);
        }
        const int32_t reach = seed % 5 ? 60 : 8;
        Dungeon *dungeon = furnished_dungeon(
            seed, bundled_theme(seed),
            "dungeon.style=adventure dungeon.size=%d,%d dungeon.levels=%d dungeon.room_size=%d "
            "dungeon.loops=%g dungeon.doors=%g dungeon.locks=%d",
            9 + draws[0] % reach, 9 + draws[1] % reach, 1 + draws[2] % 4, 3 + draws[3] % 12,
            draws[4] % 5 / 4.0, draws[5] % 3 / 2.0, draws[6] % 7);
        check_adventure(dungeon);
        dungeon_destroy(dungeon);
    }
}

TEST(the_room_count_is_exact) {
    for (int seed = 0; seed < SEEDS / 2; seed++) {
        const int count = seed == 0 ? 3000 : 2 + seed % 45;
        const int levels = MIN(1 + seed % 7 * (seed % 2), count);
        Dungeon *dungeon = furnished_dungeon(
            (uint64_t)seed, bundled_theme((uint64_t)seed),
            "dungeon.style=adventure dungeon.room_count=%d dungeon.levels=%d dungeon.size=%s",
            count, levels, seed % 11 == 3 ? "150,9" : "52,36");
        assert_int_equal(arrlen(dungeon->rooms), count);
        check_adventure(dungeon);
        dungeon_destroy(dungeon);
    }
}

TEST(a_map_grows_to_hold_its_rooms_and_says_so) {
    Scene *scene = open_scene("dungeon", "dungeon.room_count=200");
    assert_true(figure(scene, "/dungeon/size/0") > 52);
    assert_contains(scene_take_notice(scene).text, "so that its 200 rooms fit");
    scene_destroy(scene);
    scene = open_scene("dungeon", "dungeon.room_count=6 dungeon.size=300,200");
    assert_int_equal(figure(scene, "/dungeon/size/0"), 300);
    assert_string_equal(scene_take_notice(scene).text, "");
    scene_destroy(scene);
    assert_contains(refusal_of("dungeon", "dungeon.room_count=2.5"), "whole number");
    assert_contains(refusal_of("dungeon", "dungeon.room_count=2 dungeon.levels=3"), "3 storeys");
}

static bool has_mirrored_rooms(const Dungeon *dungeon) {
    for (const Room *a = dungeon->rooms; a < arrend(dungeon->rooms); a++) {
        for (const Room *b = dungeon->rooms; b < a; b++) {
            const Cell axis = dungeon->entrance;
            const bool across_x = a->low.x == b->low.x && a->high.x == b->high.x &&
                                  a->low.y + b->high.y == 2 * axis.y;
            const bool across_y = a->low.y == b->low.y && a->high.y == b->high.y &&
                                  a->low.x + b->high.x == 2 * axis.x;
            if (room_area(a) == room_area(b) && (across_x || across_y)) {
                return true;
            }
        }
    }
    return false;
}

TEST(two_dozen_seeds_have_all_the_architecture) {
    unsigned shapes = 0;
    unsigned roles = 0;
    unsigned grounds = 0;
    int mirrored = 0;
    int tall = 0;
    int shared_walls = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        Dungeon *dungeon = furnished_dungeon(seed, bundled_theme(seed), "dungeon.style=adventure");
        assert_true(dungeon->size.x == 52 && dungeon->size.y == 36);
        for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
            shapes |= 1U << room->shape;
            roles |= 1U << room->role;
            tall += room->is_tall;
        }
        FOR_EACH_STORED_CELL(dungeon, cell) {
            grounds |= 1U << dungeon_cell(dungeon, cell)->ground;
            shared_walls += dungeon_has_thin_wall(dungeon, cell, SIDE_UP);
        }
        mirrored += has_mirrored_rooms(dungeon);
        dungeon_destroy(dungeon);
    }
    assert_int_equal(shapes,
                     (1 << ROOM_SHAPE_COUNT) - 1 - (1 << ROOM_L_SHAPED) - (1 << ROOM_CAVERN));
    assert_int_equal(roles, (1 << ROOM_ROLE_COUNT) - 1);
    assert_true(grounds >> GROUND_DEEP & grounds >> GROUND_SHALLOW & 1);
    assert_true(mirrored >= 16 && tall >= 24 && shared_walls >= 100);
}

// A prop that a note names is in its room, and a number that it gives is right.
TEST(notes_agree_with_the_furniture) {
    static const char *const NUMBERS[] = {"", "", "two ", "three ", "four ", "five ", "six "};
    int checked = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        const Theme *theme = bundled_theme(seed);
        Dungeon *dungeon = furnished_dungeon(seed, theme, "dungeon.style=adventure");
        for (int32_t room = 0; room < arrlen(dungeon->rooms); room++) {
            const char *note = strstr(dungeon->rooms[room].note, "There ");
            for (ptrdiff_t kind = 0; note && kind < arrlen(dungeon->prop_names); kind++) {
                const char *several = dungeon->prop_names[kind].kind->several;
                size_t count = 0;
                for (const Prop *prop = dungeon->props; prop < arrend(dungeon->props); prop++) {
                    count += prop->kind == kind && dungeon_room_at(dungeon, prop->at) == room;
                }
                for (size_t said = 2; several && said < COUNT_OF(NUMBERS); said++) {
                    char words[128];
                    snprintf(words, sizeof words, "are %s%s in rows", NUMBERS[said], several);
                    if (strstr(note, words)) {
                        assert_int_equal(count, said);
                        checked++;
                    }
                }
            }
        }
        dungeon_destroy(dungeon);
    }
    assert_true(checked > 3);
}

RUN_TESTS(CASE(every_seed_size_and_theme_keeps_the_promises), CASE(the_room_count_is_exact),
          CASE(a_map_grows_to_hold_its_rooms_and_says_so),
          CASE(two_dozen_seeds_have_all_the_architecture), CASE(notes_agree_with_the_furniture))
