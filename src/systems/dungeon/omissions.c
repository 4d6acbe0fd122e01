// Says what a dungeon has that a format cannot hold.
#include <string.h>

#include "systems/dungeon/state.h"

// Sets of these have a bit for each.
enum {
    OMITS_TITLE = 1 << 0,
    OMITS_NOTES = 1 << 1,
    OMITS_DOORS = 1 << 2,
    OMITS_DOOR_KINDS = 1 << 3,
    OMITS_LOCKS = 1 << 4,
    OMITS_FURNITURE = 1 << 5,
    OMITS_SMALL_PROPS = 1 << 6,
    OMITS_TRAPS_AND_KEYS = 1 << 7,
    OMITS_WAYS = 1 << 8,
    OMITS_STAIRS = 1 << 9,
    OMITS_HEIGHTS = 1 << 10,
    OMITS_CURVES = 1 << 11,
    OMITS_COLUMNS = 1 << 12,
    OMITS_TORCHES = 1 << 13,

    OMITS_NAMES = 1 << 14,
    OMITS_PROPS = 1 << 15,
    OMITS_WORDS = OMITS_TITLE | OMITS_NOTES | OMITS_NAMES,
    OMITTED_BY_MAPS = OMITS_HEIGHTS | OMITS_CURVES,
    OMITTED_BY_CELLS = OMITTED_BY_MAPS | OMITS_NOTES | OMITS_NAMES | OMITS_PROPS | OMITS_STAIRS |
                       OMITS_COLUMNS | OMITS_TORCHES,
};

static const struct {
    const char *extensions;
    unsigned omitted;
} FORMATS[] = {
    {"glb obj", OMITS_WORDS},
    {"vox", OMITS_WORDS | OMITS_LOCKS},
    {"dd2vtt", OMITS_WORDS | OMITS_LOCKS | OMITS_TRAPS_AND_KEYS},
    {"txt", OMITTED_BY_CELLS | OMITS_DOOR_KINDS},
    {"map", OMITTED_BY_CELLS | OMITS_TITLE | OMITS_DOORS | OMITS_FURNITURE | OMITS_SMALL_PROPS |
                OMITS_TRAPS_AND_KEYS | OMITS_WAYS},
    {"tmj", OMITTED_BY_MAPS},
};

static const struct {
    unsigned bit;
    const char *name;
} NAMES[] = {
    {OMITS_TITLE, "the title"},
    {OMITS_NAMES, "the rooms' names"},
    {OMITS_NOTES, "notes"},
    {OMITS_PROPS, "furniture"},
    {OMITS_DOORS, "doors"},
    {OMITS_DOOR_KINDS, "which doors are locked or barred"},
    {OMITS_LOCKS, "locks"},
    {OMITS_TRAPS_AND_KEYS, "traps and keys"},
    {OMITS_FURNITURE, "chests and barrels"},
    {OMITS_SMALL_PROPS, "rubble and items"},
    {OMITS_WAYS, "the ways in and out"},
    {OMITS_TORCHES, "torches"},
    {OMITS_COLUMNS, "columns"},
    {OMITS_STAIRS, "stairs"},
    {OMITS_HEIGHTS, "the heights of floors"},
    {OMITS_CURVES, "the curves of walls"},

};

static unsigned found_on_edge(Edge edge) {
    return (edge_has_door(edge) ? OMITS_DOORS : 0U) |
           (edge_door(edge) == DOOR_LOCKED || edge_door(edge) == DOOR_PORTCULLIS ? OMITS_DOOR_KINDS
                                                                                 : 0U) |
           (edge_door(edge) == DOOR_LOCKED ? OMITS_LOCKS : 0U);
}

static unsigned found_in_cell(DungeonCell cell) {
    static const unsigned BY_GROUND[GROUND_COUNT] = {[GROUND_STAIR] = OMITS_STAIRS,
                                                     [GROUND_SHAFT] = OMITS_STAIRS};
    static const unsigned BY_FEATURE[FEATURE_KEY + 1] = {
        [FEATURE_WAY_UP] = OMITS_WAYS,         [FEATURE_WAY_DOWN] = OMITS_WAYS,
        [FEATURE_CHEST] = OMITS_FURNITURE,     [FEATURE_BARREL] = OMITS_FURNITURE,
        [FEATURE_RUBBLE] = OMITS_SMALL_PROPS,  [FEATURE_ITEM] = OMITS_SMALL_PROPS,
        [FEATURE_TRAP] = OMITS_TRAPS_AND_KEYS, [FEATURE_KEY] = OMITS_TRAPS_AND_KEYS};
    return BY_GROUND[cell.ground] | BY_FEATURE[MIN(cell.feature, FEATURE_KEY)] |
           found_on_edge(cell.top) | found_on_edge(cell.left) |
           (cell.ground == GROUND_FLOOR && cell.height != 0 ? OMITS_HEIGHTS : 0U) |
           (cell_is_bent(cell) ? OMITS_CURVES : 0U) |
           (cell.marks & MARK_COLUMN ? OMITS_COLUMNS : 0U);
}

static unsigned found_in_storey(const Dungeon *dungeon, int32_t level, bool counts_torches) {
    unsigned found =
        (dungeon->title[0] ? OMITS_TITLE : 0U) | (arrlen(dungeon->notes) ? OMITS_NOTES : 0U);
    for (const Room *room = dungeon->rooms; room < arrend(dungeon->rooms); room++) {
        found |= (room->name ? OMITS_NAMES : 0U) | (room->note ? OMITS_NOTES : 0U);
    }
    found |= arrlen(dungeon->props) > 0 ? OMITS_PROPS : 0U;
    const DungeonCell *cells = dungeon_cell(dungeon, (Cell){0, 0, level});
    for (size_t i = 0; i < dungeon_level_area(dungeon); i++) {
        found |= found_in_cell(cells[i]) |
                 (counts_torches && (cells[i].marks & MARK_TORCHES) ? OMITS_TORCHES : 0U);
    }
    return found;
}

// Any other map that was read gets its torches anew each time.
static bool has_own_torches(const Settings *settings) {
    return settings_are_generated(settings) ||
           dungeon_reader(settings->format) == dungeon_file_read ||
           dungeon_reader(settings->format) == vtt_read;
}

static unsigned omitted_by(const Exporter *exporter) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (text_has_word(FORMATS[i].extensions, exporter->extension)) {
            return FORMATS[i].omitted;
        }
    }
    return 0;
}

void dungeon_list_omissions(void *state, Omissions *omissions) {
    DungeonGround *ground = state;
    if (omissions->exporter->use == USE_SETTINGS) {
        if (ground->display->for_players) {
            notice_add(&omissions->remarks,
                       "it holds the whole dungeon with its secrets, so it is not for players");
        }
        return;
    }
    if (omissions->exporter->use == USE_MESH &&
        dungeon_model_detail(dungeon_show(ground, PURPOSE_MODEL, nullptr)) == 0) {
        omissions_add(omissions, "the props and torches of a dungeon this large");
    }
    const unsigned omitted =
        omitted_by(omissions->exporter) &
        found_in_storey(dungeon_show(ground, PURPOSE_MODEL, nullptr),
                        dungeon_exported_level(ground), has_own_torches(&ground->scene->settings));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (omitted & NAMES[i].bit) {
            omissions_add(omissions, NAMES[i].name);
        }
    }
}
