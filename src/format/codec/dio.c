#include "format/codec/dio.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

// The line end and the high bit show up a copy that treated it as text.
static const uint8_t MAGIC[8] = {0x89, 'D', 'I', 'O', '\r', '\n', 0x1A, '\n'};

const char *const DIO_1_PARTS[] = {"scene", "dungeon", "blocks", "water",     "person", "walkers",
                                   "life",  "life3d",  "puyo",   "life past", nullptr};

DioName dio_name(const char *format, ...) {
    DioName name;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    return name;
}

void dio_add(DioSection **sections, const char *name, uint32_t version, Packed packed) {
    assert(strlen(name) < sizeof(DioName) && arrlen(*sections) < DIO_MAX_SECTIONS);
    arrput(*sections, ((DioSection){dio_name("%s", name), version, packed}));
}

void dio_free(DioSection **sections) {
    for (DioSection *section = *sections; section < arrend(*sections); section++) {
        arrfree(section->packed.data);
    }
    arrfree(*sections);
}

// Adds a section's size to the total.
static bool count_size(uint64_t size, uint64_t *total, Error *error) {
    if (size > (uint64_t)DIO_MAX_SECTION_MEGABYTES << 20) {
        return FAIL(error, "the state is past the limit of %d MiB for a section of a save",
                    DIO_MAX_SECTION_MEGABYTES);
    }
    *total += size;
    return *total <= (uint64_t)DIO_MAX_TOTAL_MEGABYTES << 20 ||
           FAIL(error, "the state is past the limit of %d MiB for a save", DIO_MAX_TOTAL_MEGABYTES);
}

static bool write_sections(const DioSection *sections, size_t most, uint8_t **file, Error *error) {
    const Sink memory = sink_to_array(file);
    uint64_t total = 0;
    sink_u32(memory, (uint32_t)arrlen(sections));
    for (const DioSection *section = sections; section < arrend(sections); section++) {
        const Packed *packed = &section->packed;
        if (!count_size(packed->size, &total, error)) {
            return false;
        }
        sink_counted_text(memory, section->name.text);
        sink_u32(memory, section->version);
        sink_u64(memory, packed->size);
        sink_u64(memory, arrlenu(packed->data));
        if (arrlenu(*file) + arrlenu(packed->data) + sizeof(uint64_t) > most) {
            return FAIL(error, "the save would be past the limit of %zu MiB for a file",
                        most >> 20);
        }
        sink_bytes(memory, packed->data, arrlenu(packed->data));
    }
    return true;
}

bool dio_write(const DioSection *sections, size_t most, Sink sink, Error *error) {
    uint8_t *file = nullptr;
    const Sink memory = sink_to_array(&file);
    sink_bytes(memory, MAGIC, sizeof MAGIC);
    sink_u32(memory, DIO_VERSION);
    const bool is_good = write_sections(sections, most, &file, error);
    if (is_good) {
        sink_u64(memory, XXH3_64bits(file, arrlenu(file)));
        sink_bytes(sink, file, arrlenu(file));
    }
    arrfree(file);
    return is_good;
}

// Leaves the reader with what lies between the version and the checksum.
static bool check_file(Bytes bytes, uint32_t *version, Reader *reader, Error *error) {
    if (bytes.size < sizeof MAGIC || memcmp(bytes.data, MAGIC, sizeof MAGIC) != 0) {
        return FAIL(error, "this is not a Diorama save, or its start is damaged");
    }
    *reader = (Reader){{bytes.data + sizeof MAGIC, bytes.size - sizeof MAGIC}, false};
    *version = reader_u32(reader);
    if (*version > DIO_VERSION) {
        return FAIL(error, "the save is of a later version, %u, and this program reads version %d",
                    *version, DIO_VERSION);
    }
    const size_t checked = bytes.size - sizeof(uint64_t);
    Reader end = {{bytes.data + checked, sizeof(uint64_t)}, false};
    if (*version == 0 || reader->rest.size < sizeof(uint64_t) ||
        reader_u64(&end) != XXH3_64bits(bytes.data, checked)) {
        return FAIL(error, "the save is damaged or cut off: its checksum is wrong");
    }
    reader->rest.size -= sizeof(uint64_t);
    return true;
}

static void read_tag(DioEntry *entry, Reader *reader) {
    const Bytes name = reader_take(reader, reader_u32(reader));
    reader->failed |= name.size == 0 || name.size >= sizeof(DioName);
    entry->name = dio_name("%.*s", (int)name.size, reader->failed ? "" : (const char *)name.data);
    entry->version = reader_u32(reader);
}

static bool check_names(const DioFile *file, Error *error) {
    for (int i = 0; i < file->count; i++) {
        const char *name = file->entries[i].name.text;
        for (int k = 0; k < i; k++) {
            if (strcmp(name, file->entries[k].name.text) == 0) {
                return FAIL(error, "the save is damaged: it has its section '%s' twice", name);
            }
        }
    }
    return true;
}

bool dio_open(DioFile *file, Bytes bytes, Error *error) {
    static const char *const SECTIONS_1[] = {DIO_SETTINGS, DIO_MATERIALS, DIO_GROUND, DIO_1_STATE};
    Reader reader;
    if (!check_file(bytes, &file->version, &reader, error)) {
        return false;
    }
    const uint32_t count = file->version == 1 ? COUNT_OF(SECTIONS_1) : reader_u32(&reader);
    file->count = (int)MIN(count, DIO_MAX_SECTIONS);
    uint64_t total = 0;
    for (int i = 0; i < file->count; i++) {
        DioEntry *entry = &file->entries[i];
        if (file->version == 1) {
            *entry = (DioEntry){dio_name("%s", SECTIONS_1[i]), 1};
        } else {
            read_tag(entry, &reader);
        }
        entry->size = reader_u64(&reader);
        entry->packed = reader_take(&reader, reader_u64(&reader));
        if (!count_size(entry->size, &total, error)) {
            return false;
        }
    }
    if (reader.failed || reader.rest.size > 0) {
        return FAIL(error, "the save is damaged");
    }
    return check_names(file, error);
}

bool dio_check_version(const char *name, uint32_t version, uint32_t newest, Error *error) {
    return version <= newest || FAIL(error,
                                     "the save's section '%s' is of a later version, %u, and this "
                                     "program reads version %u",
                                     name, version, newest);
}

bool dio_read(const DioFile *file, const char *name, uint8_t **contents, Error *error) {
    for (const DioEntry *entry = file->entries; entry < file->entries + file->count; entry++) {
        if (strcmp(entry->name.text, name) == 0) {
            return unpack_exactly(entry->packed, entry->size, contents) ||
                   FAIL(error, "the save is damaged");
        }
    }
    return FAIL(error, "the save is damaged: it lacks its section '%s'", name);
}
