// Reads the members of an object that people write by hand. One that is left out leaves its value
// as it was, and a wrong one fails with its key and what it takes.
#pragma once

#include "format/codec/json.h"

// The first key that is not one of `known`, which have spaces between them; else null.
const char *json_stray_key(const json_object *object, const char *known);

// Fails if it is no object, or has such a key.
bool json_check_keys(const json_object *object, const char *known, Error *error);
bool json_check_type(const json_object *object, const char *key, json_type type, Error *error);

// A list of `count` numbers or, if that is 1, one by itself. Its key is not named.
bool json_to_floats(const json_object *value, size_t count, double least, double most,
                    float *values, Error *error);
bool json_take_floats(const json_object *object, const char *key, size_t count, double least,
                      double most, float *values, Error *error);
bool json_take_integers(const json_object *object, const char *key, size_t count, int32_t least,
                        int32_t most, int32_t *values, Error *error);
bool json_take_flag(const json_object *object, const char *key, bool *value, Error *error);

// `choices` ends with null.
bool json_to_choice(json_object *value, const char *const *choices, int32_t *index, Error *error);
bool json_take_choice(const json_object *object, const char *key, const char *const *choices,
                      int32_t *index, Error *error);

// For a member that may be one value or a list of them.
size_t json_item_count(const json_object *value);
json_object *json_item(json_object *value, size_t index);

// Writes text as a JSON string.
void json_write_text(Sink sink, const char *text);
