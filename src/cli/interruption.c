// Lets a command that writes a file stop cleanly at Ctrl+C.
#include "base/signals.h"
#include "cli/options.h"

static Progress progress;

static void cancel(int) {
    progress.cancelled = true;
}

void interruption_catch(void) {
    signals_catch(cancel);
}

Progress *interruption(void) {
    return &progress;
}
