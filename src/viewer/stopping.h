// The ways in which the window ends without its user: a signal, or the loss of its display.
//
// The window's thread can be caught in a call on the display. Under Wayland a hidden window waits
// for ever to show a frame, and GLFW can loop for ever on a broken connection. So those calls go
// through here, and a second thread does the window's duties while one of them lasts.
#pragma once

#define LOST_DISPLAY_MESSAGE "the connection to the display was lost"

typedef struct GLFWwindow GLFWwindow;

// Neither may call on the display.
typedef struct Duties {
    void (*catch_up)(void *context); // the window may not go on for a long time
    void (*rescue)(void *context);   // the program is ending
    void *context;
} Duties;

// From then on a signal wakes the window's loop.
void stopping_watch(Duties duties);
void stopping_unwatch(void);

void stopping_wait_for_events(double most_seconds);
void stopping_show_frame(GLFWwindow *window);

// Whether that is why the window has been asked to close. It withdraws any other request.
bool stopping_has_lost_display(GLFWwindow *window);

// The signal that has come, or 0.
int stopping_signal(void);

// Ends the program by that signal, if there was one, so that its parent can tell.
void stopping_pass_on(void);
