#include "base/signals.h"

#include "base/common.h"

void signals_catch(void (*handler)(int)) {
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        const int number = STOP_SIGNALS[i];
        const struct sigaction action = {.sa_handler = handler,
                                         .sa_flags = SA_RESTART |
                                                     (number == SIGINT ? (int)SA_RESETHAND : 0)};
        struct sigaction old;
        sigaction(number, nullptr, &old);
        if (number != SIGHUP || old.sa_handler != SIG_IGN) { // as nohup leaves it
            sigaction(number, &action, nullptr);
        }
    }
}
