#include "viewer/stopping.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/memory.h"
#include "base/signals.h"

static struct {
    atomic_int signal;
    sem_t has_come;
    pthread_t window, waker;
    void (*rescue)(void *context);
    void *context;
} watch;

static void note_signal(int number) {
    watch.signal = number;
    sem_post(&watch.has_come);
}

// A handler may not call GLFW.
static void *wake_on_signal(void *unused) {
    while (sem_wait(&watch.has_come) != 0) {
    }
    glfwPostEmptyEvent();
    return unused;
}

static void rescue_at_exit(void) {
    if (pthread_equal(pthread_self(), watch.window) && watch.rescue) {
        watch.rescue(watch.context);
    }
}

void stopping_watch(void (*rescue)(void *context), void *context) {
    watch.window = pthread_self();
    watch.rescue = rescue;
    watch.context = context;
    sem_init(&watch.has_come, 0, 0);
    memory_checked(pthread_create(&watch.waker, NULL, wake_on_signal, NULL) == 0 ? &watch : NULL);
    signals_catch(note_signal);
    atexit(rescue_at_exit);
}

void stopping_unwatch(void) {
    if (watch.rescue) {
        watch.rescue = NULL;
        sem_post(&watch.has_come);
        pthread_join(watch.waker, NULL);
    }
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
