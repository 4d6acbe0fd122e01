// Reads a .dungeon file: its storeys, and then each of its lists in turn.
#include <string.h>

#include "format/codec/json_lists.h"
#include "format/codec/scene_file.h"
#include "format/map/own/parts.h"
#include "format/theme/theme.h"

#define LISTS "levels heights walls doors stairs corners torches rooms props keys features notes"
#define KEYS LISTS " diorama_dungeon title theme theme_files cave entrance exit entrance_is_guessed"

typedef struct List {
    const char *key;
    ItemReader *read;
    const char *item_keys;
} List;

typedef struct Visit {
    FileReader *reader;
    const List *list;
    size_t count;
    bool has_failed, has_told;
} Visit;

static void visit_item(void *context, const json_object *item) {
    Visit *visit = context;
    FileReader *reader = visit->reader;
    if (visit->has_failed) {
        return;
    }
    const bool is_object = json_object_is_type(item, json_type_object);
    if (!is_object) {
        error_set(reader->error, "expected an object, in braces");
    }
    visit->has_failed = !is_object || !visit->list->read(reader, item);
    if (visit->has_failed) {
        error_prefix(reader->error, "%s[%zu]", visit->list->key, visit->count);
    } else if (!visit->has_told && json_stray_key(item, visit->list->item_keys)) {
        visit->has_told = true;
        notice_add(reader->notice, "ignored the key '%.40s' in %s",
                   json_stray_key(item, visit->list->item_keys), visit->list->key);
    }
    visit->count++;
}

static bool read_list(FileReader *reader, JsonDocument *document, const List *list) {
    const json_object *items = json_member(document->root, list->key);
    if (items && !json_is_list(items)) {
        return FAIL(reader->error, "%s: expected a list, in brackets", list->key);
    }
    Visit visit = {reader, list};
    Error fault;
    if (!json_visit_list(document, items, visit_item, &visit, &fault) && !visit.has_failed) {
        return FAIL(reader->error, "%s: %s", list->key, fault.message);
    }
    return !visit.has_failed;
}

// One byte a sign. Those beyond ASCII are all rock.
static char *copy_signs(const char *text) {
    char *signs = memory_checked(strdup(text));
    size_t count = 0;
    for (; *text; text++) {
        if (((unsigned char)*text & 0xC0) != 0x80) {
            signs[count++] = *text;
        }
    }
    signs[count] = '\0';
    return signs;
}

static bool read_level(FileReader *reader, const json_object *item) {
    const json_object *rows = json_member(item, "cells");
    if (reader->levels == DUNGEON_MAX_LEVELS) {
        return FAIL(reader->error, "a dungeon is limited to %d storeys", DUNGEON_MAX_LEVELS);
    }
    if (json_length(rows) == 0) {
        return FAIL(reader->error, "cells: expected a list of rows");
    }
    char ***kept = &reader->rows[reader->levels++];
    for (size_t y = 0; y < json_length(rows); y++) {
        json_object *row = json_object_array_get_idx(rows, y);
        if (!json_object_is_type(row, json_type_string)) {
            return FAIL(reader->error, "cells[%zu]: expected text, in quotes", y);
        }
        arrput(*kept, copy_signs(json_object_get_string(row)));
    }
    return true;
}

// Short rows and small storeys are filled out with rock.
static bool lay_grounds(FileReader *reader) {
    size_t width = 0;
    ptrdiff_t height = 0;
    for (int32_t level = 0; level < reader->levels; level++) {
        height = MAX(height, arrlen(reader->rows[level]));
        for (ptrdiff_t y = 0; y < arrlen(reader->rows[level]); y++) {
            width = MAX(width, strlen(reader->rows[level][y]));
        }
    }
    if (width == 0) {
        return FAIL(reader->error, "levels: expected a list of storeys, each with its cells");
    }
    reader->dungeon = dungeon_create((int64_t)width, height, reader->levels, reader->error);
    char strange = '\0';
    for (int32_t level = 0; reader->dungeon && level < reader->levels; level++) {
        for (int32_t y = 0; y < arrlen(reader->rows[level]); y++) {
            const char *row = reader->rows[level][y];
            for (int32_t x = 0; row[x]; x++) {
                const char *sign = strchr(GROUND_SIGNS, row[x]);
                map_set_ground(reader->dungeon, (Cell){x, y, level},
                               sign ? (CellGround)(sign - GROUND_SIGNS) : GROUND_ROCK);
                if (is_strange_sign(row[x])) {
                    strange = row[x];
                }
            }
        }
    }
    if (strange) {
        notice_add(reader->notice, "took '%c' in cells as rock", strange);
    }
    return reader->dungeon;
}

static bool read_version(const json_object *root, Error *error) {
    int32_t version;
    return json_integer(root, "diorama_dungeon", &version, error) &&
           (version == DUNGEON_FILE_VERSION ||
            FAIL(error, "the dungeon is of version %d, and this program reads version %d", version,
                 DUNGEON_FILE_VERSION));
}

