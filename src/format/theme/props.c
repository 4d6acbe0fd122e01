// Reads a theme's props, and the parts that they are made of.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "format/theme/parts.h"

enum { MOST_PROPS = 1000, MOST_SHAPES = 2000, DEEPEST_USE = 6, MOST_COPIES = 64 };

constexpr double REACH = (double)PROP_MAX_SIDE;
#define PROP_KEYS "called size height stands solid loose wades opens light parts vox"
#define PART_KEYS                                                                                  \
    "box lathe ball rod plate use top radius depth scale tilt roll turn at repeat ring mirror of " \
    "sides faceted vary chance when"

static const char *const SHAPES[] = {"box", "lathe", "ball", "rod", "plate", "use"};

static const char *const FITTINGS[FITTING_COUNT] = {
    [FITTING_TORCH] = "torch",     [FITTING_DOOR] = "door",
    [FITTING_COLUMN] = "column",   [FITTING_LOCKED_DOOR] = "locked_door",
    [FITTING_PARAPET] = "parapet", [FITTING_KEY] = "key",
    [FITTING_TRAP] = "trap",       [FITTING_WAY_UP] = "way_up",
    [FITTING_CHEST] = "chest",     [FITTING_WAY_DOWN] = "way_down",
    [FITTING_BARREL] = "barrel",   [FITTING_RUBBLE] = "rubble",
    [FITTING_ITEM] = "item",       [FITTING_LAMP] = "lamp",
};

bool theme_find_prop(const ThemeReader *reader, json_object *name, const PropKind **prop) {
    const Theme *theme = reader->theme;
    Suggestion suggestion = {.typed = name ? json_object_get_string(name) : "null"};
    *prop = theme_prop(theme, suggestion.typed);
    if (*prop) {
        return true;
    }
    for (const PropKind *other = theme->props; other < arrend(theme->props); other++) {
        suggestion_offer(&suggestion, other->name);
    }
    return FAIL(reader->error, "unknown prop '%.40s'; did you mean '%s'?", suggestion.typed,
                suggestion.nearest);
}

static bool read_outline(const json_object *json, size_t fewest, PropPart *part, Error *error) {
    const char *key = SHAPES[part->shape];
    const json_object *points = json_member(json, key);
    if (json_length(points) < fewest || json_length(points) > PART_MAX_POINTS) {
        return FAIL(error, "%s: expected a list of %zu to %d points", key, fewest, PART_MAX_POINTS);
    }
    part->point_count = (int32_t)json_length(points);
    for (size_t i = 0; i < json_length(points); i++) {
        if (!json_to_floats(json_object_array_get_idx(points, i), 2, -REACH, REACH,
                            part->outline[i], error)) {
            return FAIL_AT(error, "%s[%zu]", key, i);
        }
    }
    return true;
}

static bool check_convex(const PropPart *part, Error *error) {
    bool turns[2] = {false, false};
    for (int32_t i = 0; i < part->point_count; i++) {
        const float *a = part->outline[i];
        const float *b = part->outline[(i + 1) % part->point_count];
        const float *c = part->outline[(i + 2) % part->point_count];
        const float turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
        turns[turn > 0] |= fabsf(turn) > 1e-5F;
    }
    return !turns[0] || !turns[1] ||
           FAIL(error, "plate: its outline has a hollow; make it of several convex plates");
}

// One number stands for all of them.
static bool take_one_or_all(const json_object *json, const char *key, size_t count, double least,
                            float *values, Error *error) {
    if (json_item_count(json_member(json, key)) != 1) {
        return json_take_floats(json, key, count, least, REACH, values, error);
    }
    const bool is_good = json_take_floats(json, key, 1, least, REACH, values, error);
    for (size_t i = 1; i < count; i++) {
        values[i] = values[0];
    }
    return is_good;
}

static bool read_box(const json_object *json, PropPart *part, Error *error) {
    if (!json_take_floats(json, "box", 3, 0, REACH, part->size, error)) {
        return false;
    }
    memcpy(part->ends, part->size, sizeof part->ends);
    return json_take_floats(json, "top", 2, 0, REACH, part->ends, error);
}

static bool read_shape(const ThemeReader *reader, const json_object *json, PropPart *part) {
    Error *error = reader->error;
    int count = 0;
    for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
        if (json_member(json, SHAPES[shape])) {
            part->shape = (PartShape)shape;
            count++;
        }
    }
    if (count != 1) {
        return FAIL(error, "a part needs just one of box, lathe, ball, rod, plate and use");
    }
    switch (part->shape) {
    case PART_BOX:
        return read_box(json, part, error);
    case PART_LATHE:
        return read_outline(json, 2, part, error);
    case PART_BALL:
        return take_one_or_all(json, "ball", 3, 0, part->size, error);
    case PART_ROD:
        part->ends[0] = part->ends[1] = 0.02F;
        return json_take_floats(json, "rod", 3, -REACH, REACH, part->size, error) &&
               take_one_or_all(json, "radius", 2, 0, part->ends, error);
    case PART_PLATE:
        part->size[1] = 0.02F;
        return read_outline(json, 3, part, error) && check_convex(part, error) &&
               json_take_floats(json, "depth", 1, 0, REACH, &part->size[1], error);
    default:
        return theme_find_prop(reader, json_member(json, "use"), &part->used);
    }
}

