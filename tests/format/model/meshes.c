// Scenes as triangles, for other programs.
#include "format/model/models.h"
#include "support/support.h"
#include "systems/dungeon/state.h"

#define CUBES "ground.kind=cube ground.terrain=empty ground.size=300,16,16 "

static Model model_of(Scene *scene) {
    Model model = {};
    Error error;
    if (!scene_model(scene, &model, nullptr, &error)) {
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
    uint8_t *file = nullptr;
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
    assert_near(arrlast(model.lights).position[1], 0.7, 0.7);
    assert_near(model.lights[0].position[1], 5.7, 0.7);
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
    uint8_t *text = nullptr;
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
    Model model = {};
    Error error;
    assert_false(scene_model(scene, &model, nullptr, &error));
    assert_contains(error.message, "16384 cells a side");
    model_free(&model);
    scene_destroy(scene);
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

RUN_TESTS(CASE(no_vertex_lies_on_an_edge_and_every_triangle_faces_out),
          CASE(only_exposed_faces_are_kept),
          CASE(y_is_up_nothing_is_mirrored_and_colours_are_linear),
          CASE(a_dungeon_is_a_glb_of_named_parts_with_all_its_storeys),
          CASE(an_obj_names_its_materials_and_counts_from_one),
          CASE(a_mesh_past_the_limits_is_refused),
          CASE(each_troll_of_a_crowd_has_the_triangles_of_one_alone))
