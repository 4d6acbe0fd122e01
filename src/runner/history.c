#include "runner/history.h"

static void forget_all(Packed **states) {
    for (ptrdiff_t i = 0; i < arrlen(*states); i++) {
        arrfree((*states)[i].data);
    }
    arrfree(*states);
}

void history_free(History *history) {
    forget_all(&history->undos);
    forget_all(&history->redos);
}

void history_remember(History *history, const Scene *scene) {
    forget_all(&history->redos);
    const Packed state = scene_pack(scene, PACK_QUICKLY);
    arrput(history->undos, state);
    size_t size = 0;
    for (ptrdiff_t i = 0; i < arrlen(history->undos); i++) {
        size += arrlenu(history->undos[i].data);
    }
    while (arrlen(history->undos) > HISTORY_MAX_STEPS ||
           (arrlen(history->undos) > 1 && size >> 20 >= HISTORY_MAX_MEGABYTES)) {
        size -= arrlenu(history->undos[0].data);
        arrfree(history->undos[0].data);
        arrdel(history->undos, 0);
    }
}

bool history_can_travel(const History *history, bool is_redo) {
    return arrlen(is_redo ? history->redos : history->undos) > 0;
}

void history_travel(History *history, Scene *scene, bool is_redo) {
    Packed **from = is_redo ? &history->redos : &history->undos;
    Packed **to = is_redo ? &history->undos : &history->redos;
    if (history_can_travel(history, is_redo)) {
        const Packed now = scene_pack(scene, PACK_QUICKLY);
        arrput(*to, now);
        Packed state = arrpop(*from);
        scene_restore(scene, state);
        arrfree(state.data);
    }
}
