/* On a hybrid laptop a window gets the integrated GPU, unless the program asks for another. */
#ifndef SPUME_BASE_SYSTEM_OFFLOAD_H
#define SPUME_BASE_SYSTEM_OFFLOAD_H

#include <stdbool.h>

bool system_has_several_gpus(void);

/* Makes this process's windows use the GPU that ranks highest, unless the user has chosen one.
 * `rank` opens a window and ranks its GPU from 0, for a failure, to `top`. It runs in a process of
 * its own for each way of asking, so one that fails, crashes or hangs is only passed over.
 * To call before any thread starts and any GL library loads. */
void system_offload_windows(int (*rank)(void), int top);

#endif
