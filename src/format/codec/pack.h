// Compresses with zstd as the bytes come, so that a large state is never held twice.
#pragma once

#include "base/memory.h"
#include "base/stream.h"

typedef struct Packed {
    uint8_t *data; // stb_ds array
    size_t size;   // unpacked
} Packed;

typedef void PackedWriter(const void *context, Sink sink);

enum { PACK_QUICKLY = -1, PACK_SMALL = 3 }; // levels
Packed pack(PackedWriter *write, const void *context, int level);
Packed pack_bytes(Bytes bytes, int level);

// Into an empty stb_ds array. False unless it comes to exactly that size.
bool unpack_exactly(Bytes packed, size_t size, uint8_t **out);
