#include "format/rle.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct Header {
    char rule[256];
    int64_t size[2]; // 0 if not given
    int64_t place[2];
    bool has_place, has_size_line;
    const char *cells;
    int cells_line;
} Header;

// The number after `key` and an equals sign.
static int64_t header_number(const char *line, char key) {
    const char *at = strchr(line, key);
    at = at ? at + 1 + strspn(at + 1, " \t") : "";
    return *at == '=' ? CLAMP(strtoll(at + 1, NULL, 10), 0, LIFE_MAX_COORDINATE) : 0;
}

static void read_header_line(Header *header, char *line) {
    char *rule = strcasestr(line, "rule");
    const char *place = strstr(line, "Pos=");
    if (strncmp(line, "#r", 2) == 0) {
        snprintf(header->rule, sizeof header->rule, "%s", text_trim(line + 2));
    } else if (strncmp(line, "#CXRLE", 6) == 0 && place) {
        char *comma;
        header->place[0] = strtoll(place + 4, &comma, 10);
        header->place[1] = *comma == ',' ? strtoll(comma + 1, NULL, 10) : 0;
        header->has_place = true;
    } else if (*line != '#' && *line) {
        if (rule) {
            snprintf(header->rule, sizeof header->rule, "%s",
                     text_trim(rule + 4 + strspn(rule + 4, " \t=")));
            *rule = '\0';
        }
        header->size[0] = header_number(line, tolower(*line) == *line ? 'x' : 'X');
        header->size[1] = header_number(line, tolower(*line) == *line ? 'y' : 'Y');
    }
}

// The line that gives the size, or NULL.
static const char *find_size_line(const char *text) {
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, "\n \t");
        if (tolower((unsigned char)*line) == 'x' && line[1 + strspn(line + 1, " \t")] == '=') {
            return line;
        }
    }
    return NULL;
}

static Header read_header(char *text) {
    Header header = {.cells = "", .cells_line = 1};
    const char *size_line = find_size_line(text);
    header.has_size_line = size_line;
    for (; text; header.cells_line++) {
        text += strspn(text, " \t");
        const bool has_equals = text[strcspn(text, "=!\n")] == '=';
        if (size_line && text < size_line && *text != '#') { // a title, pasted along
            strsep(&text, "\n");
            continue;
        }
        if (*text != '#' && *text != '\n' && !has_equals) {
            header.cells = text;
            break;
        }
        read_header_line(&header, text_trim(strsep(&text, "\n")));
    }
    return header;
}

// With no `life`, only measures.
typedef struct Cursor {
    Life *life;
    int64_t origin[2];
    int64_t x, y;
    int64_t reach[2];
} Cursor;

static bool read_run(Cursor *cursor, char sign, int64_t count, Error *error) {
    if (sign == '$') {
        cursor->x = 0;
        cursor->y += count;
    } else if (sign == 'b' || sign == '.') {
        cursor->x += count;
    } else if (!isalpha((unsigned char)sign)) {
        return FAIL(error, "%s has no meaning in a pattern", text_name_character(sign).text);
    } else if (cursor->life && !life_add_run(cursor->life, cursor->origin[0] + cursor->x,
                                             cursor->origin[1] + cursor->y, count, error)) {
        return false;
    } else {
        cursor->x += count;
        cursor->reach[0] = MAX(cursor->reach[0], cursor->x);
        cursor->reach[1] = cursor->y + 1;
    }
    return MAX(cursor->x, cursor->y) <= 2 * LIFE_MAX_COORDINATE ||
           FAIL(error, "the pattern is past the limit of %lld cells a side",
                2LL * LIFE_MAX_COORDINATE);
}

static bool read_cells(const Header *header, Cursor *cursor, Error *error) {
    int line = header->cells_line;
    int64_t count = 0;
    for (const char *at = header->cells; *at != '!'; at++) {
        if (!*at) {
            return FAIL(error, "the pattern is cut off: it does not end with '!'");
        }
        if (*at == '#' && at[-1] == '\n') {
            at += strcspn(at, "\n") - 1;
        } else if (isspace((unsigned char)*at)) {
            line += *at == '\n';
        } else if (isdigit((unsigned char)*at)) {
            count = MIN(count * 10 + (*at - '0'), 4 * LIFE_MAX_COORDINATE);
        } else if (read_run(cursor, *at, MAX(count, 1), error)) {
            count = 0;
        } else {
            return FAIL_AT(error, "line %d", line);
        }
    }
    return true;
}

static Life *read_pattern(const Header *header, const char *rule_text, Error *error) {
    LifeRule rule;
    Cursor measured = {0};
    if (*header->cells == '!' && !header->has_size_line) {
        error_set(error,
                  "line %d: this is not RLE, which begins with 'x =' or with cells; it looks like "
                  "the plain text form",
                  header->cells_line);
        return NULL;
    }
    if (!life_rule_parse(&rule, *rule_text ? rule_text : header->rule, error) ||
        !read_cells(header, &measured, error)) {
        return NULL;
    }
    Cursor cursor = {.life = life_create(&rule)};
    for (int axis = 0; axis < 2; axis++) {
        cursor.origin[axis] =
            header->has_place
                ? CLAMP(header->place[axis], -4 * LIFE_MAX_COORDINATE, 4 * LIFE_MAX_COORDINATE)
                : life_centred_start(MAX(header->size[axis], measured.reach[axis]));
    }
    if (!read_cells(header, &cursor, error)) {
        life_destroy(cursor.life);
        return NULL;
    }
    return cursor.life;
}

Life *rle_read(Bytes bytes, const char *rule, Error *error) {
    char *text = text_from_bytes(bytes, error);
    if (!text) {
        return NULL;
    }
    const Header header = read_header(text);
    Life *life = read_pattern(&header, rule, error);
    free(text);
    return life;
}
