// JSON on top of json-c, with the checks that it leaves out and errors that name the place.
#pragma once

#include <json-c/json.h>

#include "base/error.h"
#include "base/stream.h"

enum { JSON_MAX_MEGABYTES = 24, JSON_MAX_DEPTH = 64, JSON_MAX_CONTAINERS = 1000000 };

// Whether the bytes are within the limits of size and containers.
bool json_check_limits(Bytes bytes, Error *error);

// An object, which the caller releases with json_object_put; or null. Comments are allowed.
json_object *json_from_bytes(Bytes bytes, Error *error);

// These take null and values of the wrong type as missing.
json_object *json_member(const json_object *object, const char *key);
const char *json_text(const json_object *object, const char *key); // "" if missing
size_t json_length(const json_object *array);

bool json_number(const json_object *object, const char *key, double *value, Error *error);
bool json_integer(const json_object *object, const char *key, int32_t *value, Error *error);

// `json_object_object_add` for each type. Numbers are written in their shortest form.
void json_put_integer(json_object *object, const char *key, int64_t value);
void json_put_text(json_object *object, const char *key, const char *text);
void json_put_number(json_object *object, const char *key, double value); // null if NAN
void json_put_exact(json_object *object, const char *key, double value);  // with every digit
void json_put_integers(json_object *object, const char *key, const int64_t *values, size_t count);
json_object *json_put_object(json_object *object, const char *key);
json_object *json_put_array(json_object *object, const char *key);
json_object *json_from_number(double value);
