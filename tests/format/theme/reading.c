// The bundled themes, and a user's own.
#include <stdio.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "format/codec/json.h"
#include "format/model/vox.h"
#include "sim/dungeon/props.h"
#include "support/dungeons.h"
#include "support/promises.h"
#include "support/saves.h"
#include "systems/dungeon/mesh/prop_faces.h"

#define START "{\"diorama_theme\": 1, "
#define WITH_PART(part) START "\"props\": {\"orb\": {\"parts\": [" part "]}}}"

// Every room gets one orb in its middle.
#define ORB_ROOMS                                                                                  \
    "\"rooms\": {\"void\": {\"roles\": [\"plain\"], \"furniture\": [{\"prop\": \"orb\", "          \
    "\"place\": \"middle\"}]}}, \"uses\": {\"void\": 1}}"

TEST(no_name_is_in_two_of_the_shared_files) {
    json_object *seen = json_object_new_object();
    for (const EmbeddedFile *file = EMBEDDED_THEME_PARTS; file->name; file++) {
        Error error;
        json_object *root = json_from_bytes(file->bytes, &error);
        static const char *const SECTIONS[] = {"materials", "props", "rooms"};
        for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
            const json_object *section = json_member(root, SECTIONS[i]);
            if (!section) {
                continue;
            }
            json_object_object_foreach(section, name, value) {
                (void)value;
                char key[96];
                snprintf(key, sizeof key, "%s.%s", SECTIONS[i], name);
                assert_null(json_member(seen, key));
                json_put_integer(seen, key, 1);
            }
        }
        json_object_put(root);
    }
    json_object_put(seen);
}

typedef struct Measure {
    Box box;
    int faces;
    double volume; // positive if its faces are turned outward
} Measure;

static void measure_face(void *context, const PropFace *face) {
    Measure *measure = context;
    for (int i = 0; i < 4; i++) {
        measure->box = box_union(measure->box, (Box){face->corners[i], face->corners[i]});
    }
    measure->faces++;
    measure->volume += point_dot(face->corners[0], face->area) / 3;
}

static Measure measured(const PropKind *kind, double cell_pixels) {
    Measure measure = {BOX_EMPTY};
    thing_visit_faces(&(Thing){kind, .right = {1, 0, 0}, .back = {0, -1, 0}, .stretch = 1},
                      cell_pixels, measure_face, &measure);
    return measure;
}

TEST(each_bundled_theme_has_a_room_for_every_role_and_props_that_keep_to_their_cells) {
    for (size_t number = 0; EMBEDDED_THEMES_NAMES[number]; number++) {
        const Theme *theme = bundled_theme(number);
        unsigned roles = 0;
        for (const RoomKind *kind = theme->rooms; kind < arrend(theme->rooms); kind++) {
            roles |= kind->weight > 0 ? kind->roles : 0;
        }
        assert_int_equal(roles, (1 << ROOM_ROLE_COUNT) - 1);
        assert_true(theme->fittings[FITTING_TORCH]->light_range > 0);
        for (const PropKind *kind = theme->props; kind < arrend(theme->props); kind++) {
            const Measure near = measured(kind, 500);
            const double across = fmax(-near.box.low.x, near.box.high.x) - kind->size[0] / 2.0;
            const double deep = fmax(-near.box.low.y, near.box.high.y) - kind->size[1] / 2.0;
            if (kind->one && (fmax(across, deep) > 0.25 || near.faces == 0)) {
                fail_msg("%s does not keep to its cells", kind->name);
            }
            assert_true(measured(kind, 20).faces <= near.faces);
        }
    }
}

TEST(every_shape_is_closed_and_faces_outward_however_it_is_placed) {
    static const struct {
        const char *part;
        double volume;
    } CASES[] = {
        {"\"box\": [0.5, 0.4, 0.2], \"tilt\": 30, \"roll\": 10, \"at\": [0.3, 0, 0]", 0.04},
        {"\"box\": [0.5, 0.4, 0.2], \"mirror\": \"xy\", \"scale\": [1, 1, 2]", 0.32},
        {"\"plate\": [[0, 0], [0, 1], [1, 0]], \"depth\": 0.2, \"ring\": 3", 0.3},
        {"\"lathe\": [[0.5, 0], [0.5, 1]], \"sides\": 4, \"repeat\": [2, 1, 0, 0, 3, 0, 1, 0]", 3},
        {"\"rod\": [0.6, 0, 0.8], \"radius\": 0.5, \"mirror\": \"x\"", 1},
        {"\"ball\": 1, \"sides\": 4", 4.0 / 3},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[512];
        snprintf(text, sizeof text, WITH_PART("{%s, \"of\": \"wood\"}"), CASES[i].part);
        Scene *scene = open_scene("maze", "dungeon.theme=%s", write_text("t.json", text));
        assert_near(measured(theme_prop(dungeon_of(scene)->theme, "orb"), 500).volume,
                    CASES[i].volume, 1e-4);
        scene_destroy(scene);
    }
}

