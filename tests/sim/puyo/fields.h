// Fields written as text, for all of Puyo's tests.
#pragma once

#include "format/pattern/puyo.h"
#include "support/support.h"

#define FOUR_ROWS(row) row "\n" row "\n" row "\n" row "\n"
#define TWELVE_ROWS(row) FOUR_ROWS(row) FOUR_ROWS(row) FOUR_ROWS(row)

static inline Field field_of(const char *text) {
    Field field;
    Error error;
    if (!puyo_read((Bytes){(const uint8_t *)text, strlen(text)}, &field, &error)) {
        fail_msg("%s", error.message);
    }
    return field;
}

static inline void assert_field(const Field *field, const char *text) {
    const Field wanted = field_of(text);
    assert_memory_equal(field, &wanted, sizeof wanted);
}
