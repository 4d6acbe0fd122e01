// Saves that are damaged, forged or from a later program.
#include <glob.h>
#include <xxhash.h>

#include "base/random.h"
#include "runner/load.h"
#include "runner/source.h"
#include "support/container.h"
#include "support/saves.h"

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
    const size_t first_size = 8 + 4 + 4 + 4 + strlen(DIO_SETTINGS) + 4;
    bytes[first_size + 4] = 1; // the settings unpack to 4 GiB
    const uint64_t checksum = XXH3_64bits(bytes, arrlenu(bytes) - 8);
    memcpy(arrend(bytes) - 8, &checksum, sizeof checksum);
    assert_contains(refusal_of(write_bytes("bad.dio", bytes, arrlenu(bytes)), ""),
                    "limit of 768 MiB");
    arrfree(bytes);
    scene_destroy(scene);
}

// With one byte of its state changed, and a checksum that hides the fact.
static const char *write_forgery(Bytes file, Random *random) {
    enum { FIRST_OF_STATE = 3 }; // after the settings, the materials and the ground's file
    DioFile opened;
    Error error;
    assert_true(dio_open(&opened, file, &error));
    DioSection *sections = container_sections(&opened);
    DioSection *section;
    do {
        section = &sections[random_between(random, FIRST_OF_STATE, opened.count - 1)];
    } while (section->packed.size == 0);
    uint8_t *contents = nullptr;
    assert_true(container_unpack(section, &contents));
    const int32_t size = (int32_t)arrlen(contents);
    const int32_t reach = 16 << random_below(random, 12); // the numbers lie at the two ends
    const int32_t offset = random_below(random, MIN(size, reach));
    const int32_t place = random_below(random, 2) ? offset : size - 1 - offset;
    contents[place] ^= (uint8_t)(1 + random_below(random, 255));
    container_replace(section, contents, arrlenu(contents));
    const char *name = write_sections(sections, opened.version, "forged-bad.dio");
    arrfree(contents);
    dio_free(&sections);
    return name;
}

static bool opens_and_runs(const char *name, Error *error) {
    Source source = {};
    snprintf(source.name, sizeof source.name, "%s", name);
    Settings settings;
    assert_true(source_resolve(&source, &settings, error));
    Scene *scene = scene_load(&settings, nullptr, error);
    const bool runs = scene && scene_advance(scene, 2, nullptr, error);
    scene_destroy(scene);
    settings_free(&settings);
    return runs;
}

TEST(a_forged_state_is_refused_or_runs) {
    glob_t found;
    assert_int_equal(glob(TESTS_FOLDER "/saves/*/*.dio", 0, nullptr, &found), 0);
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

// Between them they have every kind of section.
static const char *const SCENES[][2] = {{"dungeon", "dungeon.size=12,12 walkers.count=0"},
                                        {"life-acorn", ""}};

typedef void Damage(DioSection **sections, ptrdiff_t index);

// Does it to each section in turn. The message must name that section.
static void check_damage(Damage *damage, const char *cause, const char *spared) {
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = open_scene(SCENES[i][0], "%s", SCENES[i][1]);
        DioSection *whole = saved_sections(scene);
        scene_destroy(open_scene(write_sections(whole, DIO_VERSION, "good.dio"), PLAIN));
        for (ptrdiff_t index = 0; index < arrlen(whole); index++) {
            if (strcmp(whole[index].name.text, spared) == 0) {
                continue;
            }
            DioSection *sections = saved_sections(scene);
            damage(&sections, index);
            const char *message = refusal_of(write_sections(sections, DIO_VERSION, "bad.dio"), "");
            assert_contains(message, cause);
            assert_contains(message, whole[index].name.text);
            dio_free(&sections);
        }
        dio_free(&whole);
        scene_destroy(scene);
    }
}

// What it holds then means nothing to this program.
static void raise_version(DioSection **sections, ptrdiff_t index) {
    container_replace(&(*sections)[index], (const uint8_t *)"new", 3);
    (*sections)[index].version++;
}

TEST(a_section_of_a_later_version_is_refused_by_name) {
    check_damage(raise_version, "later version", "");
}

static void leave_out(DioSection **sections, ptrdiff_t index) {
    arrfree((*sections)[index].packed.data);
    arrdel(*sections, (size_t)index);
}

TEST(a_missing_section_is_refused_by_name) {
    check_damage(leave_out, "lacks its section", "life past"); // which only a picture needs
}

static void repeat(DioSection **sections, ptrdiff_t index) {
    DioSection copy = (*sections)[index];
    const Bytes packed = {copy.packed.data, arrlenu(copy.packed.data)};
    copy.packed.data = nullptr;
    sink_bytes(sink_to_array(&copy.packed.data), packed.data, packed.size);
    arrput(*sections, copy);
}

TEST(a_repeated_section_is_refused_by_name) {
    check_damage(repeat, "twice", "");
}

TEST(an_unknown_section_is_refused_by_name) {
    static const char *const NAMES[] = {"weather", "dungeon"}; // the second is another world's
    Scene *scene = open_scene("life-acorn", PLAIN);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        for (size_t size = 0; size <= 4; size += 4) {
            DioSection *sections = saved_sections(scene);
            dio_add(&sections, NAMES[i], 1,
                    pack_bytes((Bytes){(const uint8_t *)"rain", size}, PACK_QUICKLY));
            assert_contains(refusal_of(write_sections(sections, DIO_VERSION, "bad.dio"), ""),
                            NAMES[i]);
            dio_free(&sections);
        }
    }
    scene_destroy(scene);
}

RUN_TESTS(CASE(a_damaged_or_later_save_is_refused_by_name), CASE(a_forged_state_is_refused_or_runs),
          CASE(a_section_of_a_later_version_is_refused_by_name),
          CASE(a_missing_section_is_refused_by_name), CASE(a_repeated_section_is_refused_by_name),
          CASE(an_unknown_section_is_refused_by_name))
