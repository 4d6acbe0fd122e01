// Changes a save from within, since its checksum and its compression would stop any other change at
// the door.
#include <string.h>
#include <xxhash.h>

#include "base/random.h"
#include "format/codec/dio.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

static void write_array(const void *array, Sink sink) {
    sink_bytes(sink, array, arrlenu((const uint8_t *)array));
}

static size_t mutate_container(uint8_t *data, size_t size, size_t most) {
    size = LLVMFuzzerMutate(data, size, most);
    if (size > sizeof(uint64_t)) {
        const uint64_t checksum = XXH3_64bits(data, size - sizeof checksum);
        memcpy(data + size - sizeof checksum, &checksum, sizeof checksum);
    }
    return size;
}

// Mostly a few bytes in place, which keeps the rest of a state in step.
static void mutate_section(uint8_t **contents, Random *random) {
    const size_t size = arrlenu(*contents);
    if (size > 16 && random_below(random, 4)) {
        const size_t reach = (size_t)16 << random_below(random, 16);
        const size_t offset = (size_t)random_below(random, (int32_t)MIN(size - 8, reach));
        LLVMFuzzerMutate(*contents + (random_below(random, 2) ? offset : size - 8 - offset), 8, 8);
    } else {
        arrsetcap(*contents, size + 64);
        const size_t changed = LLVMFuzzerMutate(*contents, size, size + 64);
        arrsetlen(*contents, changed);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    Random random = {seed};
    const int32_t chosen = random_below(&random, 3) ? DIO_STATE : random_below(&random, DIO_STATE);
    Packed sections[DIO_SECTION_COUNT] = {{0}};
    Error error;
    bool is_good = random_below(&random, 20) > 0;
    for (DioSection i = DIO_SETTINGS; is_good && i < DIO_SECTION_COUNT; i++) {
        uint8_t *contents = NULL;
        is_good = dio_read((Bytes){data, size}, i, &contents, &error);
        if (is_good && (int32_t)i == chosen) {
            mutate_section(&contents, &random);
        }
        sections[i] = is_good ? pack(write_array, contents, PACK_QUICKLY) : (Packed){0};
        arrfree(contents);
    }
    uint8_t *file = NULL;
    is_good = is_good && dio_write(sections, most, sink_to_array(&file), &error);
    size = is_good ? arrlenu(file) : mutate_container(data, size, most);
    if (is_good) {
        memcpy(data, file, size);
    }
    for (int i = 0; i < DIO_SECTION_COUNT; i++) {
        arrfree(sections[i].data);
    }
    arrfree(file);
    return size;
}
