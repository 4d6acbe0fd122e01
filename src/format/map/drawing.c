#include "format/map/drawing.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "format/map/text_levels.h"

enum { FIRST_FREE_SIGN = 128, MOST_LINES = 1000000, MOST_SIGNS = 1 << 28 };

// As map.legend spells them.
static const char *const MEANING_NAMES[MEANING_COUNT] = {
    "",   "rock", "floor", "door", "secret", "water", "deep",
    "up", "down", "start", "trap", "crate",  "item"};

bool sign_is_one_of(Sign sign, const char *signs) {
    return strchr(signs, sign) != nullptr;
}

int64_t drawing_count(const Drawing *drawing, const char *signs) {
    int64_t count = 0;
    for (; *signs; signs++) {
        count += drawing->counts[(Sign)*signs];
    }
    return count;
}

int64_t drawing_flood(const Drawing *drawing, bool *is_open, int32_t x, int32_t y) {
    const Cell size = {drawing->width, drawing->height, 1};
    Cell *due = nullptr;
    int64_t count = 0;
    for (Cell cell = {x, y, 0};; cell = arrpop(due)) {
        const size_t index = (size_t)cell.y * (size_t)size.x + (size_t)cell.x;
        if (cell_within(cell, size) && is_open[index]) {
            is_open[index] = false;
            count++;
            for (int side = 0; side < SQUARE_SIDES; side++) {
                arrput(due, cell_beside(cell, side));
            }
        }
        if (arrlen(due) == 0) {
            break;
        }
    }
    arrfree(due);
    return count;
}

bool drawing_fail_at(const Drawing *drawing, int32_t x, int32_t y, Error *error) {
    return FAIL_AT(error, "line %d, %s %d", drawing->first_line + y + 1,
                   drawing->is_table ? "entry" : "column", x + 1);
}

static size_t character_length(const char *text) {
    size_t length = 1;
    while (length < SIGN_NAME_SIZE - 1 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length++;
    }
    return length;
}

// The ASCII sign that a character is a finer form of, or 0.
static Sign plain_form(const char *name) {
    static const struct {
        const char *forms;
        Sign sign;
    } FORMS[] = {{"─━═", '-'}, {"│┃║", '|'}, {"·•∙", '.'}, {"\u00A0\u3000", ' '}};
    if (strlen(name) < 2 || (unsigned char)name[0] < 0xC0) {
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (strstr(FORMS[i].forms, name)) {
            return FORMS[i].sign;
        }
    }
    const bool is_box_joint =
        strncmp(name, "\xE2\x94", 2) == 0 || strncmp(name, "\xE2\x95", 2) == 0;
    return is_box_joint ? '+' : 0;
}

// 0 if there are too many kinds. One that the legend names is never taken for its plain form.
static Sign sign_named(Drawing *drawing, const char *text, size_t length, bool is_in_legend) {
    if (length == 1 && (unsigned char)*text < FIRST_FREE_SIGN) {
        return (Sign)*text;
    }
    char name[SIGN_NAME_SIZE] = "";
    memcpy(name, text, length);
    for (int sign = FIRST_FREE_SIGN; sign < drawing->sign_count; sign++) {
        if (memcmp(drawing->names[sign], name, sizeof name) == 0) {
            return (Sign)sign;
        }
    }
    if (!is_in_legend && plain_form(name)) {
        return plain_form(name);
    }
    if (drawing->sign_count == SIGN_COUNT) {
        return 0;
    }
    memcpy(drawing->names[drawing->sign_count], name, sizeof name);
    return (Sign)drawing->sign_count++;
}

static Meaning meaning_named(const char *word, size_t length) {
    for (Meaning meaning = MEANS_ROCK; meaning < MEANING_COUNT; meaning++) {
        if (strlen(MEANING_NAMES[meaning]) == length &&
            strncmp(MEANING_NAMES[meaning], word, length) == 0) {
            return meaning;
        }
    }
    return length == 4 && strncmp(word, "wall", length) == 0 ? MEANS_ROCK : MEANS_NOTHING_YET;
}

static bool read_legend(Drawing *drawing, const char *text, Error *error) {
    while (*text) {
        const size_t length = 1 + strcspn(text + 1, "=");
        const char *word = text + length + (text[length] == '=');
        const size_t word_length = strcspn(word, ",");
        const Meaning meaning = meaning_named(word, word_length);
        if (length >= SIGN_NAME_SIZE || meaning == MEANS_NOTHING_YET) {
            return FAIL(error,
                        "map.legend: '%.20s' needs a sign, '=' and one of rock, floor, "
                        "door, secret, water, deep, up, down, start, trap, crate and item",
                        text);
        }
        drawing->legend[sign_named(drawing, text, length, true)] = (uint8_t)meaning;
        text = word + word_length + (word[word_length] == ',');
        text += text[0] == ' ' && text[1] != '=';
    }
    return true;
}

// The next entry of a table's row. It is empty past the end.
static Bytes next_entry(const char **row) {
    static const char BETWEEN[] = " \t,;[]{}()\"'";
    const char *start = *row + strspn(*row, BETWEEN);
    const size_t length = strcspn(start, BETWEEN);
    *row = start + length;
    return (Bytes){(const uint8_t *)start, length};
}

static bool is_entry(Bytes entry) {
    const char *text = (const char *)entry.data;
    const size_t sign = *text == '-';
    return entry.size == character_length(text) ||
           (entry.size < SIGN_NAME_SIZE && sign + strspn(text + sign, "0123456789") == entry.size);
}

