#include "format/codec/json_fields.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

const char *json_stray_key(const json_object *object, const char *known) {
    json_object_object_foreach(object, key, value) {
        (void)value;
        if (!text_has_word(known, key)) {
            return key;
        }
    }
    return nullptr;
}

bool json_check_keys(const json_object *object, const char *known, Error *error) {
    if (!json_object_is_type(object, json_type_object)) {
        return FAIL(error, "expected an object, in braces");
    }
    const char *stray = json_stray_key(object, known);
    if (!stray) {
        return true;
    }
    char *words = memory_checked(strdup(known));
    Suggestion suggestion = {.typed = stray};
    for (char *rest = words; rest;) {
        suggestion_offer(&suggestion, strsep(&rest, " "));
    }
    if (2 * suggestion.distance <= strlen(stray)) {
        error_set(error, "unknown key '%.40s'; did you mean '%s'?", stray, suggestion.nearest);
    } else {
        error_set(error, "unknown key '%.40s'; the keys here are: %s", stray, known);
    }
    free(words);
    return false;
}

bool json_check_type(const json_object *object, const char *key, json_type type, Error *error) {
    static const char *const WANTED[] = {[json_type_boolean] = "true or false",
                                         [json_type_object] = "an object, in braces",
                                         [json_type_array] = "a list, in brackets",
                                         [json_type_string] = "text, in quotes"};
    const json_object *member = json_member(object, key);
    return !member || json_object_is_type(member, type) ||
           FAIL(error, "%s: expected %s", key, WANTED[type]);
}

size_t json_item_count(const json_object *value) {
    return json_object_is_type(value, json_type_array) ? json_length(value) : value != nullptr;
}

json_object *json_item(json_object *value, size_t index) {
    return json_object_is_type(value, json_type_array) ? json_object_array_get_idx(value, index)
                                                       : value;
}

// NAN if it is no number.
static double number_in(const json_object *value, size_t index) {
    if (json_object_is_type(value, json_type_array)) {
        value = json_object_array_get_idx(value, index);
    }
    const bool is_number =
        json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
    return is_number ? json_object_get_double(value) : NAN;
}

static bool check_numbers(const json_object *value, size_t count, double least, double most,
                          bool are_whole, Error *error) {
    bool is_good = json_item_count(value) == count;
    for (size_t i = 0; is_good && i < count; i++) {
        const double number = number_in(value, i);
        is_good = number >= least && number <= most && (!are_whole || number == floor(number));
    }
    if (is_good) {
        return true;
    }
    const char *kind = are_whole ? "whole number" : "number";
    if (count == 1) {
        return FAIL(error, "expected a %s from %.10g to %.10g", kind, least, most);
    }
    return FAIL(error, "expected a list of %zu %ss from %.10g to %.10g", count, kind, least, most);
}

bool json_to_floats(const json_object *value, size_t count, double least, double most,
                    float *values, Error *error) {
    if (!check_numbers(value, count, least, most, false, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = (float)number_in(value, i);
    }
    return true;
}

bool json_take_floats(const json_object *object, const char *key, size_t count, double least,
                      double most, float *values, Error *error) {
    const json_object *member = json_member(object, key);
    return !member || json_to_floats(member, count, least, most, values, error) ||
           FAIL_AT(error, "%s", key);
}

bool json_take_integers(const json_object *object, const char *key, size_t count, int32_t least,
                        int32_t most, int32_t *values, Error *error) {
    const json_object *member = json_member(object, key);
    if (member && !check_numbers(member, count, least, most, true, error)) {
        return FAIL_AT(error, "%s", key);
    }
    for (size_t i = 0; member && i < count; i++) {
        values[i] = (int32_t)number_in(member, i);
    }
    return true;
}

bool json_take_flag(const json_object *object, const char *key, bool *value, Error *error) {
    if (json_member(object, key)) {
        *value = json_object_get_boolean(json_member(object, key));
    }
    return json_check_type(object, key, json_type_boolean, error);
}

bool json_to_choice(json_object *value, const char *const *choices, int32_t *index, Error *error) {
    const char *text = value ? json_object_get_string(value) : "null";
    for (int32_t i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    char list[256] = "";
    for (int32_t i = 0; choices[i]; i++) {
        text_append_item(list, sizeof list, choices[i]);
    }
    text_end_list(list, sizeof list, "or");
    return FAIL(error, "'%.40s' is not %s", text, list);
}

bool json_take_choice(const json_object *object, const char *key, const char *const *choices,
                      int32_t *index, Error *error) {
    json_object *member = json_member(object, key);
    return !member || json_to_choice(member, choices, index, error) || FAIL_AT(error, "%s", key);
}

void json_write_text(Sink sink, const char *text) {
    json_object *string = memory_checked(json_object_new_string(text));
    const char *quoted = json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE);
    sink_bytes(sink, quoted, strlen(quoted));
    json_object_put(string);
}
