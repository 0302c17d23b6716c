/* The number of threads follows the free cores, on a machine that the test imagines. */
#include "cpu/crew.h"
#include "harness/expect.h"

/* Runs passes of 1 ms of work for 5 s, and returns how many. With more threads than cores, each
 * takes a slice of 4 ms more. */
static int run_passes(Crew *crew, double *now, int cores) {
    int passes = 0;
    for (double end = *now + 5; *now < end; passes++) {
        double wait = crew->working > cores ? 4e-3 : 2e-5, start = *now;
        *now += 1e-3 / crew->working + wait;
        crew_note_pass(crew, start, *now, wait);
        assert_in_range(crew->working, 1, crew->most);
    }
    return passes;
}

static void it_shrinks_while_cores_are_taken_and_grows_back(void **state) {
    (void)state;
    for (int most = 2; most <= 16; most *= 2) {
        Crew crew = crew_of(most), fitting = crew_of(most / 2);
        double now = 0, later = 0;
        int alone = run_passes(&crew, &now, most);
        assert_int_equal(crew.working, most);
        EXPECT_BETWEEN(
            run_passes(&crew, &now, most / 2) / (double)run_passes(&fitting, &later, most), 0.7, 1);
        EXPECT_BETWEEN(run_passes(&crew, &now, most) / (double)alone, 0.8, 1);
        assert_int_equal(crew.working, most);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shrinks_while_cores_are_taken_and_grows_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
