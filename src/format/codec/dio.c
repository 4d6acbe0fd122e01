#include "format/codec/dio.h"

#include <string.h>
#include <xxhash.h>

// The line end and the high bit show up a copy that treated it as text.
static const uint8_t MAGIC[8] = {0x89, 'D', 'I', 'O', '\r', '\n', 0x1A, '\n'};

static bool check_section_size(uint64_t size, Error *error) {
    return size <= (uint64_t)DIO_MAX_SECTION_MEGABYTES << 20 ||
           FAIL(error, "the state is past the limit of %d MiB for a save",
                DIO_MAX_SECTION_MEGABYTES);
}

bool dio_write(const Packed sections[DIO_SECTION_COUNT], size_t most, Sink sink, Error *error) {
    uint8_t *file = NULL;
    const Sink memory = sink_to_array(&file);
    sink_bytes(memory, MAGIC, sizeof MAGIC);
    sink_u32(memory, DIO_VERSION);
    bool is_good = true;
    for (int i = 0; is_good && i < DIO_SECTION_COUNT; i++) {
        is_good =
            check_section_size(sections[i].size, error) &&
            (arrlenu(file) + arrlenu(sections[i].data) + 3 * sizeof(uint64_t) <= most ||
             FAIL(error, "the save would be past the limit of %zu MiB for a file", most >> 20));
        sink_u64(memory, sections[i].size);
        sink_u64(memory, arrlenu(sections[i].data));
        sink_bytes(memory, sections[i].data, is_good ? arrlenu(sections[i].data) : 0);
    }
    sink_u64(memory, XXH3_64bits(file, arrlenu(file)));
    sink_bytes(sink, file, is_good ? arrlenu(file) : 0);
    arrfree(file);
    return is_good;
}

static bool check_file(Bytes file, Reader *sections, Error *error) {
    if (file.size < sizeof MAGIC || memcmp(file.data, MAGIC, sizeof MAGIC) != 0) {
        return FAIL(error, "this is not a Diorama save, or its start is damaged");
    }
    *sections = (Reader){{file.data + sizeof MAGIC, file.size - sizeof MAGIC}, false};
    const uint32_t version = reader_u32(sections);
    if (version > DIO_VERSION) {
        return FAIL(error, "the save is of a later version, %u, and this program reads version %d",
                    version, DIO_VERSION);
    }
    Reader end = {{file.data + file.size - sizeof(uint64_t), sizeof(uint64_t)}, false};
    return (version == DIO_VERSION &&
            reader_u64(&end) == XXH3_64bits(file.data, file.size - sizeof(uint64_t))) ||
           FAIL(error, "the save is damaged or cut off: its checksum is wrong");
}

bool dio_read(Bytes file, DioSection section, uint8_t **contents, Error *error) {
    Reader reader;
    if (!check_file(file, &reader, error)) {
        return false;
    }
    uint64_t size = 0;
    Bytes packed = {0};
    for (DioSection i = DIO_SETTINGS; i <= section; i++) {
        size = reader_u64(&reader);
        packed = reader_take(&reader, reader_u64(&reader));
    }
    return check_section_size(size, error) &&
           (unpack_exactly(packed, size, contents) || FAIL(error, "the save is damaged"));
}
