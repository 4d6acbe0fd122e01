#include "support/trolls.h"

#define FIELD_OF                                                                                   \
    "ground.kind=cube ground.terrain=empty ground.size=61,61,8 ground.fill=0,0,0,60,60,0,stone"

Walkers *walkers_of(const Scene *scene) {
    return ((const SceneWalkers *)scene_state(scene, &WALKER_SYSTEM))->walkers;
}

Scene *field(const char *brain, const char *more) {
    return open_scene(write_text("blank.json", "{\"diorama\": 1}"),
                      "walkers.count=1 walkers.brain=%s " FIELD_OF "%s", brain, more);
}

Scene *map_of(const char *map, const char *options) {
    return open_scene(write_text("map.txt", map), "walkers.count=1 %s", options);
}

Walker *send_troll(Scene *scene, int index, Cell cell, double heading, double x, double y) {
    Walker *walker = &walkers_of(scene)->all[index];
    cell.z = spans_at(scene->ground->spans, cell.x, cell.y).count - 1;
    walker->body = body_standing_in(scene->ground->spans, cell);
    memcpy(walker->home, walker->body.position, sizeof walker->home);
    memcpy(walker->destination, (double[]){x, y, walker->home[2]}, sizeof walker->destination);
    walker->heading = heading;
    walker->state = WALKER_WALKING;
    walker->plan = walker->brain == BRAIN_NAVIGATE ? PLAN_AGAIN : PLAN_NONE;
    return walker;
}

int ticks_until_idle(Scene *scene, const Walker *walker) {
    int ticks = 0;
    for (; walker->state != WALKER_IDLE && ticks < 3000; ticks++) {
        advance(scene, 1);
    }
    return ticks;
}
