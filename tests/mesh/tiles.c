// What a scene meshes, at what detail, and what it keeps from one picture to the next.
#include "sim/terrain/materials.h"
#include "support/commands.h"

static int64_t quads_of(Scene *scene) {
    Stage stage = stage_of(scene);
    int64_t count = 0;
    for (ptrdiff_t i = 0; i < arrlen(stage.pieces); i++) {
        count += mesh_quad_count(stage.pieces[i].mesh);
    }
    stage_free(&stage);
    scene_destroy(scene);
    return count;
}

TEST(a_box_merges_into_six_faces_and_a_slice_is_capped) {
    static const char BOX[] =
        "ground.kind=cube ground.terrain=empty ground.fill=1,1,1,30,20,10,stone";
    assert_int_equal(quads_of(open_scene("water-blocks", "%s", BOX)), 6);
    Scene *scene = open_scene("water-blocks", "%s view.slice=4", BOX);
    Stage stage = stage_of(scene);
    assert_near(stage.bounds.high.z, 4, 0);
    stage_free(&stage);
    assert_int_equal(quads_of(scene), 6);
}

static int meshes_made_by_edit(Scene *scene, Cell cell) {
    Stage before = stage_of(scene);
    set_block(scene, cell, BLOCK_AIR);
    Stage after = stage_of(scene);
    int fresh = 0;
    for (ptrdiff_t i = 0; i < arrlen(after.pieces); i++) {
        bool is_kept = false;
        for (ptrdiff_t k = 0; k < arrlen(before.pieces); k++) {
            is_kept |= before.pieces[k].mesh == after.pieces[i].mesh;
        }
        fresh += !is_kept;
    }
    stage_free(&before);
    stage_free(&after);
    return fresh;
}

TEST(an_edit_meshes_only_its_chunk_and_those_it_touches) {
    Scene *scene =
        open_scene("water-blocks",
                   "ground.terrain=empty ground.size=128,128,8 ground.fill=0,0,0,127,127,5,stone");
    assert_int_equal(meshes_made_by_edit(scene, (Cell){40, 40, 5}), 1);
    assert_int_equal(meshes_made_by_edit(scene, (Cell){63, 40, 5}), 2);
    assert_int_equal(meshes_made_by_edit(scene, (Cell){64, 64, 5}), 4);
    assert_int_equal(meshes_made_by_edit(scene, (Cell){64, 64, 5}), 0);
    scene_destroy(scene);
}

TEST(what_has_settled_is_not_meshed_again) {
    static const char *const SCENES[][2] = {
        {"dungeon", "walkers.count=0"},
        {"life", "life.start=cells life.cells=0,0;1,0;0,1;1,1"},
        {"water-blocks", "ground.terrain=empty ground.size=8,8,8 ground.fill=0,0,3,7,7,5,water"}};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = open_scene(SCENES[i][0], "%s", SCENES[i][1]);
        advance(scene, 50);
        Stage before = stage_of(scene);
        advance(scene, 3);
        Stage after = stage_of(scene);
        assert_int_equal(before.signature, after.signature);
        stage_free(&before);
        stage_free(&after);
        scene_destroy(scene);
    }
}

TEST(the_cost_of_a_far_world_follows_the_screen) {
    assert_in_range(quads_of(open_scene("dungeon", "dungeon.size=1024,1024")), 1, 1000);
    assert_in_range(quads_of(open_scene("life", "life.size=1024,1024")), 1, 1000);
    assert_in_range(
        quads_of(open_scene("water-blocks", "ground.terrain=hills ground.size=700,700,32")), 10000,
        700 * 700);
}

TEST(level_ground_is_as_high_in_coarse_tiles_as_in_fine_ones) {
    for (int32_t top = 10; top <= 12; top++) {
        Scene *scene = open_scene(
            "water-blocks",
            "ground.terrain=empty ground.size=900,900,20 ground.fill=0,0,0,899,899,%d,stone", top);
        const Viewpoint viewpoint = {{{100, 100, 10}, 180, 20, 150}, {12, NAN}, 320, 200};
        Stage stage = scene_draw(scene, &viewpoint, nullptr);
        double coarsest = 0;
        for (const Piece *piece = stage.pieces; piece < arrend(stage.pieces); piece++) {
            assert_near(piece->mesh->bounds.high.z, top + 1, 0);
            coarsest = fmax(coarsest, piece->mesh->cell.x);
        }
        assert_true(coarsest >= 8);
        stage_free(&stage);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(a_box_merges_into_six_faces_and_a_slice_is_capped),
          CASE(an_edit_meshes_only_its_chunk_and_those_it_touches),
          CASE(what_has_settled_is_not_meshed_again),
          CASE(the_cost_of_a_far_world_follows_the_screen),
          CASE(level_ground_is_as_high_in_coarse_tiles_as_in_fine_ones))
