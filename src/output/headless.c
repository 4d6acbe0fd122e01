#include "output/headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "base/memory.h"

enum { MOST_DEVICES = 16 };

struct Headless {
    EGLDisplay display;
    EGLContext context;
    Renderer *renderer;
};

static bool try_display(Headless *headless, EGLenum platform, void *device) {
    static const EGLint WANTED[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    headless->display = get_display ? get_display(platform, device, nullptr) : EGL_NO_DISPLAY;
    if (headless->display == EGL_NO_DISPLAY ||
        !eglInitialize(headless->display, nullptr, nullptr)) {
        return false;
    }
    eglBindAPI(EGL_OPENGL_API);
    headless->context =
        eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WANTED);
    if (headless->context != EGL_NO_CONTEXT &&
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context)) {
        return true;
    }
    eglTerminate(headless->display);
    return false;
}

// NVIDIA's driver is reached only as a device. Mesa lists its software device last.
static bool try_devices(Headless *headless) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (query_devices && !getenv("LIBGL_ALWAYS_SOFTWARE")) {
        query_devices(MOST_DEVICES, devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (try_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

Headless *headless_open(Error *error) {
    Headless *headless = NEW(Headless);
    if (!try_devices(headless) && !try_display(headless, EGL_PLATFORM_SURFACELESS_MESA, nullptr)) {
        error_set(error, "no OpenGL 3.3 is to be had through EGL; Mesa provides it in software "
                         "(packages libegl-mesa0 and libgl1-mesa-dri)");
        free(headless);
        return nullptr;
    }
    headless->renderer = renderer_create(eglGetProcAddress, error);
    if (!headless->renderer) {
        headless_close(headless);
        return nullptr;
    }
    return headless;
}

Renderer *headless_renderer(const Headless *headless) {
    return headless->renderer;
}

void headless_close(Headless *headless) {
    if (headless) {
        renderer_destroy(headless->renderer);
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
        eglTerminate(headless->display);
        free(headless);
    }
}
