#include "base/blob.h"

#include <string.h>

#include "base/memory.h"

Blob *blob_create(Bytes bytes) {
    Blob *blob = memory_resize(nullptr, sizeof *blob + bytes.size);
    atomic_init(&blob->references, 1);
    blob->size = bytes.size;
    if (bytes.size > 0) {
        memcpy(blob->data, bytes.data, bytes.size);
    }
    return blob;
}

Blob *blob_retain(Blob *blob) {
    if (blob) {
        blob->references++;
    }
    return blob;
}

void blob_release(Blob *blob) {
    if (blob && --blob->references == 0) {
        free(blob);
    }
}

Bytes blob_bytes(const Blob *blob) {
    return blob ? (Bytes){blob->data, blob->size} : (Bytes){};
}
