/* The drivers choose a process's GPU as it starts, from what program.c exports. So by the time a
 * window opens, there is only one. */
#include "base/system_offload.h"

bool system_has_several_gpus(void) {
    return false;
}

void system_offload_windows(int (*rank)(void), int top) {
    (void)rank, (void)top;
}
