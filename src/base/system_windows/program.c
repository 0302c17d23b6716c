#include "base/system_program.h"

#include "base/system_windows/native.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <shellapi.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* On a hybrid laptop, NVIDIA's and AMD's drivers give their card to a program that exports these.
 */
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

/* ---- Other programs ------------------------------------------------------------------------- */

enum { PIPE_BYTES = 1 << 20 };

struct Process {
    HANDLE handle, input, output;
    Thread *relay;
};

/* The inverse of CommandLineToArgvW(), for which backslashes count only before a quote. */
static void append_quoted(Text *line, const char *word) {
    text_append(line, "%s\"", line->length ? " " : "");
    for (const char *at = word; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        bool is_escaped = after_backslashes == '"' || after_backslashes == '\0';
        text_append(line, "%s%c", is_escaped ? "\\" : "", *at);
    }
    text_append(line, "\"");
}

static wchar_t *command_line(const char *const *arguments) {
    Text line = {0};
    for (; *arguments; arguments++)
        append_quoted(&line, *arguments);
    wchar_t *native = line.failed ? NULL : native_text(line.data);
    text_free(&line);
    return native;
}

/* Left to itself, Windows would look in the working folder first, which may hold a download. */
static bool find_on_path(const char *name, wchar_t found[MAX_PATH]) {
    const wchar_t *folders = _wgetenv(L"PATH");
    wchar_t *native = native_text(name);
    DWORD length = native && folders && folders[0]
                       ? SearchPathW(folders, native, L".exe", MAX_PATH, found, NULL)
                       : 0;
    free(native);
    errno = ENOENT;
    return length > 0 && length < MAX_PATH;
}

/* With no console, it hears neither Ctrl-C nor the closing of ours. */
static bool spawn(const char *const *arguments, HANDLE input, HANDLE output, HANDLE *handle) {
    wchar_t program[MAX_PATH];
    wchar_t *line = find_on_path(arguments[0], program) ? command_line(arguments) : NULL;
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = output};
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION child;
    bool started = line && native_check(CreateProcessW(program, line, NULL, NULL, TRUE,
                                                       DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP,
                                                       NULL, NULL, &start, &child));
    free(line);
    if (started) {
        CloseHandle(child.hThread);
        *handle = child.hProcess;
    }
    return started;
}

/* Nor can it write to ours, so what it says is passed on to standard error. */
static void relay(void *process) {
    char words[1024];
    for (DWORD size; ReadFile(((Process *)process)->output, words, sizeof words, &size, NULL);) {
        fwrite(words, 1, size, stderr);
        fflush(stderr);
    }
}

static void close_pipe(HANDLE end) {
    if (end)
        CloseHandle(end);
}

Process *process_start(const char *const *arguments) {
    Process *process = calloc(1, sizeof *process);
    if (!process)
        return NULL;
    HANDLE its_input = NULL, its_output = NULL;
    bool started = native_check(CreatePipe(&its_input, &process->input, NULL, PIPE_BYTES) &&
                                CreatePipe(&process->output, &its_output, NULL, 0)) &&
                   (process->relay = thread_start(relay, process)) &&
                   spawn(arguments, its_input, its_output, &process->handle);
    int cause = errno;
    close_pipe(its_input);
    close_pipe(its_output);
    if (started)
        return process;
    process_finish(process);
    errno = cause;
    return NULL;
}

bool process_write(Process *process, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD piece = size - done < PIPE_BYTES ? (DWORD)(size - done) : PIPE_BYTES;
        if (!native_check(
                WriteFile(process->input, (const char *)data + done, piece, &piece, NULL)))
            return false;
        done += piece;
    }
    return true;
}

bool process_finish(Process *process) {
    close_pipe(process->input);
    DWORD status = EXIT_FAILURE;
    if (process->handle) {
        WaitForSingleObject(process->handle, INFINITE);
        GetExitCodeProcess(process->handle, &status);
        CloseHandle(process->handle);
    }
    thread_join(process->relay);
    close_pipe(process->output);
    free(process);
    return status == 0;
}

