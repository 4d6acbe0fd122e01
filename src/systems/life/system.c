// Life in two dimensions, as a world of its own.
#include <string.h>

#include "systems/life/state.h"

#include "format/pattern/pattern.h"

enum {
    CAGED_MOST_CELLS = 48 * 48,
    MOST_TILES_TRACKED_UNSEEN = 256,
    MOST_PLANES_FOR_TRAILS = 1 << 15,
    LONGEST_LEAP = 600, // generations between looks at the progress
};

static const LifeArea EVERYWHERE = {{INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX}};

// Until it is first drawn, a small pattern is tracked whole, so that a shot of it has its past. A
// tower is, for as long as it fits, since an export takes all of it.
static void record(LifeWorld *world) {
    const int32_t tower = world->options->tower;
    const size_t tiles = life_tile_count(world->life);
    if (tower && (!world->has_been_drawn || tiles * (size_t)tower <= TRACKS_MAX_PLANES)) {
        world->tracks.watched = EVERYWHERE;
    } else if (!world->has_been_drawn) {
        world->tracks.watched = tiles <= MOST_TILES_TRACKED_UNSEEN ? EVERYWHERE : (LifeArea){};
    }
    tracks_record(&world->tracks, world->life);
}

void life_world_keep_whole_tower(LifeWorld *world) {
    LifeTracks *tracks = &world->tracks;
    const int32_t tower = world->options->tower;
    if (!tower) {
        return;
    }
    tracks->first = CLAMP(tracks->whole_since, tracks->first, tracks->last);
    const int64_t height = tracks->last - tracks->first + 1;
    if (height < MIN(tower, tracks->last + 1)) {
        notice_add(&world->scene->notice,
                   "the tower is %lld high, since no earlier generation was kept whole",
                   (long long)height);
    }
}

static void follow_display(LifeWorld *world) {
    const LifeOptions *display = world->options;
    const int32_t *board = life_rule(world->life)->board;
    const bool is_hex = life_rule(world->life)->grid == GRID_SIX;
    const bool is_flat = is_hex || display->tower;
    const bool is_small = board[0] && board[1] &&
                          (int64_t)board[0] * board[1] <= CAGED_MOST_CELLS &&
                          MAX(board[0], board[1]) <= 120;
    world->view = (LifeView){
        world->life, is_hex, display->is_upright && !is_flat, is_small && !is_flat, {{}, {}}};
    tracks_clear(&world->tracks);
    world->tracks.depth = display->tower ? display->tower : LIFE_PAST;
    world->tracks.most_planes = display->tower ? TRACKS_MAX_PLANES : MOST_PLANES_FOR_TRAILS;
    world->edits++;
    record(world);
}

// A save's rule is the one that it stores, however the rule's name is read today.
static Life *begin_life(Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    if (settings->resumes) {
        return life_create_as_stored(scene->stored_state, error);
    }
    const LifeSettings *start = &life_options(settings)->start;
    if (settings_are_generated(settings)) {
        return life_start(start, settings->seed, progress, error);
    }
    return pattern_read(scene->ground_file, start->rule, &scene->notice, error);
}

static void *create(Scene *scene, Progress *progress, Error *error) {
    const Settings *settings = &scene->settings;
    Life *life = begin_life(scene, progress, error);
    if (!life) {
        return nullptr;
    }
    if (life_cells_off_board(life) > 0 &&
        (settings->file[0] || life_options(settings)->start.start != START_SOUP)) {
        notice_add(&scene->notice, "%lld cells lie off the rule's board and were left out",
                   (long long)life_cells_off_board(life));
    }
    LifeWorld *world = NEW(LifeWorld);
    *world = (LifeWorld){scene, life_options(settings), life, .reached = LIFE_NOWHERE};
    life_palette_init(&world->palette);
    follow_display(world);

    return world;
}

static void destroy(void *state) {
    LifeWorld *world = state;
    tile_cache_free(&world->cubes);
    tile_cache_free(&world->layers);
    tile_cache_free(&world->board);
    tracks_clear(&world->tracks);
    arrfree(world->far);
    life_destroy(world->life);
    free(world);
}

static bool tick(void *state, Error *error) {
    LifeWorld *world = state;
    const bool is_good = life_advance(world->life, 1, error);
    record(world);
    return is_good;
}

// It stops short of the generations that will be tracked.
static int64_t leap(void *state, int64_t ticks) {
    const LifeWorld *world = state;
    const int64_t before = life_generation(world->life);
    Error error; // the next tick meets it again
    life_advance(world->life, CLAMP(ticks - world->tracks.depth, 0, LONGEST_LEAP), &error);
    return life_generation(world->life) - before;
}

