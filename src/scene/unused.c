#include "scene/unused.h"

#include <string.h>

#include "scene/formats.h"
#include "scene/system.h"
#include "sim/terrain/materials.h"

// `keys` are between spaces. One that ends with a dot stands for all that start so.
static bool is_among(const char *key, const char *keys) {
    for (size_t length; (length = strcspn(keys, " ")) > 0; keys += length + (keys[length] == ' ')) {
        if (strncmp(key, keys, length) == 0 && (!key[length] || keys[length - 1] == '.')) {
            return true;
        }
    }
    return false;
}

static bool has_format(const Scene *scene, const char *formats) {
    return is_among(scene->settings.format, formats);
}

static bool is_generated(const Scene *scene) {
    return !scene->settings.file[0];
}

static bool is_not_tiled(const Scene *scene) {
    return !format_heeds(scene->settings.format, "map.walls");
}

static bool is_not_text(const Scene *scene) {
    return !format_heeds(scene->settings.format, "map.legend");
}

static bool is_a_cave(const Scene *scene) {
    return scene->ground.dungeon && scene->ground.dungeon->is_cave;
}

static bool is_not_rooms(const Scene *scene) {
    return scene->settings.dungeon.style != STYLE_ROOMS;
}

static bool has_no_terrain(const Scene *scene) {
    return scene->settings.terrain.kind == TERRAIN_EMPTY;
}

static bool is_a_dungeon(const Scene *scene) {
    return scene->ground.dungeon;
}

static bool is_a_dry_dungeon(const Scene *scene) {
    return scene->ground.dungeon && !scene->ground.flow;
}

static bool flows(const Scene *scene) {
    return scene->ground.flow;
}

static bool has_no_trolls(const Scene *scene) {
    return scene->settings.walkers.count == 0;
}

static bool has_no_feelers(const Scene *scene) {
    return scene->settings.walkers.brain == BRAIN_NAVIGATE;
}

static bool has_only_feelers(const Scene *scene) {
    return scene->settings.walkers.brain == BRAIN_FEELERS;
}

static bool is_for_players(const Scene *scene) {
    return scene->settings.display.for_players;
}

static bool is_no_soup(const Scene *scene) {
    return scene->settings.life.start != START_SOUP;
}

static bool has_no_cell_list(const Scene *scene) {
    return scene->settings.life.start != START_CELLS;
}

static bool lies_flat(const Scene *scene) {
    return scene->life &&
           (scene->settings.life_display.tower || life_rule(scene->life)->grid == GRID_SIX);
}

static bool has_no_blocks_to_cut(const Scene *scene) {
    return !scene->ground.dungeon && !scene->ground.blocks;
}

static bool is_on_foot(const Scene *scene) {
    return scene->settings.camera.projection == PROJECTION_WALK && scene->ground.spans;
}

static bool stands_back_on_foot(const Scene *scene) {
    return is_on_foot(scene) && scene->settings.camera.distance != 0;
}

static bool starts_on_foot_anywhere(const Scene *scene) {
    return is_on_foot(scene) && isnan(scene->settings.camera.target[0]);
}

static bool cannot_walk(const Scene *scene) {
    return scene->settings.camera.projection == PROJECTION_WALK && !scene->ground.spans;
}

static bool is_a_field(const Scene *scene) {
    return scene->game && !is_generated(scene);
}

static bool shows_chart(const Scene *scene) {
    return scene->settings.puyo_display.is_chart;
}

static bool has_blocks(const Scene *scene, uint8_t first, uint8_t last) {
    last = (uint8_t)MIN(last, scene->ground.material_limit - 1);
    return first <= last && store_census(scene->ground.blocks, first, last).count > 0;
}

static bool has_no_spring(const Scene *scene) {
    const GroundView *ground = &scene->ground;
    if (ground->blocks) {
        return ground->water && !has_blocks(scene, BLOCK_SPRING, BLOCK_SPRING);
    }
    return ground->water && arrlen(ground->water->taps) == 0;
}

