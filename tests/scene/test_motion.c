/* Sway, spin, and tables as spreadsheets save them. */
#include "scenes.h"

#define PADDLE                                                                                     \
    "dimensions: 2\nspacing: 0.1\ntank: {min: [-4, -4], max: [4, 4]}\n"                            \
    "solids: [{box: {min: [0.5, -0.5], max: [1.5, 0.5]}, motion: %s}]"
#define FROM_TABLE "{table: roll.csv, pivot: [0, 0]}"

static void assert_at(const Scene *scene, double time, double x, double z) {
    Vec position = motion_pose(&scene->solids[0], time).position;
    assert_near(position.x, x, 1e-9);
    assert_near(position.z, z, 1e-9);
}

static void sways_and_spins(void **state) {
    (void)state;
    Scene *scene = resolve_text(NULL, PADDLE, "{sway: [0.2, 0], period: 2}");
    assert_at(scene, 0.5, 1.2, 0);
    assert_near(motion_top_speed(&scene->solids[0]), 0.2 * PI, 1e-12);
    scene_destroy(scene);
    scene = resolve_text(NULL, PADDLE, "{spin: 90, pivot: [0, 0]}");
    assert_at(scene, 1, 0, 1);
    assert_near(motion_top_speed(&scene->solids[0]), PI / 2 * hypot(1.5, 0.5), 1e-12);
    scene_destroy(scene);
    scene = resolve_text(NULL, PADDLE, "{spin: 90}");
    assert_at(scene, 1, 1, 0);
    scene_destroy(scene);
}

static void reads_every_spelling_of_a_table(void **state) {
    (void)state;
    static const char *const tables[] = {
        "time,x,angle\n0,0,0\n2,0.5,180\n",
        "\xEF\xBB\xBFtime,x,angle\r\n0,0,0\r\n2,0.5,180",
        "time,x,Remarks,angle\n0,0,at rest,0\n2,0.5,,180\n",
        "time,x,angle\r0,0,0\r2,0.5,180\r",
        "Roll test, by time;;\n\nTime;X;Angle;\n0;0;0;\n;;;\n2;0,5;180;\n\n",
        "\"angle [deg]\"\t\"Time (ms)\"\tx [mm]\n0\t0\t0\n180\t2000\t500\n",
        ", time , x,angle\n, 0, 0, 0\n,\"2\",\"0,5\", 18E+1\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        write_text("roll.csv", tables[i]);
        Scene *scene = resolve_text(NULL, PADDLE, FROM_TABLE);
        assert_at(scene, -1, 1, 0);
        assert_at(scene, 1, 0.25, 1);
        assert_at(scene, 9, -0.5, 0);
        scene_destroy(scene);
    }
}

static void names_the_bad_row(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"time,x\n0,0\n\n1,oops\n", "roll.csv:4: x must be a finite number up to 1e9, not 'oops'"},
        {"time,x\r\n0,0\r\n1,nan\r\n", "roll.csv:3: x must be a finite"},
        {"time,x\n0,0\n1\n", "roll.csv:3: the row has no value for x"},
        {"time,x\n0,0\n1,0,5\n", "roll.csv:3: the row has more cells"},
        {"time,x\n1,0\n1,2\n", "roll.csv:3: time must increase"},
        {"time,x\n0,\"1,250\"\n", "'1,250' is ambiguous"},
        {"time;x\n0,5;1.250\n", "'1.250' is ambiguous"},
        {"time,ry\n0,0\n", "unknown column 'ry'; in 2D the columns are time, x, z, angle"},
        {"time,x [ft]\n0,0\n", "unknown unit"},
        {"time,x,X\n0,0,0\n", "repeated column"},
        {"time,x\n#N/A,0\n", "roll.csv:2: time must be"},
        {"time,x,angel\n0,0,0\n", "unknown column 'angel'"},
        {"time,roll\n0,0\n", "unknown column 'roll'"},
        {"time,x\n", "no rows"},
        {"0,0\n1,1\n", "found no header"},
        {"", "found no header"},
    };
    assert_int_equal(remove("roll.csv"), 0);
    assert_contains(refusal_of(PADDLE, FROM_TABLE).message, "roll.csv: cannot open");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("roll.csv", cases[i][0]);
        assert_contains(refusal_of(PADDLE, FROM_TABLE).message, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sways_and_spins),
        cmocka_unit_test(reads_every_spelling_of_a_table),
        cmocka_unit_test(names_the_bad_row),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
