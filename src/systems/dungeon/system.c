// The dungeon as a ground: generated or read from a map, with doors that open.
#include "systems/dungeon/system.h"

#include "grid/cell_stream.h"
#include "scene/formats.h"
#include "sim/dungeon/dungeon_spans.h"
#include "systems/dungeon/references.h"

static Dungeon *read_map(Scene *scene, Error *error) {
    const Settings *settings = &scene->settings;
    const Format *format = format_pick(settings->format, settings->file, error);
    const MapFile file = scene_map_file(scene);
    Dungeon *dungeon =
        format ? format->read_map(&file, &settings->map, &scene->reading, error) : NULL;
    const bool is_good = dungeon && dungeon_finish_import(dungeon, error);
    if (dungeon && !is_good && scene->reading.text[0]) { // the way it was read may be why
        const Error cause = *error;
        error_set(error, "%s; %s", cause.message, scene->reading.text);
    }
    return map_finish(dungeon, is_good);
}

static Dungeon *read_stored(Bytes state, Error *error) {
    Reader reader = {state, false};
    Reader ahead = reader;
    const Cell size = reader_cell(&ahead);
    const bool is_there = size.z == 1 && MIN(size.x, size.y) > 0 &&
                          (double)size.x * size.y * sizeof(DungeonCell) <= (double)state.size;
    if (!is_there) {
        error_set(error, "the stored dungeon is damaged");
        return NULL;
    }
    Dungeon *dungeon = dungeon_create(size.x, size.y, 1, error);
    return map_finish(dungeon, dungeon && dungeon_read(dungeon, &reader, error));
}

// A save's dungeon is the one that it stores, however its map is read today, or if it is refused.
static Dungeon *load(Scene *scene, Error *error) {
    Dungeon *read = read_map(scene, error);
    if (!scene->settings.resumes) {
        notice_join(&scene->notice, &scene->reading);
        return read;
    }
    Dungeon *stored = read_stored(scene->stored_state, error);
    if (stored && read && cell_equal(stored->size, read->size)) {
        stored->signs = read->signs;
        stored->is_entrance_guessed = read->is_entrance_guessed;
        read->signs = NULL;
    } else {
        scene->reading = (Notice){""};
    }
    dungeon_destroy(read);
    return stored;
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    Dungeon *dungeon = settings->file[0]
                           ? load(scene, error)
                           : dungeon_generate(&settings->dungeon, settings->seed, progress, error);
    if (!dungeon) {
        return NULL;
    }
    DungeonGround *ground = NEW(DungeonGround);
    ground->scene = scene;
    ground->dungeon = scene->ground.dungeon = dungeon;
    scene->ground.spans = dungeon_spans_create(dungeon);
    dungeon_ground_forget_shown(ground);
    dungeon_palette_init(&ground->palette);
    return ground;
}

static bool check(const Scene *scene, const char *key, Error *error) {
    const int32_t level = scene->settings.display.level;
    const int32_t count = scene->ground.dungeon->size.z;
    return strcmp(key, "dungeon.level") != 0 || level <= count ||
           FAIL(error, "%s: there is no storey %d in a dungeon of %d", key, level, count);
}

static void destroy(void *state) {
    DungeonGround *ground = state;
    dungeon_ground_forget_shown(ground);
    for (int i = 0; i < DUNGEON_MAX_LEVELS; i++) {
        tile_cache_free(&ground->storeys[i].tiles);
        tile_cache_free(&ground->storeys[i].slab);
    }
    spans_destroy(ground->scene->ground.spans);
    dungeon_destroy(ground->dungeon);
    free(ground);
}

Cell scene_dungeon_span(const Scene *scene, Cell cell) {
    return dungeon_span_of(scene->ground.dungeon, scene->ground.spans, cell);
}

Cell scene_dungeon_cell(const Scene *scene, Cell span) {
    return (Cell){
        span.x, span.y,
        dungeon_level_of(scene->ground.dungeon, spans_get(scene->ground.spans, span)->floor)};
}

void scene_set_door(Scene *scene, Cell cell, int side, bool is_open) {
    Dungeon *dungeon = scene->ground.dungeon;
    const Edge edge = dungeon_edge(dungeon, cell, side);
    dungeon_set_edge(dungeon, cell, side,
                     (Edge)(is_open ? edge | EDGE_OPENED : edge & ~EDGE_OPENED));
    dungeon_mark_changed(dungeon, cell);
    dungeon_ground_show_door(scene->slots[0].state, (Doorway){cell, side});
    for (int i = 0; i < 2; i++) {
        const Cell column = i ? cell_beside(cell, side) : cell;
        if (cell_within(column, dungeon->size)) {
            scene_announce_edit(scene, column.x, column.y);
        }
    }
}

static void obey(void *state, const Command *command) {
    DungeonGround *ground = state;
    if (command->kind != COMMAND_USE_DOOR) {
        return;
    }
    const Cell cell = dungeon_ground_pick(ground, command->point);
    const double x = command->point.x - cell.x;
    const double y = command->point.y - cell.y;
    const double gaps[SQUARE_SIDES] = {y, 1 - x, 1 - y, x};
    int nearest = -1;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        if (edge_has_door(dungeon_edge(ground->dungeon, cell, side)) &&
            (nearest < 0 || gaps[side] < gaps[nearest])) {
            nearest = side;
        }
    }
    if (nearest >= 0) {
        scene_set_door(ground->scene, cell, nearest,
                       edge_is_shut(dungeon_edge(ground->dungeon, cell, nearest)));
    }
}