static bool has_no_moving_blocks(const Scene *scene) {
    const GroundView *ground = &scene->ground;
    return ground->water && ground->blocks && water_volume(ground->water) == 0 &&
           scene->settings.water.head_start == 0 && scene->settings.water.rain == 0 &&
           has_no_spring(scene) && !has_blocks(scene, BLOCK_SAND, BLOCK_SAND) &&
           !has_blocks(scene, BLOCK_BUILT_IN_COUNT, UINT8_MAX);
}

static bool has_nothing_random(const Scene *scene) {
    if (scene->life) {
        return !is_generated(scene) || is_no_soup(scene);
    }
    return !is_generated(scene) && has_no_trolls(scene) &&
           (scene->ground.dungeon || (has_format(scene, "vox") && has_no_moving_blocks(scene)));
}

static bool is_indoors(const Scene *scene) {
    return is_on_foot(scene) && scene->ground.dungeon;
}

static const struct Condition {
    const char *keys;
    bool (*holds)(const Scene *scene);
    const char *reason;
} CONDITIONS[] = {
    {"seed", has_nothing_random, "here, where nothing is random"},
    {"ground.format", is_generated, "without ground.file"},
    {"map.walls map.floor map.wall_tiles", is_not_tiled, "here (only for Tiled maps)"},
    {"map.legend map.dialect map.level", is_not_text, "here (only for text maps)"},
    {"dungeon.dead_ends", is_not_rooms, "here (only for the rooms style)"},
    {"dungeon.doors dungeon.locks dungeon.pillars", is_a_cave, "in caves"},
    {"ground.roughness ground.trees", has_no_terrain, "on an empty terrain"},
    {"water.edges water.max_pressure", is_a_dungeon, "in a dungeon"},
    {"water.max_pressure", flows, "on flowing water"},
    {"water.overlay water.spring_rate water.head_start water.door_strength", is_a_dry_dungeon,
     "until water flows in the dungeon"},
    {"water.spring_rate", has_no_spring, "without a spring"},
    {"water.overlay water.edges water.max_pressure", has_no_moving_blocks, "until there is water"},
    {"walkers.brain walkers.debug walkers.follow walkers.arrival walkers.climb walkers.patience "
     "walkers.range walkers.ray_angle walkers.ray_height walkers.ray_length walkers.ray_pause "
     "walkers.reach walkers.search_budget walkers.sight walkers.speed walkers.turn walkers.wade "
     "walkers.wait",
     has_no_trolls, "while walkers.count is 0"},
    {"walkers.ray_angle walkers.ray_height walkers.ray_length walkers.ray_pause", has_no_feelers,
     "on trolls that navigate"},
    {"walkers.patience walkers.search_budget", has_only_feelers, "on trolls with feelers"},
    {"walkers.debug", is_for_players, "in the players' view"},
    {"life.cells", has_no_cell_list, "here (only with life.start=cells)"},
    {"life.size life.density", is_no_soup, "here (only for a soup)"},
    {"life.upright", lies_flat, "on a tower or on hexagons"},
    {"view.slice", has_no_blocks_to_cut, "on this kind of world"},
    {"view.slice camera.zoom dungeon.level dungeon.numbers dungeon.low_walls", is_on_foot,
     "on foot"},
    {"view.time view.backdrop", is_indoors, "on foot in a dungeon"},
    {"camera.distance", stands_back_on_foot, "on foot"},
    {"camera.yaw camera.pitch", starts_on_foot_anywhere, "on foot without camera.target"},
    {"camera.projection", cannot_walk, "with no ground to walk on"},
    {"puyo.head_start", is_a_field, "on a field from a file"},
    {"seed puyo.colours puyo.garbage puyo.garbage_every puyo.goal", is_a_field,
     "on a field from a file until somebody plays on it"},
    {"puyo.masks", shows_chart, "on the chart, which always has them"},
};

enum { USES_DRAWN = USE_WINDOW | USE_VIDEO | USE_PICTURE, USES_MODELLED = USES_DRAWN | USE_MESH };

