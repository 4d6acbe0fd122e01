#include "support/small_scenes.h"

#include "scene/registry.h"

static const char *const SCENES[][2] = {
    {"dungeon", "dungeon.size=20,16 dungeon.levels=2 walkers.count=3"},
    {"flood", "dungeon.size=20,16"},
    {"caves", "dungeon.size=20,20 walkers.count=0"},
    {"water-blocks", "ground.size=20,20,12 walkers.count=3 walkers.brain=both"},
    {"water", "ground.kind=cube ground.size=36,20,12 water.head_start=1 water.gauges=3,3,11"},
    {"life", "life.size=20,20"},
    {"life-acorn", ""},
    {"life-3d", "life3d.size=12 life3d.soup=6"},
};

// The worlds that those are of.
#define LISTED_WORLDS "dungeon hex cube life life3d"

// Any other world comes after them, with its defaults, so that a new one is tried unasked.
Scene *open_small_scene(uint64_t number) {
    const char *others[MAX_WORLDS];
    size_t count = 0;
    for (int32_t world = WORLD_AUTO + 1; registry_world(world); world++) {
        if (!text_has_word(LISTED_WORLDS, registry_world(world)->name)) {
            others[count++] = registry_world(world)->name;
        }
    }
    const size_t index = number % (COUNT_OF(SCENES) + count);
    if (index < COUNT_OF(SCENES)) {
        return open_scene(SCENES[index][0], "%s", SCENES[index][1]);
    }
    return open_scene(write_text("blank.json", "{\"diorama\": 1}"), "ground.kind=%s",
                      others[index - COUNT_OF(SCENES)]);
}
