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
bool json_document_open(JsonDocument *document, Bytes bytes, const char *key, Error *error);
void json_document_close(JsonDocument *document);

// `list` is a member with that key, or NULL. Each can be visited once.
typedef void JsonVisitor(void *context, const json_object *item);
bool json_visit_list(JsonDocument *document, const json_object *list, JsonVisitor *visit,
                     void *context, Error *error);
