// Life patterns in run-length encoding.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "format/pattern/pattern_parts.h"

typedef struct Header {
    char rule[256];
    int64_t size[2]; // 0 if not given
    int64_t place[2];
    bool has_size, has_place;
    const char *cells;
    int cells_line;
} Header;

// The number after `key` and an equals sign.
static int64_t header_number(const char *line, char key) {
    const char *at = strchr(line, key);
    at = at ? at + 1 + strspn(at + 1, " \t") : "";
    return *at == '=' ? CLAMP(strtoll(at + 1, nullptr, 10), 0, LIFE_MAX_COORDINATE) : 0;
}

// More keys may follow the rule, which can hold commas of its own.
static char *cut_after_rule(char *rule) {
    char *equals = strchr(rule, '=');
    size_t length = equals ? (size_t)(equals - rule) : strlen(rule);
    while (equals && length > 0 && isspace((unsigned char)rule[length - 1])) {
        length--;
    }
    while (equals && length > 0 && !strchr(", \t", rule[length - 1])) {
        length--;
    }
    while (length > 0 && strchr(", \t", rule[length - 1])) {
        length--;
    }
    rule[length] = '\0';
    return rule;
}

static void read_header_line(Header *header, char *line) {
    char *rule = strcasestr(line, "rule");
    const char *place = strstr(line, "Pos=");
    if (strncmp(line, "#r", 2) == 0) {
        snprintf(header->rule, sizeof header->rule, "%s", text_trim(line + 2));
    } else if (strncmp(line, "#CXRLE", 6) == 0 && place) {
        char *comma;
        header->place[0] = strtoll(place + 4, &comma, 10);
        header->place[1] = *comma == ',' ? strtoll(comma + 1, nullptr, 10) : 0;
        header->has_place = true;
    } else if (*line != '#' && *line) {
        if (rule) {
            snprintf(header->rule, sizeof header->rule, "%s",
                     cut_after_rule(rule + 4 + strspn(rule + 4, " \t=")));
            *rule = '\0';
        }
        header->has_size = true;
        header->size[0] = header_number(line, tolower(*line) == *line ? 'x' : 'X');
        header->size[1] = header_number(line, tolower(*line) == *line ? 'y' : 'Y');
    }
}

const char *rle_find_size_line(const char *text) {
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, "\n \t");
        if (tolower((unsigned char)*line) == 'x' && line[1 + strspn(line + 1, " \t")] == '=') {
            return line;
        }
    }
    return nullptr;
}

