/* A context with no display, through EGL. */
#include "base/system_headless.h"

#include "base/sized.h"
#include "base/system_linux/egl.h"

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

enum { MAX_DEVICES = 64 };

/* Not from glad, whose EGL loader has no table for each context: it keeps its functions in writable
 * globals, and opens the default display to learn the version. */
#define EGL_CORE_FUNCTIONS(X)                                                                      \
    X(PFNEGLBINDAPIPROC, BindAPI)                                                                  \
    X(PFNEGLCHOOSECONFIGPROC, ChooseConfig)                                                        \
    X(PFNEGLCREATECONTEXTPROC, CreateContext)                                                      \
    X(PFNEGLDESTROYCONTEXTPROC, DestroyContext)                                                    \
    X(PFNEGLGETCURRENTCONTEXTPROC, GetCurrentContext)                                              \
    X(PFNEGLGETCURRENTDISPLAYPROC, GetCurrentDisplay)                                              \
    X(PFNEGLGETCURRENTSURFACEPROC, GetCurrentSurface)                                              \
    X(PFNEGLGETERRORPROC, GetError)                                                                \
    X(PFNEGLGETPROCADDRESSPROC, GetProcAddress)                                                    \
    X(PFNEGLINITIALIZEPROC, Initialize)                                                            \
    X(PFNEGLMAKECURRENTPROC, MakeCurrent)                                                          \
    X(PFNEGLQUERYAPIPROC, QueryAPI)

typedef struct Egl {
#define DECLARE(type, name) type name;
    EGL_CORE_FUNCTIONS(DECLARE)
    PFNEGLQUERYDEVICESEXTPROC QueryDevices;
    PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplay;
} Egl;

struct Headless {
    Egl egl;
    EGLDisplay display;
    EGLContext context;
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLContext context;
        EGLSurface draw, read;
    } previous;
};

static bool load_egl(Egl *egl) {
#define LOAD(type, name)                                                                           \
    egl->name = (type)system_egl_function("egl" #name);                                            \
    if (!egl->name)                                                                                \
        return false;
    EGL_CORE_FUNCTIONS(LOAD)
    egl->QueryDevices = (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    egl->GetPlatformDisplay =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");
    return egl->QueryDevices && egl->GetPlatformDisplay;
}

static int list_devices(Egl *egl, EGLDeviceEXT devices[MAX_DEVICES]) {
    EGLint count = 0;
    return load_egl(egl) && egl->QueryDevices(MAX_DEVICES, devices, &count) ? count : 0;
}

int headless_device_count(void) {
    Egl egl;
    EGLDeviceEXT devices[MAX_DEVICES];
    return list_devices(&egl, devices);
}

static EGLContext create_context(const Egl *egl, EGLDisplay display) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    /* A reset is reported only to a context that asks. A driver that cannot report one refuses the
     * first wish; the last gives an older version, only so that it can be named. */
#define CORE_4_3                                                                                   \
    EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,   \
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
    const EGLint wishes[][9] = {{CORE_4_3, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                 EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE},
                                {CORE_4_3, EGL_NONE},
                                {EGL_NONE}};
    EGLConfig config;
    EGLint count = 0;
    if (!egl->ChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;

    EGLenum api = egl->QueryAPI();
    egl->BindAPI(EGL_OPENGL_API);
    EGLContext context = EGL_NO_CONTEXT;
    for (size_t k = 0; k < COUNT_OF(wishes) && context == EGL_NO_CONTEXT; k++)
        context = egl->CreateContext(display, config, EGL_NO_CONTEXT, wishes[k]);
    egl->BindAPI(api);
    return context;
}

spume_status headless_create(int device, Headless **headless, spume_error *error) {
    Egl egl;
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = list_devices(&egl, devices);
    if (count == 0)
        return FAIL(error, SPUME_ERROR_DEVICE,
                    "no OpenGL driver found; install the graphics card's, or Mesa's (libegl1 and "
                    "libgl1-mesa-dri on Debian and Ubuntu)");
    if (device < 0 || device >= count)
        return FAIL(error, SPUME_ERROR_DEVICE, "there is no GL device %d; the last is %d", device,
                    count - 1);

    /* A device has one display for the whole process, and eglTerminate() would end it for every
     * other context on it, the host's too. So it is initialised once and kept. */
    EGLDisplay display = egl.GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[device], NULL);
    if (display == EGL_NO_DISPLAY || !egl.Initialize(display, NULL, NULL))
        return FAIL(error, SPUME_ERROR_DEVICE, "GL device %d cannot be opened (EGL error 0x%x)",
                    device, (unsigned)egl.GetError());
    EGLContext context = create_context(&egl, display);
    if (context == EGL_NO_CONTEXT)
        return FAIL(error, SPUME_ERROR_DEVICE, "GL device %d offers no desktop OpenGL", device);

    *headless = malloc(sizeof **headless);
    if (!*headless) {
        egl.DestroyContext(display, context);
        return OUT_OF_MEMORY(error);
    }
    **headless = (Headless){.egl = egl, .display = display, .context = context};
    return SPUME_OK;
}

void headless_destroy(Headless *headless) {
    if (!headless)
        return;
    headless->egl.DestroyContext(headless->display, headless->context);
    free(headless);
}

spume_gl_loader headless_loader(const Headless *headless) {
    return headless->egl.GetProcAddress;
}

spume_status headless_bind(Headless *headless, spume_error *error) {
    const Egl *egl = &headless->egl;
    headless->previous.api = egl->QueryAPI();
    headless->previous.display = egl->GetCurrentDisplay();
    headless->previous.context = egl->GetCurrentContext();
    headless->previous.draw = egl->GetCurrentSurface(EGL_DRAW);
    headless->previous.read = egl->GetCurrentSurface(EGL_READ);

    egl->BindAPI(EGL_OPENGL_API);
    if (egl->MakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return SPUME_OK;
    EGLint code = egl->GetError();
    egl->BindAPI(headless->previous.api);
    if (code == EGL_CONTEXT_LOST)
        return FAIL(error, SPUME_ERROR_DEVICE, "the GPU was reset, and has lost its memory");
    if (code == EGL_BAD_ACCESS)
        return FAIL(error, SPUME_ERROR_DEVICE,
                    "Spume's GL context is in use in another thread, or a GLX context is current "
                    "in this one; share that one with spume_gl_adopt()");
    return FAIL(error, SPUME_ERROR_DEVICE, "the GL context cannot be made current (EGL error 0x%x)",
                (unsigned)code);
}

void headless_unbind(Headless *headless) {
    const Egl *egl = &headless->egl;
    egl->MakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl->BindAPI(headless->previous.api);
    if (headless->previous.context != EGL_NO_CONTEXT)
        egl->MakeCurrent(headless->previous.display, headless->previous.draw,
                         headless->previous.read, headless->previous.context);
}
