#include "format/pattern/puyo.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static const char LETTERS[PUYO_KINDS + 1] = ".RGBYPO";

// `length` leaves out the blanks at the end, which count only as far as the row needs them.
static bool read_row(const char *line, size_t length, uint8_t row[FIELD_COLUMNS], Error *error) {
    for (size_t column = 0; column < FIELD_COLUMNS; column++) {
        const int letter = line[column] == ' '   ? '.'
                           : line[column] == '@' ? 'O'
                                                 : toupper((unsigned char)line[column]);
        const char *found = strchr(LETTERS, letter);
        if (letter == '\0') {
            return FAIL(error, "column %zu: the row is %zu wide, not %d; a dot is an empty cell",
                        column + 1, column, FIELD_COLUMNS);
        }
        if (!found) {
            return FAIL(error, "column %zu: %s is not R, G, B, Y, P, O, @, a dot or a space",
                        column + 1, text_name_character(line[column]).text);
        }
        row[column] = (uint8_t)(found - LETTERS);
    }
    return length <= FIELD_COLUMNS || FAIL(error, "column %d: the row is %zu wide, not %d",
                                           FIELD_COLUMNS + 1, length, FIELD_COLUMNS);
}

// A line of six spaces is an empty row only between other rows.
static bool read_rows(char *text, uint8_t rows[FIELD_ROWS][FIELD_COLUMNS], int64_t *count,
                      Error *error) {
    int64_t empty_rows = 0;
    for (size_t number = 1; text; number++) {
        const char *line = strsep(&text, "\n");
        size_t length = strlen(line);
        while (length > 0 && isblank((unsigned char)line[length - 1])) {
            length--;
        }
        if (length == 0) {
            empty_rows += *count > 0 && strspn(line, " ") >= FIELD_COLUMNS;
            continue;
        }
        *count += empty_rows;
        empty_rows = 0;
        if (*count >= FIELD_ROWS) {
            return FAIL(error, "line %zu, column 1: a field has at most %d rows", number,
                        FIELD_ROWS);
        }
        Error cause;
        if (!read_row(line, length, rows[(*count)++], &cause)) {
            return FAIL(error, "line %zu, %s", number, cause.message);
        }
    }
    return true;
}

bool puyo_read(Bytes bytes, Field *field, Error *error) {
    char *text = text_from_bytes(bytes, error);
    uint8_t rows[FIELD_ROWS][FIELD_COLUMNS] = {{}};
    int64_t count = 0;
    const bool is_good = text && read_rows(text, rows, &count, error);
    free(text);
    *field = (Field){};
    for (int i = 0; is_good && i < count * FIELD_COLUMNS; i++) {
        field_set(field, cell_set_of(i % FIELD_COLUMNS, (int)count - 1 - i / FIELD_COLUMNS),
                  rows[i / FIELD_COLUMNS][i % FIELD_COLUMNS]);
    }
    return is_good;
}

void puyo_write(const Field *field, Sink sink) {
    for (int row = FIELD_ROWS - 1; row >= 0; row--) {
        for (int column = 0; column < FIELD_COLUMNS; column++) {
            sink_bytes(sink, &LETTERS[field_get(field, column, row)], 1);
        }
        sink_bytes(sink, "\n", 1);
    }
}
