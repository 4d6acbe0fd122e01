#include "support/runners.h"

#include <semaphore.h>

static sem_t news;

static void post_news(void *) {
    sem_post(&news);
}

Runner *running(const char *name) {
    sem_init(&news, 0, 0);
    Runner *runner = runner_start(1, post_news, nullptr);
    Source source = {};
    snprintf(source.name, sizeof source.name, "%s", name);
    runner_open(runner, &source, 0);
    snapshot_destroy(next_snapshot(runner));
    return runner;
}

Snapshot *next_snapshot(Runner *runner) {
    Snapshot *snapshot;
    while (!(snapshot = runner_take_snapshot(runner))) {
        sem_wait(&news);
    }
    return snapshot;
}

Snapshot *current_snapshot(Runner *runner) {
    Snapshot *snapshot = next_snapshot(runner);
    while (!runner_is_up_to_date(runner, snapshot)) {
        snapshot_destroy(snapshot);
        snapshot = next_snapshot(runner);
    }
    return snapshot;
}

RunnerMessage next_message(Runner *runner) {
    RunnerMessage message;
    while (!runner_take_message(runner, &message)) {
        sem_wait(&news);
    }
    return message;
}
