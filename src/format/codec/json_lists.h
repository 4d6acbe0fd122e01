// JSON with lists too long to hold as objects, which take json-c thirty times their text. The long
// lists under one key are set aside, and read an item at a time. The limits of JSON count for the
// rest, and for each item.
#pragma once

#include "format/codec/json.h"

typedef struct JsonDocument {
    json_object *root;
    char *text;
    size_t *lists; // stb_ds array: where each that was set aside starts in the text
} JsonDocument;

// The caller closes it, on failure too.
// `keys` have spaces between them.
bool json_document_open(JsonDocument *document, Bytes bytes, const char *keys, Error *error);
void json_document_close(JsonDocument *document);

// Whether it is a list, or stands for one that was set aside.
bool json_is_list(const json_object *value);

// `list` is a member with such a key, or null. Each can be visited once.
typedef void JsonVisitor(void *context, const json_object *item);
bool json_visit_list(JsonDocument *document, const json_object *list, JsonVisitor *visit,
                     void *context, Error *error);
