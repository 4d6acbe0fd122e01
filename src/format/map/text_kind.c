// Tells the other kinds of file that people save as .txt.
#include <string.h>

#include "format/map/text_parts.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *after_lines_that_start(const char *text, char sign) {
    while (*text == sign) {
        text += strcspn(text, "\n");
        text += strspn(text, "\n");
    }
    return text;
}

static bool holds_only(const char *text, const char *signs) {
    return !text[strspn(text, signs)];
}

static bool is_life_pattern(const char *text) {
    const char *header = after_lines_that_start(text, '#');
    const char *cells = after_lines_that_start(text, '!');
    // Without its comments, a pattern differs from a map of 'O' in having no wall round it.
    const bool is_plaintext = holds_only(cells, cells > text ? ".O* \n" : ".O\n") &&
                              strpbrk(cells, "O*") &&
                              (cells > text || cells[strspn(cells, "O")] == '.');
    return starts_with(text, "#Life 1.0") || starts_with(text, "[M2]") || is_plaintext ||
           ((starts_with(header, "x =") || starts_with(header, "x=")) && strpbrk(header, "$!"));
}

bool text_check_kind(const char *text, Error *error) {
    text += strspn(text, " \t\n");
    const char *kind = nullptr;
    const char *format = nullptr;
    if (is_life_pattern(text)) {
        kind = "a Life pattern";
        format = "rle";
    } else if (starts_with(text, "type octile")) {
        kind = "a Moving AI map";
        format = "map";
    } else if (starts_with(text, "<?xml") || starts_with(text, "<map ")) {
        kind = "XML, such as a Tiled map";
        format = "tmx";
    } else if (*text == '{' && text[1 + strspn(text + 1, " \t\n")] == '"') {
        kind = "JSON";
        format = "json";
    }
    return !kind ||
           FAIL(error,
                "this looks like %s; give --format %s, or map.dialect to read it as a text map",
                kind, format);
}
