#include "base/bundle.h"

#include <string.h>

void bundle_add(uint8_t **bundle, const char *name, Bytes contents) {
    const Sink sink = sink_to_array(bundle);
    sink_counted_text(sink, name);
    sink_u32(sink, (uint32_t)contents.size);
    sink_bytes(sink, contents.data, contents.size);
}

bool bundle_find(Bytes bundle, const char *name, Bytes *contents) {
    for (Reader reader = {bundle, false}; reader.rest.size > 0 && !reader.failed;) {
        const Bytes stored = reader_take(&reader, reader_u32(&reader));
        *contents = reader_take(&reader, reader_u32(&reader));
        if (!reader.failed && stored.size == strlen(name) &&
            memcmp(stored.data, name, stored.size) == 0) {
            return true;
        }
    }
    return false;
}

uint8_t *bundle_copy(Bytes bundle, const char *name) {
    uint8_t *copy = nullptr;
    Bytes contents;
    if (bundle_find(bundle, name, &contents)) {
        sink_bytes(sink_to_array(&copy), contents.data, contents.size);
    }
    return copy;
}
