// Scenes as cubes, for other programs.
#include "format/model/vox.h"
#include "sim/terrain/materials.h"
#include "support/commands.h"

static Model model_of(Scene *scene) {
    Model model = {};
    Error error;
    if (!scene_model(scene, &model, nullptr, &error)) {
        fail_msg("%s", error.message);
    }
    scene_destroy(scene);
    return model;
}

static void assert_same_blocks(const BlockStore *written, const BlockLooks *looks,
                               const Scene *read) {
    const BlockCensus census = store_census(written, BLOCK_WATER, UINT8_MAX);
    const Cell size = read->ground->blocks->store->size;
    assert_int_equal(store_census(read->ground->blocks->store, BLOCK_WATER, UINT8_MAX).count,
                     census.count);
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        const uint8_t before = store_material(
            written, (Cell){cell.x + census.low.x, cell.y + census.low.y, cell.z + census.low.z});
        const uint8_t after = store_material(read->ground->blocks->store, cell);
        assert_int_equal(MIN(before, BLOCK_FIRST_SOLID), MIN(after, BLOCK_FIRST_SOLID));
        if (before < looks->first_own && (before <= BLOCK_DRAIN || before == BLOCK_SAND)) {
            assert_int_equal(after, before);
        }
        const Material *look = &looks->palette.materials[before];
        if (before >= BLOCK_FIRST_SOLID) {
            assert_near(read->ground->blocks->looks.palette.materials[after].colour[1],
                        look->covered > 0 ? look->cover[1] : look->colour[1], 0.005);
            assert_near(read->ground->blocks->looks.palette.materials[after].glow, look->glow,
                        0.01);
        }
    }
}

static int64_t water_voxels(Scene *scene) {
    BlockLooks looks;
    Error error;
    BlockStore *store = scene_voxels(scene, &looks, &error);
    const int64_t count = store_census(store, BLOCK_WATER, BLOCK_WATER).count;
    store_destroy(store);
    return count;
}

TEST(a_flood_is_among_a_dungeons_voxels) {
    Scene *scene =
        open_scene(write_text("hall.txt", "######\n#....#\n#....#\n#....#\n######\n"), PLAIN);
    assert_int_equal(water_voxels(scene), 0);
    dab(scene, "pour", (Point){2.5, 2.5, 0.2}, 3);
    advance(scene, 200);
    const double volume = figure(scene, "/water/volume");
    assert_true(volume > 1);
    assert_near((double)water_voxels(scene) / (8 * 8 * 8), volume,
                0.35 * volume); // the walls take some
    scene_destroy(scene);
}

TEST(voxels_are_read_back_as_the_same_blocks) {
    static const char *const SCENES[][2] = {
        {"water-blocks", "ground.kind=cube ground.terrain=hills ground.size=270,259,9"},
        {"water-blocks", "ground.kind=cube ground.terrain=empty ground.size=9,7,300 "
                         "ground.fill=1,2,3,4,2,290,lamp;8,6,0,8,6,0,glass;5,5,0,5,5,0,spring;6,5,"
                         "0,6,5,0,drain;7,5,0,7,5,0,sand"},
        {"dam-break", "ground.kind=cube"},
        {"dungeon", "dungeon.size=34,16"},
        {"life-tower", ""},
        {"life-3d", ""}};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = open_scene(SCENES[i][0], "%s", SCENES[i][1]);
        advance(scene, 12);
        BlockLooks looks;
        Error error;
        BlockStore *store = scene_voxels(scene, &looks, &error);
        uint8_t *file = nullptr;
        assert_true(store && vox_write(store, &looks, sink_to_array(&file), &error));
        Scene *read = open_scene(write_bytes("out.vox", file, arrlenu(file)), PLAIN);
        assert_true(read->ground->blocks->store->size.z > 1);
        assert_same_blocks(store, &looks, read);
        arrfree(file);
        store_destroy(store);
        scene_destroy(scene);
        scene_destroy(read);
    }
}

