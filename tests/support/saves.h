// Writing saves, and taking them apart.
#pragma once

#include "support/support.h"

// As an stb_ds array.
uint8_t *saved(const Scene *scene);
// Returns the name.
const char *write_save(const Scene *scene, const char *name);
Scene *saved_and_opened(const Scene *scene);

// One of tests/saves, such as "1/life".
Scene *open_fixture(const char *name);

// Those of a file, unchanged, for the caller to change and then free.
DioSection *sections_of(Bytes file);
DioSection *saved_sections(const Scene *scene);
// It must be there.
DioSection *section_named(DioSection *sections, const char *name);
// In the container of that version, with a true checksum. Returns the name.
const char *write_sections(const DioSection *sections, uint32_t version, const char *name);
