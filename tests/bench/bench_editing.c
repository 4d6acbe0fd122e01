// What the window asks of the simulation thread, timed until the meshes that show the outcome are
// ready. Each world is tried at its usual size, and at 10 and 100 times the area.
#include <semaphore.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "runner/runner.h"
#include "timing.h"

enum { TRIES = 5, TICKS = 150 };

typedef struct Trial {
    const char *scene, *key, *sizes[3];
    const char *system, *verb; // of a brush; null if it has none
} Trial;

static const Trial TRIALS[] = {
    {"dungeon", "dungeon.size", {"52,36", "164,114", "520,360"}, "water", "pour"},
    {"flood", "dungeon.size", {"52,36", "164,114", "520,360"}, "water", "pour"},
    {"water", "ground.size", {"56,56,24", "177,177,24", "560,560,24"}, "water", "dig"},
    {"water-blocks", "ground.size", {"56,56,24", "177,177,24", "560,560,24"}, "water", "dig"},
    {"trolls", "ground.size", {"56,56,24", "177,177,24", "560,560,24"}, "water", "dig"},
    {"life", "life.size", {"64,48", "202,152", "640,480"}, "life", "draw"},
    {"life-3d", "life3d.size", {"64", "138", "297"}},
};

typedef struct Session {
    Runner *runner;
    sem_t message;
    Snapshot *shown;
    double asked;
} Session;

static void post(void *semaphore) {
    sem_post(semaphore);
}

// Milliseconds since the last answer.
static double await_answer(Session *session) {
    do {
        sem_wait(&session->message);
        Snapshot *newer = runner_take_snapshot(session->runner);
        snapshot_destroy(newer ? session->shown : nullptr);
        session->shown = newer ? newer : session->shown;
    } while (!session->shown || !runner_is_up_to_date(session->runner, session->shown));
    const double asked = session->asked;
    session->asked = clock_seconds();
    return 1000 * (session->asked - asked);
}

typedef enum Action { SLIDER, STROKE, DAB, UNDO, STEP, BACK, SCRUB, ACTION_COUNT } Action;
static const char *const ACTION_NAMES[] = {"slider", "stroke", "dab",  "undo",
                                           "step",   "back",   "scrub"};

static void act(Session *session, const Trial *trial, Action action, int attempt) {
    Point point = session->shown->camera.target;
    point.x += 3 * attempt;
    point.z = 1.5;
    if (action == SLIDER) {
        session->shown->settings.seed++;
        runner_rebuild(session->runner, &session->shown->settings);
    } else if (action == STROKE || action == DAB) {
        point.y += 5 * (action == DAB);
        runner_command(session->runner, &(Command){trial->system, trial->verb, point, .radius = 2,
                                                   .begins_edit = action == STROKE});
    } else if (action == UNDO) {
        runner_travel(session->runner, TRAVEL_UNDO);
    } else if (action == SCRUB) {
        runner_go_to(session->runner, TICKS * (TRIES - attempt) / (TRIES + 1));
    } else {
        runner_step(session->runner, action == BACK ? -1 : 1);
    }
}

static void run(const Trial *trial, const char *size) {
    Session session = {.asked = clock_seconds()};
    sem_init(&session.message, 0, 0);
    session.runner = runner_start(0, post, &session.message);
    runner_set_viewpoint(session.runner, &(Viewpoint){.width = 1280, .height = 720},
                         (FramingRoom){1280.0 / 720, 1}, 0);
    Source source = {};
    snprintf(source.name, sizeof source.name, "%s", trial->scene);
    assignments_add(&source.overrides, trial->key, size);
    runner_open(session.runner, &source, 0);
    printf("%s %s: open %.1f", trial->scene, size, await_answer(&session));
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (!trial->verb && (action == STROKE || action == DAB || action == UNDO)) {
            continue;
        }
        if (action == STEP) {
            runner_go_to(session.runner, TICKS);
            await_answer(&session);
        }
        double times[TRIES];
        for (int i = 0; i < TRIES; i++) {
            act(&session, trial, action, i);
            times[i] = await_answer(&session);
        }
        printf(", %s %.1f", ACTION_NAMES[action], median_of(times, TRIES));
    }
    printf(" ms\n");
    fflush(stdout);
    snapshot_destroy(session.shown);
    runner_stop(session.runner);
    sem_destroy(&session.message);
    source_free(&source);
}

int main(int count, char **arguments) {
    for (const Trial *trial = TRIALS; trial < TRIALS + COUNT_OF(TRIALS); trial++) {
        for (size_t i = 0; i < COUNT_OF(trial->sizes); i++) {
            if (count < 2 || strcmp(arguments[1], trial->scene) == 0) {
                run(trial, trial->sizes[i]);
            }
        }
    }
    return 0;
}
