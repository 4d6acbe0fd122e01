// Lets a command that writes a file stop cleanly at Ctrl+C. A second one ends it at once.
#include <signal.h>

#include "cli/options.h"

static Progress progress;

static void cancel(int signal) {
    (void)signal;
    progress.cancelled = true;
}

void interruption_catch(void) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = cancel,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction old;
        sigaction(SIGNALS[i], NULL, &old);
        if (SIGNALS[i] != SIGHUP || old.sa_handler != SIG_IGN) { // as nohup leaves it
            sigaction(SIGNALS[i], &action, NULL);
        }
    }
}

Progress *interruption(void) {
    return &progress;
}
