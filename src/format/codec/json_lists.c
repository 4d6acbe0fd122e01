#include "format/codec/json_lists.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { SHORTEST_SET_ASIDE = 4096 };

// What stands in the outline for such a list.
#define PLACEHOLDER_KEY "set aside"

// Past the blanks and comments that start here.
static const char *skip_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\n");
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

// Past the string or the one character that starts here. json-c takes single quotes too.
static const char *skip_token(const char *at) {
    if (*at != '"' && *at != '\'') {
        return at + (*at != '\0');
    }
    const char quote = *at++;
    while (*at && *at != quote) {
        at += 1 + (at[0] == '\\' && at[1]);
    }
    return at + (*at != '\0');
}

// To the comma or the bracket that ends the value which starts here, or to the text's end.
static const char *skip_value(const char *at) {
    for (size_t depth = 0; *(at = skip_blanks(at)); at = skip_token(at)) {
        const bool closes = *at == ']' || *at == '}';
        if (depth == 0 && (closes || *at == ',')) {
            break;
        }
        depth += (size_t)(*at == '[' || *at == '{') - closes;
    }
    return at;
}

// The bracket that opens the list, if the token here is the key of one; else null.
static const char *list_after(const char *at, const char *keys) {
    char key[32] = "";
    const char *end = skip_token(at);
    if (*at != '"' || end - at < 3 || end - at > (ptrdiff_t)sizeof key) {
        return nullptr;
    }
    memcpy(key, at + 1, (size_t)(end - at) - 2);
    const char *colon = text_has_word(keys, key) ? skip_blanks(end) : "";
    const char *value = *colon == ':' ? skip_blanks(colon + 1) : "";
    return *value == '[' ? value : nullptr;
}

// The outline keeps a list's line ends, so that errors after it name the right line.
static void set_aside(JsonDocument *document, const char *list, const char *end, Sink outline) {
    sink_print(outline, "{\"" PLACEHOLDER_KEY "\":%td}", arrlen(document->lists));
    arrput(document->lists, (size_t)(list - document->text));
    for (const char *at = list; (at = memchr(at, '\n', (size_t)(end - at))); at++) {
        sink_bytes(outline, "\n", 1);
    }
}

bool json_document_open(JsonDocument *document, Bytes bytes, const char *keys, Error *error) {
    *document = (JsonDocument){.text = text_from_bytes(bytes, error)};
    if (!document->text) {
        return false;
    }
    uint8_t *outline = nullptr;
    const char *copied = document->text;
    for (const char *at = copied; *(at = skip_blanks(at));) {
        const char *list = list_after(at, keys);
        at = list ? skip_value(list) : skip_token(at);
        if (list && *at && at - list >= SHORTEST_SET_ASIDE) {
            sink_bytes(sink_to_array(&outline), copied, (size_t)(list - copied));
            set_aside(document, list, at, sink_to_array(&outline));
            copied = at;
        }
    }
    sink_bytes(sink_to_array(&outline), copied, strlen(copied));
    document->root = json_from_bytes((Bytes){outline, arrlenu(outline)}, error);
    arrfree(outline);
    return document->root;
}

void json_document_close(JsonDocument *document) {
    json_object_put(document->root);
    free(document->text);
    arrfree(document->lists);
}

static bool visit_text(const char *list, JsonVisitor *visit, void *context, Error *error) {
    const char *at = skip_blanks(list + 1);
    for (size_t index = 0; *at != ']'; index++) {
        const char *end = skip_value(at);
        json_object *item =
            json_from_bytes((Bytes){(const uint8_t *)at, (size_t)(end - at)}, error);
        if (!item) {
            return FAIL_AT(error, "item %zu of its list", index + 1);
        }
        visit(context, item);
        json_object_put(item);
        at = skip_blanks(end + (*end == ','));
    }
    at = skip_blanks(at + 1);
    return *at == ',' || *at == '}' || FAIL(error, "a comma is missing after its list");
}

bool json_is_list(const json_object *value) {
    return json_object_is_type(value, json_type_array) || json_member(value, PLACEHOLDER_KEY);
}

bool json_visit_list(JsonDocument *document, const json_object *list, JsonVisitor *visit,
                     void *context, Error *error) {
    for (size_t i = 0; i < json_length(list); i++) {
        visit(context, json_object_array_get_idx(list, i));
    }
    json_object *placeholder = json_member(list, PLACEHOLDER_KEY);
    const uint64_t number = json_object_get_uint64(placeholder);
    if (!placeholder || number >= arrlenu(document->lists) || document->lists[number] == 0) {
        return true;
    }
    const char *text = document->text + document->lists[number];
    document->lists[number] = 0; // or a file could name it a million times
    return visit_text(text, visit, context, error);
}
