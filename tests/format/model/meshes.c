// Meshes and voxels for other programs.
#include <string.h>

#include "format/codec/json.h"
#include "format/model/models.h"
#include "format/model/vox.h"
#include "scene/system.h"
#include "sim/terrain/materials.h"
#include "support.h"

#define CUBES "ground.kind=cube ground.terrain=empty ground.size=300,16,16 "

static Model model_of(Scene *scene) {
    Model model = {0};
    Error error;
    if (!scene_model(scene, &model, NULL, &error)) {
        fail_msg("%s", error.message);
    }
    scene_destroy(scene);
    return model;
}

static Point corner_of(const Primitive *primitive, ptrdiff_t index) {
    assert(primitive->vertices);
    const float *at = primitive->vertices[primitive->indices[index]].position;
    return (Point){at[0], at[1], at[2]};
}

// Along the normal that anticlockwise corners give, and twice as long as the triangle is large.
static Point area_of(const Primitive *primitive, ptrdiff_t first) {
    const Point a = corner_of(primitive, first);
    return point_cross(point_sub(corner_of(primitive, first + 1), a),
                       point_sub(corner_of(primitive, first + 2), a));
}

#define FOR_EACH_PRIMITIVE(model)                                                                  \
    for (const Primitive *primitive = (model).primitives; primitive < arrend((model).primitives);  \
         primitive++)

static double area_of_part(const Model *model, const char *part) {
    double area = 0;
    FOR_EACH_PRIMITIVE(*model) {
        for (ptrdiff_t i = 0; strcmp(primitive->part, part) == 0 && i < arrlen(primitive->indices);
             i += 3) {
            area += point_length(area_of(primitive, i)) / 2;
        }
    }
    return area;
}

static int count_junctions_on(const Model *model, Point from, Point to) {
    const Point run = point_sub(to, from);
    const Box box = box_union((Box){from, from}, (Box){to, to});
    int count = 0;
    FOR_EACH_PRIMITIVE(*model) {
        for (const ModelVertex *vertex = primitive->vertices; vertex < arrend(primitive->vertices);
             vertex++) {
            if (vertex->position[0] >= box.low.x && vertex->position[0] <= box.high.x) {
                const Point offset = point_sub(
                    (Point){vertex->position[0], vertex->position[1], vertex->position[2]}, from);
                const double along = point_dot(offset, run) / point_dot(run, run);
                count +=
                    along > 0 && along < 1 && point_length(point_along(offset, run, -along)) < 2e-4;
            }
        }
    }
    return count;
}

TEST(no_vertex_lies_on_an_edge_and_every_triangle_faces_out) {
    static const char *const SCENES[][2] = {
        {"water-blocks", "ground.kind=cube ground.terrain=hills ground.size=40,12,10"},
        {"water-blocks", "ground.terrain=hills ground.size=34,8,10"},
        {"dungeon", "dungeon.size=13,13 walkers.count=1"},
        {"caves", "dungeon.size=13,13 walkers.count=0"},
        {"u-bend", ""},
        {"life", "life.size=12,12"}};
    for (size_t scene = 0; scene < COUNT_OF(SCENES); scene++) {
        Model model = model_of(open_scene(SCENES[scene][0], "%s", SCENES[scene][1]));
        FOR_EACH_PRIMITIVE(model) {
            for (ptrdiff_t i = 0; i < arrlen(primitive->indices); i++) {
                const float *normal = primitive->vertices[primitive->indices[i]].normal;
                assert_true(point_dot(area_of(primitive, i / 3 * 3),
                                      (Point){normal[0], normal[1], normal[2]}) > 0);
                assert_int_equal(
                    count_junctions_on(&model, corner_of(primitive, i),
                                       corner_of(primitive, i % 3 == 2 ? i - 2 : i + 1)),
                    0);
            }
        }
        model_free(&model);
    }
}

TEST(only_exposed_faces_are_kept) {
    Model model = model_of(
        open_scene("water-blocks", CUBES "ground.fill=30,0,0,33,1,0,stone;32,0,1,32,0,1,clay"));
    assert_near(area_of_part(&model, "blocks"), 2 * (8 + 4 + 2) + 4, 1e-6);
    model_free(&model);
    // A still block across the edge of two tiles, three generations high, standing on the board.
    Scene *scene = open_scene(write_text("block.rle", "#CXRLE Pos=-1,-1\n2o$2o!"), "life.tower=3");
    advance(scene, 5);
    model = model_of(scene);
    assert_near(area_of_part(&model, "life"), 4 + 8 * 3, 1e-6);
    model_free(&model);
}

