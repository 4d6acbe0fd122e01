// Any run of commands, seeks, undos and redos, against an oracle that keeps every state whole.
#include "support/commands.h"
#include "support/small_scenes.h"
#include "support/timelines.h"

typedef struct Still {
    uint8_t *state; // stb_ds arrays
    Assignment *rules;
    uint64_t hash;
} Still;

enum { MOST_TICKS = 120 };

// One way that things went, from the start.
typedef struct Story {
    int32_t stills[MOST_TICKS]; // by tick, after all of that tick's commands
    int64_t tick, last_tick;
    int64_t last_edit; // its tick, or -1
    int64_t fork;      // where one that is set aside parts from the present one
} Story;

typedef struct Oracle {
    Scene *twin;     // which has no timeline
    Still *stills;   // stb_ds arrays
    Story *aside[2]; // by Travel
    Story story;
} Oracle;

static void keep_still(Oracle *oracle) {
    const Scene *twin = oracle->twin;
    Story *story = &oracle->story;
    story->tick = story->last_tick = scene_tick_count(twin);
    story->stills[story->tick] = (int32_t)arrlen(oracle->stills);
    const Still still = {state_of(twin), settings_list_live(&twin->settings), scene_hash(twin)};
    arrput(oracle->stills, still);
}

static const Still *present_still(const Oracle *oracle) {
    return &oracle->stills[oracle->story.stills[oracle->story.tick]];
}

static void restore(Oracle *oracle) {
    const Still *still = present_still(oracle);
    Error error;
    for (const Assignment *rule = still->rules; rule < arrend(still->rules); rule++) {
        assert_true(settings_set(&oracle->twin->settings, rule->key, rule->value, &error));
    }
    assert_true(scene_read(oracle->twin, (Bytes){still->state, arrlenu(still->state)}, &error));
}

static void oracle_seek(Oracle *oracle, int64_t tick) {
    Story *story = &oracle->story;
    if (story->tick != MIN(tick, story->last_tick)) {
        story->tick = MIN(tick, story->last_tick);
        restore(oracle);
    }
    while (story->tick < tick) {
        advance(oracle->twin, 1);
        keep_still(oracle);
    }
}

static void oracle_submit(Oracle *oracle, const Command *command) {
    const Command meant = scene_interpret(oracle->twin, command);
    if (!scene_submit(oracle->twin, &meant) || !scene_is_changed_by(oracle->twin, &meant)) {
        return;
    }
    Story *story = &oracle->story;
    const int64_t now = story->tick;
    const bool loses_edits = story->last_edit > now;
    const Story *redos = oracle->aside[TRAVEL_REDO];
    if (loses_edits || command->begins_edit) {
        Story before = *story;
        before.fork = now;
        before.tick = before.last_tick = loses_edits ? story->last_tick : now;
        arrput(oracle->aside[TRAVEL_UNDO], before);
        arrclear(oracle->aside[TRAVEL_REDO]);
        story->last_edit = now;
    } else if (arrlen(redos) > 0 && redos[arrlen(redos) - 1].fork > now) {
        arrclear(oracle->aside[TRAVEL_REDO]);
    }
    keep_still(oracle);
}

static void oracle_travel(Oracle *oracle, Travel way) {
    if (arrlen(oracle->aside[way]) == 0 || oracle->story.last_edit > oracle->story.tick) {
        return;
    }
    Story left = oracle->story;
    oracle->story = arrpop(oracle->aside[way]);
    left.fork = oracle->story.fork;
    left.tick = MAX(left.tick, left.fork);
    arrput(oracle->aside[way == TRAVEL_UNDO ? TRAVEL_REDO : TRAVEL_UNDO], left);
    restore(oracle);
}

static void oracle_free(Oracle *oracle) {
    for (Still *still = oracle->stills; still < arrend(oracle->stills); still++) {
        arrfree(still->state);
        assignments_free(&still->rules);
    }
    arrfree(oracle->stills);
    arrfree(oracle->aside[TRAVEL_UNDO]);
    arrfree(oracle->aside[TRAVEL_REDO]);
    scene_destroy(oracle->twin);
}

typedef struct Trial {
    uint64_t seed;
    Random random;
    Scene *scene;
    Timeline *timeline;
    bool may_forget;
    Oracle oracle;
} Trial;

static Trial trial_start(uint64_t seed, size_t most_bytes) {
    Scene *scene = open_small_scene(seed);
    Trial trial = {seed,
                   {seed},
                   scene,
                   timeline_create(scene, most_bytes),
                   most_bytes < SIZE_MAX,
                   {open_small_scene(seed), .story.last_edit = -1}};
    keep_still(&trial.oracle);
    return trial;
}

static void trial_end(Trial *trial) {
    oracle_free(&trial->oracle);
    timeline_destroy(trial->timeline);
    scene_destroy(trial->scene);
}

