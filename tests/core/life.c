#include "base/random.h"
#include "format/rle.h"
#include "support.h"

static Life *pattern(const char *text) {
    Error error;
    Life *life = rle_read((Bytes){(const uint8_t *)text, strlen(text)}, "", &error);
    if (!life) {
        fail_msg("%s", error.message);
    }
    return life;
}

static void step(Life *life, int generations) {
    for (int i = 0; i < generations; i++) {
        Error error;
        assert_true(life_step(life, &error));
    }
}

TEST(known_patterns_do_what_they_are_known_for) {
    static const struct {
        const char *options;
        int ticks, population;
    } CASES[] = {
        {"life.start=cells life.cells=0,0;1,0;0,1;1,1", 100, 4},
        {"life.start=diehard", 129, 2},
        {"life.start=diehard", 130, 0},
        {"life.start=r-pentomino", 1103, 116},
        {"life.start=gun", 300, 36 + 50},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = open_scene("life", "%s", CASES[i].options);
        advance(scene, CASES[i].ticks);
        assert_int_equal(figure(scene, "/life/population"), CASES[i].population);
        scene_destroy(scene);
    }
}

TEST(the_acorn_stays_on_its_board) {
    Scene *scene = open_scene("life-acorn", PLAIN);
    assert_int_equal(figure(scene, "/life/population"), 7);
    assert_near(scene_settings(scene)->rate, 5, 0);
    for (int i = 0; i < 150; i++) {
        advance(scene, 1);
        assert_in_range(figure(scene, "/life/size/0"), 1, 21);
    }
    scene_destroy(scene);
}

TEST(a_glider_travels_and_leaves_no_tiles_behind) {
    Life *life = pattern("#CXRLE Pos=10,20\nx = 3, y = 3\nbo$2bo$3o!");
    assert_true(life_is_alive(life, 11, 20) && life_is_alive(life, 12, 21) &&
                !life_is_alive(life, 10, 21));
    step(life, 4000);
    const LifeCensus census = life_census(life);
    assert_int_equal(census.population, 5);
    assert_int_equal(census.low[0], 1010);
    assert_int_equal(census.low[1], 1020);
    assert_in_range(life_tile_count(life), 1, 9);
    life_destroy(life);
}

enum { WIDTH = 131, HEIGHT = 70 };

static void plain_step(bool cells[HEIGHT + 2][WIDTH + 2], const LifeRule *rule) {
    bool next[HEIGHT + 2][WIDTH + 2] = {{0}};
    for (int y = 1; y <= HEIGHT; y++) {
        for (int x = 1; x <= WIDTH; x++) {
            int count = -cells[y][x];
            for (int i = 0; i < 9; i++) {
                count += cells[y + i / 3 - 1][x + i % 3 - 1];
            }
            next[y][x] = (cells[y][x] ? rule->survival : rule->birth) >> count & 1;
        }
    }
    memcpy(cells, next, sizeof next);
}

TEST(every_rule_agrees_with_a_plain_oracle_across_tiles) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        Random random = {seed};
        LifeRule rule = {1 << 3, 1 << 2 | 1 << 3, {WIDTH, HEIGHT}};
        if (seed > 3) {
            rule.birth = (uint16_t)(random_next(&random) & 0x1FE);
            rule.survival = (uint16_t)(random_next(&random) & 0x1FF);
        }
        Life *life = life_create(&rule);
        bool cells[HEIGHT + 2][WIDTH + 2] = {{0}};
        for (int i = 0; i < WIDTH * HEIGHT / 2; i++) {
            Error error;
            cells[1 + i / WIDTH][1 + i % WIDTH] = random_chance(&random, 0.3F);
            assert_true(life_add_run(life, i % WIDTH - WIDTH / 2, i / WIDTH - HEIGHT / 2,
                                     cells[1 + i / WIDTH][1 + i % WIDTH], &error));
        }
        for (int generation = 0; generation < (seed > 3 ? 40 : 500); generation++) {
            plain_step(cells, &rule);
            step(life, 1);
        }
        for (int i = 0; i < (WIDTH + 2) * (HEIGHT + 2); i++) {
            const int x = i % (WIDTH + 2);
            const int y = i / (WIDTH + 2);
            assert_int_equal(life_is_alive(life, x - 1 - WIDTH / 2, y - 1 - HEIGHT / 2),
                             cells[y][x]);
        }
        life_destroy(life);
    }
}

TEST(patterns_read_the_same_however_they_are_saved) {
    static const char *const FORMS[] = {
        "x = 4, y = 4, rule = B3/S23\n2o$bo2$b3o!\n",
        "\xEF\xBB\xBF#C x = 9\r\n\r\nx=4,y=4,rule=b3s23  \r\n2o$bo2$\r\nb3o!\r\nnotes",
        "#N old\rx = 1, y = 1, rule = 23/3\r2A$.A2\r$.3\rA!",
        "2o$bo$$b3o!",
        "A nice one!\nx = 4, y = 4\n2o$bo$$b3o!",
        "#r Life\n  x = 4, y = 4\n2x$bx$\n#C between\n$bxxx!",
    };
    Scene *clean = open_scene(write_text("clean.rle", FORMS[0]), PLAIN);
    for (size_t i = 1; i < COUNT_OF(FORMS); i++) {
        Scene *scene = open_scene(write_text("OTHER.RLE", FORMS[i]), PLAIN);
        assert_int_equal(scene_hash(scene), scene_hash(clean));
        scene_destroy(scene);
    }
    scene_destroy(clean);
}

TEST(what_cannot_be_run_is_refused_by_name) {
    static const char *const CASES[][2] = {
        {"x = 1, y = 1, rule = B3/S23:K30*,20\no!", "Klein"},
        {"x = 1, y = 1, rule = B03/S23\no!", "B0"},
        {"!Name: Glider\n.O.\n..O\nOOO\n", "not RLE"},
        {"x = 1, y = 1, rule = B2-a/S12\no!", "'B2-a/S12': non-totalistic"},
        {"x = 1, y = 1, rule = WireWorld\no!", "rule tables"},
        {"x = 3, y = 3\nbo$2bo$3", "cut off"},
        {"x = 3, y = 3\nbo$\n2b%!", "line 3"},
        {"x = 1, y = 1\n3000000000o!", "limit"},
        {"x = 1, y = 1\n99999999999999999999999b o!", "limit"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(refusal_of(write_text("bad.rle", CASES[i][0]), ""), CASES[i][1]);
    }
}

RUN_TESTS(CASE(known_patterns_do_what_they_are_known_for), CASE(the_acorn_stays_on_its_board),
          CASE(a_glider_travels_and_leaves_no_tiles_behind),
          CASE(every_rule_agrees_with_a_plain_oracle_across_tiles),
          CASE(patterns_read_the_same_however_they_are_saved),
          CASE(what_cannot_be_run_is_refused_by_name))
