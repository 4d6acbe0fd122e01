#include "scene/history.h"

#include <zstd.h>

#include "base/memory.h"
#include "format/unpack.h"

static uint8_t *packed_state(const Scene *scene) {
    uint8_t *state = NULL;
    scene_write(scene, sink_to_array(&state));
    const size_t most = ZSTD_compressBound(arrlenu(state));
    uint8_t *scratch = memory_resize(NULL, most);
    const size_t size = ZSTD_compress(scratch, most, state, arrlenu(state), -1);
    uint8_t *packed = NULL;
    sink_bytes(sink_to_array(&packed), memory_checked(ZSTD_isError(size) ? NULL : scratch), size);
    free(scratch);
    arrfree(state);
    return packed;
}

static void forget_all(uint8_t ***states) {
    for (ptrdiff_t i = 0; i < arrlen(*states); i++) {
        arrfree((*states)[i]);
    }
    arrfree(*states);
}

void history_free(History *history) {
    forget_all(&history->undos);
    forget_all(&history->redos);
}

void history_remember(History *history, const Scene *scene) {
    forget_all(&history->redos);
    uint8_t *state = packed_state(scene);
    arrput(history->undos, state);
    size_t size = 0;
    for (ptrdiff_t i = 0; i < arrlen(history->undos); i++) {
        size += arrlenu(history->undos[i]);
    }
    while (arrlen(history->undos) > HISTORY_MAX_STEPS ||
           (arrlen(history->undos) > 1 && size >> 20 >= HISTORY_MAX_MEGABYTES)) {
        size -= arrlenu(history->undos[0]);
        arrfree(history->undos[0]);
        arrdel(history->undos, 0);
    }
}

void history_travel(History *history, Scene *scene, bool is_redo) {
    uint8_t ***from = is_redo ? &history->redos : &history->undos;
    uint8_t ***to = is_redo ? &history->undos : &history->redos;
    if (arrlen(*from) == 0) {
        return;
    }
    uint8_t *now = packed_state(scene);
    arrput(*to, now);
    uint8_t *packed = arrpop(*from);
    uint8_t *state = NULL;
    Error error;
    const bool is_restored =
        unpack(PACKING_ZSTD, (Bytes){packed, arrlenu(packed)}, SIZE_MAX, &state, &error) &&
        scene_read(scene, (Bytes){state, arrlenu(state)}, &error);
    assert(is_restored); // this scene wrote it
    (void)is_restored;
    arrfree(state);
    arrfree(packed);
}
