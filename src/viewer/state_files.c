// What the window keeps from one run to the next.
#include <string.h>

#include "base/file_writer.h"
#include "viewer/app.h"

enum { MOST_RECENT = 8 };

// A relative XDG_STATE_HOME is to be ignored, by its specification.
void state_folder(char folder[PATH_SIZE]) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && state[0] == '/') {
        snprintf(folder, PATH_SIZE, "%s/diorama/", state);
    } else {
        snprintf(folder, PATH_SIZE, "%s/.local/state/diorama/", home ? home : ".");
    }
}

// Each path in it ends with a zero byte, since a name may hold a line end.
static void recent_file(char path[PATH_SIZE]) {
    state_folder(path);
    text_append(path, PATH_SIZE, "recent");
}

char **recent_list(void) {
    char path[PATH_SIZE];
    recent_file(path);
    size_t size = 0;
    Error error; // there is none until a file has been opened
    char *text = (char *)file_read(path, &size, &error);
    char **paths = nullptr;
    for (size_t at = 0; text && at < size && arrlen(paths) < MOST_RECENT;) {
        char *listed = memory_checked(strndup(text + at, size - at));
        at += strlen(listed) + 1;
        if (listed[0] == '/' && file_exists(listed)) {
            arrput(paths, listed);
        } else {
            free(listed);
        }
    }
    free(text);
    return paths;
}

void recent_free(char ***paths) {
    for (ptrdiff_t i = 0; i < arrlen(*paths); i++) {
        free((*paths)[i]);
    }
    arrfree(*paths);
}

void recent_add(const char *path) {
    char whole[PATH_SIZE];
    if (recovery_holds(path) || !realpath(path, whole)) {
        return;
    }
    uint8_t *text = nullptr;
    char **older = recent_list();
    sink_bytes(sink_to_array(&text), whole, strlen(whole) + 1);
    for (ptrdiff_t i = 0; i < arrlen(older); i++) {
        if (strcmp(older[i], whole) != 0) {
            sink_bytes(sink_to_array(&text), older[i], strlen(older[i]) + 1);
        }
    }
    char file[PATH_SIZE];
    Error error; // the list is only a convenience
    recent_file(file);
    path_make_folders(file, 0700);
    file_write(file, (Bytes){text, arrlenu(text)}, &error);
    recent_free(&older);
    arrfree(text);
}
