#include "base/random.h"
#include "grid/span_walk.h"
#include "mesh/shapes.h"
#include "sim/terrain/materials.h"
#include "support.h"
#include "systems/dungeon/mesh/storey.h"

static Point corner_of(const Mesh *mesh, const Quad *quad, int corner) {
    return mesh_position(mesh, quad->corners[corner].position);
}

static Point normal_of(const Quad *quad) {
    return point_scale(
        (Point){quad->corners[0].normal[0], quad->corners[0].normal[1], quad->corners[0].normal[2]},
        1.0 / 127);
}

// Along its normal, so a quad that is wound the wrong way counts against it.
static double area_of(const Mesh *mesh, const Quad *quad) {
    const Point a = point_sub(corner_of(mesh, quad, 2), corner_of(mesh, quad, 0));
    const Point b = point_sub(corner_of(mesh, quad, 3), corner_of(mesh, quad, 1));
    const Point normal = normal_of(quad);
    return point_dot((Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x},
                     normal) /
           2 / point_length(normal);
}

static uint8_t block_at(const BlockBox *box, Cell cell) {
    return box->rows[box_row(cell.y, cell.z)][cell.x];
}

// Runs of blocks, so that many faces can merge.
static void fill_at_random(Workbench *bench, uint64_t seed) {
    Random random = {seed};
    bench->box.size = seed ? (Cell){3 + (int32_t)seed, 9, 7}
                           : (Cell){BOX_MAX_INNER, BOX_MAX_INNER, BOX_MAX_INNER};
    for (int row = 0; row < BOX_ROWS; row++) {
        for (int x = 0; x < BOX_SIDE; x++) {
            const int copied = random_chance(&random, 0.5F) ? BOX_SIDE : 1;
            bench->box.rows[row][x] =
                row >= copied && random_chance(&random, 0.6F) ? bench->box.rows[row - copied][x]
                : x > 0 && random_chance(&random, 0.8F)       ? bench->box.rows[row][x - 1]
                                                              : (uint8_t)random_below(&random, 3);
        }
    }
    box_mask_select(&bench->drawn, &bench->box, 1, 255);
}

// Adds up the exposed area of each material, block by block.
static void plain_areas(const BlockBox *box, Lattice lattice, double areas[3]) {
    const Cell size = box->size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        for (int side = -2; side < lattice_sides(lattice); side++) {
            const Cell next =
                side < 0 ? cell_raised(cell, 2 * side + 3) : lattice_neighbour(lattice, cell, side);
            const double area = lattice == LATTICE_SQUARE ? 1
                                : side < 0                ? HEX_ROW_PITCH
                                                          : HEX_ROW_PITCH * 2 / 3;
            if (!block_at(box, (Cell){next.x + 1, next.y + 1, next.z + 1})) {
                areas[block_at(box, (Cell){cell.x + 1, cell.y + 1, cell.z + 1})] += area;
            }
        }
    }
}

static uint8_t block_near(const BlockBox *box, Lattice lattice, Point point) {
    const Cell cell = lattice_cell_at(lattice, point.x, point.y);
    return block_at(box, (Cell){cell.x + 1, cell.y + 1, (int32_t)floor(point.z) + 1});
}

// The corner's occlusion, from the four blocks around it in front of the face.
static void check_occlusion(const BlockBox *box, const Mesh *mesh, const Quad *quad, int corner) {
    const Point normal = normal_of(quad);
    const Point u = {fabs(normal.y), fabs(normal.z), fabs(normal.x)};
    const Point v = {fabs(normal.z), fabs(normal.x), fabs(normal.y)};
    int solid = 0;
    for (int i = 0; i < 4; i++) {
        const Point front = point_along(corner_of(mesh, quad, corner), normal, 0.5);
        solid |= (block_near(
                      box, LATTICE_SQUARE,
                      point_along(point_along(front, u, i % 2 - 0.5), v, i < 2 ? -0.5 : 0.5)) != 0)
                 << i;
    }
    assert_int_equal(quad->corners[corner].occlusion,
                     85 * (solid == 6 || solid == 9 ? 3 : count_bits((uint64_t)solid)));
}

