// What the files that read a theme share.
#pragma once

#include "base/memory.h"
#include "format/codec/json_fields.h"
#include "format/theme/theme.h"

typedef struct ThemeReader {
    Theme *theme;
    FileSource files;
    const char *material_names[THEME_MAX_MATERIALS + 1]; // null for a model's colours
    Notice *notice;
    Error *error;
} ThemeReader;

// A copy, as one printable line, that the theme owns.
const char *theme_keep_text(Theme *theme, const char *text);

// Adds the file to the theme's own. The caller frees the stb_ds array; null on failure.
uint8_t *theme_fetch(const ThemeReader *reader, const char *name);

// These fail with the nearest name that there is.
bool theme_find_material(const ThemeReader *reader, json_object *name, uint8_t *material);
bool theme_find_prop(const ThemeReader *reader, json_object *name, const PropKind **prop);

bool theme_check_name(const char *name, Error *error);
bool theme_take_colour(const json_object *object, const char *key, float colour[3], Error *error);

// Each reads its part of the whole, merged theme, and needs those before it.
bool theme_read_materials(ThemeReader *reader, const json_object *root);
bool theme_read_props(ThemeReader *reader, const json_object *root);
bool theme_read_rooms(ThemeReader *reader, const json_object *root);

bool theme_read_model(ThemeReader *reader, const char *file, PropKind *kind);
