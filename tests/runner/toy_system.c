// This program has a registry of its own, with one toy in it. So whatever works here knows none of
// the real systems.
#include "scene/registry.h"
#include "support/container.h"
#include "support/saves.h"
#include "support/timelines.h"

// A count that grows by a step at each tick. Version 1 stored it in 4 bytes, and version 2 in 8.
typedef struct Counter {
    const int32_t *step;
    uint64_t count;
    uint32_t version_read;
} Counter;

static const System COUNTER_SYSTEM;

static void *create(Scene *scene, Progress *, Error *) {
    Counter *counter = NEW(Counter);
    counter->step = settings_part(&scene->settings, &COUNTER_SYSTEM);
    counter->count = scene->ground_file.size; // a tally has a byte for each
    return counter;
}

static bool tick(void *state, Error *) {
    Counter *counter = state;
    counter->count += (uint64_t)*counter->step;
    return true;
}

static void multiply(void *state, const Command *command) {
    uint64_t factor;
    command_read(command, &factor, sizeof factor);
    ((Counter *)state)->count *= factor;
}

static void write_state(const void *state, Sink sink) {
    sink_u64(sink, ((const Counter *)state)->count);
}

static bool read_state(void *state, Reader *reader, Error *) {
    Counter *counter = state;
    counter->count = reader_u64(reader);
    counter->version_read = 2;
    return true;
}

static bool read_older(void *state, uint32_t version, Reader *reader, Error *) {
    Counter *counter = state;
    counter->count = reader_u32(reader);
    counter->version_read = version;
    return true;
}

static void report(void *state, json_object *whole) {
    json_put_integer(json_put_object(whole, "counter"), "count",
                     (int64_t)((const Counter *)state)->count);
}

static const World WORLDS[] = {{"abacus"}, {}};
static const Param PARAMS[] = {
    {"counter.step", PARAM_INT, 0, "1", "What a tick adds", 0, 99, .effect = PARAM_LIVE}};
static const ParamTable TABLE = PARAM_TABLE(PARAMS);
static const SettingsGroup GROUPS[] = {{&TABLE}, {}};
static const Format FORMATS[] = {{"tally", "tally", "a tally", "abacus"}, {}};
static const Verb VERBS[] = {{"multiply", multiply}, {}};

static const System COUNTER_SYSTEM = {
    .name = "counter",
    .worlds = WORLDS,
    .settings_size = sizeof(int32_t),
    .groups = GROUPS,
    .formats = FORMATS,
    .verbs = VERBS,
    .create = create,
    .destroy = free,
    .tick = tick,
    .version = 2,
    .write = write_state,
    .read = read_state,
    .read_older = read_older,
    .report = report,
};

const System *const SYSTEMS[] = {&COUNTER_SYSTEM, nullptr};

// These stay null unless other code has drawn them in.
[[gnu::weak]] extern const System DUNGEON_SYSTEM;
[[gnu::weak]] extern const System BLOCKS_SYSTEM;
[[gnu::weak]] extern const System WATER_SYSTEM;
[[gnu::weak]] extern const System PERSON_SYSTEM;
[[gnu::weak]] extern const System WALKER_SYSTEM;
[[gnu::weak]] extern const System ROUTE_SYSTEM;
[[gnu::weak]] extern const System LIFE_SYSTEM;

static const Counter *counter_of(const Scene *scene) {
    return scene_state(scene, &COUNTER_SYSTEM);
}

static Scene *open_tally(void) {
    return open_scene(write_text("five.tally", "|||||"), "counter.step=2");
}

TEST(no_real_system_is_linked) {
    const System *const real[] = {&DUNGEON_SYSTEM, &BLOCKS_SYSTEM, &WATER_SYSTEM, &PERSON_SYSTEM,
                                  &WALKER_SYSTEM,  &ROUTE_SYSTEM,  &LIFE_SYSTEM};
    for (size_t i = 0; i < COUNT_OF(real); i++) {
        assert_null(real[i]);
    }
}

