/* Preloaded into the viewer, this imitates what a virtual display cannot do. Each mishap starts
 * when a file of its name appears in the current folder. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

#pragma GCC visibility push(default)
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#pragma GCC visibility pop

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static bool has_started(const char *mishap) {
    return access(mishap, F_OK) == 0;
}

/* As on Wayland, when a window reaches a monitor. */
void glfwGetWindowContentScale(GLFWwindow *window, float *xscale, float *yscale) {
    (void)window;
    *xscale = has_started("rescale") ? 2 : 1;
    if (yscale)
        *yscale = *xscale;
}

/* Holds up any task, which begins by taking the context on a thread of its own. */
void glfwMakeContextCurrent(GLFWwindow *window) {
    while (window && gettid() != getpid() && has_started("stall"))
        usleep(10000);
    REAL(glfwMakeContextCurrent)(window);
}

static unsigned get_reset_status(void) {
    enum { INNOCENT_CONTEXT_RESET = 0x8254 };
    return has_started("reset") ? INNOCENT_CONTEXT_RESET : 0;
}

/* Like a driver, this tells of a reset only if that was asked for, which Xvfb's GLX cannot do. */
static bool tells_of_resets;

void glfwWindowHint(int hint, int value) {
    if (hint == GLFW_CONTEXT_ROBUSTNESS)
        tells_of_resets = value == GLFW_LOSE_CONTEXT_ON_RESET;
    REAL(glfwWindowHint)(hint, value);
}

GLFWglproc glfwGetProcAddress(const char *procname) {
    if (tells_of_resets && strstr(procname, "GetGraphicsResetStatus"))
        return (GLFWglproc)get_reset_status;
    return REAL(glfwGetProcAddress)(procname);
}
