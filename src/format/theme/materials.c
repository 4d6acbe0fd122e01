// Reads a theme's materials into its palette.
#include <string.h>

#include "format/theme/parts.h"

static const char *const BUILDING[MATERIAL_FIRST_OWN] = {
    [MATERIAL_FLOOR] = "floor",
    [MATERIAL_PASSAGE] = "passage",
    [MATERIAL_STEPS] = "steps",
    [MATERIAL_POOL_BED] = "pool_bed",
    [MATERIAL_WATER] = "water",
    [MATERIAL_WALL] = "wall",
    [MATERIAL_COPING] = "coping",
    [MATERIAL_PILLAR] = "pillar",
    [MATERIAL_TRIM] = "trim",
    [MATERIAL_CEILING] = "ceiling",
    [MATERIAL_BEAM] = "beam",
    [MATERIAL_BARS] = "bars",
    [MATERIAL_CAVE_FLOOR] = "cave_floor",
    [MATERIAL_ROCK_FACE] = "rock_face",
    [MATERIAL_ROCK] = "rock",
    [MATERIAL_ROCK_PATCH] = "rock_patch",
    [MATERIAL_GROUND] = "ground",
    [MATERIAL_SOIL] = "soil",
    [MATERIAL_STRATA] = "strata",
    [MATERIAL_BEDROCK] = "bedrock",
    [MATERIAL_KEY] = "key",
};

bool theme_take_colour(const json_object *object, const char *key, float colour[3], Error *error) {
    const char *text = json_text(object, key);
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return FAIL(error, "%s: expected a colour, such as \"#8A4A40\"", key);
    }
    colour_from_srgb(colour, (uint32_t)strtoul(text + 1, nullptr, 16));
    return true;
}

// 0 if there is none.
static int32_t material_named(const ThemeReader *reader, const char *name) {
    for (int32_t i = 1; i < reader->theme->material_count; i++) {
        if (reader->material_names[i] && strcmp(reader->material_names[i], name) == 0) {
            return i;
        }
    }
    return 0;
}

bool theme_find_material(const ThemeReader *reader, json_object *name, uint8_t *material) {
    Suggestion suggestion = {.typed = name ? json_object_get_string(name) : "null"};
    *material = (uint8_t)material_named(reader, suggestion.typed);
    if (*material) {
        return true;
    }
    for (int32_t i = 1; i < reader->theme->material_count && reader->material_names[i]; i++) {
        suggestion_offer(&suggestion, reader->material_names[i]);
    }
    return FAIL(reader->error, "unknown material '%.40s'; did you mean '%s'?", suggestion.typed,
                suggestion.nearest);
}

static bool read_material(const json_object *json, Material *material, Error *error) {
    *material = material_plain(0);
    float tile[2] = {1, 1};
    const bool is_good =
        json_check_keys(json, "colour glow tile stagger inset joint bevel variation grain",
                        error) &&
        theme_take_colour(json, "colour", material->colour, error) &&
        json_take_floats(json, "glow", 1, 0, 4, &material->glow, error) &&
        json_take_floats(json, "tile", 2, 0.01, 64, tile, error) &&
        json_take_floats(json, "stagger", 1, 0, 1, &material->stagger, error) &&
        json_take_floats(json, "inset", 1, 0, 64, &material->inset, error) &&
        json_take_floats(json, "joint", 1, 0, 1, &material->joint, error) &&
        json_take_floats(json, "bevel", 1, 0, 1, &material->bevel, error) &&
        json_take_floats(json, "variation", 1, 0, 1, &material->variation, error) &&
        json_take_floats(json, "grain", 1, 0, 1, &material->grain, error);
    material->tile_width = tile[0];
    material->tile_height = tile[1];
    return is_good;
}

bool theme_read_materials(ThemeReader *reader, const json_object *root) {
    Theme *theme = reader->theme;
    const json_object *materials = json_member(root, "materials");
    if (!json_check_type(root, "materials", json_type_object, reader->error)) {
        return false;
    }
    for (int i = 1; i < MATERIAL_FIRST_OWN; i++) {
        reader->material_names[i] = BUILDING[i];
        if (!json_member(materials, BUILDING[i])) {
            return FAIL(reader->error, "materials: the building needs '%s'", BUILDING[i]);
        }
    }
    theme->material_count = MATERIAL_FIRST_OWN;
    json_object_object_foreach(materials, name, json) {
        int32_t index = material_named(reader, name);
        if (index == 0 && theme->material_count > THEME_MAX_MATERIALS) {
            return FAIL(reader->error, "materials: the limit is %d, with the shared ones",
                        THEME_MAX_MATERIALS);
        }
        if (index == 0) {
            index = theme->material_count++;
            reader->material_names[index] = name;
        }
        if (!theme_check_name(name, reader->error) ||
            !read_material(json, &theme->palette.materials[index], reader->error)) {
            return FAIL_AT(reader->error, "materials.%.40s", name);
        }
    }
    return true;
}
