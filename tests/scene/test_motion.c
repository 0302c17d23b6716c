/* Sway, spin, and tables as spreadsheets save them. */
#include "scenes.h"

#include "seed/sampling.h"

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
        "\"time\r\n[ms]\",x,angle\n0.000,0,0\n2000.000,0.5,180\n",
        "time,x,angle\n0,0,0\n2.000,0.500,180.000\n",
        "time\tx\tangle\n0\t0\t0\n2,000\t0,5\t180\n",
        "time,x,angle,remarks\n0,0,0,\"two, or\n3, lines\"\n2,0.5,180,\n",
        "time,x,angle [deg],remarks\nms,[mm],deg,-\n0,0,0\n2000,500,180\n",
        /* Stray quotes. */
        "time,x,angle,remarks\n0,0,0,\"fast\" phase\n2,0.5,180,\n",
        "time,remarks,x,angle\n\"0\",\"fast,0,0\n2,slow\",0.5,180\n",
        "time,x,angle,remarks\n0,0,0,\"\n\n2,0.5,180,\"\n",
        "time,x,angle,remarks\n0,0,0,5\" pipe\n2,0.5,180,\"end",
        "\"Roll\" test\ntime,x,angle,\"remarks\n0,0,0,\n2,0.5,180,\n",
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
        {"time [ms],x\n0,0\n1.000,0.1\n2.000,0.2\n", "roll.csv:3: '1.000' is ambiguous"},
        {"time [ms];x\n0;0\n500;1\n1.000;2\n", "roll.csv:4: '1.000' is ambiguous"},
        {"time [ms];x\n0;0\n1,000;1\n", "roll.csv:3: '1,000' is ambiguous"},
        {"time;x [mm]\n0;0\n1;1.200\n", "roll.csv:3: '1.200' is ambiguous"},
        {"time,x,note\n0,0,\"a\nb\"\n1,oops\n", "roll.csv:4: x must be"},
        {"time,x,note\n0,0,\"a\n1,oops\n2,1\n", "roll.csv:3: x must be"},
        {"time,x\n0,\"0\n1,1\n", "roll.csv:2: x must be"},
        {"time [s],x\nms,m\n0,0\n", "roll.csv:2: 'ms' is not the unit that the heading"},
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

static Scene *paddle_with(const char *table, Text *notes) {
    write_text("roll.csv", table);
    return resolve_text(notes, PADDLE, FROM_TABLE);
}

static double offset_at(const Scene *scene, double time) {
    return motion_pose(&scene->solids[0], time).position.x - 1;
}

static double acceleration_at(const Scene *scene, double time) {
    const double h = 1e-4;
    return (offset_at(scene, time - h) - 2 * offset_at(scene, time) + offset_at(scene, time + h)) /
           (h * h);
}

/* With its crests on a row, halfway between two, and anywhere among uneven ones. */
static void a_sampled_wave_has_the_waves_acceleration(void **state) {
    (void)state;
    static const double cases[][2] = {{0, 0}, {0.02, 0}, {0.013, 0.01}}; /* delay, jitter; s */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text table = {0};
        text_append(&table, "time,x\n");
        for (int row = 0; row <= 100; row++) {
            double time = 0.04 * row + cases[i][1] * sin(row);
            text_append(&table, "%.9f,%.9f\n", time, 0.1 * (1 - cos(PI * (time - cases[i][0]))));
        }
        Scene *scene = paddle_with(table.data, NULL);
        for (int ms = 200; ms < 3800; ms++)
            assert_near(acceleration_at(scene, ms / 1e3),
                        0.1 * PI * PI * cos(PI * (ms / 1e3 - cases[i][0])), 0.01);
        assert_near(motion_top_speed(&scene->solids[0]), 0.1 * PI, 1e-3);
        scene_destroy(scene);
        text_free(&table);
    }
}

static void steady_speed_and_acceleration_are_exact(void **state) {
    (void)state;
    Scene *scene = paddle_with("time,x\n0,0\n0.1,0.02\n0.3,0.18\n0.4,0.32\n1,2\n", NULL);
    for (int ms = 5; ms < 1000; ms += 10)
        assert_near(acceleration_at(scene, ms / 1e3), 4, 1e-5);
    scene_destroy(scene);
    scene = paddle_with("time,x\n0,0\n1,0.1\n2,0.2\n3,0.3\n4,0.3\n", NULL);
    for (int ms = 0; ms <= 2000; ms += 10)
        assert_near(offset_at(scene, ms / 1e3), ms / 1e4, 1e-12);
    scene_destroy(scene);
}

static void keyframes_are_not_overshot(void **state) {
    (void)state;
    static const char *const tables[] = {
        "time,x\n0,0\n1,0\n1.1,1\n3,1\n",
        "time,x\n0,0\n1,0.5\n2,1\n3,1\n4,0.5\n5,0\n",
        "time,x\n0,0\n0.4,1\n1,-1\n1.6,1\n2,0\n",
        "time,x\n0,0\n0.1,0.98\n2,0.99\n2.1,1\n9,1\n",
        "time,x\n0,0\n1,0.36\n2,0.64\n3,0.84\n4,0.96\n5,1\n6,1\n7,1\n",
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        Scene *scene = paddle_with(tables[i], NULL);
        const Motion *motion = &scene->solids[0].motion;
        for (const MotionRow *to = motion->rows + 1; to < motion->rows + motion->row_count; to++) {
            const MotionRow *from = to - 1;
            for (int k = 0; k <= 100; k++)
                assert_near(offset_at(scene, from->time + (to->time - from->time) * k / 100),
                            (from->offset.x + to->offset.x) / 2,
                            fabs(to->offset.x - from->offset.x) / 2 + 1e-12);
            if (from > motion->rows) /* a jump in speed of 0.1 m/s would show as 1000 */
                assert_near(acceleration_at(scene, from->time), 0, 400);
        }
        scene_destroy(scene);
    }
}

