#include "app/viewer/window.h"

#include "base/sized.h"
#include "base/system_offload.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(KEY_ESCAPE == GLFW_KEY_ESCAPE && KEY_TAB == GLFW_KEY_TAB &&
                   KEY_RIGHT == GLFW_KEY_RIGHT && KEY_F12 == GLFW_KEY_F12 &&
                   KEY_LEFT == GLFW_KEY_LEFT && KEY_HOME == GLFW_KEY_HOME &&
                   KEY_END == GLFW_KEY_END && BUTTON_MIDDLE == GLFW_MOUSE_BUTTON_MIDDLE,
               "keys and buttons are numbered as GLFW numbers them");

enum { QUEUE_LENGTH = 256 };

struct Window {
    GLFWwindow *handle;
    GLFWwindow *unseen; /* for its context, the library's */
    Surface surface;
    bool damaged, iconified;
    Input latest; /* only its cursor */
    Input queue[QUEUE_LENGTH];
    size_t queued;
};

/* ---- Input ---------------------------------------------------------------------------------- */

static bool is_motion(const Input *input) {
    return input->key == KEY_NONE && input->pressed == BUTTON_NONE &&
           input->released == BUTTON_NONE;
}

/* The input to add an event to: the last one if it may be joined and is only motion. */
static Input *extend(Window *window, bool may_join) {
    Input *last = window->queued ? &window->queue[window->queued - 1] : NULL;
    if (!last || (!(may_join && is_motion(last)) && window->queued < QUEUE_LENGTH)) {
        last = &window->queue[window->queued++];
        *last = window->latest;
    }
    last->cursor = window->latest.cursor;
    last->inside = window->latest.inside;
    return last;
}

/* Some systems give the cursor in points, and others in pixels. */
static void on_cursor(GLFWwindow *handle, double x, double y) {
    Window *window = glfwGetWindowUserPointer(handle);
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(handle, &units, NULL);
    glfwGetFramebufferSize(handle, &pixels, NULL);
    double ratio = units > 0 ? (double)pixels / units : 1;
    window->latest.cursor = (Pixel){x * ratio, y * ratio};
    extend(window, true);
}

static void on_enter(GLFWwindow *handle, int entered) {
    Window *window = glfwGetWindowUserPointer(handle);
    window->latest.inside = entered;
    extend(window, true);
}

/* A release stands alone, since a slider ignores where it happens. */
static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    if (button > BUTTON_MIDDLE)
        return;
    Input *input = extend(glfwGetWindowUserPointer(handle), action == GLFW_PRESS);
    *(action == GLFW_PRESS ? &input->pressed : &input->released) = (Button)button;
    input->shift = modifiers & GLFW_MOD_SHIFT;
    input->control = modifiers & GLFW_MOD_CONTROL;
}

static void on_wheel(GLFWwindow *handle, double sideways, double turn) {
    (void)sideways;
    extend(glfwGetWindowUserPointer(handle), true)->wheel += turn;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    Window *window = glfwGetWindowUserPointer(handle);
    bool repeats =
        action == GLFW_REPEAT && (key == KEY_RIGHT || key == KEY_LEFT) && window->queued == 0;
    if (action != GLFW_PRESS && !repeats)
        return;
    const char *printed = glfwGetKeyName(key, scancode); /* letters follow the keyboard's layout */
    Input *input = extend(window, true);
    input->key = printed && *printed >= 'a' && *printed <= 'z' ? *printed - 'a' + 'A' : key;
    input->shift = modifiers & GLFW_MOD_SHIFT;
}

static void on_damage(GLFWwindow *handle) {
    ((Window *)glfwGetWindowUserPointer(handle))->damaged = true;
}

static void on_resize(GLFWwindow *handle, int width, int height) {
    (void)width, (void)height;
    on_damage(handle);
}

static void on_rescale(GLFWwindow *handle, float x, float y) {
    (void)x, (void)y;
    on_damage(handle);
}

static void on_iconify(GLFWwindow *handle, int iconified) {
    ((Window *)glfwGetWindowUserPointer(handle))->iconified = iconified;
    on_damage(handle);
}

void window_wait(double seconds) {
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
}

bool window_is_closing(const Window *window) {
    return glfwWindowShouldClose(window->handle);
}

bool window_has_input(const Window *window) {
    return window->queued > 0;
}

bool window_take_damage(Window *window) {
    bool damaged = window->damaged;
    window->damaged = false;
    return damaged;
}

Input window_take_input(Window *window) {
    Input input = window->queue[0];
    memmove(window->queue, window->queue + 1, --window->queued * sizeof input);
    return input;
}

/* ---- The window and its context ------------------------------------------------------------- */

static spume_status refuse(const char *what, spume_error *error) {
    const char *why = NULL;
    glfwGetError(&why);
    return FAIL(error, SPUME_ERROR_DEVICE,
                "spume view: %s (%s); 'spume run' simulates with no window, and draws with "
                "--screenshot or --video",
                what, why ? why : "no reason given");
}