TEST(it_opens_from_its_own_format_and_from_a_scene_file) {
    Scene *scene = open_tally();
    advance(scene, 10);
    assert_int_equal(figure(scene, "/counter/count"), 25);
    scene_destroy(scene);
    scene = open_scene(write_text("a.json", "{\"diorama\": 1, \"counter\": {\"step\": 7}}"), PLAIN);
    advance(scene, 3);
    assert_string_equal(settings_world(scene_settings(scene))->name, "abacus");
    assert_int_equal(figure(scene, "/counter/count"), 21);
    scene_destroy(scene);
    assert_contains(refusal_of("a.json", "counter.stpe=1"), "did you mean 'counter.step'");
    assert_contains(refusal_of("dungeon", ""), "dungeon");
}

TEST(it_takes_commands_and_is_rewound_and_undone) {
    Scene *scene = open_tally();
    Timeline *timeline = timeline_create(scene, SIZE_MAX);
    Command triple = command_with("counter", "multiply", &(uint64_t){3}, sizeof(uint64_t));
    triple.begins_edit = true;
    seek(timeline, 5);
    give(timeline, triple);
    seek(timeline, 10);
    give(timeline, command_to_set("counter.step", "10"));
    static const uint64_t COUNTS[][2] = {{12, 75}, {4, 13}, {11, 65}, {6, 47}};
    for (size_t i = 0; i < COUNT_OF(COUNTS); i++) {
        seek(timeline, (int64_t)COUNTS[i][0]);
        assert_int_equal(counter_of(scene)->count, COUNTS[i][1]);
    }
    travel(timeline, TRAVEL_UNDO);
    assert_int_equal(counter_of(scene)->count, 15);
    travel(timeline, TRAVEL_REDO);
    assert_int_equal(counter_of(scene)->count, 47);
    timeline_destroy(timeline);
    scene_destroy(scene);
}

TEST(it_is_saved_with_its_rule_and_goes_on) {
    Scene *scene = open_tally();
    advance(scene, 4);
    set(scene, "counter.step", "9");
    Scene *opened = saved_and_opened(scene);
    assert_int_equal(counter_of(opened)->version_read, 2);
    advance(scene, 2);
    advance(opened, 2);
    assert_same(scene, opened);
    assert_int_equal(counter_of(opened)->count, 31);
    scene_destroy(scene);
    scene_destroy(opened);
}

TEST(an_older_section_goes_through_the_older_reader) {
    Scene *scene = open_tally();
    DioSection *sections = saved_sections(scene);
    DioSection *own = section_named(sections, "counter");
    assert_int_equal(own->version, 2);
    own->version = 1;
    container_replace(own, (uint8_t[]){77, 0, 0, 0}, 4);
    Scene *opened = open_scene(write_sections(sections, DIO_VERSION, "old.dio"), PLAIN);
    assert_int_equal(counter_of(opened)->version_read, 1);
    assert_int_equal(counter_of(opened)->count, 77);
    Scene *again = saved_and_opened(opened);
    assert_int_equal(counter_of(again)->version_read, 2);
    assert_same(opened, again);
    own->version = 0;
    assert_contains(refusal_of(write_sections(sections, DIO_VERSION, "bad.dio"), ""), "damaged");
    own->version = 3;
    assert_contains(refusal_of(write_sections(sections, DIO_VERSION, "bad.dio"), ""),
                    "later version");
    dio_free(&sections);
    scene_destroy(scene);
    scene_destroy(opened);
    scene_destroy(again);
}

RUN_TESTS(CASE(no_real_system_is_linked), CASE(it_opens_from_its_own_format_and_from_a_scene_file),
          CASE(it_takes_commands_and_is_rewound_and_undone),
          CASE(it_is_saved_with_its_rule_and_goes_on),
          CASE(an_older_section_goes_through_the_older_reader))
