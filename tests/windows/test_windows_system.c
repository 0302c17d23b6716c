/* What only Windows has to get right. */
#include "scenes.h"

#include "base/file.h"
#include "base/system_folder.h"
#include "base/system_windows/native.h"
#include "gl/gl.h"

#include <cJSON.h>
#include <errno.h>
#include <locale.h>
#include <tlhelp32.h>
#include <winternl.h>

static void write_whole(const char *path, const char *text) {
    FileWriter *file = NULL;
    EXPECT_OK(file_begin(path, true, &file, &error));
    file_write(file, text, strlen(text));
    EXPECT_OK(file_commit(file, &error));
}

static void assert_holds(const char *path, const char *text) {
    char *data = NULL;
    EXPECT_OK(file_read(path, 1000, &data, NULL, &error));
    assert_string_equal(data, text);
    free(data);
}

static void paths_have_drives_and_either_slash(void **state) {
    (void)state;
    static const struct {
        const char *path, *name, *trimmed;
        bool is_absolute;
    } cases[] = {{"a\\b/c\\d.yaml", "d.yaml", "a\\b/c\\d.yaml", false},
                 {"out\\/", "", "out", false},
                 {"C:\\", "", "C:\\", true},
                 {"c:d.yaml", "d.yaml", "c:d.yaml", true},
                 {"\\\\host\\share\\", "", "\\\\host\\share", true},
                 {"/", "", "/", true}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        char path[32];
        text_format(path, sizeof path, "%s", cases[k].path);
        assert_string_equal(system_file_name(path), cases[k].name);
        assert_int_equal(system_path_is_absolute(path), cases[k].is_absolute);
        system_trim_path(path);
        assert_string_equal(path, cases[k].trimmed);
    }
    wchar_t *shared = native_path("//host/share/a/../b");
    assert_true(wcscmp(shared, L"\\\\?\\UNC\\host\\share\\b") == 0);
    free(shared);
}

static void devices_and_hidden_streams_are_no_files(void **state) {
    (void)state;
    EXPECT_FAILURE(file_try_writing("nul", &error), SPUME_ERROR_INPUT, "not an ordinary file");
    EXPECT_FAILURE(file_try_writing("at 12:30.png", &error), SPUME_ERROR_INPUT, "cannot write");
}

static void a_claim_holds_however_the_path_is_spelt(void **state) {
    (void)state;
    assert_true(system_make_folder("Ü/run"));
    FolderClaim *claim = system_claim_folder("Ü/run");
    assert_non_null(claim);
    assert_null(system_claim_folder("ü\\..\\ü\\RUN\\"));
    assert_int_equal(errno, EWOULDBLOCK);
    FolderClaim *other = system_claim_folder("Ü");
    assert_non_null(other);
    system_release_folder(other);
    system_release_folder(claim);
    assert_non_null(claim = system_claim_folder("ü/run"));
    system_release_folder(claim);
}

static void close_soon(void *stream) {
    Sleep(100);
    fclose(stream);
}

/* The C library's fopen() lets nobody replace the file, like most programs. */
static void a_reader_delays_a_write_and_loses_nothing(void **state) {
    (void)state;
    write_whole("held", "one\n");
    Thread *reader = thread_start(close_soon, fopen("held", "rb"));
    write_whole("held", "two\n");
    thread_join(reader);
    FILE *held = fopen("held", "rb");
    FileWriter *file = NULL;
    EXPECT_OK(file_begin("held", true, &file, &error));
    EXPECT_FAILURE(file_commit(file, &error), SPUME_ERROR_WRITE, "held: cannot write");
    fclose(held);
    assert_holds("held", "two\n");
}

static void numbers_ignore_the_locale(void **state) {
    (void)state;
    assert_non_null(setlocale(LC_ALL, "German"));
    char text[32];
    _snprintf(text, sizeof text, "%g", 0.5);
    assert_string_equal(text, "0,5");
    text_format(text, sizeof text, "%g %zu", 1.5e-7, (size_t)1 << 40);
    assert_string_equal(text, "1.5e-07 1099511627776");
    assert_true(system_strtod("0.25", NULL) == 0.25);
    cJSON *json = cJSON_Parse("[0.75]");
    assert_true(cJSON_PrintPreallocated(json, text, sizeof text, false));
    assert_string_equal(text, "[0.75]");
    cJSON_Delete(json);
    setlocale(LC_ALL, "C");
}