static Header read_header(char *text) {
    Header header = {.cells = "", .cells_line = 1};
    const char *size_line = rle_find_size_line(text);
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

typedef struct Cursor {
    const PatternReading *reading;
    int64_t origin[2];
    int64_t x, y, count;
    int64_t reach[2];
    int line;
    bool has_ended; // with its '!'
} Cursor;

static bool put_cells(Cursor *cursor, uint64_t cells, int64_t length, int state) {
    const PatternReading *reading = cursor->reading;
    const int64_t x = cursor->origin[0] + cursor->x;
    const int64_t y = cursor->origin[1] + cursor->y;
    cursor->reach[0] = MAX(cursor->reach[0], cursor->x + (cells ? highest_bit(cells) + 1 : length));
    cursor->reach[1] = cursor->y + 1;
    return cells ? life_set_cells(reading->life, x, y, cells, state, reading->error)
                 : life_set_run(reading->life, x, y, length, state, reading->error);
}

// Most of a large file is short runs of b and o. This takes as many as fit in a word, with no
// branch on what they are.
static bool read_short_runs(Cursor *cursor, const char **text) {
    const char *at = *text;
    uint64_t cells = 0;
    uint64_t length = 0;
    uint64_t count = (uint64_t)cursor->count;
    for (;; at++) {
        const uint64_t digit = (uint64_t)(*at - '0');
        const uint64_t is_digit = -(uint64_t)(digit < 10);
        const uint64_t is_alive = -(uint64_t)(*at == 'o');
        const uint64_t run = (count + (count == 0)) & ~is_digit;
        if (!(is_digit | is_alive | (*at == 'b')) || count >= 63 - length) {
            break;
        }
        cells |= ((UINT64_C(1) << run) - 1) << length & is_alive;
        length += run;
        count = (count * 10 + digit) & is_digit;
    }
    const bool is_good = !cells || put_cells(cursor, cells, 0, 1);
    cursor->x += (int64_t)length;
    cursor->count = (int64_t)count;
    *text = at;
    return is_good;
}

// With more than two states, A to X are 1 to 24, and p to y before one add 24 each.
static int take_state(const Cursor *cursor, const char **text) {
    const char *at = *text;
    if (!life_rule(cursor->reading->life)->dying_states) {
        return 1;
    }
    const bool has_prefix = *at >= 'p' && *at <= 'y' && at[1] >= 'A' && at[1] <= 'X';
    *text += has_prefix;
    return (has_prefix ? 24 * (*at - 'o') : 0) +
           (isupper((unsigned char)**text) ? **text - 'A' : 0) + 1;
}

static bool read_run(Cursor *cursor, const char **text) {
    Error *error = cursor->reading->error;
    const int64_t count = MAX(cursor->count, 1);
    const char sign = **text;
    cursor->count = 0;
    if (sign != '$' && sign != '.' && !isalpha((unsigned char)sign)) {
        return FAIL(error, "%s has no meaning in a pattern", text_name_character(sign).text);
    }
    if (sign != '$' && sign != 'b' && sign != '.' &&
        !put_cells(cursor, 0, count, take_state(cursor, text))) {
        return false;
    }
    cursor->x = sign == '$' ? 0 : cursor->x + count;
    cursor->y += sign == '$' ? count : 0;
    return MAX(cursor->x, cursor->y) <= 2 * LIFE_MAX_COORDINATE ||
           FAIL(error, "the pattern is past the limit of %lld cells a side",
                2LL * LIFE_MAX_COORDINATE);
}

static bool read_cells(const char *at, Cursor *cursor) {
    Error *error = cursor->reading->error;
    for (; read_short_runs(cursor, &at); at++) {
        if (*at == '!' || !*at) {
            cursor->has_ended = *at == '!';
            return cursor->has_ended || cursor->count == 0 ||
                   FAIL(error, "the pattern is cut off in the middle of a run");
        }
        if (*at == '#' && at[-1] == '\n') {
            at += strcspn(at, "\n") - 1;
        } else if (isspace((unsigned char)*at)) {
            cursor->line += *at == '\n';
        } else if (isdigit((unsigned char)*at)) {
            cursor->count = MIN(cursor->count * 10 + (*at - '0'), 4 * LIFE_MAX_COORDINATE);
        } else if (!read_run(cursor, &at)) {
            break;
        }
    }
    return FAIL_AT(error, "line %d", cursor->line);
}

static bool accept_without_end(const PatternReading *reading, const Header *header,
                               const Cursor *cursor) {
    if (cursor->reach[1] == 0) {
        return FAIL(reading->error, "the pattern is cut off: it has no cells, and no closing '!'");
    }
    const bool has_words = strcspn(header->cells, "acdefghijklmn") < strcspn(header->cells, "#");
    if (!header->has_size && has_words) {
        return FAIL(reading->error,
                    "it is not a pattern: it has words, and neither a header nor a closing '!'");
    }
    if (cursor->reach[1] < header->size[1]) {
        notice_add(reading->notice,
                   "it has no closing '!' and only %lld of its %lld rows, so it may be cut off",
                   (long long)cursor->reach[1], (long long)header->size[1]);
    } else {
        notice_add(reading->notice, "it has no closing '!', so its end may be cut off");
    }
    return true;
}

// As in Golly, a pattern is centred by its header's size. On a board that this does not fit, it
// starts at the top left.
static void place(Cursor *cursor, const Header *header, const int32_t board[2]) {
    bool fits = true;
    for (int axis = 0; axis < 2; axis++) {
        fits &= header->size[axis] > 0 && (board[axis] == 0 || header->size[axis] <= board[axis]);
    }
    const bool goes_top_left = header->has_size && (board[0] || board[1]) && !fits;
    for (int axis = 0; axis < 2; axis++) {
        cursor->origin[axis] =
            header->has_place
                ? CLAMP(header->place[axis], -4 * LIFE_MAX_COORDINATE, 4 * LIFE_MAX_COORDINATE)
                : life_centred_start(goes_top_left ? board[axis] : header->size[axis]);
    }
}

// Where the place makes no difference to the result, a pattern that needs more room than its header
// says is read again, to centre it.
bool rle_read(PatternReading *reading) {
    Header header = read_header(reading->text);
    for (;;) {
        Cursor cursor = {reading, .line = header.cells_line};
        if (!pattern_begin(reading, header.rule)) {
            return false;
        }
        const int32_t *board = life_rule(reading->life)->board;
        place(&cursor, &header, board);
        if (!read_cells(header.cells, &cursor)) {
            return false;
        }
        if (header.has_place || (header.has_size && (board[0] || board[1])) ||
            (cursor.reach[0] <= header.size[0] && cursor.reach[1] <= header.size[1])) {
            return cursor.has_ended || accept_without_end(reading, &header, &cursor);
        }
        header.size[0] = MAX(header.size[0], cursor.reach[0]);
        header.size[1] = MAX(header.size[1], cursor.reach[1]);
    }
}
