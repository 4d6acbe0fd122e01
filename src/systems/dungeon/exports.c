// The formats that a dungeon is written in. All but its own hold one storey.
#include "systems/dungeon/state.h"

int32_t dungeon_exported_level(const DungeonGround *ground) {
    return CLAMP(ground->display->level, 1, ground->dungeon->size.z) - 1;
}

int32_t dungeon_choose_exported_level(const DungeonGround *ground, Notice *notice) {
    const int32_t level = dungeon_exported_level(ground);
    if (ground->dungeon->size.z > 1) {
        notice_add(notice, "wrote storey %d of %d; dungeon.level picks another", level + 1,
                   ground->dungeon->size.z);
    }
    return level;
}

BlockStore *dungeon_voxelise(void *state, BlockLooks *looks, Error *error) {
    DungeonGround *ground = state;
    Scene *scene = ground->scene;
    const int32_t level = dungeon_choose_exported_level(ground, &scene->notice);
    dungeon_show(ground, PURPOSE_MODEL, nullptr);
    DungeonView view = dungeon_ground_view(ground, level);
    view.cut = dungeon_ground_cut(ground, level, scene->settings.look.slice);
    return dungeon_voxels(&view, &ground->ground, looks, error);
}

static bool write_map(const ExportJob *job, MapWriter *write) {
    DungeonGround *ground = dungeon_ground(job->scene);
    const Dungeon *dungeon = dungeon_show(ground, PURPOSE_MODEL, nullptr);
    const int32_t level = dungeon_choose_exported_level(ground, job->notice);
    if (dungeon_count_floor(dungeon, level) == 0) {
        return FAIL(job->error, "the players know nothing of storey %d", level + 1);
    }
    return write(dungeon, level, job->sink, job->notice, job->error);
}

static bool write_text(const ExportJob *job) {
    return write_map(job, text_map_write);
}

static bool write_moving_ai(const ExportJob *job) {
    return write_map(job, moving_ai_write);
}

static bool write_tiled(const ExportJob *job) {
    return write_map(job, tmj_write);
}

static bool write_whole(const ExportJob *job) {
    return dungeon_file_write(dungeon_show(dungeon_ground(job->scene), PURPOSE_MODEL, nullptr),
                              FILE_MAX_MEGABYTES, job->sink, job->error);
}

const Exporter DUNGEON_EXPORTERS[] = {
    {"dungeon", "Whole dungeon", "Every storey, room, prop and note, as JSON that opens again",
     USE_CELLS, write_whole, .is_timeless = true},
    {"dd2vtt", "Tabletop map",
     "One storey with its walls, doors and lights, for Foundry and other tabletops", USE_TABLETOP,
     dungeon_write_tabletop},
    {"txt", "Text map", "A sign for each cell, to edit by hand or use in a roguelike", USE_CELLS,
     write_text, .is_timeless = true},
    {"map", "Pathfinding map", "Floor and rock alone, as the Moving AI benchmarks have them",
     USE_CELLS, write_moving_ai, .is_timeless = true},
    {"tmj", "Tiled map", "Tiles, doors, props and notes, for the Tiled editor and 2D game engines",
     USE_CELLS, write_tiled, .is_timeless = true},
    {},
};
