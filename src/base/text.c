#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

char *text_from_bytes(Bytes bytes, Error *error) {
    if (bytes.size > 0 && memchr(bytes.data, 0, bytes.size)) {
        error_set(error, "this is not UTF-8 text (it is binary, or saved as UTF-16)");
        return nullptr;
    }
    const size_t start = bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = NEW_ARRAY(char, bytes.size + 1);
    size_t length = 0;
    for (size_t i = start; i < bytes.size; i++) {
        if (bytes.data[i] != '\r') {
            text[length++] = (char)bytes.data[i];
        } else if (i + 1 == bytes.size || bytes.data[i + 1] != '\n') {
            text[length++] = '\n';
        }
    }
    if (strspn(text, " \t\n") == length) {
        free(text);
        error_set(error, "the file is empty");
        return nullptr;
    }
    return text;
}

static void trim_end(char *text) {
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--) {
        text[end - 1] = '\0';
    }
}

char **text_split_lines(char *text, size_t most, Error *error) {
    char **lines = nullptr;
    trim_end(text);
    while (text) {
        if (arrlenu(lines) == most) {
            arrfree(lines);
            error_set(error, "the file is past the limit of %zu lines", most);
            return nullptr;
        }
        char *line = strsep(&text, "\n");
        trim_end(line);
        arrput(lines, line);
    }
    return lines;
}

char *text_trim(char *text) {
    trim_end(text);
    return text + strspn(text, " \t\n");
}

void text_make_printable(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) { // the C1 controls, in UTF-8
            at[0] = at[1] = '?';
        } else if (iscntrl(*at)) {
            *at = '?';
        }
    }
}

void text_copy_plain(char *text, size_t size, const char *from) {
    size_t length = strnlen(from, size - 1);
    while (length > 0 && ((unsigned char)from[length] & 0xC0) == 0x80) {
        length--;
    }
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(isspace((unsigned char)from[i]) ? ' ' : from[i]);
    }
    text[length] = '\0';
    text_make_printable(text);
}

char *text_plain_copy(const char *from) {
    const size_t size = strlen(from) + 1;
    char *text = memory_resize(nullptr, size);
    text_copy_plain(text, size, from);
    return text;
}

void text_mark_cut(char *text, size_t size) {
    static const char ELLIPSIS[] = "…";
    if (strlen(text) + 1 == size) {
        size_t length = size - sizeof ELLIPSIS;
        while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
            length--;
        }
        memcpy(text + length, ELLIPSIS, sizeof ELLIPSIS);
    }
}

void notice_join(Notice *notice, const Notice *more) {
    if (more->text[0] && !strstr(notice->text, more->text)) {
        notice_add(notice, "%s", more->text);
    }
}

void notice_add(Notice *notice, const char *format, ...) {
    text_append(notice->text, sizeof notice->text, "%s", notice->text[0] ? "; " : "");
    const size_t length = strlen(notice->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text + length, sizeof notice->text - length, format, arguments);
    va_end(arguments);
    text_make_printable(notice->text);
    text_mark_cut(notice->text, sizeof notice->text);
}

void text_append(char *text, size_t size, const char *format, ...) {
    const size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, size - length, format, arguments);
    va_end(arguments);
}

void text_append_item(char *text, size_t size, const char *item) {
    text_append(text, size, "%s%s", *text ? ", " : "", item);
}

void text_end_list(char *text, size_t size, const char *word) {
    char *comma = strrchr(text, ',');
    if (comma) {
        char *last = memory_checked(strdup(comma + 1));
        *comma = '\0';
        text_append(text, size, " %s%s", word, last);
        free(last);
    }
}

bool text_has_word(const char *words, const char *word) {
    for (const char *at = words; at && *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        if (strncmp(word, at, length) == 0 && !word[length]) {
            return true;
        }
        at += length;
    }
    return false;
}

bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value) {
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && errno == 0 && *value >= min && *value <= max;
}

bool text_to_number(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

CharacterName text_name_character(char character) {
    CharacterName name;
    const unsigned char byte = (unsigned char)character;
    if (byte == '\t') {
        snprintf(name.text, sizeof name.text, "a tab");
    } else if (byte >= ' ' && byte < 0x7F) {
        snprintf(name.text, sizeof name.text, "'%c'", character);
    } else {
        snprintf(name.text, sizeof name.text, "byte 0x%02X", byte);
    }
    return name;
}

// Levenshtein's, ignoring case, on the first 63 characters.
static size_t edit_distance(const char *a, const char *b) {
    size_t row[64];
    const size_t a_length = strnlen(a, COUNT_OF(row) - 1);
    const size_t b_length = strnlen(b, COUNT_OF(row) - 1);
    for (size_t j = 0; j < COUNT_OF(row); j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const bool same = tolower((unsigned char)a[i]) == tolower((unsigned char)b[j]);
            const size_t replaced = diagonal + !same;
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, MIN(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t distance = edit_distance(suggestion->typed, candidate);
    const char *last_dot = strrchr(candidate, '.');
    if (last_dot) { // "size" is near to "dungeon.size"
        const size_t to_last_part = edit_distance(suggestion->typed, last_dot + 1) + 1;
        distance = MIN(distance, to_last_part);
    }
    if (strlen(suggestion->typed) >= 4 && strstr(candidate, suggestion->typed)) {
        distance = MIN(distance, 2); // and "knight" to "knight_statue"
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}