TEST(y_is_up_nothing_is_mirrored_and_colours_are_linear) {
    Model model = model_of(open_scene("water-blocks", CUBES "ground.fill=1,4,9,1,4,9,stone"));
    Box box = BOX_EMPTY;
    for (ptrdiff_t i = 0; i < arrlen(model.primitives->indices); i++) {
        box = box_union(box, (Box){corner_of(model.primitives, i), corner_of(model.primitives, i)});
    }
    assert_memory_equal(&box, (&(Box){{1, 9, 4}, {2, 10, 5}}), sizeof box);
    assert_near(model.paints[0].colour[0], 0.3231, 1e-3); // 0x9A in sRGB
    model_free(&model);
}

TEST(a_dungeon_is_a_glb_of_named_parts_with_all_its_storeys) {
    Model model = model_of(open_scene("dungeon", "dungeon.levels=3"));
    uint8_t *file = NULL;
    glb_write(&model, sink_to_array(&file));
    Reader reader = {{file + 8, arrlenu(file) - 8}, false};
    assert_int_equal(reader_u32(&reader), arrlenu(file));
    const uint32_t length = reader_u32(&reader);
    Error error;
    json_object *root = json_from_bytes((Bytes){file + 20, length}, &error);
    char names[256] = "";
    for (size_t i = 0; i < 9; i++) {
        text_append(names, sizeof names, "%s ",
                    json_text(json_object_array_get_idx(json_member(root, "nodes"), i), "name"));
    }
    assert_string_equal(names, "doors floors ground pillars props trolls walls water lights ");
    assert_near(arrlast(model.lights).position[1], TORCH_HEIGHT, 1e-6);
    assert_near(model.lights[0].position[1], 5 + TORCH_HEIGHT, 1e-6);
    const json_object *nodes = json_member(root, "nodes");
    const json_object *sun = json_object_array_get_idx(nodes, json_length(nodes) - 2);
    assert_string_equal(json_text(sun, "name"), "sun");
    assert_true(
        json_object_get_double(json_object_array_get_idx(json_member(sun, "translation"), 1)) > 30);
    json_object_put(root);
    arrfree(file);
    model_free(&model);
}

TEST(an_obj_names_its_materials_and_counts_from_one) {
    Model model = model_of(open_scene("water-blocks", CUBES "ground.fill=0,0,0,0,0,0,stone"));
    uint8_t *text = NULL;
    obj_write(&model, sink_to_array(&text));
    mtl_write(&model, sink_to_array(&text));
    arrput(text, 0);
    assert_contains((char *)text, "o blocks\nv 1 ");
    assert_contains((char *)text, "usemtl paint1\nf 1//1 2//2 3//3\n");
    assert_contains((char *)text, "newmtl paint1\nillum 1\nd 1.00\nKd 0.6039 0.5922 0.5686\n");
    arrfree(text);
    model_free(&model);
}

TEST(a_mesh_past_the_limits_is_refused) {
    Scene *scene = open_scene(write_text("far.lif", "#Life 1.06\n0 0\n20000 0\n"), PLAIN);
    Model model = {0};
    Error error;
    assert_false(scene_model(scene, &model, NULL, &error));
    assert_contains(error.message, "16384 cells a side");
    model_free(&model);
    scene_destroy(scene);
}

