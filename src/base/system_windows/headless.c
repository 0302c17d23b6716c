/* Windows has no context without a window, so each gets a hidden one of GLFW's.
 *
 * GLFW wants one thread to make and destroy all windows, a window dies with its thread, and one
 * whose messages go unread holds up every program that broadcasts. So while there are contexts, a
 * thread of Spume's keeps their windows. GLFW is one for the whole process, and so is this. */
#include "base/system_headless.h"

#include "base/sized.h"
#include "base/system_windows/native.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stdlib.h>

struct Headless {
    GLFWwindow *window;
    HDC previous_surface;
    HGLRC previous_context;
};

typedef void Errand(Headless *headless);

static struct {
    SRWLOCK turn; /* of callers, one at a time */
    int users;
    Thread *thread;
    HANDLE asked, done; /* events */
    bool is_ready;
    Errand *errand; /* NULL to end */
    Headless *subject;
} keeper = {.turn = SRWLOCK_INIT};

/* ---- In the keeper's thread ----------------------------------------------------------------- */

/* A reset is reported only to a context that asks. A driver that cannot report one refuses the
 * first wish; the last gives an older version, only so that it can be named. */
static void open_window(Headless *headless) {
    static const struct {
        int major, minor, profile, robustness;
    } wishes[] = {{4, 3, GLFW_OPENGL_CORE_PROFILE, GLFW_LOSE_CONTEXT_ON_RESET},
                  {4, 3, GLFW_OPENGL_CORE_PROFILE, GLFW_NO_ROBUSTNESS},
                  {1, 0, GLFW_OPENGL_ANY_PROFILE, GLFW_NO_ROBUSTNESS}};
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    for (size_t k = 0; k < COUNT_OF(wishes) && !headless->window; k++) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, wishes[k].major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, wishes[k].minor);
        glfwWindowHint(GLFW_OPENGL_PROFILE, wishes[k].profile);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, wishes[k].robustness);
        headless->window = glfwCreateWindow(16, 16, "", NULL, NULL);
    }
}

static void close_window(Headless *headless) {
    glfwDestroyWindow(headless->window);
}

static void keep_windows(void *unused) {
    (void)unused;
    keeper.is_ready = glfwInit();
    SetEvent(keeper.done);
    for (;;) {
        DWORD messages = keeper.is_ready ? QS_ALLINPUT : 0;
        if (MsgWaitForMultipleObjects(1, &keeper.asked, FALSE, INFINITE, messages) !=
            WAIT_OBJECT_0) {
            glfwPollEvents();
            continue;
        }
        if (!keeper.errand)
            break;
        keeper.errand(keeper.subject);
        SetEvent(keeper.done);
    }
    glfwTerminate();
}

/* ---- In the caller's thread, in its turn ---------------------------------------------------- */

/* False if there can be no windows. Either way, leave_keeper() follows. */
static bool join_keeper(void) {
    if (keeper.users++ == 0) {
        keeper.asked = CreateEventW(NULL, FALSE, FALSE, NULL);
        keeper.done = CreateEventW(NULL, FALSE, FALSE, NULL);
        keeper.thread = keeper.asked && keeper.done ? thread_start(keep_windows, NULL) : NULL;
        if (keeper.thread)
            WaitForSingleObject(keeper.done, INFINITE);
    }
    return keeper.thread && keeper.is_ready;
}

static void leave_keeper(void) {
    if (--keeper.users > 0)
        return;
    keeper.errand = NULL;
    SetEvent(keeper.asked);
    thread_join(keeper.thread);
    CloseHandle(keeper.asked);
    CloseHandle(keeper.done);
}

static void ask_keeper(Errand *errand, Headless *subject) {
    keeper.errand = errand;
    keeper.subject = subject;
    SignalObjectAndWait(keeper.asked, keeper.done, INFINITE, FALSE);
}

/* ---- Contexts ------------------------------------------------------------------------------- */

spume_status headless_create(int device, Headless **headless, spume_error *error) {
    if (device != 0)
        return FAIL(error, SPUME_ERROR_DEVICE,
                    "there is no GL device %d; Windows gives a program one, which is chosen in "
                    "Settings, under Display, Graphics",
                    device);
    Headless *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    AcquireSRWLockExclusive(&keeper.turn);
    if (join_keeper())
        ask_keeper(open_window, made);
    if (!made->window)
        leave_keeper();
    ReleaseSRWLockExclusive(&keeper.turn);
    if (!made->window) {
        free(made);
        return FAIL(error, SPUME_ERROR_DEVICE,
                    "no OpenGL driver found; install the graphics card's, from its maker");
    }
    *headless = made;
    return SPUME_OK;
}

void headless_destroy(Headless *headless) {
    if (!headless)
        return;
    AcquireSRWLockExclusive(&keeper.turn);
    ask_keeper(close_window, headless);
    leave_keeper();
    ReleaseSRWLockExclusive(&keeper.turn);
    free(headless);
}

/* Windows gives a process one GPU, and only a context shows that it has a driver. */
int headless_device_count(void) {
    AcquireSRWLockExclusive(&keeper.turn);
    bool has_context = keeper.users > 0;
    ReleaseSRWLockExclusive(&keeper.turn);
    Headless *trial = NULL;
    has_context = has_context || headless_create(0, &trial, NULL) == SPUME_OK;
    headless_destroy(trial);
    return has_context;
}

spume_gl_loader headless_loader(const Headless *headless) {
    (void)headless;
    return glfwGetProcAddress;
}

/* A host's context is not GLFW's, or not this copy's. */
spume_status headless_bind(Headless *headless, spume_error *error) {
    headless->previous_surface = wglGetCurrentDC();
    headless->previous_context = wglGetCurrentContext();
    glfwMakeContextCurrent(headless->window);
    if (glfwGetCurrentContext() == headless->window)
        return SPUME_OK;
    headless_unbind(headless);
    return FAIL(error, SPUME_ERROR_DEVICE,
                "Spume's GL context is in use in another thread, or the GPU was reset");
}

void headless_unbind(Headless *headless) {
    glfwMakeContextCurrent(NULL);
    wglMakeCurrent(headless->previous_surface, headless->previous_context);
}
