// Puyo as a scene: its commands, its shapes, its hash and its saves.
#include "sim/puyo/fields.h"
#include "support/commands.h"
#include "support/pinned.h"
#include "support/saves.h"
#include "systems/puyo/state.h"

static const Game *game_in(const Scene *scene) {
    return &((const PuyoWorld *)scene_state(scene, &PUYO_SYSTEM))->game;
}

TEST(floating_puyos_fall_and_chain_and_no_pair_comes_until_a_key) {
    Scene *scene =
        open_scene(write_text("f.PUYO", "G.....\n......\nR.....\n......\nRRRG..\nOOGG.."), PLAIN);
    advance(scene, 2000);
    assert_int_equal(figure(scene, "/puyo/chains"), 1);
    assert_int_equal(figure(scene, "/puyo/pairs"), 0);
    assert_field(&game_in(scene)->field, "...G..\nG.GG..");
    Command paint = command_with("puyo", "paint", &(int32_t){PUYO_GREEN}, sizeof(int32_t));
    paint.point = (Point){1.5, 0.5, 9.5};
    scene_submit(scene, &paint);
    advance(scene, 100);
    assert_int_equal(field_get(&game_in(scene)->field, 1, 9), PUYO_GREEN);
    press(scene, "puyo", ACTION_RUN);
    advance(scene, 100);
    assert_int_equal(figure(scene, "/puyo/score"), 100);
    press(scene, "puyo", ACTION_LEFT);
    advance(scene, 5);
    assert_int_equal(figure(scene, "/puyo/pairs"), 1);
    scene_destroy(scene);
}

TEST(each_game_of_a_person_counts_its_own_pairs_and_is_dealt_anew) {
    Scene *scene = open_scene("puyo", "puyo.head_start=30");
    const Game *game = game_in(scene);
    PairColours coming[2][8];
    for (int round = 0; round < 2; round++) {
        press(scene, "puyo", round ? ACTION_NEW_GAME : ACTION_TURN_LEFT);
        assert_int_equal(figure(scene, "/puyo/pairs"), 1);
        for (int i = 0; i < 8; i++) {
            coming[round][i] = game_coming_pair(game, i);
        }
        while (game->pairs < 4) {
            press(scene, "puyo", ACTION_HARD_DROP);
            advance(scene, 1);
            assert_int_equal(game->garbage_due, 0);
        }
    }
    assert_memory_not_equal(coming[0], coming[1], sizeof coming[0]);
    scene_destroy(scene);
}

// The vertices on one side's edge of the cell, summed without regard to order.
static uint64_t ring_of(const Mesh *mesh, int axis, int sign) {
    uint64_t sum = 0;
    for (const Vertex *vertex = mesh->quads->corners;
         vertex < (const Vertex *)(mesh->quads + mesh_quad_count(mesh)); vertex++) {
        const Point at = mesh_position(mesh, vertex->position);
        if (sign * (axis ? at.z : at.x) == 0.5 && abs(vertex->normal[axis]) != 127) {
            assert_int_equal(vertex->normal[axis], 0);
            sum += random_at(random_at((Random){}, vertex->position[1], vertex->position[2 - axis]),
                             vertex->normal[1], vertex->normal[2 - axis])
                       .counter;
        }
    }
    return sum;
}

TEST(every_neck_ends_in_the_same_ring_so_that_groups_have_no_seam) {
    MeshBuilder builder = {};
    Mesh *cross = puyo_body(&builder, 15, 4);
    for (int mask = 0; mask < PUYO_SHAPES; mask++) {
        Mesh *body = puyo_body(&builder, (LinkMask)mask, 4);
        for (int side = 0; side < 4; side++) {
            const int axis = side % 2 ? 0 : 2;
            const int sign = side < 2 ? 1 : -1;
            assert_true(ring_of(cross, axis, -sign) != 0);
            assert_true(ring_of(body, axis, sign) ==
                        (mask >> side & 1 ? ring_of(cross, axis, -sign) : 0));
        }
        mesh_release(body);
    }
    mesh_release(cross);
    builder_free(&builder);
}

TEST(a_game_has_its_pinned_hash_and_can_be_restored_and_cancelled) {
    const Pinned pinned = {"puyo", "seed=5", 0x9DDE4BEAF3AF5537};
    assert_true(has_pinned_hash(&pinned));
    check_restoring(&pinned);
    check_cancelled_load(&pinned);
}

TEST(the_saves_that_users_have_open_whole) {
    static const char *const SAVES[] = {"1/puyo", "2/puyo"};
    for (size_t i = 0; i < COUNT_OF(SAVES); i++) {
        Scene *scene = open_fixture(SAVES[i]);
        assert_int_equal(scene_tick_count(scene), 900);
        assert_int_equal(scene_hash(scene), 0xE0A613EDD92740F7);
        assert_int_equal(figure(scene, "/puyo/score"), 50460);
        advance(scene, 10);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(floating_puyos_fall_and_chain_and_no_pair_comes_until_a_key),
          CASE(each_game_of_a_person_counts_its_own_pairs_and_is_dealt_anew),
          CASE(every_neck_ends_in_the_same_ring_so_that_groups_have_no_seam),
          CASE(a_game_has_its_pinned_hash_and_can_be_restored_and_cancelled),
          CASE(the_saves_that_users_have_open_whole))
