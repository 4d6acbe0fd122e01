// Checked allocation, and stb_ds arrays and maps on top of it. Readers refuse oversized input
// before they allocate, so running out of memory ends the program with a message and status 1.
#pragma once

#include <stdlib.h>

#include "base/common.h"

[[gnu::returns_nonnull]] void *memory_checked(void *block);
[[gnu::returns_nonnull]] void *memory_zeroed(size_t count, size_t size);
[[gnu::returns_nonnull]] void *memory_resize(void *block, size_t size);

// Software GL takes and frees megabytes for each frame. Left to itself, malloc returns them to the
// system every time, and has to fault them in again.
void memory_keep_for_reuse(void);

// Returns freed memory to the system, which malloc would otherwise keep from a large scene.
void memory_give_back(void);

#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_zeroed(count, sizeof(Type)))

#define STBDS_REALLOC(context, block, size) memory_resize(block, size)
#define STBDS_FREE(context, block) free(block)
#include <stb_ds.h>

// Just past its last item. An empty array may be null, to which not even 0 may be added.
#define arrend(array) ((array) ? (array) + stbds_header(array)->length : (array))

#define arrsort(array, compare)                                                                    \
    ((array) ? qsort(array, stbds_header(array)->length, sizeof *(array), compare) : (void)0)

// Empties an array and keeps its storage.
#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)