static bool read_repeat(const json_object *json, PropPart *part, Error *error) {
    const size_t count = json_length(json_member(json, "repeat")) == 8 ? 8 : 4;
    part->repeat[0] = part->repeat[4] = 1;
    if (!json_take_floats(json, "repeat", count, -MOST_COPIES, MOST_COPIES, part->repeat, error)) {
        return false;
    }
    for (int i = 0; i <= 4; i += 4) {
        if (part->repeat[i] < 1 || part->repeat[i] != floorf(part->repeat[i])) {
            return FAIL(error, "repeat: a count is a whole number from 1 to %d", MOST_COPIES);
        }
    }
    return true;
}

static bool read_placing(const json_object *json, PropPart *part, Error *error) {
    static const char *const MIRRORS[] = {"none", "x", "y", "xy", nullptr};
    int32_t mirrors = 0;
    const bool is_good = take_one_or_all(json, "scale", 3, 0.01, part->scale, error) &&
                         json_take_floats(json, "tilt", 1, -360, 360, &part->angles[0], error) &&
                         json_take_floats(json, "roll", 1, -360, 360, &part->angles[1], error) &&
                         json_take_floats(json, "turn", 1, -360, 360, &part->angles[2], error) &&
                         json_take_floats(json, "at", 3, -REACH, REACH, part->at, error) &&
                         read_repeat(json, part, error) &&
                         json_take_integers(json, "ring", 1, 1, MOST_COPIES, &part->ring, error) &&
                         json_take_choice(json, "mirror", MIRRORS, &mirrors, error);
    part->mirrors = (unsigned)mirrors;
    return is_good;
}

static bool read_materials(const ThemeReader *reader, json_object *names, PropPart *part) {
    const size_t count = json_item_count(names);
    if (count > PART_MAX_MATERIALS || (count == 0 && part->shape != PART_USE)) {
        return FAIL(reader->error, "expected a material, or a list of up to %d",
                    PART_MAX_MATERIALS);
    }
    if (count > 0 && part->shape == PART_USE) {
        return FAIL(reader->error, "a prop that is used keeps its own materials");
    }
    part->material_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        if (!theme_find_material(reader, json_item(names, i), &part->materials[i])) {
            return false;
        }
        part->glows |= reader->theme->palette.materials[part->materials[i]].glow >= 0.5F;
    }
    return true;
}

static bool read_part(const ThemeReader *reader, const json_object *json, PropPart *part) {
    static const char *const TIMES[] = {"always", "shut", "open", nullptr};
    Error *error = reader->error;
    *part = (PropPart){.scale = {1, 1, 1}, .ring = 1, .chance = 1};
    int32_t time = PART_ALWAYS;
    const bool is_good =
        json_check_keys(json, PART_KEYS, error) && read_shape(reader, json, part) &&
        read_placing(json, part, error) &&
        (read_materials(reader, json_member(json, "of"), part) || FAIL_AT(error, "of")) &&
        json_take_integers(json, "sides", 1, 3, PART_MAX_POINTS, &part->sides, error) &&
        json_take_flag(json, "faceted", &part->is_faceted, error) &&
        json_take_floats(json, "vary", 1, 0, 1, &part->vary, error) &&
        json_take_floats(json, "chance", 1, 0, 1, &part->chance, error) &&
        json_take_choice(json, "when", TIMES, &time, error);
    part->time = (PartTime)time;
    if (part->sides == 0) {
        part->sides = part->shape == PART_ROD ? 4 : 8;
    }
    return is_good;
}

static bool read_parts(ThemeReader *reader, const json_object *json, PropKind *kind) {
    const json_object *parts = json_member(json, "parts");
    const char *model = json_text(json, "vox");
    if ((json_length(parts) > 0) == (*model != '\0')) {
        return FAIL(reader->error, "a prop needs either a list of parts, or a file's name in vox");
    }
    if (*model) {
        return theme_read_model(reader, model, kind) || FAIL_AT(reader->error, "%.200s", model);
    }
    for (size_t i = 0; i < json_length(parts); i++) {
        if (!read_part(reader, json_object_array_get_idx(parts, i), arraddnptr(kind->parts, 1))) {
            return FAIL_AT(reader->error, "parts[%zu]", i);
        }
    }
    return true;
}

static bool read_light(const json_object *light, PropKind *kind, Error *error) {
    if (!light) {
        return true;
    }
    kind->light_range = LIGHT_RANGE;
    kind->light_at[2] = kind->height;
    return (json_check_keys(light, "colour at range", error) &&
            theme_take_colour(light, "colour", kind->light_colour, error) &&
            json_take_floats(light, "at", 3, -REACH, REACH, kind->light_at, error) &&
            json_take_floats(light, "range", 1, 0.5, LIGHT_RANGE, &kind->light_range, error)) ||
           FAIL_AT(error, "light");
}

