// Reading MagicaVoxel's files.
#include "format/model/vox.h"
#include "sim/terrain/materials.h"
#include "support/support.h"

// Each letter of `layout` takes one argument: i a number, s a string, b a length and then bytes.
static void add_chunk(uint8_t **file, const char *id, const char *layout, ...) {
    uint8_t *content = nullptr;
    const Sink sink = sink_to_array(&content);
    va_list arguments;
    va_start(arguments, layout);
    for (; *layout; layout++) {
        if (*layout == 's') {
            const char *text = va_arg(arguments, const char *);
            sink_u32(sink, (uint32_t)strlen(text));
            sink_bytes(sink, text, strlen(text));
        } else if (*layout == 'b') {
            const size_t size = (size_t)va_arg(arguments, int);
            sink_bytes(sink, va_arg(arguments, const void *), size);
        } else {
            sink_i32(sink, va_arg(arguments, int));
        }
    }
    va_end(arguments);
    if (!*file) {
        sink_bytes(sink_to_array(file), "VOX \xC8\0\0\0MAIN\0\0\0\0\0\0\0\0", 20);
    }
    sink_bytes(sink_to_array(file), id, 4);
    sink_u64(sink_to_array(file), arrlenu(content));
    sink_bytes(sink_to_array(file), content, arrlenu(content));
    const uint32_t children = (uint32_t)arrlen(*file) - 20;
    memcpy((uint8_t *)memory_checked(*file) + 16, &children, 4);
    arrfree(content);
}

// An L: colour 1 at the origin, 2 two along x, and 3 one along y.
static void add_model(uint8_t **file) {
    add_chunk(file, "SIZE", "iii", 3, 2, 1);
    add_chunk(file, "XYZI", "ib", 3, 12, "\0\0\0\1\2\0\0\2\0\1\0\3");
}

static void add_transform(uint8_t **file, int id, int child, int layer, const char *rotation,
                          const char *shift) {
    add_chunk(file, "nTRN", "iiiiiiissss", id, 0, child, -1, layer, 1, 2, "_r", rotation, "_t",
              shift);
}

static BlockLooks looks;
static Error error;

static BlockStore *read_and_free(uint8_t *file) {
    int first = BLOCK_BUILT_IN_COUNT;
    block_looks_init(&looks);
    BlockStore *store =
        vox_read((Bytes){file, arrlenu(file)}, 1, &looks, &first, nullptr, &(Notice){""}, &error);
    arrfree(file);
    return store;
}

static const Material *look_at(const BlockStore *store, int32_t x, int32_t y, int32_t z) {
    return &looks.palette.materials[store_material(store, (Cell){x, y, z})];
}

TEST(a_model_is_not_mirrored_and_colours_count_from_one) {
    uint8_t *file = nullptr;
    add_model(&file);
    add_chunk(&file, "rOBJ", "ii", 1, 2);
    add_chunk(&file, "SIZE", "iii", 1, 1, 1); // a second frame, which is not shown
    add_chunk(&file, "XYZI", "ib", 1, 4, "\0\0\5\1");
    add_chunk(&file, "RGBA", "b", 1024,
              (uint8_t[1024]){255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255});
    BlockStore *store = read_and_free(file);
    assert_true(cell_equal(store->size, (Cell){3, 2, 1}));
    // Seen from above, the file's y runs up the picture and ours down it.
    assert_near(look_at(store, 0, 1, 0)->colour[0], 1, 1e-6);
    assert_near(look_at(store, 2, 1, 0)->colour[1], 1, 1e-6);
    assert_near(look_at(store, 0, 0, 0)->colour[2], 1, 1e-6);
    store_destroy(store);
}

TEST(instances_are_turned_moved_and_hidden) {
    uint8_t *file = nullptr;
    add_model(&file);
    add_transform(&file, 0, 1, -1, "4", "100 0 0");
    add_chunk(&file, "nGRP", "iiiiiii", 1, 0, 4, 2, 3, 4, 5);
    add_transform(&file, 2, 9, 0, "4", "0 0 0");
    add_transform(&file, 3, 9, 0, "20", "0 0 3"); // mirrored in x: -1..1 lands on -2..0
    add_transform(&file, 4, 9, 7, "4", "0 0 50");
    add_chunk(&file, "nTRN", "iissiiiii", 5, 1, "_hidden", "1", 9, -1, 0, 1, 0);
    add_chunk(&file, "nSHP", "iiiii", 9, 0, 1, 0, 0);
    add_chunk(&file, "LAYR", "iissi", 7, 1, "_hidden", "1", -1);
    BlockStore *store = read_and_free(file);
    assert_true(cell_equal(store->size, (Cell){4, 2, 4}));
    assert_int_equal(store_census(store, BLOCK_FIRST_SOLID, 255).count, 6);
    assert_ptr_equal(look_at(store, 3, 1, 0), look_at(store, 0, 1, 3));
    assert_ptr_equal(look_at(store, 1, 0, 0), look_at(store, 2, 0, 3));
    assert_near(look_at(store, 3, 1, 0)->colour[2], 0.604,
                0.001); // the default palette's second, FFFFCC
    store_destroy(store);
}

