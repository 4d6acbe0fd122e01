#include "base/stream.h"

#include <endian.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static void append_to_array(void *context, const void *data, size_t size) {
    uint8_t **array = context;
    memcpy(arraddnptr(*array, size), data, size);
}

Sink sink_to_array(uint8_t **array) {
    return (Sink){append_to_array, array};
}

void sink_bytes(Sink sink, const void *data, size_t size) {
    if (size > 0) {
        sink.write(sink.context, data, size);
    }
}

void sink_u32(Sink sink, uint32_t value) {
    const uint32_t stored = htole32(value);
    sink_bytes(sink, &stored, sizeof stored);
}

void sink_u64(Sink sink, uint64_t value) {
    const uint64_t stored = htole64(value);
    sink_bytes(sink, &stored, sizeof stored);
}

void sink_u64s(Sink sink, const uint64_t *values, size_t count) {
    uint64_t batch[64];
    for (size_t i = 0; i < count; i++) {
        batch[i % 64] = htole64(values[i]);
        if (i % 64 == 63 || i + 1 == count) {
            sink_bytes(sink, batch, (i % 64 + 1) * sizeof *batch);
        }
    }
}

void sink_i32(Sink sink, int32_t value) {
    sink_u32(sink, (uint32_t)value);
}

void sink_f64(Sink sink, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    sink_u64(sink, bits);
}

void sink_counted_text(Sink sink, const char *text) {
    sink_u32(sink, (uint32_t)strlen(text));
    sink_bytes(sink, text, strlen(text));
}

void sink_print(Sink sink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    sink_bytes(sink, memory_checked(length < 0 ? nullptr : text), (size_t)length);
    free(text);
}

Bytes reader_take(Reader *reader, size_t size) {
    if (size > reader->rest.size) {
        reader->failed = true;
        reader->rest.size = 0;
        return reader->rest;
    }
    const Bytes taken = {reader->rest.data, size};
    reader->rest = (Bytes){taken.data + size, reader->rest.size - size};
    return taken;
}

void reader_bytes(Reader *reader, void *data, size_t size) {
    const Bytes taken = reader_take(reader, size);
    if (taken.size > 0) {
        memcpy(data, taken.data, size);
    } else {
        memset(data, 0, size);
    }
}

uint32_t reader_u32(Reader *reader) {
    uint32_t stored;
    reader_bytes(reader, &stored, sizeof stored);
    return le32toh(stored);
}

uint64_t reader_u64(Reader *reader) {
    uint64_t stored;
    reader_bytes(reader, &stored, sizeof stored);
    return le64toh(stored);
}

int64_t reader_count(Reader *reader) {
    const uint64_t count = reader_u64(reader);
    reader->failed |= count > INT64_MAX / 4;
    return count > INT64_MAX / 4 ? 0 : (int64_t)count;
}

double reader_f64_within(Reader *reader, double most) {
    const uint64_t bits = reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    reader->failed |= !(fabs(value) <= most);
    return fabs(value) <= most ? value : 0;
}

int32_t reader_i32(Reader *reader) {
    return (int32_t)reader_u32(reader);
}