static bool is_wayland(void) {
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else /* before 3.4, GLFW is built for one platform */
    return strstr(glfwGetVersionString(), "Wayland") != NULL;
#endif
}

static void attach(Window *window) {
    GLFWwindow *handle = window->handle;
    glfwSetWindowUserPointer(handle, window);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_wheel);
    glfwSetKeyCallback(handle, on_key);
    glfwSetWindowRefreshCallback(handle, on_damage);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowContentScaleCallback(handle, on_rescale);
    glfwSetWindowIconifyCallback(handle, on_iconify);
    glfwMakeContextCurrent(handle);
    /* Wayland gives a window that is out of sight no refresh to wait for, and does not tear. */
    glfwSwapInterval(is_wayland() ? 0 : 1);
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    window->surface = (Surface){.width = 1, .height = 1};
    window->surface.period = 1.0 / (mode && mode->refreshRate > 60 ? mode->refreshRate : 60);
    window->latest = (Input){.pressed = BUTTON_NONE, .released = BUTTON_NONE};
}

static GLFWwindow *create_hidden(int width, int height) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    /* A reset is reported only to a context that asks, and not every driver can. */
    const int wishes[] = {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS};
    GLFWwindow *handle = NULL;
    for (size_t k = 0; k < COUNT_OF(wishes) && !handle; k++) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, wishes[k]);
        handle = glfwCreateWindow(width, height, "Spume", NULL, NULL);
    }
    return handle;
}

/* For system_offload_windows(), whose process ends with it and so frees everything. */
static int rank_gpu(void) {
    GLFWwindow *handle = glfwInit() ? create_hidden(64, 64) : NULL;
    spume_gl *gl = NULL;
    if (handle)
        glfwMakeContextCurrent(handle);
    if (!handle || spume_gl_adopt(window_gl_function, &gl, NULL) != SPUME_OK)
        return 0;
    spume_gl_info info;
    spume_gl_get_info(gl, &info, sizeof info);
    return 1 + (int)info.kind;
}

/* Wayland sizes windows in points, and tells a window's scale only once it is on a monitor. */
static int units_for(int pixels) {
    GLFWmonitor *monitor = is_wayland() ? glfwGetPrimaryMonitor() : NULL;
    float scale = 1;
    if (monitor)
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    return (int)ceil(pixels / fmax(scale, 1));
}

spume_status window_open(int width, int height, bool in_pixels, Window **window,
                         spume_error *error) {
    if (system_has_several_gpus())
        system_offload_windows(rank_gpu, 1 + SPUME_GL_DISCRETE);
    if (!glfwInit())
        return refuse("there is no display", error);
    *window = calloc(1, sizeof **window);
    if (!*window)
        return OUT_OF_MEMORY(error);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !in_pixels);
    (*window)->handle = in_pixels ? create_hidden(units_for(width), units_for(height))
                                  : create_hidden(width, height);
    if (!(*window)->handle)
        return refuse("cannot open a window with OpenGL 4.3", error);
    /* With the hints that worked, as contexts that share must agree on resets. */
    (*window)->unseen = glfwCreateWindow(1, 1, "", NULL, (*window)->handle);
    if (!(*window)->unseen)
        return refuse("cannot open a second OpenGL context", error);
    attach(*window);
    window_use(*window, CONTEXT_LIBRARY);
    return SPUME_OK;
}

void window_close(Window *window) {
    glfwTerminate();
    free(window);
}

Context window_use(const Window *window, Context context) {
    if (!window || !window->unseen)
        return CONTEXT_NONE;
    GLFWwindow *const handles[] = {NULL, window->unseen, window->handle};
    GLFWwindow *before = glfwGetCurrentContext();
    if (before != handles[context])
        glfwMakeContextCurrent(handles[context]);
    return !before ? CONTEXT_NONE : before == window->unseen ? CONTEXT_LIBRARY : CONTEXT_WINDOW;
}

void window_show(Window *window, const char *title) {
    if (title)
        glfwSetWindowTitle(window->handle, title);
    if (!glfwGetWindowAttrib(window->handle, GLFW_VISIBLE))
        glfwShowWindow(window->handle);
}

spume_gl_function window_gl_function(const char *name) {
    return glfwGetProcAddress(name);
}

Surface window_surface(Window *window) {
    Surface *surface = &window->surface;
    int width = 0;
    int height = 0;
    float scale = 1;
    glfwGetFramebufferSize(window->handle, &width, &height);
    glfwGetWindowContentScale(window->handle, &scale, NULL);
    surface->scale = fmin(fmax(scale, 1), 8);
    /* Some systems take a minimised window's pixels away, and X11 does not. */
    surface->minimised = window->iconified || width < 1 || height < 1;
    if (width > 0 && height > 0) {
        surface->width = width;
        surface->height = height;
    }
    return *surface;
}

void window_swap(const Window *window) {
    glfwSwapBuffers(window->handle);
}
