#include "support/saves.h"

#include "runner/save.h"
#include "support/container.h"

uint8_t *saved(const Scene *scene) {
    uint8_t *bytes = nullptr;
    Error error;
    assert_true(save_write(scene, sink_to_array(&bytes), &error));
    return bytes;
}

const char *write_save(const Scene *scene, const char *name) {
    uint8_t *bytes = saved(scene);
    write_bytes(name, bytes, arrlenu(bytes));
    arrfree(bytes);
    return name;
}

Scene *saved_and_opened(const Scene *scene) {
    return open_scene(write_save(scene, "scene.DIO"), PLAIN);
}

Scene *open_fixture(const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/saves/%s.dio", TESTS_FOLDER, name);
    return open_scene(path, PLAIN);
}

DioSection *sections_of(Bytes file) {
    DioFile opened;
    Error error;
    assert_true(dio_open(&opened, file, &error));
    return container_sections(&opened);
}

DioSection *saved_sections(const Scene *scene) {
    uint8_t *bytes = saved(scene);
    DioSection *sections = sections_of((Bytes){bytes, arrlenu(bytes)});
    arrfree(bytes);
    return sections;
}

DioSection *section_named(DioSection *sections, const char *name) {
    DioSection *section = sections;
    while (strcmp(section->name.text, name) != 0) {
        assert_true(++section < arrend(sections));
    }
    return section;
}

const char *write_sections(const DioSection *sections, uint32_t version, const char *name) {
    uint8_t *file = container_file(sections, version);
    assert_non_null(file);
    write_bytes(name, file, arrlenu(file));
    arrfree(file);
    return name;
}
