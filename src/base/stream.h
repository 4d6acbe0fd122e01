// Bytes in and out, with numbers in little-endian order on every machine.
#pragma once

#include "base/common.h"

// Bytes that someone else owns.
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

// Somewhere to write: a file, a hash or memory. A sink remembers its own failures.
typedef struct Sink {
    void (*write)(void *context, const void *data, size_t size);
    void *context;
} Sink;

// Appends to an stb_ds array.
Sink sink_to_array(uint8_t **array);

void sink_bytes(Sink sink, const void *data, size_t size);
void sink_u32(Sink sink, uint32_t value);
void sink_u64(Sink sink, uint64_t value);
void sink_u64s(Sink sink, const uint64_t *values, size_t count);
void sink_i32(Sink sink, int32_t value);
void sink_f64(Sink sink, double value);
void sink_counted_text(Sink sink, const char *text); // its length as 4 bytes, and no final zero
void sink_print(Sink sink, const char *format, ...) PRINTF_LIKE(2, 3);

// Reading past the end gives zeros and sets `failed`, so a reader may check once, at the end.
typedef struct Reader {
    Bytes rest;
    bool failed;
} Reader;

// The next `size` bytes; none if there are too few.
Bytes reader_take(Reader *reader, size_t size);
void reader_bytes(Reader *reader, void *data, size_t size);
uint32_t reader_u32(Reader *reader);
uint64_t reader_u64(Reader *reader);
int32_t reader_i32(Reader *reader);
// These two fail, and give 0, on a number farther from 0 than `most`, or than can be counted on
// from.
double reader_f64_within(Reader *reader, double most);
int64_t reader_count(Reader *reader);
