// Work on another thread that fails or is cancelled.
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

#include "support/runners.h"

TEST(a_failed_load_leaves_the_scene_as_it_was) {
    Runner *runner = running("life-acorn");
    runner_step(runner, 1);
    snapshot_destroy(next_snapshot(runner));
    runner_open(runner, &(Source){.name = "missing.rle"}, 0);
    const RunnerMessage told = next_message(runner);
    assert_true(told.is_error);
    assert_contains(told.text, "missing.rle");
    for (bool is_current = false; !is_current;) {
        Snapshot *snapshot = next_snapshot(runner);
        is_current = runner_is_up_to_date(runner, snapshot);
        assert_string_equal(snapshot->name, "life-acorn");
        assert_true(snapshot->tick == 1 || !is_current);
        snapshot_destroy(snapshot);
    }
    runner_stop(runner);
}

enum { MICROSECONDS_BETWEEN_LOOKS = 1000 };
static const int64_t ENDLESS = INT64_C(1) << 50; // ticks

// Only work that has gone on for a while tells its progress.
static void cancel_once_under_way(Runner *runner) {
    while (runner_is_busy(runner)) { // the first to be cancelled may be a slow picture before it
        if (runner_progress(runner) >= 0) {
            runner_cancel(runner);
        }
        usleep(MICROSECONDS_BETWEEN_LOOKS);
    }
}

// Returns the tick that it was at.
static int64_t check_it_goes_on(Runner *runner, const char *name) {
    Snapshot *before = current_snapshot(runner);
    runner_step(runner, 2);
    Snapshot *after = current_snapshot(runner);
    const int64_t tick = before->tick;
    assert_string_equal(after->name, name);
    assert_int_equal(after->built, 1);
    assert_int_equal(after->tick, tick + 2);
    RunnerMessage message;
    assert_false(runner_take_message(runner, &message));
    snapshot_destroy(before);
    snapshot_destroy(after);
    return tick;
}

TEST(a_cancelled_load_leaves_the_scene_as_it_was_and_is_no_error) {
    Runner *runner = running("life-acorn");
    runner_open(runner, &(Source){.name = "u-bend"}, ENDLESS);
    cancel_once_under_way(runner);
    assert_int_equal(check_it_goes_on(runner, "life-acorn"), 0);
    runner_stop(runner);
}

TEST(a_cancelled_seek_stops_on_the_way) {
    Runner *runner = running("u-bend");
    runner_go_to(runner, ENDLESS);
    cancel_once_under_way(runner);
    assert_in_range(check_it_goes_on(runner, "u-bend"), 0, ENDLESS - 1);
    runner_stop(runner);
}

static void wait_to_be_cancelled(Scene *, void *job, Progress *progress, RunnerMessage *message) {
    sem_post(job);
    while (progress_report(progress, 0, 1)) {
        usleep(MICROSECONDS_BETWEEN_LOOKS);
    }
    snprintf(message->text, sizeof message->text, "stopped");
}

static void fail_if_cancelled(Scene *, void *, Progress *progress, RunnerMessage *message) {
    message->is_error = progress->cancelled;
}

TEST(cancelling_stops_the_job_under_way_and_not_the_next) {
    Runner *runner = running("life-acorn");
    sem_t entered;
    sem_init(&entered, 0, 0);
    const uint64_t first = runner_job(runner, wait_to_be_cancelled, &entered);
    const uint64_t second = runner_job(runner, fail_if_cancelled, nullptr);
    sem_wait(&entered);
    runner_cancel(runner);
    RunnerMessage message = next_message(runner);
    assert_int_equal(message.ticket, first);
    assert_string_equal(message.text, "stopped");
    message = next_message(runner);
    assert_int_equal(message.ticket, second);
    assert_false(message.is_error);
    runner_step(runner, 0); // a snapshot is then sure to come
    assert_int_equal(check_it_goes_on(runner, "life-acorn"), 0);
    runner_stop(runner);
    sem_destroy(&entered);
}

static void *cancel_once_begun(void *argument) {
    Progress *progress = argument;
    while (progress->fraction == 0) {
        usleep(MICROSECONDS_BETWEEN_LOOKS);
    }
    progress->cancelled = true;
    return nullptr;
}

TEST(a_cancelled_advance_stops_between_two_ticks) {
    static const char *const SCENES[][2] = {{"dam-break", ""}, {"life", "life.size=40,40"}};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Scene *scene = open_scene(SCENES[i][0], "%s", SCENES[i][1]);
        Scene *other = open_scene(SCENES[i][0], "%s", SCENES[i][1]);
        Progress progress = {};
        pthread_t canceller;
        assert_int_equal(pthread_create(&canceller, nullptr, cancel_once_begun, &progress), 0);
        Error error;
        assert_false(scene_advance(scene, ENDLESS, &progress, &error));
        pthread_join(canceller, nullptr);
        assert_contains(error.message, "interrupted");
        assert_true(scene_tick_count(scene) > 0);
        advance(scene, 3);
        advance(other, scene_tick_count(scene));
        assert_same(scene, other);
        scene_destroy(scene);
        scene_destroy(other);
    }
}

RUN_TESTS(CASE(a_failed_load_leaves_the_scene_as_it_was),
          CASE(a_cancelled_load_leaves_the_scene_as_it_was_and_is_no_error),
          CASE(a_cancelled_seek_stops_on_the_way),
          CASE(cancelling_stops_the_job_under_way_and_not_the_next),
          CASE(a_cancelled_advance_stops_between_two_ticks))