static bool read_called(const ThemeReader *reader, const json_object *called, PropKind *kind) {
    if (!called) {
        return true;
    }
    const char **texts[] = {&kind->one, &kind->several};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        json_object *text =
            json_length(called) == 2 ? json_object_array_get_idx(called, i) : nullptr;
        if (!json_object_is_type(text, json_type_string)) {
            return FAIL(reader->error, "called: expected two texts, as in [\"an urn\", \"urns\"]");
        }
        *texts[i] = theme_keep_text(reader->theme, json_object_get_string(text));
    }
    return true;
}

static bool read_prop(ThemeReader *reader, const json_object *json, PropKind *kind) {
    static const char *const STANCES[] = {"floor", "flat", "wall", nullptr};
    Error *error = reader->error;
    int32_t stance = STANDS_ON_FLOOR;
    kind->size[0] = kind->size[1] = 1;
    kind->height = *json_text(json, "vox") ? 1 : 0.3F;
    const bool is_good = json_check_keys(json, PROP_KEYS, error) &&
                         read_called(reader, json_member(json, "called"), kind) &&
                         json_take_integers(json, "size", 2, 1, PROP_MAX_SIDE, kind->size, error) &&
                         json_take_floats(json, "height", 1, 0, 3, &kind->height, error) &&
                         json_take_choice(json, "stands", STANCES, &stance, error) &&
                         json_take_flag(json, "solid", &kind->is_solid, error) &&
                         json_take_flag(json, "loose", &kind->is_loose, error) &&
                         json_take_flag(json, "wades", &kind->wades, error) &&
                         json_take_flag(json, "opens", &kind->opens, error) &&
                         read_light(json_member(json, "light"), kind, error) &&
                         read_parts(reader, json, kind);
    kind->stance = (PropStance)stance;
    return is_good && (!kind->is_solid || kind->stance == STANDS_ON_FLOOR ||
                       FAIL(error, "only a prop that stands on the floor can be solid"));
}

// Follows the names of other props to one that is defined.
static bool resolve(const ThemeReader *reader, const json_object *props, json_object **json) {
    for (int depth = 0; json_object_is_type(*json, json_type_string); depth++) {
        const PropKind *named;
        if (!theme_find_prop(reader, *json, &named)) {
            return false;
        }
        if (depth == DEEPEST_USE) {
            return FAIL(reader->error, "its name leads round in a circle");
        }
        *json = json_member(props, named->name);
    }
    return true;
}

// Stops counting once it is past the limit, as it soon is where a prop uses itself.
static double count_shapes(const PropKind *kind, int depth) {
    double count = depth > DEEPEST_USE ? INFINITY : 0;
    for (const PropPart *part = kind->parts; part < arrend(kind->parts) && count <= MOST_SHAPES;
         part++) {
        const double copies = (double)(part->repeat[0] * part->repeat[4]) * part->ring *
                              (1 << count_bits(part->mirrors));
        count += copies * (part->shape == PART_USE ? count_shapes(part->used, depth + 1) : 1);
    }
    return count;
}

static bool check_size(const PropKind *kind, Error *error) {
    const double count = kind->voxel_size > 0 ? 0 : count_shapes(kind, 0);
    if (isinf(count)) {
        return FAIL(error, "it uses itself, or props within props past %d deep", DEEPEST_USE);
    }
    return count <= MOST_SHAPES ||
           FAIL(error, "with all its copies, it is past the limit of %d shapes", MOST_SHAPES);
}

// All are named before any is read, since they refer to each other.
static bool name_props(Theme *theme, const json_object *props, Error *error) {
    if (json_object_object_length(props) > MOST_PROPS) {
        return FAIL(error, "props: the limit is %d", MOST_PROPS);
    }
    json_object_object_foreach(props, name, json) {
        (void)json;
        if (!theme_check_name(name, error)) {
            return FAIL_AT(error, "props.%.40s", name);
        }
        arrput(theme->props, (PropKind){});
        text_copy_plain(arrlast(theme->props).name, THEME_NAME_SIZE, name);
    }
    for (int i = 0; i < FITTING_COUNT; i++) {
        theme->fittings[i] = theme_prop(theme, FITTINGS[i]);
        if (!theme->fittings[i]) {
            return FAIL(error, "props: the building needs '%s'", FITTINGS[i]);
        }
    }
    return true;
}

bool theme_read_props(ThemeReader *reader, const json_object *root) {
    Theme *theme = reader->theme;
    const json_object *props = json_member(root, "props");
    if (!json_object_is_type(props, json_type_object)) {
        return FAIL(reader->error, "props: expected an object, in braces");
    }
    if (!name_props(theme, props, reader->error)) {
        return false;
    }
    for (PropKind *kind = theme->props; kind < arrend(theme->props); kind++) {
        json_object *json = json_member(props, kind->name);
        if (!resolve(reader, props, &json) || !read_prop(reader, json, kind)) {
            return FAIL_AT(reader->error, "props.%s", kind->name);
        }
    }
    for (const PropKind *kind = theme->props; kind < arrend(theme->props); kind++) {
        if (!check_size(kind, reader->error)) {
            return FAIL_AT(reader->error, "props.%s", kind->name);
        }
    }
    return true;
}