static bool read_end(const FileReader *reader, const json_object *root, const char *key,
                     Feature feature, Cell *end) {
    if (!json_member(root, key)) {
        return true;
    }
    if (!read_place(reader, json_member(root, key), end)) {
        return FAIL_AT(reader->error, "%s", key);
    }
    DungeonCell *here = dungeon_cell(reader->dungeon, *end);
    if (!ground_is_floor(here->ground) || (here->marks & MARK_SOLID)) {
        return FAIL(reader->error, "%s: that is not free floor", key);
    }
    if (!json_member(root, "features") && here->feature == FEATURE_NONE) {
        here->feature = feature;
    }
    return true;
}

static bool read_theme(const FileReader *reader, const json_object *root) {
    Dungeon *dungeon = reader->dungeon;
    if (*json_text(root, "theme")) {
        dungeon->theme_name = text_plain_copy(json_text(root, "theme"));
    }
    const char *files = json_text(root, "theme_files");
    return !*files ||
           scene_file_unpack(files, (size_t)2 * THEME_MAX_MEGABYTES << 20, &dungeon->theme_files,
                             reader->error) ||
           FAIL_AT(reader->error, "theme_files");
}

static bool read_whole(FileReader *reader, const json_object *root) {
    Dungeon *dungeon = reader->dungeon;
    Error *error = reader->error;
    dungeon_sort_props(dungeon);
    dungeon_set_title(dungeon, json_text(root, "title"));
    dungeon->stated = (json_member(root, "rooms") ? STATES_ROOMS : 0U) |
                      (json_member(root, "torches") ? STATES_TORCHES : 0U) |
                      (dungeon->props ? STATES_PROPS : 0U);
    if (json_stray_key(root, KEYS)) {
        notice_add(reader->notice, "ignored the key '%.40s'", json_stray_key(root, KEYS));
    }
    if (dungeon->ladders) {
        const Cell top = dungeon->ladders[0].ends[0];
        notice_add(reader->notice,
                   "stairs with no steps in heights, as at [%d, %d, %d], are ladders, which a "
                   "person climbs, but no troll, water or drawn route",
                   top.x, top.y, top.z + 1);
    }
    tell_of_shared_number(reader);
    const bool is_good =
        json_check_type(root, "title", json_type_string, error) &&
        json_check_type(root, "theme", json_type_string, error) &&
        json_take_flag(root, "cave", &dungeon->is_cave, error) &&
        json_take_flag(root, "entrance_is_guessed", &dungeon->is_entrance_guessed, error) &&
        read_end(reader, root, "entrance", FEATURE_WAY_UP, &dungeon->entrance) &&
        read_end(reader, root, "exit", FEATURE_WAY_DOWN, &dungeon->exit) &&
        read_theme(reader, root);
    if (is_good && json_member(root, "entrance") && json_member(root, "exit")) {
        tell_of_barred_exit(reader);
    }
    return is_good;
}

static bool read_document(FileReader *reader, JsonDocument *document) {
    static const List LEVELS = {"levels", read_level, "cells"};
    static const List OTHERS[] = {
        {"heights", read_height, "at height stair"},
        {"walls", read_wall, "at side"},
        {"doors", read_door, "at side kind key open"},
        {"corners", read_corner, "at bend column"},
        {"torches", read_torch, "at side"},
        {"rooms", read_room, "number name purpose note cells role shape faces tall middle"},
        {"props", read_prop, "kind at size turn solid open"},
        {"features", read_feature, "at kind open"},
        {"keys", read_key, "key at"},
        {"notes", read_note, "at text"},
        {"stairs", read_stairs, "from to"},
    };
    if (!read_version(document->root, reader->error) || !read_list(reader, document, &LEVELS) ||
        !lay_grounds(reader)) {
        return false;
    }
    dungeon_enclose(reader->dungeon);
    for (const List *list = OTHERS; list < OTHERS + COUNT_OF(OTHERS); list++) {
        if (!read_list(reader, document, list)) {
            return false;
        }
    }
    return read_whole(reader, document->root);
}

Dungeon *dungeon_file_read(const MapFile *file, const MapSettings *, Notice *notice, Error *error) {
    FileReader reader = {.notice = notice, .error = error};
    JsonDocument document;
    const bool is_good = json_document_open(&document, file->bytes, LISTS, error) &&
                         read_document(&reader, &document);
    json_document_close(&document);
    for (int32_t level = 0; level < reader.levels; level++) {
        for (ptrdiff_t y = 0; y < arrlen(reader.rows[level]); y++) {
            free(reader.rows[level][y]);
        }
        arrfree(reader.rows[level]);
    }
    return map_finish(reader.dungeon, is_good);
}