static void angles_wrap_in_a_log_but_not_in_keyframes(void **state) {
    (void)state;
    static const struct {
        const char *rows;
        double time, degrees;
    } cases[] = {
        {"0,340\n1,350\n2,0\n3,10\n", 1.5, 355},
        {"0,-160\n1,-170\n2,180\n3,170\n", 1.5, -175},
        {"0,0\n1,350\n2,340\n3,330\n", 0.5, -5},
        {"0,0\n1,120\n2,240\n3,0\n4,120\n5,240\n6,0\n", 5.5, 300},
        {"0,0\n0.01,0\n0.02,359.8\n0.03,0\n0.04,0\n", 0.015, -0.1},
        {"0,0\n1,270\n", 0.5, 135},
        {"0,0\n0.1,360\n", 0.05, 180},
        {"0,0\n1,0\n2,360\n3,360\n", 1.5, 180},
        {"0,0\n1,0\n2,270\n3,270\n", 1.5, 135},
        {"0,0\n0.4,30\n1.6,330\n2,360\n", 1, 180},
        {"0,10\n1,0\n2,360\n3,350\n", 1.5, 180},
        {"0,0\n1,350\n2,700\n", 0.5, 175},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char table[128];
        text_format(table, sizeof table, "time,angle\n%s", cases[i].rows);
        Text notes = {0};
        Scene *scene = paddle_with(table, &notes);
        double angle = cases[i].degrees * RADIANS_PER_DEGREE;
        assert_at(scene, cases[i].time, cos(angle), sin(angle));
        assert_null(strstr(notes.data, "roll.csv"));
        scene_destroy(scene);
        text_free(&notes);
    }
}

static void a_logged_rotation_passes_the_pole(void **state) {
    (void)state;
    write_text("roll.csv", "time,rx,ry,rz\n0,0,45,0\n1,0,75,0\n2,180,75,180\n3,-180,45,180\n");
    Scene *scene = resolve_text(NULL, "spacing: 0.1\ntank: {min: [0, 0, 0], max: [1, 1, 1], "
                                      "motion: {table: roll.csv}}");
    for (int degrees = 45; degrees <= 135; degrees += 5) {
        Vec x =
            quat_rotate(motion_pose(&scene->tank, (degrees - 45) / 30.0).rotation, vec(1, 0, 0));
        assert_near(x.x, cos(degrees * RADIANS_PER_DEGREE), 1e-9);
        assert_near(x.y, 0, 1e-9);
    }
    scene_destroy(scene);
}

static void the_liquid_starts_where_the_tank_does(void **state) {
    (void)state;
    static const struct {
        const char *table;
        double left, x, z; /* of the fluid as written; of its middle at the start */
    } cases[] = {
        {"time,x\n0,0.3\n2,0.3\n", 0, 0.8, 0.1}, {"time,x,z\n-1,0,0\n1,10,-4\n", 0, 5.5, -1.9},
        {"time,angle\n0,90\n", 0, 0.7, 0.3},     {"time,angle\n0,180\n", 0, 0.5, 0.1},
        {"time,x\n0,0.3\n", 0.3, 0.8, 0.1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("roll.csv", cases[i].table);
        Scene *scene =
            resolve_text(NULL,
                         "dimensions: 2\nparticles: 500\n"
                         "tank: {min: [0, 0], max: [1, 0.6], motion: {table: roll.csv}}\n"
                         "fluid: [{box: {min: [%g, 0], max: [%g, 0.2]}}]",
                         cases[i].left, cases[i].left + 1);
        assert_near(scene->spacing, 0.02, 1e-9);
        assert_near(sample_estimate(scene), 500, 0);
        assert_near(scene->fluids[0].shape.pose.position.x, cases[i].x, 1e-9);
        assert_near(scene->fluids[0].shape.pose.position.z, cases[i].z, 1e-9);
        scene_destroy(scene);
    }
}

static void names_a_table_that_may_not_do_what_was_meant(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"time,x\n3600,0\n3601,1\n", "roll.csv:2: the table starts at 3600 s, after the run's 5 s"},
        {"time,x\n-2,0\n-1,1\n", "roll.csv:3: the table ends at -1 s, before the run"},
        {"time,angle\n0,350\n1,10\n", "roll.csv:3: an angle turns the long way round"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Text notes = {0};
        scene_destroy(paddle_with(cases[i][0], &notes));
        assert_contains(notes.data, cases[i][1]);
        text_free(&notes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sways_and_spins),
        cmocka_unit_test(reads_every_spelling_of_a_table),
        cmocka_unit_test(names_the_bad_row),
        cmocka_unit_test(a_sampled_wave_has_the_waves_acceleration),
        cmocka_unit_test(steady_speed_and_acceleration_are_exact),
        cmocka_unit_test(keyframes_are_not_overshot),
        cmocka_unit_test(angles_wrap_in_a_log_but_not_in_keyframes),
        cmocka_unit_test(a_logged_rotation_passes_the_pole),
        cmocka_unit_test(the_liquid_starts_where_the_tank_does),
        cmocka_unit_test(names_a_table_that_may_not_do_what_was_meant),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
