// The ways in which the window ends without its user: a signal, or the loss of its display.
#pragma once

#include <stdbool.h>

// From then on a signal wakes the window's loop. `rescue` is called if a library ends the program
// on this thread, as Xlib does when its server goes.
void stopping_watch(void (*rescue)(void *context), void *context);
void stopping_unwatch(void);

// The signal that has come, or 0.
int stopping_signal(void);

// Ends the program by that signal, if there was one, so that its parent can tell.
void stopping_pass_on(void);
