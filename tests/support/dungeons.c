#include "support/dungeons.h"

const char *plan_of(const Scene *scene) {
    static char plan[1024];
    const Dungeon *dungeon = dungeon_of(scene);
    plan[0] = '\0';
    for (int32_t y = 0; y < dungeon->size.y; y++) {
        for (int32_t x = 0; x < dungeon->size.x; x++) {
            text_append(plan, sizeof plan, "%c",
                        "#.~..W"[dungeon_get(dungeon, (Cell){x, y, 0}).ground]);
        }
        text_append(plan, sizeof plan, "/");
    }
    return plan;
}

void check_map(const char *name, const char *text, const char *options, const char *plan,
               int doors) {
    Scene *scene = open_scene(write_text(name, text), "%s", options);
    assert_string_equal(plan_of(scene), plan);
    assert_int_equal(figure(scene, "/dungeon/doors"), doors);
    scene_destroy(scene);
}

static const char *write_crypt(bool has_vault) {
    char text[1024];
    snprintf(text, sizeof text,
             "{\"story\": \"%s\", \"rects\": [%s{\"x\": 0, \"y\": 0, \"w\": 6, \"h\": 5}, "
             "{\"x\": 0, \"y\": 5, \"w\": 12, \"h\": 1}], \"doors\": [{\"x\": 0, \"y\": 0, "
             "\"type\": 3}, "
             "{\"x\": 11, \"y\": 5, \"type\": 8}%s], \"notes\": [%s]}",
             has_vault ? "hush" : "",
             has_vault ? "{\"x\": 7, \"y\": 0, \"w\": 4, \"h\": 4, \"rotunda\": true}, "
                         "{\"x\": 6, \"y\": 2, \"w\": 1, \"h\": 1}, "
                       : "",
             has_vault ? ", {\"x\": 6, \"y\": 2, \"type\": 6}" : "",
             has_vault ? "{\"text\": \"hush\", \"pos\": {\"x\": 8, \"y\": 2}}" : "");
    return write_text("crypt.json", text);
}

// Torches are hung on whatever walls a map has, so they are taken down.
Scene *open_crypt(bool has_vault, const char *options) {
    Scene *scene =
        open_scene(write_crypt(has_vault),
                   "dungeon.table_pixels=20 dungeon.numbers=on dungeon.heat_map=on %s", options);
    FOR_EACH_STORED_CELL(dungeon_of(scene), cell) {
        DungeonCell *here = dungeon_cell(dungeon_of(scene), cell);
        here->marks = (uint8_t)(here->marks & ~(cell.x < 6 || cell.y > 4 ? MARK_TORCHES : 0));
    }
    return scene;
}
