// Changes a save from within, since its checksum and its compression would stop any other change at
// the door.
#include <string.h>
#include <xxhash.h>

#include "base/random.h"
#include "support/container.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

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

// Mostly the state, which comes after the three sections that every save has. Null on failure.
static uint8_t *mutate_file(const DioFile *file, Random *random) {
    const int32_t first = file->count > 3 && random_below(random, 3) ? 3 : 0;
    DioSection *sections = container_sections(file);
    DioSection *section = &sections[random_between(random, first, file->count - 1)];
    uint8_t *contents = nullptr;
    uint8_t *mutated = nullptr;
    if (container_unpack(section, &contents)) {
        mutate_section(&contents, random);
        container_replace(section, contents, arrlenu(contents));
        mutated = container_file(sections, file->version);
    }
    arrfree(contents);
    dio_free(&sections);
    return mutated;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    Random random = {seed};
    DioFile file;
    Error error;
    uint8_t *mutated = nullptr;
    if (random_below(&random, 20) > 0 && dio_open(&file, (Bytes){data, size}, &error) &&
        file.count > 0) {
        mutated = mutate_file(&file, &random);
    }
    if (mutated && arrlenu(mutated) <= most) {
        size = arrlenu(mutated);
        memcpy(data, mutated, size);
    } else {
        size = mutate_container(data, size, most);
    }
    arrfree(mutated);
    return size;
}
