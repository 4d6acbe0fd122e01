#include "scene/registry.h"

#include <pthread.h>
#include <string.h>

#include "scene/fill.h"

enum { MAX_GROUPS = 64, MAX_FORMATS = 64 };

const char *WORLD_NAMES[MAX_WORLDS + 1] = {[WORLD_AUTO] = "auto"};

static struct Lists {
    const World *worlds[MAX_WORLDS];
    SettingsGroup groups[MAX_GROUPS + 1];
    Format formats[MAX_FORMATS + 1];
    int world_count, group_count, format_count;
} lists = {.world_count = WORLD_AUTO + 1};

static void add_worlds(const World *worlds) {
    for (const World *world = worlds; world && world->name; world++) {
        assert(lists.world_count < MAX_WORLDS);
        WORLD_NAMES[lists.world_count] = world->name;
        lists.worlds[lists.world_count++] = world;
    }
}

static void add_groups(const SettingsGroup *groups, const System *system) {
    for (const SettingsGroup *group = groups; group && group->table; group++) {
        assert(lists.group_count < MAX_GROUPS);
        lists.groups[lists.group_count] = *group;
        lists.groups[lists.group_count++].system = system;
    }
}

static void add_formats(const Format *formats) {
    for (const Format *format = formats; format && format->name; format++) {
        assert(lists.format_count < MAX_FORMATS);
        lists.formats[lists.format_count++] = *format;
    }
}

static void gather(void) {
    add_groups(FIRST_GROUPS, nullptr);
    add_formats(SCENE_FORMATS);
    for (int i = 0; SYSTEMS[i]; i++) {
        assert(i < MAX_SYSTEMS);
        const bool follows_the_grounds = i > 0 && SYSTEMS[i - 1]->worlds && !SYSTEMS[i]->worlds;
        if (follows_the_grounds) {
            add_groups(FILL_GROUPS, nullptr);
        }
        add_worlds(SYSTEMS[i]->worlds);
        add_groups(SYSTEMS[i]->groups, SYSTEMS[i]);
        add_formats(SYSTEMS[i]->formats);
    }
    add_groups(LAST_GROUPS, nullptr);
}

static const struct Lists *gathered(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, gather);
    return &lists;
}

int registry_index(const System *system) {
    int index = 0;
    while (SYSTEMS[index] != system) {
        assert(SYSTEMS[index]);
        index++;
    }
    return index;
}

const World *registry_world(int32_t number) {
    return number < gathered()->world_count ? lists.worlds[number] : nullptr;
}

int32_t registry_world_number(const char *name) {
    for (int32_t number = WORLD_AUTO + 1; name && registry_world(number); number++) {
        if (strcmp(WORLD_NAMES[number], name) == 0) {
            return number;
        }
    }
    return WORLD_AUTO;
}

const SettingsGroup *registry_groups(void) {
    return gathered()->groups;
}

const Format *registry_formats(void) {
    return gathered()->formats;
}

bool system_is_in(const System *system, const World *world) {
    if (!system->worlds) {
        return world->has_ground;
    }
    for (const World *own = system->worlds; own->name; own++) {
        if (own == world) {
            return true;
        }
    }
    return false;
}
