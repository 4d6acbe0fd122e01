// The container of a saved scene: a few compressed sections and a checksum. docs/saving.md has
// the layout.
#pragma once

#include "base/error.h"
#include "format/codec/pack.h"

enum { DIO_VERSION = 1, DIO_MAX_SECTION_MEGABYTES = 768 };

typedef enum DioSection {
    DIO_SETTINGS,
    DIO_MATERIALS,
    DIO_GROUND,
    DIO_STATE,
    DIO_SECTION_COUNT
} DioSection;

// `most` is the size in bytes past which the file could not be opened again.
bool dio_write(const Packed sections[DIO_SECTION_COUNT], size_t most, Sink sink, Error *error);

// Checks the whole file, and unpacks one section into an stb_ds array.
bool dio_read(Bytes file, DioSection section, uint8_t **contents, Error *error);