static BlockCensus voxels_of(Scene *scene) {
    BlockLooks looks;
    Error error;
    BlockStore *store = scene_voxels(scene, &looks, &error);
    const BlockCensus census = store_census(store, BLOCK_WATER, UINT8_MAX);
    store_destroy(store);
    return census;
}

TEST(a_tower_has_every_cell_of_every_generation_whatever_was_looked_at) {
    Scene *scene = open_scene("life", "life.size=900,900 life.density=0.06 life.tower=240");
    double cells = figure(scene, "/life/population");
    for (int generation = 1; generation <= 3; generation++) {
        Stage stage = scene_draw(
            scene, &(Viewpoint){{.pitch = 90, .distance = 20}, {12, NAN}, 64, 64}, nullptr);
        stage_free(&stage);
        advance(scene, 1);
        cells += figure(scene, "/life/population");
    }
    assert_int_equal(voxels_of(scene).count, cells);
    assert_string_equal(scene_take_notice(scene).text, "");
    set(scene, "life.tower", "5");
    assert_int_equal(voxels_of(scene).high.z, 0);
    assert_contains(scene_take_notice(scene).text, "the tower is 1 high");
    scene_destroy(scene);
}

TEST(life_stands_upright_as_voxels_and_keeps_its_dying_cells) {
    Scene *scene = open_scene("life", "life.rule=345/2/4 life.upright=on");
    advance(scene, 5);
    const BlockCensus census = voxels_of(scene);
    assert_int_equal(census.count, figure(scene, "/life/population"));
    assert_int_equal(census.high.y, 0);
    assert_int_equal(census.high.z + 1, figure(scene, "/life/size/1"));
    scene_destroy(scene);
}

TEST(a_slice_cuts_voxels_too) {
    static const struct {
        const char *scene, *options;
        int32_t top;
    } CASES[] = {{"dam-break", "ground.kind=cube view.slice=3", 2},
                 {"life-3d", "view.slice=32", 31},
                 {"dungeon", "view.slice=0.5", 10}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Scene *scene = open_scene(CASES[i].scene, "%s", CASES[i].options);
        assert_int_equal(voxels_of(scene).high.z, CASES[i].top);
        scene_destroy(scene);
    }
}

TEST(black_stays_black_in_an_export_and_shows_its_shape_in_a_picture) {
    BlockStore *store = store_create(LATTICE_SQUARE, (Cell){1, 1, 1});
    store_set(store, (Cell){}, (Block){20, 0});
    uint8_t *file = nullptr;
    Error error;
    assert_true(vox_write(store, &(BlockLooks){.first_glass = 1}, sink_to_array(&file), &error));
    Scene *scene = open_scene(write_bytes("black.vox", file, arrlenu(file)), PLAIN);
    const uint8_t black = store_material(scene->ground->blocks->store, (Cell){});
    Stage stage = scene_draw(scene, &(Viewpoint){{.distance = 9}, {12, NAN}, 64, 64}, nullptr);
    assert_true(stage.palettes[0].materials[black].colour[0] > 0.01F);
    BlockLooks looks;
    store_destroy(scene_voxels(scene, &looks, &error));
    assert_int_equal(colour_to_srgb(looks.palette.materials[black].colour), 0);
    Model model = model_of(scene);
    assert_int_equal(colour_to_srgb(model.paints[0].colour), 0);
    model_free(&model);
    stage_free(&stage);
    arrfree(file);
    store_destroy(store);
}

RUN_TESTS(CASE(a_flood_is_among_a_dungeons_voxels), CASE(voxels_are_read_back_as_the_same_blocks),
          CASE(a_tower_has_every_cell_of_every_generation_whatever_was_looked_at),
          CASE(life_stands_upright_as_voxels_and_keeps_its_dying_cells),
          CASE(a_slice_cuts_voxels_too),
          CASE(black_stays_black_in_an_export_and_shows_its_shape_in_a_picture))
