#include "viewer/ui/directory.h"

#include "base/file_writer.h"
#include "base/memory.h"
#include "base/text.h"

static uint8_t *lines; // stb_ds array

static const char *path(void) {
    return getenv("DIORAMA_CONTROLS");
}

void directory_add(const char *name, float left, float top, float width, float height) {
    if (path()) {
        char plain[128];
        text_copy_plain(plain, sizeof plain, name);
        sink_print(sink_to_array(&lines), "%.0f %.0f %.0f %.0f %s\n", left, top, width, height,
                   plain);
    }
}

void directory_end_frame(void) {
    const Bytes contents = {lines, arrlenu(lines)};
    Error error; // whoever reads the file finds it missing
    if (path() && !file_holds(path(), contents)) {
        file_write(path(), contents, &error);
    }
    arrfree(lines);
}
