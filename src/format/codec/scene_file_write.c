// Writes a scene file for people to edit: a line for each parameter, under its section.
#include <string.h>

#include "base/memory.h"
#include "format/codec/pack.h"
#include "format/codec/scene_file.h"
#include "format/codec/unpack.h"

static void write_string(const char *text, size_t length, Sink sink) {
    json_object *string = memory_checked(json_object_new_string_len(text, (int)length));
    sink_print(sink, "%s", json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}

// Numbers between commas, and perhaps a name after them.
static void write_list(const char *text, size_t length, Sink sink) {
    sink_print(sink, "[");
    for (const char *end = text + length; text < end; text++) {
        const size_t item = strcspn(text, ",;");
        if (strchr("-0123456789", *text)) {
            sink_bytes(sink, text, item);
        } else {
            write_string(text, item, sink);
        }
        text += item;
        sink_print(sink, text < end ? ", " : "]");
    }
}

static void write_value(const Param *param, const char *text, Sink sink) {
    if (param->type == PARAM_ROWS) {
        sink_print(sink, "[");
        for (const char *row = text; *row; row += strcspn(row, ";"), row += *row == ';') {
            sink_print(sink, "%s\n      ", row == text ? "" : ",");
            write_list(row, strcspn(row, ";"), sink);
        }
        sink_print(sink, *text ? "\n    ]" : "]");
    } else if (param->type == PARAM_CHOICE || param->type == PARAM_TEXT ||
               param->type == PARAM_PATH || strcmp(text, "auto") == 0) {
        write_string(text, strlen(text), sink);
    } else if (param->count > 1) {
        write_list(text, strlen(text), sink);
    } else {
        sink_print(sink, "%s", text);
    }
}

static bool share_section(const char *a, const char *b) {
    return strncmp(a, b, strcspn(a, ".") + 1) == 0;
}

char *scene_file_pack(Bytes bytes) {
    Packed packed = pack_bytes(bytes, PACK_SMALL);
    char *text = nullptr;
    base64_encode((Bytes){packed.data, arrlenu(packed.data)}, &text);
    arrput(text, '\0');
    arrfree(packed.data);
    return text;
}

void scene_file_write(const Assignment *assignments, ParamLookup *lookup, const Assignment *files,
                      Sink sink) {
    const Assignment *end = arrend(assignments);
    sink_print(sink, "{\n  \"diorama\": %d", SCENE_FILE_VERSION);
    for (const Assignment *first = assignments; first < end; first++) {
        const Assignment *earliest = assignments;
        while (!share_section(earliest->key, first->key)) {
            earliest++;
        }
        const int length = (int)strcspn(first->key, ".");
        if (earliest != first) {
            continue;
        }
        sink_print(sink, ",\n  \"%.*s\": %s", length, first->key, first->key[length] ? "{" : "");
        for (const Assignment *member = first; member < end; member++) {
            if (share_section(first->key, member->key)) {
                if (first->key[length]) {
                    sink_print(sink, "%s\n    \"%s\": ", member == first ? "" : ",",
                               member->key + length + 1);
                }
                write_value(lookup(member->key), member->value, sink);
            }
        }
        sink_print(sink, "%s", first->key[length] ? "\n  }" : "");
    }
    // Last, where their long lines are out of the way.
    for (const Assignment *file = files; file < arrend(files); file++) {
        sink_print(sink, ",\n  \"%s\": ", file->key);
        write_string(file->value, strlen(file->value), sink);
    }
    sink_print(sink, "\n}\n");
}
