// The signals that ask the program to stop.
#pragma once

#include <signal.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

// A second Ctrl+C ends the program at once. The other two often come twice, and so do not.
void signals_catch(void (*handler)(int));
