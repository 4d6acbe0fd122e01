#include "format/map/map.h"

#include <stdio.h>

#include "base/memory.h"

const char *const MAP_DIALECTS[] = {"auto",      "maze",    "nethack", "spaces",
                                    "roguelike", "sokoban", nullptr};

#define TEXT(name) offsetof(MapSettings, name), ""
static const Param PARAMS[] = {
    {"map.dialect", PARAM_CHOICE, offsetof(MapSettings, dialect), "auto", "How a text map is drawn",
     .choices = MAP_DIALECTS},
    {"map.legend", PARAM_TEXT, TEXT(legend),
     "What a text map's signs mean, such as X=rock,o=floor; also door, secret, water, deep, up, "
     "down, start, trap, crate and item",
     .count = MEMBER_SIZE(MapSettings, legend)},
    {"map.level", PARAM_INT, offsetof(MapSettings, level), "1",
     "Which level to open, of a text file that holds several", 1, 1000000, .usual_max = 100},
    {"map.walls", PARAM_TEXT, TEXT(walls),
     "The Tiled layers or groups that are rock, by name; if empty, those named like wall or "
     "collision",
     .count = MEMBER_SIZE(MapSettings, walls)},
    {"map.floor", PARAM_TEXT, TEXT(floor), "The Tiled layers that are floor; if empty, all others",
     .count = MEMBER_SIZE(MapSettings, floor)},
    {"map.wall_tiles", PARAM_TEXT, TEXT(wall_tiles),
     "The Tiled tiles that are rock, by their numbers in the layers, such as 2,7,20-35",
     .count = MEMBER_SIZE(MapSettings, wall_tiles)},
};
const ParamTable MAP_PARAMS = PARAM_TABLE(PARAMS);

void map_set_ground(Dungeon *dungeon, Cell cell, CellGround ground) {
    dungeon_cell(dungeon, cell)->ground = ground;
    dungeon_cell(dungeon, cell)->height = (int8_t)(ground == GROUND_SHALLOW ? SHALLOW_BED
                                                   : ground == GROUND_DEEP  ? DEEP_BED
                                                                            : 0);
}

void map_add_way(Dungeon *dungeon, Cell cell, Feature way) {
    Cell *first = way == FEATURE_WAY_UP ? &dungeon->entrance : &dungeon->exit;
    dungeon_cell(dungeon, cell)->feature = (uint8_t)way;
    if (first->x < 0) {
        *first = cell;
    }
}

void map_add_note(Dungeon *dungeon, Cell cell, const char *text) {
    const Cell last = {dungeon->size.x - 1, dungeon->size.y - 1, 0};
    if (text[0]) {
        dungeon_add_note(dungeon, cell_max(cell_min(cell, last), (Cell){}), text);
    }
}

Dungeon *map_finish(Dungeon *dungeon, bool is_good) {
    if (!is_good) {
        dungeon_destroy(dungeon);
    }
    return is_good ? dungeon : nullptr;
}
