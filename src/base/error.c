#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    text_make_printable(error->message);
}

void error_prefix(Error *error, const char *format, ...) {
    const Error cause = *error;
    char place[sizeof error->message / 2]; // a long path must leave room for the cause
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", place, cause.message);
}
