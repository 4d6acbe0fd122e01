// Life's patterns, read and written.
#include <zlib.h>

#include "format/pattern/pattern.h"
#include "support/support.h"
#include "systems/life/state.h"

static Life *pattern(const char *text) {
    Error error;
    Life *life =
        pattern_read((Bytes){(const uint8_t *)text, strlen(text)}, "", &(Notice){""}, &error);
    if (!life) {
        fail_msg("%s", error.message);
    }
    return life;
}

static void step(Life *life, int generations) {
    Error error;
    assert_true(life_advance(life, generations, &error));
}

TEST(a_glider_travels_and_leaves_no_tiles_behind) {
    Life *life = pattern("#CXRLE Pos=10,20\nx = 3, y = 3\nbo$2bo$3o!");
    assert_true(life_state_at(life, 11, 20) && life_state_at(life, 12, 21) &&
                !life_state_at(life, 10, 21));
    step(life, 4000);
    const LifeCensus census = life_census(life);
    assert_int_equal(census.population, 5);
    assert_int_equal(census.bounds.low[0], 1010);
    assert_int_equal(census.bounds.low[1], 1020);
    assert_in_range(life_tile_count(life), 1, 25);
    life_destroy(life);
}

static Life *rewritten(const Life *life, void (*write)(const Life *, Sink)) {
    uint8_t *text = nullptr;
    write(life, sink_to_array(&text));
    arrput(text, 0);
    Life *copy = pattern((const char *)text);
    arrfree(text);
    return copy;
}

TEST(what_is_written_reads_back_the_same) {
    static const char *const RULES[] = {"B3/S23", "345/2/60", "B2/S34H:T90,77"};
    for (size_t i = 0; i < 4; i++) {
        Scene *scene = open_scene("life", "life.rule=%s", RULES[i % 3]);
        advance(scene, 70);
        const Life *life = life_world(scene)->life;
        Life *copy = rewritten(life, i < 3 ? rle_write : plaintext_write);
        const LifeArea from = life_census(life).bounds;
        const LifeArea to = life_census(copy).bounds;
        assert_int_equal(life_census(copy).population, life_census(life).population);
        assert_true(i == 3 || (from.low[0] == to.low[0] && from.low[1] == to.low[1]));
        for (int64_t y = 0; y < from.end[1] - from.low[1]; y++) {
            for (int64_t x = 0; x < from.end[0] - from.low[0]; x++) {
                assert_int_equal(life_state_at(copy, to.low[0] + x, to.low[1] + y),
                                 life_state_at(life, from.low[0] + x, from.low[1] + y));
            }
        }
        life_destroy(copy);
        scene_destroy(scene);
    }
}

TEST(a_vast_macrocell_is_refused_before_it_is_expanded) {
    char text[1024] = "[M2] (x)\n#R B3/S23\n*$\n";
    for (int level = 4; level < 30; level++) {
        text_append(text, sizeof text, "%d %d %d %d %d\n", level, level - 3, level - 3, level - 3,
                    level - 3);
    }
    assert_contains(refusal_of(write_text("vast.mc", text), ""), "past the limit of 1048576 tiles");
}

TEST(patterns_read_the_same_however_they_are_saved) {
    static const char *const FORMS[] = {
        "x = 4, y = 4, rule = B3/S23\n2o$bo2$b3o!\n",
        "\xEF\xBB\xBF#C x = 9\r\n\r\nx=4,y=4,rule=b3s23  \r\n2o$bo2$\r\nb3o!\r\nnotes",
        "#N old\rx = 1, y = 1, rule = 23/3\r2A$.A2\r$.3\rA!",
        "2o$bo$$b3o!",
        "!Name: x\r\n\r\nOO  \r\n.*\r\n\r\n.OOO\r\n\r\n",
        "#Life 1.05\n#R B3/S23\n#P -2 -2\n**\n.*\n\n#P -1 1\n***",
        "#Life 1.06\n-2 -2\n-1\t-2\n -1  -1 \n\n-1 1\n0 1\n1 1\n",
        "[M2] (golly)\n#R B3/S23\n$..**$...*$$...***$\n",
        "A nice one!\nx = 4, y = 4\n2o$bo$$b3o!",
        "#r Life\n  x = 4, y = 4\n2x$bx$\n#C between\n$bxxx!",
    };
    Scene *clean = open_scene(write_text("clean.rle", FORMS[0]), PLAIN);
    for (size_t i = 1; i < COUNT_OF(FORMS); i++) {
        Scene *scene = open_scene(write_text("OTHER.RLE", FORMS[i]), PLAIN);
        assert_int_equal(scene_hash(scene), scene_hash(clean));
        scene_destroy(scene);
    }
    gzFile packed = gzopen("packed.rle.gz", "wb");
    gzputs(packed, FORMS[0]);
    gzclose(packed);
    Scene *unpacked = open_scene("packed.rle.gz", PLAIN);
    assert_int_equal(scene_hash(unpacked), scene_hash(clean));
    scene_destroy(unpacked);
    scene_destroy(clean);
}

TEST(what_cannot_be_run_is_refused_by_name) {
    static const char *const CASES[][2] = {
        {"hello there\n", "not a pattern"},
        {"x = 1, y = 1, rule = B3/S23:K30*,20\no!", "Klein"},
        {"x = 1, y = 1, rule = B03/S23\no!", "B0"},
        {"!Name: Glider\n.O.\n..O\nO?O\n", "line 4"},
        {"#Life 1.06\n1 2\n3\n", "line 3"},
        {"[M2]\n*$\n5 1 0 0 0\n", "one level down"},
        {"x = 1, y = 1, rule = B3/S23:T9+1,9\no!", "shifted tori"},
        {"x = 1, y = 1, rule = 3/2/3\nC!", "state 3"},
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

// The pattern is a cell, eight gaps and a cell, which fits a board of ten only from its left edge.
TEST(a_header_places_a_pattern_on_a_board_as_in_golly) {
    static const struct {
        const char *header;
        int population;
    } CASES[] = {{"x = 0, y = 0, rule = B3/S23:T10,10", 2},
                 {"x = 99, y = 1, rule = B3/S23:P10,10, h = 1, v = 2", 2},
                 {"x = 10, y = 1, rule = B3/S23:P10,10,", 2},
                 {"x = 2, y = 1, rule = B3/S23:P10,10 gen=5", 1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[128];
        snprintf(text, sizeof text, "%s\no8bo\n", CASES[i].header);
        Scene *scene = open_scene(write_text("placed.rle", text), PLAIN);
        assert_int_equal(figure(scene, "/life/population"), CASES[i].population);
        assert_contains(scene_take_notice(scene).text, "no closing '!'");
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(a_glider_travels_and_leaves_no_tiles_behind),
          CASE(what_is_written_reads_back_the_same),
          CASE(a_vast_macrocell_is_refused_before_it_is_expanded),
          CASE(patterns_read_the_same_however_they_are_saved),
          CASE(what_cannot_be_run_is_refused_by_name),
          CASE(a_header_places_a_pattern_on_a_board_as_in_golly))