static void check_mesher(Lattice lattice) {
    Workbench *bench = NEW(Workbench);
    for (uint64_t seed = 0; seed < 30; seed++) {
        fill_at_random(bench, seed);
        (lattice == LATTICE_HEX ? mesh_hex_faces : mesh_cube_faces)(
            &bench->builder, &(FaceJob){&bench->box, &bench->drawn, &bench->drawn, .flat = false});
        const double pitch = lattice_row_pitch(lattice);
        Mesh *mesh = builder_finish(
            &bench->builder, (MeshPlace){SURFACE_TILED, {-1, -pitch, -1}, {1, pitch, 1}, false});
        double wanted[3] = {0};
        double areas[3] = {0};
        plain_areas(&bench->box, lattice, wanted);
        for (const Quad *quad = mesh->quads; quad < mesh->quads + mesh_quad_count(mesh); quad++) {
            areas[quad->corners[0].material] += area_of(mesh, quad);
            const Point middle =
                point_scale(point_add(corner_of(mesh, quad, 0), corner_of(mesh, quad, 2)), 0.5);
            for (int corner = 0; corner < 4; corner++) {
                const Point inward = point_sub(middle, corner_of(mesh, quad, corner));
                const Point probe =
                    point_along(corner_of(mesh, quad, corner), inward, 0.2 / point_length(inward));
                const double off = lattice == LATTICE_HEX ? 0.02 : 0.3;
                assert_int_equal(
                    block_near(&bench->box, lattice, point_along(probe, normal_of(quad), -off)),
                    quad->corners[0].material);
                assert_int_equal(
                    block_near(&bench->box, lattice, point_along(probe, normal_of(quad), off)), 0);
                if (lattice == LATTICE_SQUARE) {
                    check_occlusion(&bench->box, mesh, quad, corner);
                }
            }
        }
        assert_near(areas[1] / wanted[1], 1, lattice == LATTICE_HEX ? 3e-3 : 1e-6);
        assert_near(areas[2] / wanted[2], 1, lattice == LATTICE_HEX ? 3e-3 : 1e-6);
        mesh_release(mesh);
    }
    builder_free(&bench->builder);
    free(bench);
}

TEST(cubes_show_exactly_their_exposed_faces) {
    check_mesher(LATTICE_SQUARE);
}

TEST(hex_columns_show_exactly_their_exposed_faces) {
    check_mesher(LATTICE_HEX);
}

static Stage stage_of(Scene *scene) {
    const Viewpoint viewpoint = {scene_first_camera(scene, 1.5), scene_settings(scene)->look, 1500,
                                 1000, QUALITY_DRAFT};
    return scene_draw(scene, &viewpoint, NULL);
}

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
    scene_submit(scene, &(Command){COMMAND_SET_BLOCK, .cell = cell, .material = BLOCK_AIR});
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
        Stage stage = scene_draw(scene, &viewpoint, NULL);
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

static uint8_t red_light_at(const Mesh *mesh, double x, double y) {
    const MeshMap *map = &mesh->map;
    return map->texels[(int)((y - map->top) / map->texel_size) * map->width +
                       (int)((x - map->left) / map->texel_size)][0];
}

TEST(torchlight_stops_at_thin_walls_and_shut_doors) {
    Error error;
    Dungeon *dungeon = dungeon_create(4, 1, 1, &error);
    for (int32_t x = 0; x < 4; x++) {
        map_set_ground(dungeon, (Cell){x, 0, 0}, GROUND_FLOOR);
    }
    dungeon_enclose(dungeon);
    dungeon_cell(dungeon, (Cell){1, 0, 0})->marks = LINK_UP;
    Workbench *bench = NEW(Workbench);
    static const Edge EDGES[] = {EDGE_WALL, DOOR_PLAIN, DOOR_PLAIN | EDGE_OPENED, DOOR_PORTCULLIS};
    for (size_t i = 0; i < COUNT_OF(EDGES); i++) {
        dungeon_set_edge(dungeon, (Cell){1, 0, 0}, SIDE_RIGHT, EDGES[i]);
        const TileMeshes tile =
            mesh_dungeon_tile(bench, &(DungeonView){.dungeon = dungeon}, (Tile){0});
        assert_true(red_light_at(tile.meshes[0], 1.9, 0.5) > 100);
        assert_int_equal(red_light_at(tile.meshes[0], 2.1, 0.5) > 0, i >= 2);
        mesh_release(tile.meshes[0]);
    }
    builder_free(&bench->builder);
    free(bench);
    dungeon_destroy(dungeon);
}

TEST(a_face_with_no_area_or_no_place_is_left_out) {
    MeshBuilder builder = {0};
    const Brush brush = {&builder, 1};
    assert_null(shape_face(brush, (Point[4]){{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}}));
    assert_null(shape_face(brush, (Point[4]){{NAN, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
}

RUN_TESTS(CASE(cubes_show_exactly_their_exposed_faces),
          CASE(hex_columns_show_exactly_their_exposed_faces),
          CASE(a_box_merges_into_six_faces_and_a_slice_is_capped),
          CASE(an_edit_meshes_only_its_chunk_and_those_it_touches),
          CASE(what_has_settled_is_not_meshed_again),
          CASE(the_cost_of_a_far_world_follows_the_screen),
          CASE(level_ground_is_as_high_in_coarse_tiles_as_in_fine_ones),
          CASE(torchlight_stops_at_thin_walls_and_shut_doors),
          CASE(a_face_with_no_area_or_no_place_is_left_out))
