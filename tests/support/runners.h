// A simulation thread, and ways to wait for it. There is one at a time.
#pragma once

#include "runner/runner.h"
#include "support/support.h"

// Once it has given its first snapshot of that source.
Runner *running(const char *name);
Snapshot *next_snapshot(Runner *runner);
// The first that shows the outcome of every task sent so far.
Snapshot *current_snapshot(Runner *runner);
RunnerMessage next_message(Runner *runner);
