// Bad input fails with one line for the user. Programmer mistakes assert instead.
#pragma once

#include "base/common.h"

typedef struct Error {
    char message[1024];
} Error;

// Control characters become '?', so text quoted from a file cannot break the line or drive the
// terminal.
void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Puts "PLACE: " before the message.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// Both are false, for `return FAIL(error, ...)`.
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_AT(error, ...) (error_prefix(error, __VA_ARGS__), false)
