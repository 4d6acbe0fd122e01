// The container of a saved scene: compressed sections, each with a name and a version of its own,
// and a checksum. docs/saving.md has the layout.
#pragma once

#include "base/error.h"
#include "format/codec/pack.h"

enum { DIO_VERSION = 2, DIO_MAX_SECTIONS = 64, DIO_MAX_SECTION_MEGABYTES = 768 };
enum { DIO_MAX_TOTAL_MEGABYTES = 2 * DIO_MAX_SECTION_MEGABYTES };

// The sections that every save has.
#define DIO_SETTINGS "settings"
#define DIO_MATERIALS "materials"
#define DIO_GROUND "ground file"
// Version 1 had those three and this, which holds the parts listed one after another, without
// tags, and each only if the world has it. All are of version 1. The list ends with null.
#define DIO_1_STATE "state"
extern const char *const DIO_1_PARTS[];

typedef struct DioName {
    char text[32];
} DioName;
DioName dio_name(const char *format, ...) PRINTF_LIKE(1, 2);

typedef struct DioSection {
    DioName name;
    uint32_t version;
    Packed packed;
} DioSection;

// `sections` is an stb_ds array, which takes over the packed bytes.
void dio_add(DioSection **sections, const char *name, uint32_t version, Packed packed);
void dio_free(DioSection **sections);
// `most` is the size in bytes past which the file could not be opened again.
bool dio_write(const DioSection *sections, size_t most, Sink sink, Error *error);

// A section as it lies in a file.
typedef struct DioEntry {
    DioName name;
    uint32_t version;
    size_t size; // unpacked
    Bytes packed;
} DioEntry;

// It points into the file's bytes.
typedef struct DioFile {
    uint32_t version;
    DioEntry entries[DIO_MAX_SECTIONS];
    int count;
} DioFile;

// Checks the whole file, of any version so far, and finds its sections.
bool dio_open(DioFile *file, Bytes bytes, Error *error);
// Refuses a section that is later than this program reads.
bool dio_check_version(const char *name, uint32_t version, uint32_t newest, Error *error);
// Into an empty stb_ds array. It fails if there is no such section.
bool dio_read(const DioFile *file, const char *name, uint8_t **contents, Error *error);
