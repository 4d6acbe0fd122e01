// Tells the kinds of pattern apart, and reads the plain ones: plaintext, and Life 1.05 and 1.06.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "format/codec/unpack.h"
#include "format/pattern/pattern_parts.h"

enum { MOST_UNPACKED_BYTES = 256 << 20 };

bool pattern_begin(PatternReading *reading, const char *file_rule) {
    LifeRule rule;
    life_destroy(reading->life);
    reading->life =
        life_rule_parse(&rule, *reading->rule ? reading->rule : file_rule, reading->error)
            ? life_create(&rule)
            : nullptr;
    return reading->life;
}

static const char *next_line(const char *line) {
    const char *end = line + strcspn(line, "\n");
    return end + (*end != '\0');
}

static bool is_comment(const char *line) {
    return *line == '#' || *line == '!';
}

static bool read_pair(const char *line, int64_t pair[2], Error *error) {
    char copy[128];
    snprintf(copy, sizeof copy, "%.*s", (int)MIN(strcspn(line, "\n"), sizeof copy), line);
    char *rest = text_trim(copy);
    const char *first = strsep(&rest, " \t");
    return (rest && text_to_integer(first, -LIFE_MAX_COORDINATE, LIFE_MAX_COORDINATE, &pair[0]) &&
            text_to_integer(text_trim(rest), -LIFE_MAX_COORDINATE, LIFE_MAX_COORDINATE,
                            &pair[1])) ||
           FAIL(error, "two whole numbers within the limit of %lld are needed",
                (long long)LIFE_MAX_COORDINATE);
}

static bool read_row(const PatternReading *reading, const char *line, int64_t x, int64_t y) {
    for (const char *at = line; at[strspn(at, " \t")] != '\n' && at[strspn(at, " \t")];) {
        const size_t dead = strspn(at, ". ");
        const size_t alive = strspn(at + dead, "Oo*Xx");
        if (dead + alive == 0) {
            return FAIL(reading->error, "%s has no meaning in a pattern",
                        text_name_character(*at).text);
        }
        if (!life_set_run(reading->life, x + (at - line) + (int64_t)dead, y, (int64_t)alive, 1,
                          reading->error)) {
            return false;
        }
        at += dead + alive;
    }
    return true;
}

typedef struct PlainLayout {
    char rule[128];
    bool has_places;
    int64_t size[2];
    const char *first_row;
} PlainLayout;

static PlainLayout survey(const char *text) {
    PlainLayout layout = {.first_row = nullptr};
    int64_t rows = 0;
    for (const char *line = text; *line; line = next_line(line)) {
        size_t length = strcspn(line, "\n");
        while (length > 0 && strchr(" \t", line[length - 1])) {
            length--;
        }
        if (strncmp(line, "#R", 2) == 0 &&
            strspn(line + 2, "-0123456789 \t") + 2 < length) { // not a place
            snprintf(layout.rule, sizeof layout.rule, "%.*s", (int)length - 2, line + 2);
        }
        layout.has_places |= strncmp(line, "#P", 2) == 0;
        if (!is_comment(line) && length > 0) {
            if (!layout.first_row) {
                layout.first_row = line;
            }
            layout.size[0] = MAX(layout.size[0], (int64_t)length);
            layout.size[1] = rows + 1;
        }
        rows += !is_comment(line) && layout.first_row;
    }
    return layout;
}

static bool read_plain(PatternReading *reading, bool has_pairs) {
    const PlainLayout layout = survey(reading->text);
    if (!pattern_begin(reading, layout.rule)) {
        return false;
    }
    int64_t at[2] = {layout.has_places ? 0 : life_centred_start(layout.size[0]),
                     layout.has_places ? 0 : life_centred_start(layout.size[1])};
    int number = 1;
    for (const char *line = reading->text; *line; line = next_line(line), number++) {
        const bool is_blank = strchr("\n", line[strspn(line, " \t")]);
        bool is_good = true;
        if (strncmp(line, "#P", 2) == 0) {
            is_good = strchr("\n", line[2 + strspn(line + 2, " \t")]) ||
                      read_pair(line + 2, at, reading->error);
        } else if (strncmp(line, "#I", 2) == 0 || strncmp(line, "#B", 2) == 0) {
            is_good = FAIL(reading->error, "Xlife's included patterns are not supported");
        } else if (!is_comment(line) && has_pairs) {
            is_good =
                is_blank || (read_pair(line, at, reading->error) &&
                             life_set_cells(reading->life, at[0], at[1], 1, 1, reading->error));
        } else if (!is_comment(line) && layout.first_row && line >= layout.first_row &&
                   !(is_blank && layout.has_places)) {
            is_good = read_row(reading, line, at[0], at[1]++);
        }
        if (!is_good) {
            return FAIL_AT(reading->error, "line %d", number);
        }
    }
    return layout.first_row || strncasecmp(reading->text, "#Life", 5) == 0 ||
           FAIL(reading->error, "the file has only comments, and no pattern");
}

static bool read_any(PatternReading *reading) {
    const char *start = reading->text + strspn(reading->text, " \t\n");
    if (strncmp(start, "[M2]", 4) == 0) {
        return macrocell_read(reading);
    }
    const char *body = start;
    while (is_comment(body) || *body == '\n') {
        body = next_line(body);
    }
    const size_t length = strcspn(body, "\n");
    const bool has_pairs =
        strspn(body, "-+0123456789 \t") == length && strpbrk(body, " \t") && !strpbrk(body, "$!");
    const bool has_rows = strspn(body, ".Oo*Xx \t") == length && !strchr(body, '$') &&
                          (!strchr(body, '!') || strstr(body, "\n!"));
    return (has_pairs || has_rows) && !rle_find_size_line(start)
               ? read_plain(reading, has_pairs && length > 0)
               : rle_read(reading);
}

Life *pattern_read(Bytes bytes, const char *rule, Notice *notice, Error *error) {
    uint8_t *unpacked = nullptr;
    const bool is_packed = bytes.size > 2 && bytes.data[0] == 0x1F && bytes.data[1] == 0x8B;
    PatternReading reading = {nullptr, rule, nullptr, notice, error};
    if (!is_packed || unpack(PACKING_DEFLATE, bytes, MOST_UNPACKED_BYTES, &unpacked, error)) {
        reading.text =
            text_from_bytes(is_packed ? (Bytes){unpacked, arrlenu(unpacked)} : bytes, error);
    }
    arrfree(unpacked);
    const bool is_good = reading.text && read_any(&reading);
    free(reading.text);
    if (!is_good) {
        life_destroy(reading.life);
    }
    return is_good ? reading.life : nullptr;
}
