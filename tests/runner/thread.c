// The simulation thread, when a task fails or is cancelled.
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

RUN_TESTS(CASE(a_failed_load_leaves_the_scene_as_it_was))
