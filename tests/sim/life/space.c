// Life in three dimensions, against a plain cell-by-cell oracle.
#include "sim/life/space.h"
#include "base/random.h"
#include "support/support.h"
#include "systems/life/mesh/pores.h"

static uint8_t next_state(int state, int count, uint32_t birth, uint32_t survival, int states) {
    return (uint8_t)(state == 0                              ? (int)(birth >> count & 1)
                     : state == 1 && (survival >> count & 1) ? 1
                                                             : (state + 1) % states);
}

static int state_at(const Space *space, Cell cell) {
    return space_row(space, space->cells, cell.y, cell.z)[cell.x];
}

TEST(three_dimensions_agree_with_the_oracle) {
    enum { SIDE = 19, COUNT = SIDE * SIDE * SIDE };
    for (uint64_t seed = 0; seed < 8; seed++) {
        Error error;
        Random random = {seed};
        Space *space = space_start(&(SpaceSettings){.side = SIDE, .soup_side = 6, .density = 0.4},
                                   "", seed, &error);
        space->rule =
            (SpaceRule){(uint32_t)random_next(&random) >> 5,
                        (uint32_t)random_next(&random) >> 6 << 1, 2 + (int32_t)seed / 2, seed % 2};
        for (int generation = 0; generation < 10; generation++) {
            uint8_t wanted[COUNT];
            for (int i = 0; i < COUNT; i++) {
                const Cell cell = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
                int count = 0;
                for (int k = 0; k < 27; k++) {
                    const Cell by = {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1};
                    const int distance = abs(by.x) + abs(by.y) + abs(by.z);
                    count +=
                        distance > 0 && (distance == 1 || !space->rule.has_six_neighbours) &&
                        state_at(space, (Cell){cell.x + by.x, cell.y + by.y, cell.z + by.z}) == 1;
                }
                wanted[i] = next_state(state_at(space, cell), count, space->rule.birth,
                                       space->rule.survival, space->rule.states);
            }
            space_step(space);
            int64_t population = 0;
            for (int i = 0; i < COUNT; i++) {
                assert_int_equal(
                    state_at(space, (Cell){i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE}), wanted[i]);
                population += wanted[i] != 0;
            }
            assert_int_equal(space->population, population);
        }
        space_destroy(space);
    }
}

TEST(only_deep_pores_are_filled_for_drawing) {
    Error error;
    Space *space =
        space_start(&(SpaceSettings){.side = 16, .soup_side = 16, .density = 1}, "", 1, &error);
    memset(space_row(space, space->cells, 3, 3), 0, 16);
    for (int i = 0; i < 9; i++) {
        memset(space_row(space, space->cells, 9 + i % 3, 9 + i / 3), 0, 16);
    }
    uint8_t *filled = space_with_pores_filled(space);
    for (int x = 0; x < 16; x++) {
        assert_int_equal(space_row(space, filled, 3, 3)[x], x >= 2 && x < 14);
        assert_int_equal(space_row(space, filled, 9, 11)[x], 0);
        assert_int_equal(space_row(space, filled, 0, 0)[x], 1);
    }
    free(filled);
    space_destroy(space);
}

TEST(rules_in_three_dimensions_are_read_in_the_usual_notations) {
    static const char *const RULES[][2] = {{"4555", "4-5/5/2/M"},
                                           {"4,5/5", "4-5/5/2/M"},
                                           {"4/4/5/M", "4/4/5/M"},
                                           {"3D5..7/6", "5-7/6/2/M"},
                                           {"0-6 / 1,3 / 2 / VN", "0-6/1,3/2/N"},
                                           {"/2,26", "/2,26/2/M"},
                                           {"B5/S45", "survival first"},
                                           {"4/0", "no neighbours"},
                                           {"4/27", "up to 26"},
                                           {"3D4/4C", "neighbourhoods"}};
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        SpaceRule rule;
        Error error;
        char text[SPACE_RULE_TEXT_SIZE];
        if (space_rule_parse(&rule, RULES[i][0], &error)) {
            space_rule_format(&rule, text);
            assert_string_equal(text, RULES[i][1]);
        } else {
            assert_contains(error.message, RULES[i][1]);
        }
    }
}

RUN_TESTS(CASE(three_dimensions_agree_with_the_oracle),
          CASE(only_deep_pores_are_filled_for_drawing),
          CASE(rules_in_three_dimensions_are_read_in_the_usual_notations))
