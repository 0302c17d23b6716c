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

/* The first thing that main() calls. It returns the arguments in UTF-8, which last to the end.
 * From now on, Ctrl-C ends the process, and a write to a closed pipe or past a file size limit
 * fails in place of ending the process. Standard error may need flushing. */
const char **system_begin_program(int *count, char **arguments);
/* Whether the write that just failed did so because its pipe's reader has gone. */
bool system_reader_has_gone(void);
/* From now on, Ctrl-C and requests to end only make system_interrupted() true. */
void system_defer_interrupts(void);
bool system_interrupted(void);
/* If a Ctrl-C was deferred, ends the process by it. A shell shows that as EXIT_INTERRUPTED too, but
 * only then stops the loop or the script that it is running. */
void system_end_if_ctrl_c(void);

/* The width of the terminal on standard error; 0 if there is none. */
int system_terminal_columns(void);
/* The shortest wait for a window's events, in seconds, that leaves the processor to others. */
double system_shortest_wait(void);

/* Whether the program was started by a double click or a drop on its icon, and so has a terminal
 * that would vanish with it. */
bool system_is_from_desktop(void);
/* Closes that terminal. With a `path`, which is absolute, it goes to the folder that holds it. */
void system_leave_terminal(const char *path);
/* Shows the program's last words: on standard error, or in a box once the terminal is left. */
void system_show_failure(const char *message);

#endif
