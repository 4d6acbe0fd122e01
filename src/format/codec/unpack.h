// Compressed and base64 data. Unpacking stops at a limit, so a small file cannot fill the memory.
#pragma once

#include "base/error.h"
#include "base/stream.h"

typedef enum Packing { PACKING_DEFLATE, PACKING_ZSTD } Packing; // deflate as gzip or as zlib

// Each appends to an stb_ds array.
bool unpack(Packing packing, Bytes packed, size_t limit, uint8_t **out, Error *error);
bool base64_decode(const char *text, uint8_t **out, Error *error);
void base64_encode(Bytes bytes, char **out);