// How many entries each row has, if they are a table of single signs or numbers; else 0.
static int32_t measure_table(char *const *rows, int32_t height) {
    int32_t width = 0;
    for (int32_t y = 0; y < height; y++) {
        const char *row = rows[y];
        int32_t count = 0;
        for (Bytes entry = next_entry(&row); entry.size > 0; entry = next_entry(&row), count++) {
            if (!is_entry(entry)) {
                return 0;
            }
        }
        // Blanks that come in twos are cells, unless they line up numbers.
        const bool has_blank_cells =
            strstr(rows[y] + strspn(rows[y], " "), "  ") && !strpbrk(rows[y], "0123456789");
        if (count < 2 || (y > 0 && count != width) || has_blank_cells) {
            return 0;
        }
        width = count;
    }
    return width;
}

static void measure_rows(Drawing *drawing, char *const *rows) {
    int32_t widest = 0;
    for (int32_t y = 0; y < drawing->height; y++) {
        int32_t width = 0;
        for (const char *at = rows[y]; *at; at += character_length(at)) {
            width++;
        }
        widest = MAX(widest, width);
    }
    drawing->width = widest;
}

static bool read_row(Drawing *drawing, const char *row, int32_t y, Error *error) {
    Sign *signs = &drawing->signs[(size_t)y * (size_t)drawing->width];
    for (int32_t x = 0; x < drawing->width && *row; x++) {
        Bytes entry = {(const uint8_t *)row, character_length(row)};
        if (drawing->is_table) {
            entry = next_entry(&row);
        } else {
            row += entry.size;
        }
        signs[x] = sign_named(drawing, (const char *)entry.data, entry.size, false);
        if (signs[x] == 0) {
            error_set(error, "the map is past the limit of %d kinds of sign beyond ASCII",
                      SIGN_COUNT - FIRST_FREE_SIGN);
            return drawing_fail_at(drawing, x, y, error);
        }
        const bool is_unprintable = entry.size == 1 && !isprint(entry.data[0]);
        if (is_unprintable && !drawing->legend[signs[x]]) {
            error_set(error, "%s has no place in a map",
                      text_name_character((char)entry.data[0]).text);
            return drawing_fail_at(drawing, x, y, error);
        }
    }
    return true;
}

// Where every second column is blank, those only space the signs out.
static void close_up(Drawing *drawing) {
    int32_t first = drawing->width;
    int64_t used[2] = {0, 0};
    FOR_EACH_SIGN(drawing, x, y) {
        if (drawing_sign(drawing, x, y) != ' ') {
            first = MIN(first, x);
            used[x % 2]++;
        }
    }
    const int32_t width = (drawing->width - first + 1) / 2;
    if (MIN(used[0], used[1]) > 0 || width < 3) {
        return;
    }
    for (int32_t y = 0; y < drawing->height; y++) {
        for (int32_t x = 0; x < width; x++) {
            drawing->signs[(size_t)y * (size_t)width + (size_t)x] =
                drawing_sign(drawing, first + 2 * x, y);
        }
    }
    drawing->width = width;
    drawing->is_table = true;
}

static void count_signs(Drawing *drawing) {
    for (int32_t y = 0; y < drawing->height; y++) {
        int runs = 0;
        for (int32_t x = 0; x < drawing->width; x++) {
            const Sign sign = drawing_sign(drawing, x, y);
            drawing->counts[sign]++;
            runs += sign != ' ' && drawing_sign(drawing, x - 1, y) == ' ';
        }
        drawing->has_inner_spaces |= runs > 1;
    }
}

static bool read_rows(Drawing *drawing, char *const *rows, Error *error) {
    drawing->width = measure_table(rows, drawing->height);
    drawing->is_table = drawing->width > 0;
    if (!drawing->is_table) {
        measure_rows(drawing, rows);
    }
    if (drawing_area(drawing) > MOST_SIGNS) {
        return FAIL(error, "the map is past the limit of %d cells a side", DUNGEON_MAX_SIDE);
    }
    drawing->signs =
        memset(memory_resize(nullptr, drawing_area(drawing)), ' ', drawing_area(drawing));
    for (int32_t y = 0; y < drawing->height; y++) {
        if (!read_row(drawing, rows[y], y, error)) {
            return false;
        }
    }
    if (!drawing->is_table) {
        close_up(drawing);
    }
    count_signs(drawing);
    return true;
}

bool drawing_read(Drawing *drawing, char *text, const MapSettings *settings, Notice *notice,
                  Error *error) {
    *drawing = (Drawing){.sign_count = FIRST_FREE_SIGN};
    if (!read_legend(drawing, settings->legend, error)) {
        return false;
    }
    char known[FIRST_FREE_SIGN] = "";
    for (int sign = 1; sign < FIRST_FREE_SIGN; sign++) {
        drawing->names[sign][0] = (char)sign;
        text_append(known, sizeof known, "%s", drawing->legend[sign] ? drawing->names[sign] : "");
    }
    char **lines = text_split_lines(text, MOST_LINES, error);
    TextLevel level;
    bool is_good =
        lines && text_find_level(lines, known, MAX(settings->level, 1), &level, notice, error);
    if (is_good) {
        drawing->first_line = level.first;
        drawing->height = level.count;
        drawing->title = text_plain_copy(level.title);
        is_good = read_rows(drawing, lines + level.first, error);
    }
    arrfree(lines);
    return is_good;
}

void drawing_free(Drawing *drawing) {
    free(drawing->signs);
    free(drawing->title);
}