static void compare(Trial *trial) {
    Oracle *oracle = &trial->oracle;
    const Story *story = &oracle->story;
    const Still *still = present_still(oracle);
    if (scene_tick_count(trial->scene) != story->tick || scene_hash(trial->scene) != still->hash) {
        fail_msg("seed %llu went another way at tick %lld", (unsigned long long)trial->seed,
                 (long long)story->tick);
    }
    Assignment *rules = settings_list_live(scene_settings(trial->scene));
    for (ptrdiff_t i = 0; i < arrlen(rules); i++) {
        assert_string_equal(rules[i].value, still->rules[i].value);
    }
    assignments_free(&rules);
    assert_int_equal(timeline_last_tick(trial->timeline), story->last_tick);
    assert_int_equal(timeline_has_edits_ahead(trial->timeline), story->last_edit > story->tick);
    for (Travel way = TRAVEL_UNDO; way <= TRAVEL_REDO; way++) {
        const bool can_travel = timeline_can_travel(trial->timeline, way);
        if (trial->may_forget && !can_travel) {
            arrclear(oracle->aside[way]);
        }
        assert_int_equal(can_travel, arrlen(oracle->aside[way]) > 0);
    }
}

// Undos and redos come in runs, so that they go deep.
static void take_any_step(Trial *trial) {
    Random *random = &trial->random;
    const int32_t choice = random_below(random, 20);
    if (choice < 11) {
        const Command command = any_command(trial->scene, random);
        timeline_submit(trial->timeline, &command);
        oracle_submit(&trial->oracle, &command);
    } else if (choice < 17) {
        const int32_t ticks = choice < 13 ? -random_below(random, 9) : random_below(random, 9);
        const int64_t tick = MIN(scene_tick_count(trial->scene) + ticks, MOST_TICKS - 1);
        const int64_t first = timeline_first_tick(trial->timeline);
        seek(trial->timeline, tick);
        oracle_seek(&trial->oracle, MAX(tick, first));
    } else {
        const Travel way = random_below(random, 2) ? TRAVEL_UNDO : TRAVEL_REDO;
        for (int32_t left = random_between(random, 1, 3); left > 0; left--) {
            travel(trial->timeline, way);
            oracle_travel(&trial->oracle, way);
            compare(trial);
        }
    }
    compare(trial);
}

static uint64_t runs_wanted(uint64_t usual) {
    const char *wanted = getenv("DIORAMA_RUNS");
    return wanted ? strtoull(wanted, nullptr, 10) : usual;
}

TEST(any_run_gives_the_states_that_were_kept_whole) {
    for (uint64_t seed = 0; seed < runs_wanted(45); seed++) {
        Trial trial = trial_start(seed, SIZE_MAX);
        for (int step = 0; step < 80; step++) {
            take_any_step(&trial);
        }
        trial_end(&trial);
    }
}

static size_t packed_size(const Scene *scene) {
    Packed packed = scene_pack(scene, PACK_QUICKLY);
    const size_t size = arrlenu(packed.data);
    arrfree(packed.data);
    return size;
}

// A scene whose one state takes much of the limit may pass it, so that its last edit can be undone.
TEST(under_a_tiny_limit_it_forgets_but_stays_true) {
    enum { MOST = 32000, SMALL_STATE = 1500 };
    int forgetful_runs = 0;
    int bounded_runs = 0;
    for (uint64_t seed = 0; seed < runs_wanted(18); seed++) {
        Trial trial = trial_start(seed, MOST);
        bool is_small = true;
        for (int step = 0; step < 400; step++) {
            is_small = is_small && packed_size(trial.scene) < SMALL_STATE;
            take_any_step(&trial);
            is_small = is_small && packed_size(trial.scene) < SMALL_STATE;
            assert_in_range(timeline_bytes(trial.timeline), 0, is_small ? MOST : SIZE_MAX);
        }
        forgetful_runs += timeline_first_tick(trial.timeline) > 0;
        bounded_runs += is_small;
        trial_end(&trial);
    }
    assert_true(forgetful_runs >= 4 && bounded_runs >= 4);
}

TEST(with_no_room_at_all_it_stays_true) {
    for (uint64_t seed = 0; seed < runs_wanted(18); seed++) {
        Trial trial = trial_start(seed, 1);
        for (int step = 0; step < 80; step++) {
            take_any_step(&trial);
        }
        trial_end(&trial);
    }
}

TEST(undoing_everything_gives_the_first_hash_and_redoing_it_the_last) {
    for (uint64_t seed = 0; seed < runs_wanted(18); seed++) {
        Random random = {seed};
        Scene *scene = open_small_scene(seed);
        Timeline *timeline = timeline_create(scene, SIZE_MAX);
        const uint64_t first = scene_hash(scene);
        for (int step = 0; step < 30; step++) {
            Command command = any_command(scene, &random);
            command.begins_edit = true;
            give(timeline, command);
            seek(timeline, scene_tick_count(scene) + random_between(&random, -3, 5));
        }
        seek(timeline, timeline_last_tick(timeline));
        const uint64_t last = scene_hash(scene);
        for (int step = 0; step < 30; step++) {
            travel(timeline, TRAVEL_UNDO);
        }
        assert_false(timeline_can_travel(timeline, TRAVEL_UNDO));
        seek(timeline, 0);
        assert_int_equal(scene_hash(scene), first);
        for (int step = 0; step < 30; step++) {
            travel(timeline, TRAVEL_REDO);
        }
        seek(timeline, timeline_last_tick(timeline)); // some worlds have no edits to redo
        assert_int_equal(scene_hash(scene), last);
        timeline_destroy(timeline);
        scene_destroy(scene);
    }
}

RUN_TESTS(CASE(any_run_gives_the_states_that_were_kept_whole),
          CASE(under_a_tiny_limit_it_forgets_but_stays_true),
          CASE(with_no_room_at_all_it_stays_true),
          CASE(undoing_everything_gives_the_first_hash_and_redoing_it_the_last))
