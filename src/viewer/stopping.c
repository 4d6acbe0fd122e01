#include "viewer/stopping.h"

#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/signals.h"

constexpr double STUCK_SECONDS = 2.0;

typedef enum CallKind { CALL_NONE, CALL_EVENTS, CALL_SWAP } CallKind;

typedef struct Call {
    CallKind kind;
    double start;
    double work_at_start; // the processor time of the window's thread
} Call;

static struct {
    atomic_int signal;
    atomic_bool is_on;
    sem_t has_news;
    pthread_t window, watcher;
    clockid_t work_clock;
    Duties duties;
    pthread_mutex_t lock; // of `call`; while the watcher holds it, the window cannot come back
    Call call;
} watch = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void note_signal(int number) {
    watch.signal = number;
    sem_post(&watch.has_news);
}

static void note_call(CallKind kind) {
    pthread_mutex_lock(&watch.lock);
    watch.call = (Call){kind, clock_seconds(), clock_read(watch.work_clock)};
    pthread_mutex_unlock(&watch.lock);
}

static void stand_in_for_window(double signalled_at) {
    const Call *call = &watch.call;
    const double now = clock_seconds();
    if (call->kind == CALL_NONE || now - call->start < STUCK_SECONDS) {
        return;
    }
    const bool is_looping = call->kind == CALL_EVENTS &&
                            clock_read(watch.work_clock) - call->work_at_start >= STUCK_SECONDS;
    if (is_looping || now - signalled_at >= STUCK_SECONDS) {
        watch.duties.rescue(watch.duties.context);
        stopping_pass_on();
        fputs("diorama: " LOST_DISPLAY_MESSAGE "\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    if (call->kind == CALL_SWAP) {
        watch.duties.catch_up(watch.duties.context);
    }
}

static void *watch_window(void *unused) {
    double signalled_at = INFINITY;
    while (watch.is_on) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec++;
        sem_timedwait(&watch.has_news, &until);
        if (watch.signal && isinf(signalled_at)) {
            signalled_at = clock_seconds();
            glfwPostEmptyEvent(); // which a signal's handler may not call
        }
        pthread_mutex_lock(&watch.lock);
        stand_in_for_window(signalled_at);
        pthread_mutex_unlock(&watch.lock);
    }
    return unused;
}

// Xlib ends the program when its server goes.
static void rescue_at_exit(void) {
    if (pthread_equal(pthread_self(), watch.window) && watch.is_on) {
        note_call(CALL_NONE);
        watch.duties.rescue(watch.duties.context);
    }
}

void stopping_watch(Duties duties) {
    watch.window = pthread_self();
    watch.duties = duties;
    watch.is_on = true;
    pthread_getcpuclockid(watch.window, &watch.work_clock);
    sem_init(&watch.has_news, 0, 0);
    memory_checked(pthread_create(&watch.watcher, nullptr, watch_window, nullptr) == 0 ? &watch
                                                                                       : nullptr);
    signals_catch(note_signal);
    atexit(rescue_at_exit);
}

void stopping_unwatch(void) {
    if (watch.is_on) {
        watch.is_on = false;
        sem_post(&watch.has_news);
        pthread_join(watch.watcher, nullptr);
    }
}

void stopping_wait_for_events(double most_seconds) {
    note_call(CALL_EVENTS);
    if (most_seconds > 0) {
        glfwWaitEventsTimeout(most_seconds);
    } else {
        glfwPollEvents();
    }
    note_call(CALL_NONE);
}

void stopping_show_frame(GLFWwindow *window) {
    note_call(CALL_SWAP);
    glfwSwapBuffers(window);
    note_call(CALL_NONE);
}

// Under Wayland, GLFW tells of a broken connection by asking to close at every look for events.
bool stopping_has_lost_display(GLFWwindow *window) {
    for (int look = 0; look < 3; look++) {
        glfwSetWindowShouldClose(window, GLFW_FALSE);
        stopping_wait_for_events(0);
        if (!glfwWindowShouldClose(window)) {
            return false;
        }
    }
    return true;
}

int stopping_signal(void) {
    return watch.signal;
}

void stopping_pass_on(void) {
    if (watch.signal) {
        signal(watch.signal, SIG_DFL);
        raise(watch.signal);
    }
}