/* ---- Ctrl-C and the console ----------------------------------------------------------------- */

/* A handler can reach nothing but globals. */
static atomic_bool defers, interrupted, had_ctrl_c;
static UINT code_page_before;
static bool has_left_console;

/* The console outlasts the program. */
static void restore_console(void) {
    SetConsoleOutputCP(code_page_before);
}

/* It runs in a thread of its own. When the console is closed, Windows ends the process as soon as
 * this returns, or else after five seconds. */
static BOOL WINAPI on_interrupt(DWORD event) {
    if (!defers) {
        restore_console();
        TerminateProcess(GetCurrentProcess(), EXIT_INTERRUPTED);
    }
    interrupted = true;
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)
        had_ctrl_c = true;
    else
        Sleep(INFINITE);
    return TRUE;
}

/* Those that main() gets are in the user's code page, which lacks most letters. */
static const char **utf8_arguments(int *count) {
    wchar_t **native = CommandLineToArgvW(GetCommandLineW(), count);
    const char **arguments = native ? calloc((size_t)*count + 1, sizeof *arguments) : NULL;
    bool is_whole = arguments != NULL;
    for (int i = 0; is_whole && i < *count; i++)
        is_whole = (arguments[i] = native_to_utf8(native[i])) != NULL;
    if (!is_whole) {
        system_show_failure("out of memory");
        exit(EXIT_FAILURE);
    }
    LocalFree(native);
    return arguments;
}

const char **system_begin_program(int *count, char **arguments) {
    (void)arguments;
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IOFBF, 4096); /* or the bar would be drawn a letter at a time */
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    timeBeginPeriod(1); /* ms; a wait takes at least 16 otherwise */
    return utf8_arguments(count);
}

bool system_reader_has_gone(void) {
    return errno == EPIPE || (errno == EINVAL && _doserrno == ERROR_NO_DATA);
}

void system_defer_interrupts(void) {
    defers = true;
}

bool system_interrupted(void) {
    return interrupted;
}

/* The shell has heard the Ctrl-C itself. */
void system_end_if_ctrl_c(void) {
    if (had_ctrl_c)
        exit(EXIT_INTERRUPTED);
}

static int columns_of(DWORD stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(GetStdHandle(stream), &screen))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

int system_terminal_columns(void) {
    return columns_of(STD_ERROR_HANDLE);
}

/* GLFW rounds a wait down to whole milliseconds. */
double system_shortest_wait(void) {
    return 0.0015;
}

/* ---- The desktop ---------------------------------------------------------------------------- */

/* A shell would share the console, and a program would take the output. */
bool system_is_from_desktop(void) {
    DWORD processes[2];
    return GetConsoleProcessList(processes, 2) == 1 && columns_of(STD_OUTPUT_HANDLE) > 0;
}

/* A drop starts the program in any folder, which may be a system's. */
static void enter_folder_of(const char *path) {
    Text folder = {0};
    text_append(&folder, "%.*s", (int)(system_file_name(path) - path), path);
    if (!folder.failed)
        system_enter_folder(folder.data);
    text_free(&folder);
}

/* The streams must not keep the console's handles, whose numbers would go to files. */
void system_leave_terminal(const char *path) {
    has_left_console =
        freopen("NUL", "wb", stdout) && freopen("NUL", "wb", stderr) && FreeConsole();
    if (path)
        enter_folder_of(path);
}

void system_show_failure(const char *message) {
    wchar_t *native = has_left_console ? native_text(message) : NULL;
    if (native)
        MessageBoxW(NULL, native, L"Spume", MB_ICONERROR | MB_SETFOREGROUND);
    free(native);
    fprintf(stderr, "%s\n", message);
    fflush(stderr);
}