// The uses that show a key, by the first row that has it. Every use shows any other.
static const struct Reach {
    const char *keys;
    unsigned uses;
} REACHES[] = {
    {"rate life.follow", USE_WINDOW | USE_VIDEO},
    {"puyo.fall_speed", USE_WINDOW},
    {"camera. view.backdrop view.wireframe walkers.follow", USES_DRAWN},
    {"view.time", USES_DRAWN | USE_TABLETOP},
    {"view.slice life.tower life.upright", USES_MODELLED | USE_VOXELS},
    {"dungeon.table_pixels", USE_TABLETOP},
    {"dungeon.pillars", USES_MODELLED | USE_VOXELS | USE_TABLETOP},
    {"dungeon.grid water.overlay", USES_MODELLED | USE_TABLETOP},
    {"dungeon.player_view", USES_MODELLED | USE_VOXELS | USE_TABLETOP | USE_CELLS},
    {"dungeon.low_walls dungeon.numbers dungeon.heat_map walkers.debug walkers.selected puyo.masks "
     "puyo.chart",
     USES_MODELLED},
    {"route. walkers. water.gauges", USES_MODELLED | USE_REPORT},
    {"water. ground.fill", USES_MODELLED | USE_REPORT | USE_VOXELS | USE_TABLETOP},
};

static const char *reason_unused(const Scene *scene, const char *key) {
    for (size_t i = 0; i < COUNT_OF(CONDITIONS); i++) {
        if (is_among(key, CONDITIONS[i].keys) && CONDITIONS[i].holds(scene)) {
            return CONDITIONS[i].reason;
        }
    }
    return NULL;
}

static bool reaches(const Scene *scene, const char *key, Use use) {
    const Settings *settings = &scene->settings;
    if (strcmp(key, "camera.yaw") == 0 && use == USE_MESH) {
        return settings->display.low_walls;
    }
    if (strcmp(key, "dungeon.level") == 0 && use == USE_REPORT) { // a place without Z lies on it
        return settings->route.show || !isnan(settings->walker_display.lure[0]);
    }
    for (size_t i = 0; use != USE_SETTINGS && i < COUNT_OF(REACHES); i++) {
        if (is_among(key, REACHES[i].keys)) {
            return REACHES[i].uses & use;
        }
    }
    return true;
}

// The last of each key that applies to the scene.
static bool counts(const Scene *scene, const Assignment *given, ptrdiff_t index) {
    const SettingsGroup *group;
    return settings_find(given[index].key, &group) && group_applies(group, &scene->settings) &&
           assignments_find(given, given[index].key) == given[index].value;
}

void note_keys_unused_by_world(const Scene *scene, const Assignment *given, Notice *notice) {
    for (size_t row = 0; given && row < COUNT_OF(CONDITIONS); row++) {
        char keys[512] = "";
        for (ptrdiff_t i = 0; i < arrlen(given); i++) {
            if (is_among(given[i].key, CONDITIONS[row].keys) && counts(scene, given, i) &&
                reason_unused(scene, given[i].key) == CONDITIONS[row].reason) {
                text_append_item(keys, sizeof keys, given[i].key);
            }
        }
        note_no_effect(notice, keys, CONDITIONS[row].reason);
    }
}

void note_keys_unused_by(const Scene *scene, Use use, const char *product, const Assignment *given,
                         Notice *notice) {
    char keys[1024] = "";
    for (ptrdiff_t i = 0; i < arrlen(given); i++) {
        if (!reaches(scene, given[i].key, use) && counts(scene, given, i) &&
            !reason_unused(scene, given[i].key)) {
            text_append_item(keys, sizeof keys, given[i].key);
        }
    }
    char where[64];
    snprintf(where, sizeof where, "on %s", product);
    note_no_effect(notice, keys, where);
}

void note_no_effect(Notice *notice, const char *things, const char *where) {
    if (*things) {
        notice_add(notice, "%s %s no effect %s", things, strchr(things, ',') ? "have" : "has",
                   where);
    }
}
