/* Which GPU a window asks for, on imitated machines. */
#define _GNU_SOURCE
#include "base/sized.h"
#include "base/system_offload.h"
#include "harness/expect.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { KILLED = -2, EXITS, NO_WINDOW, SOFTWARE, OTHER, INTEGRATED, DISCRETE };
typedef enum Asked { NOTHING, NVIDIA, MESA, WAYS } Asked;

static const int *machine; /* what each way of asking gives */

static Asked asked(void) {
    bool nvidia = getenv("__NV_PRIME_RENDER_OFFLOAD") && getenv("__GLX_VENDOR_LIBRARY_NAME");
    bool mesa = getenv("DRI_PRIME") != NULL;
    return nvidia && mesa ? WAYS : nvidia ? NVIDIA : mesa ? MESA : NOTHING;
}

static int rank(void) {
    int result = machine[asked()];
    if (result == KILLED)
        raise(SIGKILL);
    if (result == EXITS)
        _exit(DISCRETE);
    return result;
}

static void only_a_request_that_gives_a_faster_gpu_is_made(void **state) {
    (void)state;
    static const struct {
        int gives[WAYS];
        Asked expected;
    } machines[] = {
        {{INTEGRATED, DISCRETE, INTEGRATED}, NVIDIA}, /* a laptop with NVIDIA's driver */
        {{INTEGRATED, INTEGRATED, DISCRETE}, MESA},   /* one with AMD's or Intel's card */
        {{DISCRETE, DISCRETE, INTEGRATED}, NOTHING},  /* the card drives the screen */
        {{INTEGRATED, INTEGRATED, OTHER}, NOTHING},   /* nouveau */
        {{INTEGRATED, NO_WINDOW, SOFTWARE}, NOTHING}, /* offload is not set up */
        {{INTEGRATED, EXITS, KILLED}, NOTHING},       {{INTEGRATED, KILLED, DISCRETE}, MESA},
        {{NO_WINDOW, NO_WINDOW, NO_WINDOW}, NOTHING},
    };
    for (size_t k = 0; k < COUNT_OF(machines); k++) {
        clearenv();
        machine = machines[k].gives;
        system_offload_windows(rank, DISCRETE);
        assert_int_equal(asked(), machines[k].expected);
    }
}

static void a_users_choice_stands(void **state) {
    (void)state;
    const char *const choices[] = {"DRI_PRIME", "__NV_PRIME_RENDER_OFFLOAD",
                                   "LIBGL_ALWAYS_SOFTWARE"};
    static const int laptop[WAYS + 1] = {INTEGRATED, DISCRETE, INTEGRATED, DISCRETE};
    machine = laptop;
    for (size_t k = 0; k < COUNT_OF(choices); k++) {
        clearenv();
        setenv(choices[k], "0", 1);
        system_offload_windows(rank, DISCRETE);
        assert_string_equal(getenv(choices[k]), "0");
        assert_null(getenv("__GLX_VENDOR_LIBRARY_NAME"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_request_that_gives_a_faster_gpu_is_made),
        cmocka_unit_test(a_users_choice_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
