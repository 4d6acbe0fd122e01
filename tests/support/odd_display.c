// Preloaded, this makes GLFW seem to be on the display that DIORAMA_ODD_DISPLAY names:
//   moving      the window keeps moving between two of different scales
//   fractional  Wayland at a scale of 1.5, where coordinates are not pixels
//   broken      Wayland whose connection breaks once there is a file called "broken"
//   looping     the same with a file called "looping", and GLFW never stops looking for events
//   hidden      Wayland, where the window is hidden once there is a file called "hidden"
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

constexpr float FRACTION = 1.5F;
#define REAL(function) ((typeof(&(function)))dlsym(RTLD_NEXT, #function))

static bool is(const char *kind) {
    const char *wanted = getenv("DIORAMA_ODD_DISPLAY");
    return wanted && strcmp(wanted, kind) == 0;
}

void glfwGetWindowContentScale(GLFWwindow *, float *xscale, float *yscale) {
    static unsigned calls;
    *xscale = is("fractional") ? FRACTION : 1;
    if (is("moving") && calls++ / 2 % 2) {
        *xscale = 2;
    }
    if (yscale) {
        *yscale = *xscale;
    }
}

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height) {
    REAL(glfwGetWindowSize)(window, width, height);
    if (is("fractional")) {
        *width = (int)((float)*width / FRACTION);
    }
}

void glfwGetCursorPos(GLFWwindow *window, double *xpos, double *ypos) {
    REAL(glfwGetCursorPos)(window, xpos, ypos);
    if (is("fractional")) {
        *xpos /= FRACTION;
        *ypos /= FRACTION;
    }
}

static bool has_become(const char *kind) {
    return is(kind) && access(kind, F_OK) == 0;
}

int glfwWindowShouldClose(GLFWwindow *window) {
    return has_become("broken") || REAL(glfwWindowShouldClose)(window);
}

void glfwWaitEventsTimeout(double timeout) {
    while (has_become("looping")) {
    }
    REAL(glfwWaitEventsTimeout)(timeout);
}

void glfwSwapBuffers(GLFWwindow *window) {
    while (has_become("hidden")) {
        pause();
    }
    REAL(glfwSwapBuffers)(window);
}
