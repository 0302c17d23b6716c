#define _GNU_SOURCE
#include "base/system_offload.h"

#include "base/sized.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 10 }; /* s; a card that is switched off takes a few to wake */

typedef struct Request {
    struct {
        const char *name, *value;
    } variables[2];
} Request;

/* For nothing, for NVIDIA's PRIME render offload, and for Mesa's. */
static const Request requests[] = {
    {{{NULL}}},
    {{{"__NV_PRIME_RENDER_OFFLOAD", "1"}, {"__GLX_VENDOR_LIBRARY_NAME", "nvidia"}}},
    {{{"DRI_PRIME", "1"}}},
};

static bool user_has_chosen(void) {
    static const char *const choices[] = {"__NV_PRIME_RENDER_OFFLOAD",
                                          "__NV_PRIME_RENDER_OFFLOAD_PROVIDER",
                                          "__GLX_VENDOR_LIBRARY_NAME",
                                          "__EGL_VENDOR_LIBRARY_FILENAMES",
                                          "DRI_PRIME",
                                          "LIBGL_ALWAYS_SOFTWARE",
                                          "GALLIUM_DRIVER",
                                          "MESA_LOADER_DRIVER_OVERRIDE"};
    for (size_t k = 0; k < COUNT_OF(choices); k++)
        if (getenv(choices[k]))
            return true;
    return false;
}

static void make_request(const Request *request) {
    for (size_t k = 0; k < COUNT_OF(request->variables) && request->variables[k].name; k++)
        setenv(request->variables[k].name, request->variables[k].value, 1);
}

/* Xlib and some drivers exit by themselves when they fail, with low numbers. */
enum { EXIT_RANKED = 64 };

static int try_request(const Request *request, int (*rank)(void), int top) {
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE);
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO); /* drivers' complaints */
        make_request(request);
        _exit(EXIT_RANKED + rank());
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    int ranked = WIFEXITED(status) ? WEXITSTATUS(status) - EXIT_RANKED : 0;
    return ranked > 0 && ranked <= top ? ranked : 0;
}

bool system_has_several_gpus(void) {
    glob_t nodes = {0};
    bool several = glob("/dev/dri/renderD*", 0, NULL, &nodes) == 0 && nodes.gl_pathc > 1;
    globfree(&nodes);
    return several;
}

void system_offload_windows(int (*rank)(void), int top) {
    if (user_has_chosen())
        return;
    size_t best = 0;
    int highest = 0;
    for (size_t k = 0; k < COUNT_OF(requests) && highest < top; k++) {
        int ranked = try_request(&requests[k], rank, top);
        if (ranked > highest) {
            highest = ranked;
            best = k;
        }
    }
    make_request(&requests[best]);
}
