#include "support/pinned.h"

#include "base/threads.h"
#include "support/commands.h"

static Scene *open_pinned(const Pinned *pinned) {
    return open_scene(pinned->source, "%s", pinned->options);
}

bool has_pinned_hash(const Pinned *pinned) {
    bool is_right = true;
    for (int threads = 1; threads <= 5; threads += 2) {
        threads_use(threads);
        Scene *scene = open_pinned(pinned);
        advance(scene, PINNED_TICKS);
        if (scene_hash(scene) != pinned->hash) {
            print_error("%s with '%s' on %d threads has the hash 0x%016llX\n", pinned->source,
                        pinned->options, threads, (unsigned long long)scene_hash(scene));
            is_right = false;
        }
        scene_destroy(scene);
    }
    return is_right;
}

void check_restoring(const Pinned *pinned) {
    Scene *scenes[] = {open_pinned(pinned), open_pinned(pinned)};
    start_walk(scenes[0], AT_THE_START);
    advance(scenes[0], 17);
    advance(scenes[1], 4);
    uint8_t *bytes = state_of(scenes[0]);
    Error error;
    if (!scene_read(scenes[1], (Bytes){bytes, arrlenu(bytes)}, &error)) {
        fail_msg("%s: %s", pinned->source, error.message);
    }
    const Command step = command_to_walk((Point){3, 1, 0}, 1);
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        advance(scenes[i], 3);
        scene_submit(scenes[i], &step);
        advance(scenes[i], 20);
    }
    assert_int_equal(scene_hash(scenes[0]), scene_hash(scenes[1]));
    assert_false(scene_read(scenes[1], (Bytes){bytes, arrlenu(bytes) - 1}, &error));
    arrfree(bytes);
    scene_destroy(scenes[0]);
    scene_destroy(scenes[1]);
}

void check_cancelled_load(const Pinned *pinned) {
    Scene *scene = open_pinned(pinned);
    Progress progress = {.cancelled = true};
    Error error;
    assert_null(scene_create(scene_settings(scene), &progress, &error));
    scene_destroy(scene);
}
