/* A process that has stepped on several threads can fork. */
#define _POSIX_C_SOURCE 200809L
#include "harness/case.h"
#include "harness/measure.h"

#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 60 }; /* seconds, after which a child that hangs is ended */

static void parent_and_child_step_on_alike(void **unused) {
    (void)unused;
    spume_sim *sim = case_create((Case){"dam_break", "particles=3000", .threads = 2});
    spume_goal goal = goal_at(1);
    goal.steps = 2;
    EXPECT_OK(spume_advance(sim, &goal, &error));

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        alarm(PATIENCE);
        uint64_t hash = spume_advance(sim, &goal, NULL) == SPUME_OK ? hash_of(sim) : 0;
        _exit(write(ends[1], &hash, sizeof hash) != sizeof hash);
    }
    close(ends[1]);
    EXPECT_OK(spume_advance(sim, &goal, &error));
    uint64_t hash = 0;
    assert_int_equal(read(ends[0], &hash, sizeof hash), sizeof hash);
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_int_equal(hash, hash_of(sim));
    close(ends[0]);
    spume_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(parent_and_child_step_on_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
