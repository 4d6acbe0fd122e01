// Saves, scene files that are written, and rewind.
#include <glob.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/random.h"
#include "format/codec/dio.h"
#include "format/codec/scene_file.h"
#include "runner/save.h"
#include "runner/source.h"
#include "runner/timeline.h"
#include "support.h"

static uint8_t *saved(const Scene *scene) {
    uint8_t *bytes = NULL;
    Error error;
    assert_true(save_write(scene, sink_to_array(&bytes), &error));
    return bytes;
}

static Scene *saved_and_opened(const Scene *scene) {
    uint8_t *bytes = saved(scene);
    write_bytes("scene.DIO", bytes, arrlenu(bytes));
    arrfree(bytes);
    return open_scene("scene.DIO", PLAIN);
}

// Each world takes the ones that mean something to it.
static const Command EDITS[] = {
    {COMMAND_BRUSH, .tool = BRUSH_POUR, .point = {10.5, 3.5, 14}, .radius = 2, .begins_edit = true},
    {COMMAND_BRUSH, .tool = BRUSH_DIG, .point = {12.5, 3.5, 3}, .radius = 3},
    {COMMAND_BRUSH, .tool = BRUSH_DRAW, .point = {2.5, 0.5, 0.5}, .radius = 2},
    {COMMAND_SET, .key = "walkers.speed", .value = "2.1234567890123457"},
    {COMMAND_SET, .key = "water.rain", .value = "1"},
    {COMMAND_START_WALK, .point = {NAN, 0, 0}},
    {COMMAND_WALK, .point = {2, 1, 0}, .seconds = 1},
    {COMMAND_PRESS, .action = ACTION_LEFT},
};

TEST(every_scene_goes_on_from_its_save_as_if_it_had_never_stopped) {
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene = open_scene(bundled.name, PLAIN);
        for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
            scene_submit(scene, &EDITS[i]);
            advance(scene, 3);
        }
        Scene *opened = saved_and_opened(scene);
        advance(scene, 100);
        advance(opened, 100);
        if (scene_hash(scene) != scene_hash(opened)) {
            fail_msg("%s went another way", bundled.name);
        }
        scene_destroy(scene);
        scene_destroy(opened);
    }
}

TEST(a_save_holds_its_ground_and_not_its_folder) {
    char path[PATH_SIZE];
    Scene *scene = open_scene(realpath(write_text("hall.txt", "#######\n#@.+..#\n#######\n"), path),
                              "walkers.count=2");
    remove(path);
    scene_submit(scene, &(Command){COMMAND_USE_DOOR, .point = {3.5, 1.5, 0}});
    Scene *opened = saved_and_opened(scene);
    Scene *again = saved_and_opened(opened);
    assert_int_equal(scene_hash(again), scene_hash(scene));
    assert_string_equal(scene_settings(again)->file, "hall.txt");
    assert_contains(refusal_of("scene.DIO", "seed=2"), "seed would start the world again");
    scene_destroy(scene);
    scene_destroy(opened);
    scene_destroy(again);
}

TEST(a_lure_in_a_dug_hollow_stays_there) {
    Scene *scene = open_scene(write_text("blank.json", "{\"diorama\": 1}"),
                              "ground.kind=cube ground.terrain=empty ground.size=9,9,12 "
                              "ground.fill=0,0,0,8,8,8,stone walkers.count=1");
    scene_submit(scene,
                 &(Command){COMMAND_BRUSH, .tool = BRUSH_DIG, .point = {4.5, 4.5, 4}, .radius = 2});
    scene_submit(scene, &(Command){COMMAND_SET, .key = "walkers.lure", .value = "4,4,4"});
    Scene *opened = saved_and_opened(scene);
    assert_in_range(scene_settings(opened)->walker_display.lure[2], 1, 4);
    scene_destroy(scene);
    scene_destroy(opened);
}

TEST(a_damaged_or_later_save_is_refused_by_name) {
    Scene *scene = open_scene("life-acorn", PLAIN);
    uint8_t *bytes = saved(scene);
    for (size_t i = 0; i < arrlenu(bytes); i++) {
        assert_contains(refusal_of(write_bytes("bad.dio", bytes, i), ""), "damaged");
        bytes[i] ^= 16;
        assert_contains(refusal_of(write_bytes("bad.dio", bytes, arrlenu(bytes)), ""),
                        i >= 8 && i < 12 ? "later version" : "damaged");
        bytes[i] ^= 16;
    }
    bytes[12 + 4] = 1; // the settings unpack to 4 GiB
    const uint64_t checksum = XXH3_64bits(bytes, arrlenu(bytes) - 8);
    memcpy(arrend(bytes) - 8, &checksum, sizeof checksum);
    assert_contains(refusal_of(write_bytes("bad.dio", bytes, arrlenu(bytes)), ""),
                    "limit of 768 MiB");
    arrfree(bytes);
    scene_destroy(scene);
}

