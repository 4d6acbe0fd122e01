// Text as people save and type it. Line ends and byte-order marks are dealt with here, once.
#pragma once

#include "base/error.h"
#include "base/stream.h"

// A string with LF line ends and no byte-order mark, which the caller frees. Null if the bytes
// are blank or are not text.
char *text_from_bytes(Bytes bytes, Error *error);

// Cuts `text` in place into lines without trailing blanks. Returns an stb_ds array, or null if
// there are more than `most`.
char **text_split_lines(char *text, size_t most, Error *error);

// Cuts blanks from both ends, in place.
char *text_trim(char *text);

void text_make_printable(char *text);

// Copies text from a file as one printable line, cutting it short between characters.
void text_copy_plain(char *text, size_t size, const char *from);

// The same, whole. The caller frees it.
char *text_plain_copy(const char *from);

// Ends a text that has filled its room with an ellipsis.
void text_mark_cut(char *text, size_t size);

// Something that the user should know, though nothing failed.
typedef struct Notice {
    char text[2048];
} Notice;
void notice_add(Notice *notice, const char *format, ...) PRINTF_LIKE(2, 3);
// Adds all that another says, unless it has been said.
void notice_join(Notice *notice, const Notice *more);

// Appends to the string in `text`, cutting it short at `size`.
void text_append(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

// Adds an item to a list with commas between.
void text_append_item(char *text, size_t size, const char *item);

// Puts a word such as "or" in place of such a list's last comma.
void text_end_list(char *text, size_t size, const char *word);
// Whether a word is one of some that have spaces between them.
bool text_has_word(const char *words, const char *word);

// Whether all of `text` is one decimal integer from `min` to `max`.
bool text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value);

// The same for a decimal number, which must be finite.
bool text_to_number(const char *text, double *value);

// Names a character for a message: 'x', or its byte value where it would not print.
typedef struct CharacterName {
    char text[16];
} CharacterName;
CharacterName text_name_character(char character);

// Finds the known name nearest to a mistyped one: set `typed`, then offer each candidate.
typedef struct Suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
} Suggestion;
void suggestion_offer(Suggestion *suggestion, const char *candidate);
