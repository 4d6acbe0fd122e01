// Bytes that never change, shared between threads by counting references.
#pragma once

#include <stdatomic.h>

#include "base/stream.h"

typedef struct Blob {
    atomic_int references;
    size_t size;
    uint8_t data[];
} Blob;

// Copies the bytes, and has one reference.
Blob *blob_create(Bytes bytes);

// These take null as no bytes.
Blob *blob_retain(Blob *blob);
void blob_release(Blob *blob);
Bytes blob_bytes(const Blob *blob);
