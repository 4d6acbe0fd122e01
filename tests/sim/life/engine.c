// Life in two dimensions, against a plain cell-by-cell oracle.
#include "base/random.h"
#include "base/threads.h"
#include "sim/life/tiles.h"
#include "support/support.h"

typedef struct PlainLife {
    LifeRule rule;
    int32_t width, height;
    uint8_t *cells;
} PlainLife;

static int count_neighbours(const PlainLife *plain, int32_t x, int32_t y) {
    static const char *const NEIGHBOURS[] = {
        [GRID_EIGHT] = "111101111", [GRID_SIX] = "110101011", [GRID_FOUR] = "010101010"};
    int count = 0;
    for (int i = 0; i < 9; i++) {
        Cell other = {x + i % 3 - 1, y + i / 3 - 1, 0};
        if (plain->rule.is_torus) {
            other = (Cell){(other.x + plain->width) % plain->width,
                           (other.y + plain->height) % plain->height, 0};
        }
        count += NEIGHBOURS[plain->rule.grid][i] == '1' &&
                 cell_within(other, (Cell){plain->width, plain->height, 1}) &&
                 plain->cells[other.y * plain->width + other.x] == 1;
    }
    return count;
}

static uint8_t next_state(int state, int count, uint32_t birth, uint32_t survival, int states) {
    return (uint8_t)(state == 0                              ? (int)(birth >> count & 1)
                     : state == 1 && (survival >> count & 1) ? 1
                                                             : (state + 1) % states);
}

static void plain_step(PlainLife *plain) {
    uint8_t *next = NEW_ARRAY(uint8_t, (size_t)plain->width *(size_t)plain->height);
    for (int32_t i = 0; i < plain->width * plain->height; i++) {
        next[i] =
            next_state(plain->cells[i], count_neighbours(plain, i % plain->width, i / plain->width),
                       plain->rule.birth, plain->rule.survival, plain->rule.dying_states + 2);
    }
    free(plain->cells);
    plain->cells = next;
}

static void scatter(Life *life, const PlainLife *plain, Random *random, Cell corner) {
    for (int32_t i = 0; i < 20 * 20; i++) {
        const int32_t x = (corner.x + i % 20) % plain->width;
        const int32_t y = (corner.y + i / 20) % plain->height;
        const int state = random_chance(random, 0.4F);
        Error error;
        plain->cells[y * plain->width + x] = (uint8_t)state;
        assert_true(
            life_set_cells(life, x - plain->width / 2, y - plain->height / 2, 1, state, &error));
    }
}

// An endless side is given room enough in the oracle.
static void check_rule(LifeRule rule, Random random, int generations, LifeKernel *kernel) {
    const int32_t room = 2 * generations + 44;
    PlainLife plain = {rule, rule.board[0] ? rule.board[0] : room,
                       rule.board[1] ? rule.board[1] : room, nullptr};
    plain.cells = NEW_ARRAY(uint8_t, (size_t)plain.width *(size_t)plain.height);
    Life *life = life_create(&rule);
    life->kernel = kernel;
    for (int half = 0; half < 2; half++) { // with an edit on the way
        scatter(life, &plain, &random,
                (Cell){rule.board[0] ? plain.width * 7 / 8 : room / 2 - 10,
                       rule.board[1] ? plain.height * 3 / 4 : room / 2 - 10, 0});
        Error error;
        assert_true(life_advance(life, generations / 2, &error));
        for (int i = 0; i < generations / 2; i++) {
            plain_step(&plain);
        }
        int64_t population = 0;
        for (int32_t i = 0; i < plain.width * plain.height; i++) {
            assert_int_equal(life_state_at(life, i % plain.width - plain.width / 2,
                                           i / plain.width - plain.height / 2),
                             plain.cells[i]);
            population += plain.cells[i] != 0;
        }
        assert_int_equal(life_census(life).population, population);
    }
    free(plain.cells);
    life_destroy(life);
}

static LifeKernel *some_kernel(uint64_t seed) {
    LifeKernel *best = life_best_kernel();
    return seed % 3 == 0                            ? life_kernel_2
           : seed % 3 == 1 && best == life_kernel_8 ? life_kernel_4
                                                    : best;
}

TEST(every_kind_of_rule_and_board_agrees_with_the_oracle) {
    static const int32_t BOARDS[][2] = {{0, 0},  {131, 70}, {64, 128}, {65, 1},
                                        {1, 65}, {7, 5},    {0, 63},   {129, 129}};
    static const int32_t DYING[] = {0, 0, 1, 2, 5, 254};
    for (uint64_t seed = 0; seed < 96; seed++) {
        Random random = {seed};
        LifeRule rule = {.board = {BOARDS[seed % 8][0], BOARDS[seed % 8][1]},
                         .is_torus = seed / 8 % 2,
                         .grid = (LifeGrid)(seed / 16 % 3)};
        rule.birth = (uint16_t)(random_next(&random) & 0x1FE);
        rule.survival = (uint16_t)(random_next(&random) & 0x1FF);
        rule.dying_states = DYING[random_below(&random, COUNT_OF(DYING))];
        check_rule(rule, random, 36, some_kernel(seed));
    }
}

TEST(sleeping_and_fast_growth_hold_over_many_legs) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        check_rule(
            (LifeRule){
                1 << 3, 1 << 2 | 1 << 3, {66 + 31 * (int32_t)seed, 67}, .is_torus = seed % 2},
            (Random){seed}, 500, some_kernel(seed));
    }
    check_rule((LifeRule){1 << 1, 0, {321, 258}, .is_torus = true}, (Random){1}, 130,
               life_best_kernel());
    check_rule((LifeRule){1 << 1, 0, .is_torus = false}, (Random){1}, 130, life_best_kernel());
}

TEST(a_leap_on_threads_is_like_single_ticks) {
    threads_use(3);
    Scene *scenes[2] = {open_scene("life", "life.size=1100,1100"),
                        open_scene("life", "life.size=1100,1100")};
    advance(scenes[0], 200);
    for (int i = 0; i < 200; i++) {
        advance(scenes[1], 1);
    }
    assert_int_equal(scene_hash(scenes[0]), scene_hash(scenes[1]));
    scene_destroy(scenes[0]);
    scene_destroy(scenes[1]);
}

TEST(either_part_of_a_rule_may_lack_its_letter) {
    static const char *const CASES[][2] = {
        {"B3/23", "B3/S23"}, {"23/B3", "B3/S23"}, {"3/S23", "B3/S23"}, {"S23/3", "B3/S23"},
        {"B2/", "B2/S"},     {"B2/C3", "/2/3"},   {"B2/S/3", "/2/3"},  {"B2/34H", "B2/S34H"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        LifeRule rule;
        Error problem;
        char text[LIFE_RULE_TEXT_SIZE];
        assert_true(life_rule_parse(&rule, CASES[i][0], &problem));
        life_rule_format(&rule, text);
        assert_string_equal(text, CASES[i][1]);
    }
}

RUN_TESTS(CASE(every_kind_of_rule_and_board_agrees_with_the_oracle),
          CASE(sleeping_and_fast_growth_hold_over_many_legs),
          CASE(a_leap_on_threads_is_like_single_ticks),
          CASE(either_part_of_a_rule_may_lack_its_letter))
