/* What a program needs of the operating system and a library must not touch: other
 * programs, signals and the terminal. A function that returns false or NULL sets errno. */
#ifndef SPUME_BASE_SYSTEM_PROGRAM_H
#define SPUME_BASE_SYSTEM_PROGRAM_H

#include "base/system_folder.h"

typedef struct Process Process;

/* Starts a program on PATH with no shell and deaf to Ctrl-C and requests to end, so that it ends
 * when its input does. `arguments` ends with NULL. */
Process *process_start(const char *const *arguments);
/* Writes to its standard input. */
bool process_write(Process *process, const void *data, size_t size);
/* Closes its input, waits for it and frees it. True if it exited with 0. */
bool process_finish(Process *process);

enum { EXIT_INTERRUPTED = 130 };

/* From now on, Ctrl-C ends the process, and a write to a closed pipe or past a file size
 * limit fails in place of ending the process. */
void system_handle_signals(void);
/* From now on, Ctrl-C and requests to end only make system_interrupted() true. */
void system_defer_interrupts(void);
bool system_interrupted(void);
/* If a Ctrl-C was deferred, ends the process by it. A shell shows that as EXIT_INTERRUPTED too, but
 * only then stops the loop or the script that it is running. */
void system_end_if_ctrl_c(void);

/* The width of the terminal on standard error; 0 if there is none. */
int system_terminal_columns(void);

#endif
