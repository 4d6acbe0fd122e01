#include "base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const EmbeddedFile *list, const char *name) {
    for (; list->name; list++) {
        if (strcmp(list->name, name) == 0) {
            return list;
        }
    }
    return nullptr;
}
