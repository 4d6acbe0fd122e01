// Several files in one run of bytes: for each, its name and its contents, each after its length.
#pragma once

#include "base/stream.h"

// `bundle` is an stb_ds array.
void bundle_add(uint8_t **bundle, const char *name, Bytes contents);

// The contents point into the bundle. False if it has no file of that name.
bool bundle_find(Bytes bundle, const char *name, Bytes *contents);

// The way from a file to those that it names.
typedef struct FileSource {
    // The file of this name, as an stb_ds array; null if it cannot be had.
    uint8_t *(*fetch)(void *context, const char *name);
    void *context;
} FileSource;

// As an stb_ds array; null if it is missing or empty.
uint8_t *bundle_copy(Bytes bundle, const char *name);