void life_world_note_edit(LifeWorld *world) {
    world->edits++;
    record(world);
}

static void follow_setting(void *state, const char *key) {
    if (strcmp(key, "life.tower") == 0) {
        follow_display(state);
    }
}

static void write_state(const void *state, Sink sink) {
    life_write(((const LifeWorld *)state)->life, sink);
}

static bool read_state(void *state, Reader *reader, Error *error) {
    LifeWorld *world = state;
    const bool is_good = life_read(world->life, reader, error);
    world->scene->plot.point_count = 0;
    follow_display(world);
    return is_good;
}

static void write_past(const void *state, Sink sink) {
    const LifeWorld *world = state;
    for (int axis = 0; axis < 2; axis++) {
        sink_u64s(
            sink,
            (uint64_t[]){(uint64_t)world->reached.low[axis], (uint64_t)world->reached.end[axis]},
            2);
    }
    tracks_write(&world->tracks, sink);
}

static void read_past(void *state, Reader *reader) {
    LifeWorld *world = state;
    LifeArea reached;
    bool is_an_area = true;
    for (int axis = 0; axis < 2; axis++) {
        reached.low[axis] = (int64_t)reader_u64(reader);
        reached.end[axis] = (int64_t)reader_u64(reader);
        is_an_area &= -(INT64_C(1) << 38) < reached.low[axis] &&
                      reached.low[axis] < reached.end[axis] && reached.end[axis] < INT64_C(1) << 38;
    }
    // A bounded board is always its own size.
    const int32_t *board = life_rule(world->life)->board;
    if (is_an_area && !(board[0] && board[1])) {
        world->reached = reached;
    }
    tracks_read(&world->tracks, world->life, reader);
}

const LifeCensus *life_world_census(LifeWorld *world) {
    if (world->census_stamp != life_world_stamp(world)) {
        world->census_stamp = life_world_stamp(world);
        world->census = life_census(world->life);
        plot_add(&world->scene->plot, (double)life_generation(world->life),
                 (double[]){(double)world->census.population}, 1);
    }
    return &world->census;
}

static void report(void *state, json_object *whole) {
    const Life *life = ((const LifeWorld *)state)->life;
    const LifeCensus *census = life_world_census(state);
    char rule[LIFE_RULE_TEXT_SIZE];
    life_rule_format(life_rule(life), rule);
    json_object *section = json_put_object(whole, "life");
    json_put_integer(section, "generation", life_generation(life));
    json_put_integer(section, "population", census->population);
    json_put_text(section, "rule", rule);
    json_put_integers(section, "size",
                      (int64_t[]){census->bounds.end[0] - census->bounds.low[0],
                                  census->bounds.end[1] - census->bounds.low[1]},
                      2);
}

static void inspect(void *state, const Point *pointer, Status *status) {
    const LifeWorld *world = state;
    if (pointer) {
        int64_t at[2];
        life_cell_at(&world->view, *pointer, at);
        snprintf(status->place, sizeof status->place, "cell %lld, %lld", (long long)at[0],
                 (long long)at[1]);
    }
    status->stays_in_view = world->options->follows;
    status->is_upright = world->view.is_upright;
    if (!world->view.is_upright) {
        show_population(world->scene, &status->plot);
    }
}

const System LIFE_SYSTEM = {
    .name = "life",
    .title = "Life",
    .part = "life",
    .worlds = LIFE_WORLDS,
    .settings_size = sizeof(LifeOptions),
    .groups = LIFE_GROUPS,
    .idle_keys = LIFE_IDLE_KEYS,
    .key_uses = LIFE_KEY_USES,
    .uses_seed = life_world_uses_seed,
    .formats = LIFE_FORMATS,
    .exporters = LIFE_EXPORTERS,
    .verbs = LIFE_VERBS,
    .tools = LIFE_TOOLS,
    .tool_options = &LIFE_TOOL_OPTIONS,
    .actions = LIFE_ACTIONS,
    .create = create,
    .destroy = destroy,
    .tick = tick,
    .leap = leap,
    .follow_setting = follow_setting,
    .version = 1,
    .write = write_state,
    .read = read_state,
    .write_past = write_past,
    .read_past = read_past,
    .report = report,
    .outline = life_world_outline,
    .draw = life_world_draw,
    .voxelise = life_world_voxelise,
    .inspect = inspect,
};