TEST(a_model_with_only_a_size_is_refused_as_empty) {
    uint8_t *file = nullptr;
    add_chunk(&file, "SIZE", "iii", 3, 2, 1);
    assert_null(read_and_free(file));
    assert_contains(error.message, "voxels");
}

TEST(glass_and_emissive_materials_are_kept) {
    uint8_t *file = nullptr;
    add_model(&file);
    add_chunk(&file, "MATL", "iissss", 2, 2, "_type", "_glass", "_trans", "0.8");
    add_chunk(&file, "MATL", "iissss", 3, 2, "_type", "_emit", "_emit", "0.5");
    BlockStore *store = read_and_free(file);
    assert_in_range(store_material(store, (Cell){2, 1, 0}), looks.first_glass, looks.last_glass);
    assert_not_in_range(store_material(store, (Cell){0, 1, 0}), looks.first_glass,
                        looks.last_glass);
    assert_true(look_at(store, 0, 0, 0)->glow > 0 && look_at(store, 0, 1, 0)->glow == 0);
    store_destroy(store);
}

TEST(a_model_with_every_colour_is_whole) {
    uint8_t voxels[255][4] = {{}};
    for (int i = 0; i < 255; i++) {
        voxels[i][0] = (uint8_t)i;
        voxels[i][3] = (uint8_t)(i + 1);
    }
    uint8_t *file = nullptr;
    add_chunk(&file, "SIZE", "iii", 255, 1, 1);
    add_chunk(&file, "XYZI", "ib", 255, (int)sizeof voxels, voxels);
    Scene *scene = open_scene(write_bytes("all.vox", file, arrlenu(file)), PLAIN);
    const uint64_t hash = scene_hash(scene);
    advance(scene, 5); // no colour is taken for water or a spring
    assert_int_equal(figure(scene, "/blocks/count"), 255);
    assert_int_not_equal(hash, scene_hash(scene));
    assert_contains(refusal_of("all.vox", "ground.fill=0,0,0,0,0,0,stone"), "so many colours");
    scene_destroy(scene);
    arrfree(file);
}

TEST(placeholders_in_the_sizes_of_main_do_no_harm) {
    static const uint32_t SIZES[][2] = {
        {0, UINT32_MAX}, {0, 9999}, {0, 4}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        uint8_t *file = nullptr;
        add_model(&file);
        memcpy(file + 12, SIZES[i], sizeof SIZES[i]);
        Scene *scene = open_scene(write_bytes("held.vox", file, arrlenu(file)), PLAIN);
        assert_int_equal(figure(scene, "/blocks/count"), 3);
        scene_destroy(scene);
        arrfree(file);
    }
}

TEST(one_of_several_models_is_shown_and_that_is_said) {
    for (int has_graph = 0; has_graph < 2; has_graph++) {
        uint8_t *file = nullptr;
        add_model(&file);
        add_chunk(&file, "SIZE", "iii", 1, 1, 1);
        add_chunk(&file, "XYZI", "ib", 1, 4, "\0\0\0\1");
        if (has_graph) {
            add_chunk(&file, "nSHP", "iiiiiii", 0, 0, 2, 0, 0, 1, 0);
        }
        Scene *scene = open_scene(write_bytes("two.vox", file, arrlenu(file)), "ground.model=2");
        assert_int_equal(figure(scene, "/blocks/count"), 1);
        assert_contains(scene_take_notice(scene).text, "model 2 of 2; ground.model");
        assert_contains(refusal_of("two.vox", "ground.model=3"), "no model 3");
        scene_destroy(scene);
        arrfree(file);
    }
}

TEST(damaged_and_oversized_files_are_refused) {
    uint8_t *file = nullptr;
    add_model(&file);
    for (size_t size = 1; size < arrlenu(file); size++) {
        assert_contains(refusal_of(write_bytes("cut.vox", file, size), ""),
                        size < 4 ? "not a MagicaVoxel" : "cut off");
    }
    add_transform(&file, 0, 0, -1, "4", "0 0 0");
    assert_null(read_and_free(file));
    assert_contains(error.message, "loop");
    file = nullptr;
    add_model(&file);
    add_chunk(&file, "nGRP", "iiiii", 0, 0, 2, 1, 2);
    add_transform(&file, 1, 2, -1, "4", "2000000000 0 0");
    add_chunk(&file, "nSHP", "iiiii", 2, 0, 1, 0, 0);
    assert_null(read_and_free(file));
    assert_contains(error.message, "limit");
}

RUN_TESTS(CASE(a_model_is_not_mirrored_and_colours_count_from_one),
          CASE(instances_are_turned_moved_and_hidden),
          CASE(a_model_with_only_a_size_is_refused_as_empty),
          CASE(glass_and_emissive_materials_are_kept), CASE(a_model_with_every_colour_is_whole),
          CASE(placeholders_in_the_sizes_of_main_do_no_harm),
          CASE(one_of_several_models_is_shown_and_that_is_said),
          CASE(damaged_and_oversized_files_are_refused))