// Never write these again: they stand for what users have on their disks.
TEST(the_saves_of_version_1_open_whole) {
    static const struct {
        const char *name, *figure;
        int64_t tick;
        double value;
    } SAVES[] = {
        {"dungeon", "/walkers/positions/2/0", 150, 5.55562},
        {"flooded-map", "/water/volume", 40, 5.174995},
        {"block-water", "/water/volume", 60, 38},
        {"flow", "/water/volume", 30, 41.5},
        {"model", "/blocks/count", 5, 140},
        {"life", "/life/population", 9, 41},
        {"life-3d", "/life/population", 4, 854},
        {"puyo", "/puyo/score", 900, 50460},
        // The files in these are now read otherwise, or refused.
        {"spaced-map", "/dungeon/size/0", 20, 9},
        {"pattern-as-map", "/dungeon/floor_cells", 3, 6},
        {"short-rule", "/life/population", 2, 7},
    };
    for (size_t i = 0; i < COUNT_OF(SAVES); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/saves/1/%s.dio", TESTS_FOLDER, SAVES[i].name);
        Scene *scene = open_scene(path, PLAIN);
        assert_int_equal(scene_tick_count(scene), SAVES[i].tick);
        assert_near(figure(scene, SAVES[i].figure), SAVES[i].value, 1e-3);
        advance(scene, 10);
        scene_destroy(scene);
    }
}

// With one byte of its state changed, and a checksum that hides the fact.
static const char *write_forgery(Bytes file, Random *random) {
    Packed sections[DIO_SECTION_COUNT];
    Error error;
    for (DioSection i = DIO_SETTINGS; i < DIO_SECTION_COUNT; i++) {
        uint8_t *contents = NULL;
        assert_true(dio_read(file, i, &contents, &error));
        if (i == DIO_STATE) {
            const int32_t size = (int32_t)arrlen(contents);
            const int32_t reach = 16 << random_below(random, 12); // the numbers lie at the two ends
            const int32_t offset = random_below(random, MIN(size, reach));
            const int32_t place = random_below(random, 2) ? offset : size - 1 - offset;
            contents[place] ^= (uint8_t)(1 + random_below(random, 255));
        }
        sections[i] = pack_bytes((Bytes){contents, arrlenu(contents)}, PACK_QUICKLY);
        arrfree(contents);
    }
    uint8_t *forged = NULL;
    assert_true(dio_write(sections, SIZE_MAX, sink_to_array(&forged), &error));
    const char *name = write_bytes("forged-bad.dio", forged, arrlenu(forged));
    for (int i = 0; i < DIO_SECTION_COUNT; i++) {
        arrfree(sections[i].data);
    }
    arrfree(forged);
    return name;
}

static bool opens_and_runs(const char *name, Error *error) {
    Source source = {0};
    snprintf(source.name, sizeof source.name, "%s", name);
    Settings settings;
    assert_true(source_resolve(&source, &settings, error));
    Scene *scene = scene_create(&settings, NULL, error);
    const bool runs = scene && scene_advance(scene, 2, NULL, error);
    scene_destroy(scene);
    settings_free(&settings);
    return runs;
}

TEST(a_forged_state_is_refused_or_runs) {
    glob_t found;
    assert_int_equal(glob(TESTS_FOLDER "/saves/*/*.dio", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Error error;
        size_t size;
        uint8_t *file = file_read(found.gl_pathv[i], &size, &error);
        Random random = {i};
        int refused = 0;
        for (int round = 0; round < 150; round++) {
            refused += !opens_and_runs(write_forgery((Bytes){file, size}, &random), &error);
        }
        assert_in_range(refused, 1, 149);
        free(file);
    }
    globfree(&found);
}

TEST(a_written_scene_file_gives_the_same_scene) {
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene =
            open_scene(bundled.name, "seed=9223372036854775807 view.time=0.30000000000000004");
        Assignment *before = settings_list(scene_settings(scene));
        uint8_t *text = NULL;
        scene_file_write(before, settings_param, NULL, sink_to_array(&text));
        Scene *again = open_scene(write_bytes("written.json", text, arrlenu(text)), PLAIN);
        Assignment *after = settings_list(scene_settings(again));
        for (ptrdiff_t i = 0; i < arrlen(before); i++) {
            assert_string_equal(before[i].value, after[i].value);
        }
        assert_int_equal(scene_hash(scene), scene_hash(again));
        arrfree(text);
        assignments_free(&before);
        assignments_free(&after);
        scene_destroy(scene);
        scene_destroy(again);
    }
}

static void seek(Timeline *timeline, int64_t tick) {
    Error error;
    assert_true(timeline_seek(timeline, tick, NULL, &error));
}

