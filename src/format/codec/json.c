#include "format/codec/json.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include <errno.h>

static void name_place(const char *text, size_t offset, Error *error) {
    int line = 1;
    size_t line_start = 0;
    for (size_t i = 0; i < offset && text[i]; i++) {
        if (text[i] == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    error_prefix(error, "line %d, column %zu", line, offset - line_start + 1);
}

// json-c takes 800 bytes for an object, however empty. Brackets in strings are counted too.
static size_t count_containers(Bytes bytes) {
    size_t count = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        count += bytes.data[i] == '{' || bytes.data[i] == '[';
    }
    return count;
}

bool json_check_limits(Bytes bytes, Error *error) {
    if (bytes.size > (size_t)JSON_MAX_MEGABYTES << 20) {
        return FAIL(error, "the file is larger than the limit of %d MiB for JSON",
                    JSON_MAX_MEGABYTES);
    }
    return count_containers(bytes) <= JSON_MAX_CONTAINERS ||
           FAIL(error, "the JSON is past the limit of %d objects and arrays", JSON_MAX_CONTAINERS);
}

json_object *json_from_bytes(Bytes bytes, Error *error) {
    char *text = json_check_limits(bytes, error) ? text_from_bytes(bytes, error) : nullptr;
    if (!text) {
        return nullptr;
    }
    const size_t length = strlen(text);
    json_tokener *tokener = memory_checked(json_tokener_new_ex(JSON_MAX_DEPTH));
    errno = 0;
    json_object *root = json_tokener_parse_ex(tokener, text, (int)length + 1);
    memory_checked(errno == ENOMEM ? nullptr
                                   : text); // json-c 0.16 would call it the end of the text
    const enum json_tokener_error status = json_tokener_get_error(tokener);
    const size_t end = MIN(json_tokener_get_parse_end(tokener), length);
    json_tokener_free(tokener);
    const bool is_whole = status == json_tokener_success && end == length;
    if (!is_whole) {
        error_set(error, "%s",
                  status == json_tokener_success ? "more text follows the end of the JSON"
                  : end == length                ? "the JSON is cut off"
                                                 : json_tokener_error_desc(status));
        name_place(text, end, error);
    } else if (!json_object_is_type(root, json_type_object)) {
        error_set(error, "the JSON is not an object");
    }
    free(text);
    if (!is_whole || !json_object_is_type(root, json_type_object)) {
        json_object_put(root);
        return nullptr;
    }
    return root;
}

json_object *json_member(const json_object *object, const char *key) {
    return json_object_object_get(object, key);
}

const char *json_text(const json_object *object, const char *key) {
    json_object *member = json_member(object, key);
    return json_object_is_type(member, json_type_string) ? json_object_get_string(member) : "";
}

size_t json_length(const json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

bool json_number(const json_object *object, const char *key, double *value, Error *error) {
    const json_object *member = json_member(object, key);
    *value = json_object_get_double(member);
    const bool is_number =
        json_object_is_type(member, json_type_int) || json_object_is_type(member, json_type_double);
    return (is_number && fabs(*value) <= 1e9) ||
           FAIL(error, "\"%s\" is %s", key,
                member ? "not a number within a billion of 0" : "missing");
}

bool json_integer(const json_object *object, const char *key, int32_t *value, Error *error) {
    double number;
    if (!json_number(object, key, &number, error)) {
        return false;
    }
    *value = (int32_t)number;
    return number == *value || FAIL(error, "\"%s\" is not a whole number", key);
}

void json_put_integer(json_object *object, const char *key, int64_t value) {
    json_object_object_add(object, key, json_object_new_int64(value));
}

void json_put_text(json_object *object, const char *key, const char *text) {
    json_object_object_add(object, key, json_object_new_string(text));
}

json_object *json_from_number(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.12g", round(value * 1e6) / 1e6);
    return isnan(value) ? nullptr : json_object_new_double_s(value, text);
}

void json_put_number(json_object *object, const char *key, double value) {
    json_object_object_add(object, key, json_from_number(value));
}

void json_put_exact(json_object *object, const char *key, double value) {
    json_object_object_add(object, key,
                           value == floor(value) ? json_object_new_int64((int64_t)value)
                                                 : json_object_new_double(value));
}

void json_put_integers(json_object *object, const char *key, const int64_t *values, size_t count) {
    json_object *array = json_put_array(object, key);
    for (size_t i = 0; i < count; i++) {
        json_object_array_add(array, json_object_new_int64(values[i]));
    }
}

json_object *json_put_object(json_object *object, const char *key) {
    json_object *member = json_object_new_object();
    json_object_object_add(object, key, member);
    return member;
}

json_object *json_put_array(json_object *object, const char *key) {
    json_object *member = json_object_new_array();
    json_object_object_add(object, key, member);
    return member;
}
