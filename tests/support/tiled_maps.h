// Pieces of a Tiled map of four by three cells.
#pragma once

#include "support/dungeons.h"

#define LAYER(attributes, tiles)                                                                   \
    "<layer width='4' height='3' " attributes "><data encoding='csv'>" tiles "</data></layer>"
#define GROUND LAYER("name='Ground'", "1,1,1,1, 1,2,2,1, 1,1,1,1")
#define MIDDLE(attributes) LAYER(attributes, "0,0,0,0, 0,3,3,0, 0,0,0,0")
#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define BOX "x='10' y='10' width='20' height='10'"

static const char OPEN[] = "..../..../..../";
static const char BLOCKED[] = "..../.##./..../";

static inline const char *write_map(const char *attributes, const char *inside) {
    char text[4096];
    snprintf(text, sizeof text, "<map width='4' height='3' tileheight='10' %s>%s</map>",
             *attributes ? attributes : "tilewidth='10'", inside);
    return write_text("t.tmx", text);
}

static inline void check_plan(const char *inside, const char *options, const char *plan) {
    Scene *scene = open_scene(write_map("", inside), "%s", options);
    assert_string_equal(plan_of(scene), plan);
    scene_destroy(scene);
}
