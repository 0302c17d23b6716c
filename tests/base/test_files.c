/* Whole files, with several writers of one path. */
#include "scenes.h"

#include "base/file.h"
#include "base/system.h"

enum { WRITERS = 3, ROUNDS = 20, PIECES = 16, PIECE = 4096 };

typedef struct Writer {
    char letter;
    int failures;
} Writer;

static bool is_one_writers(void) {
    char *data = NULL;
    size_t size = 0;
    bool is_whole = file_read("shared", 1 << 20, &data, &size, NULL) == SPUME_OK &&
                    size == PIECES * (size_t)PIECE && memcmp(data, data + 1, size - 1) == 0;
    free(data);
    return is_whole;
}

static void write_often(void *argument) {
    Writer *writer = argument;
    char piece[PIECE];
    memset(piece, writer->letter, sizeof piece);
    for (int round = 0; round < ROUNDS; round++) {
        FileWriter *file = NULL;
        bool began = file_begin("shared", true, &file, NULL) == SPUME_OK;
        for (int i = 0; began && i < PIECES; i++)
            file_write(file, piece, sizeof piece);
        writer->failures += !began || file_commit(file, NULL) != SPUME_OK || !is_one_writers();
    }
}

static void writers_take_turns(void **state) {
    (void)state;
    write_text("shared" FILE_PARTIAL_SUFFIX, "left by a process that was killed");
    Writer writers[WRITERS];
    Thread *threads[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        writers[i] = (Writer){.letter = (char)('a' + i)};
        threads[i] = thread_start(write_often, &writers[i]);
        assert_non_null(threads[i]);
    }
    for (int i = 0; i < WRITERS; i++)
        thread_join(threads[i]);
    for (int i = 0; i < WRITERS; i++)
        assert_int_equal(writers[i].failures, 0);
    assert_int_equal(system_path_kind("shared" FILE_PARTIAL_SUFFIX, NULL), PATH_NOTHING);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(writers_take_turns)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