static void open_context(void *gl) {
    spume_gl_open(SPUME_BEST_DEVICE, gl, NULL);
}

static void contexts_outlast_their_threads_and_leave_the_current_one(void **state) {
    (void)state;
    spume_gl *contexts[2] = {NULL};
    Thread *threads[] = {thread_start(open_context, contexts),
                         thread_start(open_context, contexts + 1)};
    for (int k = 0; k < 2; k++) {
        thread_join(threads[k]);
        assert_non_null(contexts[k]);
    }
    EXPECT_OK(gl_enter(contexts[0], &error));
    HGLRC first = wglGetCurrentContext();
    EXPECT_OK(gl_enter(contexts[1], &error));
    assert_ptr_not_equal(wglGetCurrentContext(), first);
    gl_leave(contexts[1]);
    spume_gl_destroy(contexts[1]);
    assert_ptr_equal(wglGetCurrentContext(), first);
    assert_non_null(gl_api(contexts[0])->GetString(GL_VERSION));
    gl_leave(contexts[0]);
    assert_null(wglGetCurrentContext());
    spume_gl_destroy(contexts[0]);
}

typedef struct Threads {
    int count;
    DWORD ids[256];
} Threads;

static Threads list_threads(void) {
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    Threads threads = {0};
    for (BOOL more = Thread32First(all, &entry); more; more = Thread32Next(all, &entry)) {
        assert_true(threads.count < (int)COUNT_OF(threads.ids));
        if (entry.th32OwnerProcessID == GetCurrentProcessId())
            threads.ids[threads.count++] = entry.th32ThreadID;
    }
    CloseHandle(all);
    return threads;
}

static void *start_address(DWORD id) {
    HANDLE thread = OpenThread(THREAD_QUERY_INFORMATION, FALSE, id);
    void *start = NULL;
    NtQueryInformationThread(thread, ThreadQuerySetWin32StartAddress, &start, sizeof start, NULL);
    CloseHandle(thread);
    return start;
}

/* A thread whose library is unloaded crashes the process, but only if it is slow to end. */
static void a_context_unloads_no_library_that_has_a_thread(void **state) {
    (void)state;
    spume_gl *gl = NULL;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    Threads threads = list_threads();
    assert_true(threads.count > 1);
    void *starts[COUNT_OF(threads.ids)];
    for (int k = 0; k < threads.count; k++)
        starts[k] = start_address(threads.ids[k]);
    spume_gl_destroy(gl);
    for (int k = 0; k < threads.count; k++) {
        void *library = NULL;
        assert_non_null(RtlPcToFileHeader(starts[k], &library));
    }
}

static void work_in_a_team(void *members) {
    int count = 0;
#pragma omp parallel num_threads(3) reduction(+ : count)
    count++;
    *(int *)members = count;
}

/* As the viewer's do, many times a second. */
static void a_thread_that_ends_takes_its_team_along(void **state) {
    (void)state;
    int before = list_threads().count;
    for (int round = 0; round < 50; round++) {
        int members = 0;
        thread_join(thread_start(work_in_a_team, &members));
        assert_int_equal(members, 3);
    }
    for (int waits = 0; waits < 1000 && list_threads().count > before; waits++)
        Sleep(10);
    assert_int_equal(list_threads().count, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_have_drives_and_either_slash),
        cmocka_unit_test(devices_and_hidden_streams_are_no_files),
        cmocka_unit_test(a_claim_holds_however_the_path_is_spelt),
        cmocka_unit_test(a_reader_delays_a_write_and_loses_nothing),
        cmocka_unit_test(numbers_ignore_the_locale),
        cmocka_unit_test(a_thread_that_ends_takes_its_team_along),
        cmocka_unit_test(contexts_outlast_their_threads_and_leave_the_current_one),
        cmocka_unit_test(a_context_unloads_no_library_that_has_a_thread),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
