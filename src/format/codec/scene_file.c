#include "format/codec/scene_file.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/codec/unpack.h"

static void append(char **text, const char *more) {
    sink_bytes(sink_to_array((uint8_t **)text), more, strlen(more));
}

static bool is_container(const json_object *value) {
    return json_object_is_type(value, json_type_array) ||
           json_object_is_type(value, json_type_object);
}

// A single value, or a list of them.
static bool spell_plain(char **text, json_object *value, Error *error) {
    const bool is_list = json_object_is_type(value, json_type_array);
    for (size_t i = 0; i < (is_list ? json_length(value) : 1); i++) {
        json_object *item = is_list ? json_object_array_get_idx(value, i) : value;
        if (!item || is_container(item)) {
            return FAIL(error, "expected a value or a list of values, not %s",
                        json_type_to_name(json_object_get_type(item)));
        }
        append(text, i ? "," : "");
        append(text, json_object_get_string(item));
    }
    return true;
}

static bool spell_fields(char **text, const ParamField *fields, json_object *row, Error *error) {
    json_object_object_foreach(row, key, unused) {
        (void)unused;
        Suggestion suggestion = {.typed = key};
        for (const ParamField *field = fields; field->name; field++) {
            suggestion_offer(&suggestion, field->name);
        }
        if (suggestion.nearest && strcmp(suggestion.nearest, key) != 0) {
            return FAIL(error, "unknown key '%s'; did you mean '%s'?", key, suggestion.nearest);
        }
    }
    for (const ParamField *field = fields; field->name; field++) {
        json_object *value = json_member(row, field->name);
        if (!value || MAX(json_length(value), 1) != (size_t)field->count) {
            return FAIL(error, "\"%s\" needs %d value%s", field->name, field->count,
                        field->count > 1 ? "s" : "");
        }
        append(text, field == fields ? "" : ",");
        if (!spell_plain(text, value, error)) {
            return false;
        }
    }
    return true;
}

static bool spell_rows(char **text, const Param *param, json_object *rows, Error *error) {
    for (size_t i = 0; i < json_length(rows); i++) {
        json_object *row = json_object_array_get_idx(rows, i);
        append(text, i ? ";" : "");
        const bool is_record = param->fields && json_object_is_type(row, json_type_object);
        if (!(is_record ? spell_fields(text, param->fields, row, error)
                        : spell_plain(text, row, error))) {
            return FAIL_AT(error, "entry %zu", i + 1);
        }
    }
    return true;
}

static bool spell(char **text, const Param *param, json_object *value, Error *error) {
    if (param->type == PARAM_ROWS && json_length(value) > 0 &&
        is_container(json_object_array_get_idx(value, 0))) {
        return spell_rows(text, param, value, error);
    }
    return spell_plain(text, value, error);
}

static bool read_object(json_object *object, const char *prefix, ParamLookup *lookup,
                        Assignment **assignments, Error *error) {
    json_object_object_foreach(object, key, value) {
        char name[128];
        snprintf(name, sizeof name, "%s%s%s", prefix, *prefix ? "." : "", key);
        const Param *param = lookup(name);
        if (strcmp(name, "diorama") == 0) {
            continue;
        }
        if (strcmp(name, SCENE_FILE_CONTENTS) == 0 || strcmp(name, SCENE_FILE_REFERENCES) == 0) {
            assignments_add(assignments, name, json_text(object, key));
            continue;
        }
        const bool is_section = !param || strcmp(param->name, name) != 0;
        if (is_section && json_object_is_type(value, json_type_object) &&
            (param || json_object_object_length(value) > 0)) {
            if (!read_object(value, name, lookup, assignments, error)) {
                return false;
            }
            continue;
        }
        char *text = nullptr;
        const bool spelt = is_section || spell(&text, param, value, error);
        arrput(text, '\0');
        assignments_add(assignments, name, text);
        arrfree(text);
        if (!spelt) {
            return FAIL_AT(error, "%s", name);
        }
    }
    return true;
}

bool scene_file_unpack(const char *value, size_t limit, uint8_t **bytes, Error *error) {
    uint8_t *packed = nullptr;
    const bool is_good =
        base64_decode(value, &packed, error) &&
        unpack(PACKING_ZSTD, (Bytes){packed, arrlenu(packed)}, limit, bytes, error);
    arrfree(packed);
    return is_good;
}

bool scene_file_read(json_object *root, ParamLookup *lookup, Assignment **assignments,
                     Error *error) {
    int32_t version;
    if (!json_integer(root, "diorama", &version, error)) {
        return false;
    }
    if (version != SCENE_FILE_VERSION) {
        return FAIL(error, "the scene is of version %d, and this program reads version %d", version,
                    SCENE_FILE_VERSION);
    }
    return read_object(root, "", lookup, assignments, error);
}
