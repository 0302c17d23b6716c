#define _GNU_SOURCE
#include "base/system_program.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- Other programs ------------------------------------------------------------------------- */

struct Process {
    pid_t id;
    int input;
};

/* Returns an errno. The program's standard output joins standard error, to keep ours clean. */
static int spawn_reading(int input, const char *const *arguments, pid_t *id) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t blocked; /* and not ignored, which a program's own handlers would undo */
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    sigaddset(&blocked, SIGHUP);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    int failure =
        posix_spawnp(id, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

Process *process_start(const char *const *arguments) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    Process *process = malloc(sizeof *process);
    int failure = process ? spawn_reading(ends[0], arguments, &process->id) : ENOMEM;
    close(ends[0]);
    if (failure) {
        close(ends[1]);
        free(process);
        errno = failure;
        return NULL;
    }
    process->input = ends[1];
    return process;
}

bool process_write(Process *process, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(process->input, (const char *)data + done, size - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool process_finish(Process *process) {
    close(process->input);
    int status = 0;
    bool ended = waitpid(process->id, &status, 0) == process->id;
    free(process);
    return ended && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/* ---- Signals and the terminal --------------------------------------------------------------- */

/* A signal handler can reach nothing but globals. */
static atomic_bool interrupted, had_ctrl_c;

/* A container's first process outlives its own signal, and exits in its place. */
static void end_by(int number) {
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, number);
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &own, NULL);
    raise(number);
    _exit(EXIT_INTERRUPTED);
}

static void note_interrupt(int number) {
    interrupted = true;
    if (number == SIGINT)
        had_ctrl_c = true;
}

/* Returns the previous action. */
static struct sigaction handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    struct sigaction previous;
    sigaction(number, &action, &previous);
    return previous;
}

const char **system_begin_program(int *count, char **arguments) {
    (void)count;
    handle(SIGINT, end_by);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
    return (const char **)arguments;
}

bool system_reader_has_gone(void) {
    return errno == EPIPE;
}

void system_defer_interrupts(void) {
    handle(SIGINT, note_interrupt);
    handle(SIGTERM, note_interrupt);
    if (handle(SIGHUP, SIG_IGN).sa_handler != SIG_IGN) /* as it is under nohup */
        handle(SIGHUP, note_interrupt);
}

bool system_interrupted(void) {
    return interrupted;
}

void system_end_if_ctrl_c(void) {
    if (had_ctrl_c)
        end_by(SIGINT);
}

int system_terminal_columns(void) {
    struct winsize size;
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col > 0 ? size.ws_col : 80;
}

double system_shortest_wait(void) {
    return 0;
}

/* ---- The desktop ---------------------------------------------------------------------------- */

/* A desktop's launcher names the command itself, and opens no terminal. */
bool system_is_from_desktop(void) {
    return false;
}

void system_leave_terminal(const char *path) {
    (void)path;
}

void system_show_failure(const char *message) {
    fprintf(stderr, "%s\n", message);
}
