// Drops a file on an X11 window, as a file manager would: drop WINDOW PATH
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { XDND_VERSION = 5, PATIENCE_SECONDS = 5 };

static Atom atom(Display *display, const char *name) {
    return XInternAtom(display, name, False);
}

static void tell(Display *display, Window from, Window to, const char *message, long flags,
                 long first) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = to,
                                .message_type = atom(display, message),
                                .format = 32,
                                .data.l = {(long)from, flags, first, 0,
                                           (long)atom(display, "XdndActionCopy")}}};
    XSendEvent(display, to, False, NoEventMask, &event);
}

static void hand_over(Display *display, const XSelectionRequestEvent *request, const char *path) {
    char address[4200];
    snprintf(address, sizeof address, "file://%s\r\n", path);
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)address, (int)strlen(address));
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
}

int main(int count, char **arguments) {
    Display *display = XOpenDisplay(nullptr);
    if (count != 3 || !display) {
        return 2;
    }
    alarm(PATIENCE_SECONDS);
    const Window target = strtoul(arguments[1], nullptr, 0);
    const Window own =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom(display, "XdndSelection"), own, CurrentTime);
    tell(display, own, target, "XdndEnter", (long)XDND_VERSION << 24,
         (long)atom(display, "text/uri-list"));
    tell(display, own, target, "XdndPosition", 0, 400L << 16 | 300);
    tell(display, own, target, "XdndDrop", 0, CurrentTime);
    XEvent event;
    do {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            hand_over(display, &event.xselectionrequest, arguments[2]);
        }
    } while (event.type != ClientMessage ||
             event.xclient.message_type != atom(display, "XdndFinished"));
    XCloseDisplay(display);
    return 0;
}
