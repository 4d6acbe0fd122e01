#include "base/threads.h"
#include "support.h"

// The hashes pin each result on every machine and compiler. One changes only with its rule.
static const struct {
    const char *source, *options;
    uint64_t hash; // after TICKS
} SCENES[] = {
    {"dungeon", "seed=3 dungeon.levels=2", 0x8DEDA9474DB2E406},
    {"maze", "seed=3 dungeon.levels=2", 0xD2410E87049F5DDD},
    {"caves", "seed=3 dungeon.levels=2", 0x5F037968383B9A39},
    {"water-blocks", "ground.size=140,100,40", 0x3EA9FB3AAEECAFB7},
    {"water-blocks", "ground.kind=cube ground.terrain=hills ground.fill=20,20,18,40,40,23,water",
     0x87EB948B7A31A508},
    {"water", "ground.size=150,140,30 water.head_start=2 water.rain=1", 0x602FA0CCF3A8E6F3},
    {"flood", "dungeon.levels=2 water.head_start=5", 0xE964E83616364DBC},
    {"trolls", "walkers.count=3000 walkers.wait=0.3 walkers.speed=5 walkers.lure=9,9",
     0x692F538A6B4C1A47},
    {"puyo", "seed=5", 0x9DDE4BEAF3AF5537},
    {"u-bend", "water.head_start=1", 0x1E50794B39560438},
    {"life", "life.size=1200,1200", 0xE582737755FA191B},
    {"life-acorn", "", 0x585C5B3CD919749B},
};

enum { TICKS = 40 };

TEST(the_hash_is_the_same_on_any_number_of_threads) {
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        for (int threads = 1; threads <= 5; threads += 2) {
            threads_use(threads);
            Scene *scene = open_scene(SCENES[i].source, "%s", SCENES[i].options);
            advance(scene, TICKS);
            if (scene_hash(scene) != SCENES[i].hash) {
                print_error("scene %zu on %d threads has the hash 0x%016llX\n", i, threads,
                            (unsigned long long)scene_hash(scene));
                wrong++;
            }
            scene_destroy(scene);
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(restoring_a_state_and_going_on_is_like_never_stopping) {
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scenes[2];
        for (int k = 0; k < 2; k++) {
            scenes[k] = open_scene(SCENES[i].source, "%s", SCENES[i].options);
        }
        scene_submit(scenes[0], &(Command){COMMAND_START_WALK, .point = {NAN, 0, 0}});
        advance(scenes[0], 17);
        advance(scenes[1], 4);
        uint8_t *bytes = state_of(scenes[0]);
        Error error;
        if (!scene_read(scenes[1], (Bytes){bytes, arrlenu(bytes)}, &error)) {
            fail_msg("%s: %s", SCENES[i].source, error.message);
        }
        for (int k = 0; k < 2; k++) {
            scene_submit(scenes[k],
                         &(Command){COMMAND_WALK, .tick = 20, .point = {3, 1, 0}, .seconds = 1});
            advance(scenes[k], 23);
        }
        assert_int_equal(scene_hash(scenes[0]), scene_hash(scenes[1]));
        assert_false(scene_read(scenes[1], (Bytes){bytes, arrlenu(bytes) - 1}, &error));
        arrfree(bytes);
        scene_destroy(scenes[0]);
        scene_destroy(scenes[1]);
    }
}

TEST(a_command_waits_for_its_tick) {
    Scene *early = open_scene("water-blocks", PLAIN);
    Scene *timely = open_scene("water-blocks", PLAIN);
    const Command pour = {COMMAND_SET_BLOCK, .tick = 6, .cell = {30, 40, 20},
                          .material = BLOCK_WATER};
    scene_submit(early, &pour);
    advance(early, 5);
    advance(timely, 5);
    assert_int_equal(scene_hash(early), scene_hash(timely));
    advance(early, 5);
    advance(timely, 1);
    const double added = figure(timely, "/water/added");
    scene_submit(timely, &pour);
    assert_int_equal(figure(timely, "/water/added"), added + 1);
    advance(timely, 4);
    assert_int_equal(scene_hash(early), scene_hash(timely));
    scene_destroy(early);
    scene_destroy(timely);
}

TEST(a_cancelled_load_stops) {
    for (size_t i = 0; i + 1 < COUNT_OF(SCENES); i++) {
        Scene *scene = open_scene(SCENES[i].source, "%s", SCENES[i].options);
        Progress progress = {.cancelled = true};
        Error error;
        assert_null(scene_create(scene_settings(scene), &progress, &error));
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(the_hash_is_the_same_on_any_number_of_threads),
          CASE(restoring_a_state_and_going_on_is_like_never_stopping),
          CASE(a_command_waits_for_its_tick), CASE(a_cancelled_load_stops))
