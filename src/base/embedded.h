// Files that the build puts inside the program: shaders, bundled scenes and the typeface.
#pragma once

#include "base/stream.h"

typedef struct EmbeddedFile {
    const char *name; // without folder
    Bytes bytes;      // followed by a zero byte
} EmbeddedFile;

// Each list ends with a null name.
extern const EmbeddedFile EMBEDDED_SHADERS[];
extern const EmbeddedFile EMBEDDED_SCENES[];
extern const EmbeddedFile EMBEDDED_FONTS[];
extern const EmbeddedFile EMBEDDED_THEMES[];
extern const EmbeddedFile EMBEDDED_THEME_PARTS[]; // which every theme starts from

// The themes' names without their extension, in the same order.
extern const char *const EMBEDDED_THEMES_NAMES[];

// Null if the list has no such file.
const EmbeddedFile *embedded_find(const EmbeddedFile *list, const char *name);