static void assert_same_blocks(const BlockStore *written, const BlockLooks *looks,
                               const Scene *read) {
    const BlockCensus census = store_census(written, BLOCK_WATER, UINT8_MAX);
    const Cell size = read->ground.blocks->size;
    assert_int_equal(store_census(read->ground.blocks, BLOCK_WATER, UINT8_MAX).count, census.count);
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const Cell cell = {i % size.x, i / size.x % size.y, i / size.x / size.y};
        const uint8_t before = store_material(
            written, (Cell){cell.x + census.low.x, cell.y + census.low.y, cell.z + census.low.z});
        const uint8_t after = store_material(read->ground.blocks, cell);
        assert_int_equal(MIN(before, BLOCK_FIRST_SOLID), MIN(after, BLOCK_FIRST_SOLID));
        if (before < looks->first_own && (before <= BLOCK_DRAIN || before == BLOCK_SAND)) {
            assert_int_equal(after, before);
        }
        const Material *look = &looks->palette.materials[before];
        if (before >= BLOCK_FIRST_SOLID) {
            assert_near(read->ground.looks->palette.materials[after].colour[1],
                        look->covered > 0 ? look->cover[1] : look->colour[1], 0.005);
            assert_near(read->ground.looks->palette.materials[after].glow, look->glow, 0.01);
        }
    }
}

static int64_t water_voxels(Scene *scene) {
    BlockLooks looks;
    Error error;
    BlockStore *store = scene_voxels(scene, &looks, &error);
    const int64_t count = (int64_t)store_census(store, BLOCK_WATER, BLOCK_WATER).count;
    store_destroy(store);
    return count;
}

TEST(a_flood_is_among_a_dungeons_voxels) {
    Scene *scene =
        open_scene(write_text("hall.txt", "######\n#....#\n#....#\n#....#\n######\n"), PLAIN);
    assert_int_equal(water_voxels(scene), 0);
    scene_submit(scene, &(Command){COMMAND_BRUSH, .tool = BRUSH_POUR, .point = {2.5, 2.5, 0.2},
                                   .radius = 3});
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
        uint8_t *file = NULL;
        assert_true(store && vox_write(store, &looks, sink_to_array(&file), &error));
        Scene *read = open_scene(write_bytes("out.vox", file, arrlenu(file)), PLAIN);
        assert_true(read->ground.blocks->size.z > 1);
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
        Stage stage =
            scene_draw(scene, &(Viewpoint){{.pitch = 90, .distance = 20}, {12, NAN}, 64, 64}, NULL);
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
    store_set(store, (Cell){0}, (Block){20, 0});
    uint8_t *file = NULL;
    Error error;
    assert_true(vox_write(store, &(BlockLooks){.first_glass = 1}, sink_to_array(&file), &error));
    Scene *scene = open_scene(write_bytes("black.vox", file, arrlenu(file)), PLAIN);
    const uint8_t black = store_material(scene->ground.blocks, (Cell){0});
    Stage stage = scene_draw(scene, &(Viewpoint){{.distance = 9}, {12, NAN}, 64, 64}, NULL);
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

// Were a crowd welded together, each troll would be searched for the vertices of all the others.
TEST(each_troll_of_a_crowd_has_the_triangles_of_one_alone) {
    ptrdiff_t indices[2] = {0, 0};
    for (int is_crowd = 0; is_crowd < 2; is_crowd++) {
        Model model = model_of(open_scene(write_text("cell.txt", "###\n#.#\n###\n"),
                                          "walkers.count=%d", is_crowd ? 200 : 1));
        FOR_EACH_PRIMITIVE(model) {
            indices[is_crowd] +=
                strcmp(primitive->part, "trolls") == 0 ? arrlen(primitive->indices) : 0;
        }
        model_free(&model);
    }
    assert_near(indices[1], 200 * indices[0], 0.05 * 200 * (double)indices[0]);
}

RUN_TESTS(CASE(a_tower_has_every_cell_of_every_generation_whatever_was_looked_at),
          CASE(life_stands_upright_as_voxels_and_keeps_its_dying_cells),
          CASE(a_slice_cuts_voxels_too),
          CASE(black_stays_black_in_an_export_and_shows_its_shape_in_a_picture),
          CASE(each_troll_of_a_crowd_has_the_triangles_of_one_alone),
          CASE(no_vertex_lies_on_an_edge_and_every_triangle_faces_out),
          CASE(only_exposed_faces_are_kept),
          CASE(y_is_up_nothing_is_mirrored_and_colours_are_linear),
          CASE(a_dungeon_is_a_glb_of_named_parts_with_all_its_storeys),
          CASE(an_obj_names_its_materials_and_counts_from_one),
          CASE(a_mesh_past_the_limits_is_refused), CASE(a_flood_is_among_a_dungeons_voxels),
          CASE(voxels_are_read_back_as_the_same_blocks))
