#include "systems/dungeon/omissions.h"

#include "scene/formats.h"
#include "systems/dungeon/mesh/storey.h"

static const struct {
    unsigned bit;
    const char *name;
} NAMES[] = {
    {OMITS_TITLE, "the title"},
    {OMITS_NOTES, "notes"},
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
    {OMITS_FLOOD, "flowing water"},
    {OMITS_TAPS, "springs and drains"},
    {OMITS_GAUGES, "gauges"},
    {OMITS_PLUGIN_LOGIC, "what plugins' blocks do"},
    {OMITS_TROLLS, "trolls"},
    {OMITS_ROUTE, "the route"},
};

static unsigned found_on_edge(Edge edge) {
    return (edge_has_door(edge) ? OMITS_DOORS : 0U) |
           (edge_door(edge) == DOOR_LOCKED || edge_door(edge) == DOOR_PORTCULLIS ? OMITS_DOOR_KINDS
                                                                                 : 0U) |
           (edge_door(edge) == DOOR_LOCKED ? OMITS_LOCKS : 0U);
}

static unsigned found_in_cell(DungeonCell cell) {
    static const unsigned BY_GROUND[GROUND_COUNT] = {
        [GROUND_STAIR] = OMITS_STAIRS, [GROUND_SHAFT] = OMITS_STAIRS};
    static const unsigned BY_PROP[PROP_KEY + 1] = {
        [PROP_WAY_UP] = OMITS_WAYS,         [PROP_WAY_DOWN] = OMITS_WAYS,
        [PROP_CHEST] = OMITS_FURNITURE,     [PROP_BARREL] = OMITS_FURNITURE,
        [PROP_RUBBLE] = OMITS_SMALL_PROPS,  [PROP_ITEM] = OMITS_SMALL_PROPS,
        [PROP_TRAP] = OMITS_TRAPS_AND_KEYS, [PROP_KEY] = OMITS_TRAPS_AND_KEYS};
    return BY_GROUND[cell.ground] | BY_PROP[MIN(cell.prop, PROP_KEY)] | found_on_edge(cell.top) |
           found_on_edge(cell.left) |
           (cell.ground == GROUND_FLOOR && cell.height != 0 ? OMITS_HEIGHTS : 0U) |
           (cell_is_bent(cell) ? OMITS_CURVES : 0U) |
           (cell.marks & MARK_COLUMN ? OMITS_COLUMNS : 0U);
}

static unsigned found_in_storey(const Dungeon *dungeon, int32_t level, bool counts_torches) {
    unsigned found =
        (dungeon->title[0] ? OMITS_TITLE : 0U) | (arrlen(dungeon->notes) ? OMITS_NOTES : 0U);
    const DungeonCell *cells = dungeon_cell(dungeon, (Cell){0, 0, level});
    for (size_t i = 0; i < dungeon_level_area(dungeon); i++) {
        found |= found_in_cell(cells[i]) |
                 (counts_torches && (cells[i].marks & MARK_TORCHES) ? OMITS_TORCHES : 0U);
    }
    return found;
}

// Any other map that was read gets its torches anew each time.
static bool has_own_torches(const Settings *settings) {
    Error error;
    const Format *format =
        settings->file[0] ? format_pick(settings->format, settings->file, &error) : NULL;
    return !format || format->read_map == vtt_read;
}

void note_omissions(const Scene *scene, const Dungeon *dungeon, unsigned omitted, Notice *notice) {
    const Inhabitants on_it = scene_inhabitants(scene);
    unsigned found = (on_it.has_trolls ? OMITS_TROLLS : 0U) | (on_it.has_route ? OMITS_ROUTE : 0U) |
                     (on_it.has_flood ? OMITS_FLOOD : 0U) | (on_it.has_taps ? OMITS_TAPS : 0U) |
                     (on_it.has_gauges ? OMITS_GAUGES : 0U) |
                     (on_it.has_plugin_blocks ? OMITS_PLUGIN_LOGIC : 0U);
    if (dungeon) {
        found |= found_in_storey(dungeon, scene_exported_level(scene),
                                 has_own_torches(scene_settings(scene)));
    }
    char list[512] = "";
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (found & omitted & NAMES[i].bit) {
            text_append(list, sizeof list, "%s%s", *list ? "; " : "", NAMES[i].name);
        }
    }
    if (*list) {
        notice_add(notice, "this format leaves out %s", list);
    }
}
