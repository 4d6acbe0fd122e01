// Reads the .map files of the Moving AI pathfinding benchmarks.
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/map/map.h"

// Returns the index of the first row, or 0.
static int read_header(char **lines, int64_t *width, int64_t *height, Error *error) {
    for (int i = 0; i < arrlen(lines); i++) {
        char *value = text_trim(lines[i]);
        const char *key = strsep(&value, " \t");
        int64_t *size = strcasecmp(key, "width") == 0    ? width
                        : strcasecmp(key, "height") == 0 ? height
                                                         : nullptr;
        if (strcasecmp(key, "map") == 0) {
            if (*width > 0 && *height > 0) {
                return i + 1;
            }
            error_set(error, "line %d: the header gives no %s", i + 1, *width ? "height" : "width");
            return 0;
        }
        if (size && !(value && text_to_integer(value, 1, INT64_MAX, size))) {
            error_set(error, "line %d: the %s is not a positive whole number", i + 1, key);
            return 0;
        }
        if (!size && *key && strcasecmp(key, "type") != 0) {
            error_set(error, "line %d: expected type, height, width or map, not '%.20s'", i + 1,
                      key);
            return 0;
        }
    }
    error_set(error, "the file is cut off in its header");
    return 0;
}

static bool read_row(Dungeon *dungeon, int32_t y, const char *line, Error *error) {
    if (y >= dungeon->size.y) {
        return FAIL(error, "there are more rows than the header's height of %d", dungeon->size.y);
    }
    if (strlen(line) != (size_t)dungeon->size.x) {
        return FAIL(error, "the row has %zu cells, and the header's width is %d", strlen(line),
                    dungeon->size.x);
    }
    for (int32_t x = 0; line[x]; x++) {
        if (strchr(".GSW", line[x])) {
            map_set_ground(dungeon, (Cell){x, y, 0}, line[x] == 'W' ? GROUND_DEEP : GROUND_FLOOR);
        } else if (!strchr("@OT", line[x])) {
            return FAIL(error, "column %d: %s is not one of . G S W @ O T", x + 1,
                        text_name_character(line[x]).text);
        }
    }
    return true;
}

static bool read_rows(Dungeon *dungeon, char **lines, int first, Error *error) {
    int32_t y = 0;
    for (int i = first; i < arrlen(lines); i++) {
        const char *row = text_trim(lines[i]);
        if (*row && !read_row(dungeon, y++, row, error)) {
            return FAIL_AT(error, "line %d", i + 1);
        }
    }
    dungeon_enclose(dungeon);
    return y == dungeon->size.y ||
           FAIL(error, "the file is cut off after %d of its %d rows", y, dungeon->size.y);
}

Dungeon *moving_ai_read(const MapFile *file, const MapSettings *, Notice *, Error *error) {
    char *text = text_from_bytes(file->bytes, error);
    char **lines = text ? text_split_lines(text, 4 * (size_t)DUNGEON_MAX_SIDE, error) : nullptr;
    int64_t width = 0;
    int64_t height = 0;
    const int first = lines ? read_header(lines, &width, &height, error) : 0;
    Dungeon *dungeon = first ? dungeon_create(width, height, 1, error) : nullptr;
    dungeon = map_finish(dungeon, dungeon && read_rows(dungeon, lines, first, error));
    arrfree(lines);
    free(text);
    return dungeon;
}
