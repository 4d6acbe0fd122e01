// Takes a save apart and puts it together again in either version, for the tests and the fuzzer.
#pragma once

#include <xxhash.h>

#include "format/codec/dio.h"

// Copies of its sections, for `dio_free`.
static inline DioSection *container_sections(const DioFile *file) {
    DioSection *sections = nullptr;
    for (const DioEntry *entry = file->entries; entry < file->entries + file->count; entry++) {
        Packed packed = {nullptr, entry->size};
        sink_bytes(sink_to_array(&packed.data), entry->packed.data, entry->packed.size);
        dio_add(&sections, entry->name.text, entry->version, packed);
    }
    return sections;
}

// Into an empty stb_ds array.
static inline bool container_unpack(const DioSection *section, uint8_t **contents) {
    const Packed packed = section->packed;
    return unpack_exactly((Bytes){packed.data, arrlenu(packed.data)}, packed.size, contents);
}

static inline void container_replace(DioSection *section, const uint8_t *contents, size_t size) {
    arrfree(section->packed.data);
    section->packed = pack_bytes((Bytes){contents, size}, PACK_QUICKLY);
}

// An stb_ds array; null past the limits. The program itself no longer writes version 1.
static inline uint8_t *container_file(const DioSection *sections, uint32_t version) {
    uint8_t *file = nullptr;
    const Sink sink = sink_to_array(&file);
    if (version > 1) {
        Error error;
        dio_write(sections, SIZE_MAX, sink, &error);
        return file;
    }
    sink_bytes(sink, "\211DIO\r\n\032\n", 8);
    sink_u32(sink, version);
    for (const DioSection *section = sections; section < arrend(sections); section++) {
        sink_u64(sink, section->packed.size);
        sink_u64(sink, arrlenu(section->packed.data));
        sink_bytes(sink, section->packed.data, arrlenu(section->packed.data));
    }
    sink_u64(sink, XXH3_64bits(file, arrlenu(file)));
    return file;
}
