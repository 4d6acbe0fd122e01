// A scene's state as bytes: for its hash, for undo and rewind, and for saves.
#include "scene/state.h"

#include <string.h>
#include <xxhash.h>

#define TICK_PART "scene"
enum { TICK_VERSION = 1 };

static void write_tick(const void *scene, Sink sink) {
    sink_u64(sink, (uint64_t)scene_tick_count(scene));
}

void scene_write(const Scene *scene, Sink sink) {
    write_tick(scene, sink);
    FOR_EACH_SLOT(scene, write) {
        slot->system->write(slot->state, sink);
    }
}

static void write_with_past(const void *context, Sink sink) {
    const Scene *scene = context;
    plot_write(&scene->plot, sink);
    scene_write(scene, sink);
    FOR_EACH_SLOT(scene, write_past) {
        slot->system->write_past(slot->state, sink);
    }
}

bool scene_shows_its_past(const Scene *scene) {
    FOR_EACH_SLOT(scene, write_past) {
        return true;
    }
    return false;
}

static DioName name_of_past(const System *system) {
    return dio_name("%s past", system->name);
}

void scene_pack_parts(const Scene *scene, DioSection **sections) {
    dio_add(sections, TICK_PART, TICK_VERSION, pack(write_tick, scene, PACK_SMALL));
    FOR_EACH_SLOT(scene, write) {
        const System *system = slot->system;
        dio_add(sections, system->name, system->version,
                pack(system->write, slot->state, PACK_SMALL));
    }
    FOR_EACH_SLOT(scene, write_past) {
        const System *system = slot->system;
        dio_add(sections, name_of_past(system).text, system->version,
                pack(system->write_past, slot->state, PACK_SMALL));
    }
}

// Its reader is null if the source lacks it.
static StoredPart find_part(const StateSource *source, const char *name, uint32_t own_version) {
    for (const StoredPart *part = source->parts; part < arrend(source->parts); part++) {
        if (strcmp(part->name, name) == 0) {
            return *part;
        }
    }
    return (StoredPart){name, own_version, source->stream};
}

static bool check_part(StoredPart part, uint32_t oldest, uint32_t newest, Error *error) {
    if (!part.reader || part.version < oldest) {
        return FAIL(error, "the save is damaged: it lacks its section '%s'", part.name);
    }
    return dio_check_version(part.name, part.version, newest, error);
}

bool state_read_tick(Scene *scene, const StateSource *source, Error *error) {
    const StoredPart part = find_part(source, TICK_PART, TICK_VERSION);
    if (!check_part(part, TICK_VERSION, TICK_VERSION, error)) {
        return false;
    }
    scene->tick = reader_count(part.reader);
    return true;
}

static bool find_state(StoredPart *part, const StateSource *source, const System *system,
                       Error *error) {
    *part = find_part(source, system->name, system->version);
    return check_part(*part, system->read_older ? 1 : system->version, system->version, error);
}

bool state_peek(const StateSource *source, const System *system, Bytes *state, Error *error) {
    StoredPart part;
    if (!find_state(&part, source, system, error)) {
        return false;
    }
    *state = part.reader->rest;
    return true;
}

static bool read_system(const Slot *slot, const StateSource *source, Error *error) {
    const System *system = slot->system;
    StoredPart part;
    if (!find_state(&part, source, system, error)) {
        return false;
    }
    if (part.version < system->version) {
        return system->read_older(slot->state, part.version, part.reader, error);
    }
    return system->read(slot->state, part.reader, error);
}

bool state_read_first(Scene *scene, const StateSource *source, Error *error) {
    if (scene->ground) {
        spans_forget(scene->ground->spans);
        scene->ground->revision++;
    }
    return read_system(&scene->slots[0], source, error);
}

static bool is_used_up(const Reader *reader) {
    return !reader->failed && reader->rest.size == 0;
}

static bool has_part(const Scene *scene, const char *name) {
    bool found = strcmp(name, TICK_PART) == 0;
    FOR_EACH_SLOT(scene, read) {
        found |= strcmp(name, slot->system->name) == 0;
    }
    FOR_EACH_SLOT(scene, read_past) {
        found |= strcmp(name, name_of_past(slot->system).text) == 0;
    }
    return found;
}

static bool check_all_was_read(const Scene *scene, const StateSource *source, Error *error) {
    // A save without tags lists the parts of every world.
    const bool has_tags =
        arrlen(source->parts) > 1 && source->parts[0].reader != source->parts[1].reader;
    bool is_whole = !source->stream || is_used_up(source->stream);
    for (const StoredPart *part = source->parts; part < arrend(source->parts); part++) {
        if (has_tags && !has_part(scene, part->name)) {
            return FAIL(error, "the save has a section '%s' that is unknown here", part->name);
        }
        is_whole &= is_used_up(part->reader);
    }
    return is_whole || FAIL(error, "the stored state is damaged");
}

bool state_read_rest(Scene *scene, const StateSource *source, Error *error) {
    FOR_EACH_SLOT(scene, read) {
        if (slot != scene->slots && !read_system(slot, source, error)) {
            return false;
        }
    }
    FOR_EACH_SLOT(scene, read_past) {
        const DioName name = name_of_past(slot->system);
        const StoredPart past = find_part(source, name.text, 0);
        if (!dio_check_version(name.text, past.version, slot->system->version, error)) {
            return false;
        }
        if (past.reader && past.reader->rest.size > 0) {
            slot->system->read_past(slot->state, past.reader);
        }
    }
    return check_all_was_read(scene, source, error);
}

bool scene_read(Scene *scene, Bytes state, Error *error) {
    const StateSource source = {.stream = &(Reader){state, false}};
    return state_read_tick(scene, &source, error) && state_read_first(scene, &source, error) &&
           state_read_rest(scene, &source, error);
}

Packed scene_pack(const Scene *scene, int level) {
    return pack(write_with_past, scene, level);
}

void scene_restore(Scene *scene, Packed packed) {
    uint8_t *state = nullptr;
    Error error;
    bool is_restored =
        unpack_exactly((Bytes){packed.data, arrlenu(packed.data)}, packed.size, &state);
    Reader reader = {{state, arrlenu(state)}, false};
    Plot plot = {};
    plot_read(&plot, &reader);
    is_restored &= scene_read(scene, reader.rest, &error);
    scene->plot = plot;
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