TEST(going_back_and_forward_gives_the_same_hashes_in_every_scene) {
    enum { TICKS = 40 };
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene = open_scene(bundled.name, PLAIN);
        Timeline *timeline = timeline_create(scene, SIZE_MAX);
        uint64_t hashes[TICKS + 1];
        Error error;
        for (size_t tick = 0; tick <= TICKS; tick++) {
            if (tick % 5 == 1) {
                timeline_submit(timeline, &EDITS[tick / 5]);
            }
            hashes[tick] = scene_hash(scene);
            assert_true(tick == TICKS || timeline_tick(timeline, &error));
        }
        Random random = {index};
        for (int i = 0; i < 6; i++) {
            const int32_t tick = random_below(&random, TICKS);
            seek(timeline, tick);
            assert_int_equal(scene_hash(scene), hashes[tick]);
            timeline_submit(timeline,
                            &(Command){COMMAND_SET, .key = "dungeon.grid", .value = "on"});
            assert_true(timeline_tick(timeline, &error));
            assert_int_equal(scene_hash(scene), hashes[tick + 1]);
        }
        seek(timeline, TICKS);
        assert_int_equal(scene_hash(scene), hashes[TICKS]);
        timeline_destroy(timeline);
        scene_destroy(scene);
    }
}

TEST(an_edit_in_the_past_and_an_undo_start_a_new_course) {
    Scene *scene = open_scene("life", "life.size=40,40");
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    const Command draw = {COMMAND_BRUSH, .tool = BRUSH_DRAW, .radius = 4, .begins_edit = true};
    seek(timeline, 50);
    const uint64_t untouched = scene_hash(scene);
    seek(timeline, 20);
    assert_int_equal(timeline_last_tick(timeline), 50);
    timeline_submit(timeline, &draw);
    assert_int_equal(timeline_last_tick(timeline), 20);
    seek(timeline, 50);
    const uint64_t edited = scene_hash(scene);
    assert_int_not_equal(edited, untouched);
    for (int redoes = 0; redoes < 2; redoes++) {
        timeline_submit(timeline, &(Command){.kind = redoes ? COMMAND_REDO : COMMAND_UNDO});
        seek(timeline, 3);
        seek(timeline, 50);
        assert_int_equal(scene_hash(scene), redoes ? edited : untouched);
        seek(timeline, 20);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(a_new_course_sets_later_edits_aside_for_undo) {
    Scene *scene = open_scene("trolls", PLAIN);
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    seek(timeline, 20);
    timeline_submit(timeline, &EDITS[0]);
    seek(timeline, 30);
    const uint64_t edited = scene_hash(scene);
    seek(timeline, 10);
    timeline_submit(timeline, &(Command){.kind = COMMAND_UNDO});
    assert_int_equal(scene_tick_count(scene), 10);
    timeline_submit(timeline, &(Command){COMMAND_PLACE_LURE, .point = {5, 5, 17}});
    assert_contains(scene_take_notice(scene).text, "edits after tick 10 were dropped");
    assert_int_equal(timeline_last_tick(timeline), 10);
    timeline_submit(timeline, &(Command){.kind = COMMAND_UNDO});
    assert_int_equal(scene_hash(scene), edited);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(the_timeline_keeps_to_its_memory_and_stays_true) {
    enum { MOST = 100000, TICKS = 600 };
    Scene *scene = open_scene("life", "life.size=60,60");
    Timeline *timeline = timeline_create(scene, MOST);
    uint64_t hashes[TICKS];
    for (int64_t tick = 0; tick < TICKS; tick++) {
        seek(timeline, tick);
        timeline_submit(timeline, &(Command){COMMAND_BRUSH, .tool = BRUSH_DRAW,
                                             .point = {(double)(tick % 30), 0, 0}, .radius = 1,
                                             .begins_edit = true});
        if (tick % 20 == 0) {
            timeline_submit(timeline, &(Command){.kind = COMMAND_UNDO});
        }
        hashes[tick] = scene_hash(scene);
        assert_true(timeline_bytes(timeline) <= MOST);
    }
    const int64_t first = timeline_first_tick(timeline);
    assert_in_range(first, 1, TICKS - 50);
    for (int64_t tick = TICKS - 1; tick > -40; tick -= 37) {
        seek(timeline, tick);
        assert_int_equal(scene_hash(scene), hashes[MAX(tick, first)]);
    }
    timeline_destroy(timeline);
    scene_destroy(scene);
}

RUN_TESTS(CASE(every_scene_goes_on_from_its_save_as_if_it_had_never_stopped),
          CASE(a_save_holds_its_ground_and_not_its_folder),
          CASE(a_lure_in_a_dug_hollow_stays_there),
          CASE(a_damaged_or_later_save_is_refused_by_name), CASE(the_saves_of_version_1_open_whole),
          CASE(a_forged_state_is_refused_or_runs), CASE(a_written_scene_file_gives_the_same_scene),
          CASE(going_back_and_forward_gives_the_same_hashes_in_every_scene),
          CASE(an_edit_in_the_past_and_an_undo_start_a_new_course),
          CASE(a_new_course_sets_later_edits_aside_for_undo),
          CASE(the_timeline_keeps_to_its_memory_and_stays_true))
