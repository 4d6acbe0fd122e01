// A save opens as the scene that it was made from.
#include <glob.h>

#include "runner/source.h"
#include "scene/registry.h"
#include "support/commands.h"
#include "support/saves.h"
#include "systems/walker/state.h"

TEST(every_scene_goes_on_from_its_save_as_if_it_had_never_stopped) {
    BundledScene bundled;
    for (size_t index = 0; bundled_scene(index, &bundled); index++) {
        Scene *scene = open_scene(bundled.name, PLAIN);
        for (size_t i = 0; i < USUAL_COMMANDS; i++) {
            const Command command = usual_command(scene, i);
            scene_submit(scene, &command);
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
    use_door(scene, (Point){3.5, 1.5, 0});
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
    dab(scene, "dig", (Point){4.5, 4.5, 4}, 2);
    set(scene, "walkers.lure", "4,4,4");
    Scene *opened = saved_and_opened(scene);
    assert_in_range(walker_options(scene_settings(opened))->lure[2], 1, 4);
    scene_destroy(scene);
    scene_destroy(opened);
}

// Never write these again: they stand for what users have on their disks.
TEST(the_saves_that_users_have_open_whole) {
    static const struct {
        const char *name, *figure;
        int64_t tick;
        double value;
        uint64_t hash;
    } SAVES[] = {
        {"1/dungeon", "/walkers/positions/2/0", 150, 5.55562, 0x4A8777B40A79EB1F},
        {"1/flooded-map", "/water/volume", 40, 5.174995, 0x045777CDC87943B1},
        {"1/block-water", "/water/volume", 60, 38, 0x3F53EA24726F180B},
        {"1/flow", "/water/volume", 30, 41.5, 0xDC8D742AEC5A1055},
        {"1/model", "/blocks/count", 5, 140, 0xEA951B0B7D9697E0},
        {"1/life", "/life/population", 9, 41, 0x2F2D938696E7D70F},
        {"1/life-3d", "/life/population", 4, 854, 0x8853A98BEC667B88},
        {"2/dungeon", "/walkers/positions/2/0", 150, 5.55562, 0x4A8777B40A79EB1F},
        {"2/adventure", "/dungeon/props", 150, 87, 0x91FC8D3A629D389D},
        {"2/flooded-map", "/water/volume", 40, 5.174995, 0x045777CDC87943B1},
        {"2/block-water", "/water/volume", 60, 38, 0x3F53EA24726F180B},
        {"2/flow", "/water/volume", 30, 41.5, 0xDC8D742AEC5A1055},
        {"2/life", "/life/population", 9, 41, 0x2F2D938696E7D70F},
        {"2/life-3d", "/life/population", 4, 854, 0x8853A98BEC667B88},
        // The files in these are now read otherwise, or refused.
        {"1/spaced-map", "/dungeon/size/0", 20, 9, 0xD5DEFC1B5F791051},
        {"1/pattern-as-map", "/dungeon/floor_cells", 3, 6, 0xD2016599D3C4D05E},
        {"1/short-rule", "/life/population", 2, 7, 0xA3990602C61ED845},
    };
    for (size_t i = 0; i < COUNT_OF(SAVES); i++) {
        Scene *scene = open_fixture(SAVES[i].name);
        assert_int_equal(scene_tick_count(scene), SAVES[i].tick);
        assert_int_equal(scene_hash(scene), SAVES[i].hash);
        assert_near(figure(scene, SAVES[i].figure), SAVES[i].value, 1e-3);
        advance(scene, 10);
        scene_destroy(scene);
    }
}

// It points into the bytes, which the caller frees.
static DioFile open_file(const char *path, uint8_t **bytes) {
    size_t size;
    Error error;
    *bytes = file_read(path, &size, &error);
    DioFile file;
    assert_non_null(*bytes);
    assert_true(dio_open(&file, (Bytes){*bytes, size}, &error));
    return file;
}

TEST(any_earlier_save_can_be_saved_anew_and_goes_on_the_same) {
    glob_t found;
    assert_int_equal(glob(TESTS_FOLDER "/saves/*/*.dio", 0, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Scene *scene = open_scene(found.gl_pathv[i], PLAIN);
        Scene *opened = open_scene(write_save(scene, "anew.dio"), PLAIN);
        uint8_t *bytes;
        assert_int_equal(open_file("anew.dio", &bytes).version, DIO_VERSION);
        assert_same(scene, opened);
        advance(scene, 60);
        advance(opened, 60);
        assert_same(scene, opened);
        free(bytes);
        scene_destroy(scene);
        scene_destroy(opened);
    }
    globfree(&found);
}

static bool has_section_of(const char *path, const System *system) {
    uint8_t *bytes;
    const DioFile file = open_file(path, &bytes);
    bool found = false;
    for (const DioEntry *entry = file.entries; entry < file.entries + file.count; entry++) {
        // A system that has nothing to store writes at most a flag.
        found |= strcmp(entry->name.text, system->name) == 0 && entry->version == system->version &&
                 entry->size > sizeof(uint32_t);
    }
    free(bytes);
    return found;
}

TEST(each_systems_section_is_among_the_saves_that_are_kept) {
    glob_t found;
    assert_int_equal(glob(TESTS_FOLDER "/saves/*/*.dio", 0, nullptr, &found), 0);
    for (int i = 0; SYSTEMS[i]; i++) {
        bool is_kept = false;
        for (size_t k = 0; k < found.gl_pathc; k++) {
            is_kept |= has_section_of(found.gl_pathv[k], SYSTEMS[i]);
        }
        if (SYSTEMS[i]->write && !is_kept) {
            fail_msg("add a save with a section '%s' to tests/saves", SYSTEMS[i]->name);
        }
    }
    globfree(&found);
}

// Generating heeds a cancelled progress, and reading a state does not.
TEST(opening_a_save_generates_nothing) {
    static const char *const SCENES[] = {"dungeon", "maze",   "caves", "flood",
                                         "water",   "trolls", "life"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Progress progress = {.cancelled = true};
        Error error;
        assert_null(try_scene(SCENES[i], "", &progress, &error));
        Scene *scene = open_scene(SCENES[i], PLAIN);
        Scene *opened = try_scene(write_save(scene, "made.dio"), "", &progress, &error);
        assert_non_null(opened);
        assert_same(scene, opened);
        scene_destroy(scene);
        scene_destroy(opened);
    }
}

RUN_TESTS(CASE(every_scene_goes_on_from_its_save_as_if_it_had_never_stopped),
          CASE(a_save_holds_its_ground_and_not_its_folder),
          CASE(a_lure_in_a_dug_hollow_stays_there), CASE(the_saves_that_users_have_open_whole),
          CASE(any_earlier_save_can_be_saved_anew_and_goes_on_the_same),
          CASE(each_systems_section_is_among_the_saves_that_are_kept),
          CASE(opening_a_save_generates_nothing))