static void write_model(const char *name) {
    BlockStore *store = store_create(LATTICE_SQUARE, (Cell){8, 8, 16});
    store_fill(store, (Cell){}, (Cell){7, 7, 15}, BLOCK_FIRST_SOLID);
    BlockLooks looks;
    block_looks_init(&looks);
    uint8_t *bytes = nullptr;
    Error error;
    assert_true(vox_write(store, &looks, sink_to_array(&bytes), &error));
    write_bytes(name, bytes, arrlenu(bytes));
    arrfree(bytes);
    store_destroy(store);
}

static void check_has_model(Scene *scene) {
    const Dungeon *dungeon = dungeon_of(scene);
    assert_string_equal(dungeon->theme->name, "mine.json");
    assert_string_equal(dungeon->rooms[0].purpose, "void");
    assert_near(measured(theme_prop(dungeon->theme, "orb"), 500).volume, 0.25, 1e-4);
    assert_near(measured(theme_prop(dungeon->theme, "orb"), 5).volume, 0.25, 1e-4);
    scene_destroy(scene);
}

TEST(a_users_theme_and_its_models_travel_in_what_is_stored) {
    assert_int_equal(mkdir("kit", 0700), 0);
    write_model("kit/orb.vox");
    write_text("kit/mine.json", START "\"props\": {\"orb\": {\"vox\": \"orb.vox\"}}, " ORB_ROOMS);
    Scene *scene = open_scene(
        write_text("kit/scene.json", "{\"diorama\": 1, \"dungeon\": {\"theme\": \"mine.json\"}}"),
        PLAIN);
    write_save(scene, "kept.dio");
    uint8_t *file = nullptr;
    Error error;
    assert_true(dungeon_file_write(dungeon_of(scene), 1, sink_to_array(&file), &error));
    write_bytes("kept.dungeon", file, arrlenu(file));
    arrfree(file);
    check_has_model(scene);
    assert_true(remove("kit/orb.vox") + remove("kit/mine.json") + remove("kit/scene.json") +
                    remove("kit") ==
                0);
    write_text("mine.json", "another file of that name");
    static const char *const KEPT[] = {"kept.dio", "kept.dungeon"};
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        scene = open_scene(KEPT[i], PLAIN);
        check_has_model(saved_and_opened(scene));
        check_has_model(scene);
    }
}

