// A scene's state as bytes: for its hash, for undo and rewind, and for saves.
#include <xxhash.h>

#include "scene/system.h"

void scene_write(const Scene *scene, Sink sink) {
    sink_u64(sink, (uint64_t)scene->tick);
    FOR_EACH_SLOT(scene, write) {
        slot->system->write(slot->state, sink);
    }
}

static void write_with_past(const void *context, Sink sink) {
    const Scene *scene = context;
    scene_write(scene, sink);
    FOR_EACH_SLOT(scene, write_past) {
        slot->system->write_past(slot->state, sink);
    }
}

bool scene_read(Scene *scene, Bytes state, Error *error) {
    Reader reader = {state, false};
    scene->tick = reader_count(&reader);
    if (scene->ground.spans) {
        spans_forget(scene->ground.spans);
    }
    FOR_EACH_SLOT(scene, read) {
        if (!slot->system->read(slot->state, &reader, error)) {
            return false;
        }
    }
    FOR_EACH_SLOT(scene, read_past) {
        if (reader.rest.size > 0) {
            slot->system->read_past(slot->state, &reader);
        }
    }
    return (!reader.failed && reader.rest.size == 0) || FAIL(error, "the stored state is damaged");
}

Packed scene_pack(const Scene *scene, int level) {
    return pack(write_with_past, scene, level);
}

void scene_restore(Scene *scene, Packed packed) {
    uint8_t *state = NULL;
    Error error;
    const bool is_restored =
        unpack_exactly((Bytes){packed.data, arrlenu(packed.data)}, packed.size, &state) &&
        scene_read(scene, (Bytes){state, arrlenu(state)}, &error);
    assert(is_restored); // this scene wrote it
    (void)is_restored;
    arrfree(state);
}

static void add_to_hash(void *state, const void *data, size_t size) {
    XXH3_64bits_update(state, data, size);
}

uint64_t scene_hash(const Scene *scene) {
    XXH3_state_t *state = memory_checked(XXH3_createState());
    XXH3_64bits_reset(state);
    scene_write(scene, (Sink){add_to_hash, state});
    const uint64_t hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return hash;
}