static void write_state(const void *state, Sink sink) {
    dungeon_write(((const DungeonGround *)state)->dungeon, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    DungeonGround *ground = state;
    ground->is_counted = false;
    dungeon_ground_forget_shown(ground);
    return dungeon_read(ground->dungeon, reader, error);
}

static void count(DungeonGround *ground) {
    const Scene *scene = ground->scene;
    ground->is_counted = true;
    ground->census = dungeon_census(ground->dungeon, scene->ground.spans);
    const Cell entrance = scene_dungeon_span(scene, ground->dungeon->entrance);
    const Cell exit = scene_dungeon_span(scene, ground->dungeon->exit);
    RouteFinder *finder = route_finder_create(scene->ground.spans, ROUTE_GAIT);
    ground->main_route =
        MIN(entrance.z, exit.z) >= 0 ? route_find(finder, entrance, exit, NULL) : -1;
    route_finder_destroy(finder);
}

static void report(void *state, json_object *whole) {
    DungeonGround *ground = state;
    if (!ground->is_counted) {
        count(ground);
    }
    const DungeonCensus *census = &ground->census;
    const Dungeon *dungeon = ground->dungeon;
    json_object *section = json_put_object(whole, "dungeon");
    json_put_integer(section, "rooms", arrlen(dungeon->rooms));
    json_put_integer(section, "loops", census->loops);
    json_put_integer(section, "dead_ends", census->dead_ends);
    json_put_number(section, "main_route", ground->main_route < 0 ? NAN : ground->main_route);
    json_put_integer(section, "floor_cells", census->floor_cells);
    json_put_integer(section, "walls", census->walls);
    json_put_integer(section, "pillars", census->pillars);
    json_put_integer(section, "doors", census->doors);
    json_put_integer(section, "regions", census->regions);
    json_put_integer(section, "levels", dungeon->size.z);
    json_put_integers(section, "size", (int64_t[]){dungeon->size.x, dungeon->size.y}, 2);
}

// The notes of the cell's room; outside rooms, those of the cell itself.
static void describe_notes(const Dungeon *dungeon, Cell cell, int32_t room, char *text,
                           size_t size) {
    for (ptrdiff_t i = 0; i < arrlen(dungeon->notes); i++) {
        const Cell at = dungeon->notes[i].cell;
        if ((room >= 0 && room_box_holds(&dungeon->rooms[room], at)) || cell_equal(at, cell)) {
            text_append(text, size, "\n%s", dungeon->notes[i].text);
        }
    }
    text_mark_cut(text, size);
}

int32_t scene_exported_level(const Scene *scene) {
    return CLAMP(scene->settings.display.level, 1, scene->ground.dungeon->size.z) - 1;
}

static BlockStore *voxelise(void *state, BlockLooks *looks, Error *error) {
    const DungeonGround *ground = state;
    scene_show_dungeon(ground->scene, PURPOSE_MODEL, NULL);
    DungeonView view = dungeon_ground_view(ground, scene_exported_level(ground->scene));
    view.cut = dungeon_ground_cut(ground, view.level, ground->scene->settings.look.slice);
    return dungeon_voxels(&view, ground->scene->ground.flow, ground->scene->ground.spans, looks,
                          error);
}

static void describe(const Dungeon *dungeon, Cell cell, char *text, size_t size) {
    const DungeonCell here = dungeon_get(dungeon, cell);
    const int32_t room = dungeon_room_at(dungeon, cell);
    if (room >= 0) {
        text_append(text, size, "%d: %s", room + 1, ROOM_SHAPE_NAMES[dungeon->rooms[room].shape]);
    } else {
        text_append(text, size, here.ground == GROUND_STAIR ? "stairs" : "passage");
    }
    if (here.prop >= PROP_KEY) {
        text_append(text, size, ", %s key", KEY_COLOURS[here.prop - PROP_KEY].name);
    } else if (here.prop != PROP_NONE) {
        text_append(text, size, ", %s", prop_name((Prop)here.prop));
    }
    text_append(text, size, "  (%d, %d)", cell.x, cell.y);
    describe_notes(dungeon, cell, room, text, size);
}

// What a click means follows from the dungeon itself, so that it means the same when it is
// repeated.
static void inspect(void *state, const Point *pointer, Status *status) {
    const DungeonGround *ground = state;
    const Dungeon *dungeon = ground->dungeon;
    const Dungeon *shown = scene_show_dungeon(ground->scene, PURPOSE_PICTURE, NULL);
    snprintf(status->title, sizeof status->title, "%s", dungeon->title);
    text_mark_cut(status->title, sizeof status->title);
    const Cell cell = pointer ? dungeon_ground_pick(ground, *pointer) : (Cell){-1, -1, 0};
    if (!dungeon_is_floor(dungeon, cell)) {
        return;
    }
    status->has_hovered_cell = true;
    for (int side = 0; side < SQUARE_SIDES; side++) {
        status->hovers_on_door |= edge_has_door(dungeon_edge(dungeon, cell, side));
    }
    status->hovered_cell = (Cell){
        cell.x, cell.y, MAX(dungeon_floor_height(dungeon, cell) + SPAN_UNIT - 1, 0) / SPAN_UNIT};
    if (dungeon_is_floor(shown, cell)) {
        describe(shown, cell, status->hover, sizeof status->hover);
    }
}

const System DUNGEON_SYSTEM = {
    .worlds = WORLDS_DUNGEON,
    .part = "ground",
    .create = create,
    .check = check,
    .destroy = destroy,
    .obey = obey,
    .write = write_state,
    .read = read_state,
    .report = report,
    .outline = dungeon_ground_outline,
    .draw = dungeon_ground_draw,
    .voxelise = voxelise,
    .inspect = inspect,
};
