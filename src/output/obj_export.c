#include "output/obj_export.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "format/model/models.h"
#include "output/side_file.h"

// The OBJ's second line, by which a later export knows the materials for its own, and unchanged.
#define CHECKSUM_LINE "# checksum of the materials: %" PRIx64

// OBJ would read a blank or a # as the end of the name. A name that had any gets a tag, so that it
// is not another model's.
static void name_materials(const char *model, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%.*s", (int)(strlen(model) - strlen(".obj")), model);
    char *name = path + (path_name(path) - path);
    const unsigned tag = (uint16_t)XXH3_64bits(name, strlen(name));
    bool is_changed = false;
    for (char *at = name; *at; at++) {
        if (isspace((unsigned char)*at) || *at == '#') {
            *at = '_';
            is_changed = true;
        }
    }
    if (is_changed) {
        text_append(path, PATH_SIZE, "-%04x", tag);
    }
    text_append(path, PATH_SIZE, ".mtl");
}

// The materials of the OBJ that is there now, if they are as they were written; else empty.
static void find_outdated(const char *model, char path[PATH_SIZE]) {
    char name[256];
    uint64_t checksum;
    FILE *old = fopen(model, "re");
    // A number that overflows only fails to match.
    // NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion)
    const bool is_ours =
        old && fscanf(old, "mtllib %255[^\n/] " CHECKSUM_LINE, name, &checksum) == 2;
    // NOLINTEND(bugprone-unchecked-string-to-number-conversion)
    if (old) {
        fclose(old);
    }
    path_folder(model, path);
    text_append(path, PATH_SIZE, "%s", is_ours ? name : "");
    size_t size;
    Error error;
    uint8_t *data = is_ours ? file_read(path, &size, &error) : nullptr;
    if (!data || XXH3_64bits(data, size) != checksum) {
        path[0] = '\0';
    }
    free(data);
}

// The materials are written last, so that a full disk leaves the old pair as it was.
bool obj_export(const Model *model, const char *path, FileWriter *writer, Notice *notice,
                Error *error) {
    uint8_t *text = nullptr;
    mtl_write(model, sink_to_array(&text));
    const Bytes materials = {text, arrlenu(text)};
    char wanted[PATH_SIZE];
    char outdated[PATH_SIZE];
    name_materials(path, wanted);
    find_outdated(path, outdated);
    SideFile side = side_file_choose(wanted, materials, outdated, notice);
    sink_print(file_sink(writer), "mtllib %s\n" CHECKSUM_LINE "\n", path_name(side.path),
               (uint64_t)XXH3_64bits(materials.data, materials.size));
    obj_write(model, file_sink(writer));
    const bool is_good = side_file_end(&side, file_flush(writer, error), error);
    arrfree(text);
    return is_good;
}