TEST(what_a_theme_defines_in_vain_is_said) {
    static const char *const CASES[][2] = {
        {"\"rooms\": {\"den\": {}}", "t.json: no room will be a 'den' until uses names it"},
        {"\"materials\": {\"walls\": {\"colour\": \"#102030\"}}",
         "t.json: nothing is made of the material 'walls'"},
        {"\"materials\": {\"mud\": {\"colour\": \"#102030\"}}, \"rooms\": {\"den\": {\"floor\": "
         "\"mud\"}}, \"uses\": {\"den\": 0}",
         ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[300];
        snprintf(text, sizeof text, START "\"extends\": \"crypt\", %s}", CASES[i][0]);
        Scene *scene = open_scene("dungeon", "dungeon.theme=%s", write_text("t.json", text));
        assert_string_equal(scene_take_notice(scene).text, CASES[i][1]);
        scene_destroy(scene);
    }
}

TEST(a_note_counts_all_of_a_kind) {
    write_text("t.json",
               START "\"rooms\": {\"void\": {\"furniture\": [{\"prop\": \"urn\", "
                     "\"place\": \"head\"}, {\"prop\": \"urn\", \"place\": \"corners\"}]}},"
                     "\"uses\": {\"void\": 1}}");
    Scene *scene = open_scene(write_text("hall.txt", "#########\n#<......#\n#.......#\n#.......#\n"
                                                     "#.......#\n#......>#\n#########\n"),
                              "dungeon.theme=t.json");
    assert_int_equal(arrlen(dungeon_of(scene)->props), 3);
    assert_contains(dungeon_of(scene)->rooms[0].note, "There are three urns.");
    scene_destroy(scene);
}

TEST(a_wide_room_has_lamps_across_it) {
    write_text("t.json", START "\"rooms\": {\"void\": {}}, \"uses\": {\"void\": 1}}");
    uint8_t *map = nullptr;
    for (int y = 0; y < 25; y++) {
        sink_print(sink_to_array(&map), "#%s#\n",
                   y % 24 ? "......................." : "#######################");
    }
    write_bytes("plaza.txt", map, arrlenu(map));
    Scene *scene = open_scene("plaza.txt", "dungeon.theme=t.json");
    const Dungeon *dungeon = dungeon_of(scene);
    assert_in_range(arrlen(dungeon->props), 4, 9);
    assert_true(prop_kind(dungeon, dungeon->props)->light_range > 0);
    arrfree(map);
    scene_destroy(scene);
}

TEST(a_fault_is_named_by_file_place_and_cause) {
    static const char *const CASES[][2] = {
        {"{\"props\": {}}", "t.json: a theme needs the key"},
        {START "\n\"walls\": hewn}", "t.json: line 2, column"},
        {START "\"extends\": \"castle\"}", "extends: 'castle' is not crypt"},
        {START "\"matrials\": {}}", "unknown key 'matrials'; did you mean 'materials'?"},
        {START "\"materials\": {\"wall\": {\"colour\": \"red\"}}}",
         "materials.wall: colour: expected"},
        {START "\"materials\": {\"wall\": null}}", "the building needs 'wall'"},
        {START "\"rooms\": {\"den\": {\"area\": [30, 10]}}}", "rooms.den: area: the least"},
        {START "\"props\": {\"orb\": {\"turn\": 1}}}", "unknown key 'turn'; the keys here are"},
        {START "\"props\": {\"orb\": \"knight\"}}", "did you mean 'knight_statue'"},
        {START "\"mood\": 3}", "mood: expected an object"},
        {WITH_PART("{\"box\": [1, 1], \"of\": \"wood\"}"),
         "props.orb: parts[0]: box: expected a list of 3"},
        {WITH_PART("{\"ball\": 1, \"of\": \"wod\"}"),
         "of: unknown material 'wod'; did you mean 'wood'?"},
        {WITH_PART("{\"plate\": [[0, 0], [1, 0], [0.2, 0.2], [0, 1]], \"of\": \"wood\"}"),
         "plate: its outline has a hollow"},
        {WITH_PART("{\"use\": \"orb\"}"), "props.orb: it uses itself"},
        {WITH_PART("{\"ball\": 1, \"of\": \"wood\", \"ring\": 64, \"repeat\": [64, 0, 0, 0]}"),
         "limit of 2000"},
        {START "\"props\": {\"orb\": \"orb\"}}", "in a circle"},
        {START "\"props\": {\"orb\": {\"vox\": \"gone.vox\"}}}",
         "props.orb: gone.vox: the file is missing"},
        {START "\"props\": {\"orb\": {\"vox\": \"t.json\"}}}", "props.orb: t.json: "},
        {START ORB_ROOMS, "rooms.void: furniture[0]: unknown prop 'orb'"},
        {START "\"titles\": [\"The {colour} Hall\"]}", "titles[0]: words has no list 'colour'"},
        {START "\"uses\": {\"libary\": 1}}",
         "uses: unknown room 'libary'; did you mean 'library'?"},
        {START "\"uses\": {\"library\": 0}}", "no kind of room is used"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_text("t.json", CASES[i][0]);
        assert_contains(refusal_of("dungeon", "dungeon.theme=t.json"), CASES[i][1]);
    }
    assert_contains(refusal_of("dungeon", "dungeon.theme=cript"),
                    "'cript' is no file, and is not crypt");
}

RUN_TESTS(CASE(no_name_is_in_two_of_the_shared_files),
          CASE(each_bundled_theme_has_a_room_for_every_role_and_props_that_keep_to_their_cells),
          CASE(every_shape_is_closed_and_faces_outward_however_it_is_placed),
          CASE(a_users_theme_and_its_models_travel_in_what_is_stored),
          CASE(what_a_theme_defines_in_vain_is_said), CASE(a_note_counts_all_of_a_kind),
          CASE(a_wide_room_has_lamps_across_it), CASE(a_fault_is_named_by_file_place_and_cause))
