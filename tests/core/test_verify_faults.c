/* Breaks a shader on purpose, and expects the cross-check of an ordinary scene to say where. */
#include "base/sized.h"
#include "gl/patch.h"
#include "harness/verdict.h"

#define DAM "dam_break", "spacing=0.075"
#define DAM_WITH(settings) "dam_break", "spacing=0.075;" settings
#define DFSPH DAM_WITH("solver.method=dfsph")
#define FAST "solver.scheme=fast;"

/* Moves a particle by so many spacings in each step where the condition holds. */
#define NUDGE(condition, spacings)                                                                 \
    "physics/integrate.h", "real3 in_tank = position;",                                            \
        "if (" condition ") position.y += " spacings                                               \
        " * PARAMS.spacing; real3 in_tank = position;"
#define A_FEW "load_id(self_index) % 100u == 0u"

typedef struct Fault {
    const char *name;
    const char *file, *from, *to;
    const char *scene, *settings;
    const char *row; /* that must fail, as pass.field */
    bool names_a_particle;
} Fault;

static Fault faults[] = {
    {"pressure pulls", "physics/forces.h", "push += motion.w + other.w",
     "push -= motion.w + other.w", DAM_WITH(FAST), "forces.acceleration", true},
    {"stress is not corrected", "physics/stress.h", "isotropic(1.0f - share), full, share",
     "identity, full, splat(0.0f)", DAM, "stress.stress", true},
    {"corners have no image", "physics/images.h", "(walls >> 1) & 21", "(walls - 1)", DAM,
     "stress_forces.acceleration", true},
    {"nozzles let go early", "physics/integrate.h", "nozzle.w - travel", "nozzle.w - 2.0f * travel",
     DAM_WITH("emitters.+={position: [1.2, 0.3, 0.6], radius: 0.1, rate: 0.05}"),
     "kick_drift.nozzle", true},
    {"viscosity drives", "physics/stress.h", "lag, splat(viscosity)", "lag, splat(-viscosity)",
     DAM_WITH("material.viscosity=0.01"), "stress.acceleration", true},
    {"a cell is skipped", "sim/cells.glsl", "end = first + uint(side)",
     "end = first + uint(side) - (run_row == 1 ? 1u : 0u)", DAM, "stress.stress", true},
    {"walls pull", "physics/pressure.h", "scale3(READ4(wall).xyz, -guess)",
     "scale3(READ4(wall).xyz, guess)", DAM_WITH(FAST "solver.method=dfsph"), "predict.predicted",
     true},
    {"sums are lost", "sim/totals.glsl", "a.zw + b.zw", "a.zw", DAM, "end_step.compression", false},
    {"ties go to the later solid", "physics/locate.h", "splat(NEAREST_LEAD", "splat(-NEAREST_LEAD",
     DAM_WITH("solids.+={box: {min: [-1, -1, -1], max: [9, 9, 0.075]}};"
              "solids.+={box: {min: [-1, -1, -2], max: [9, 9, 0.075]}}"),
     "locate.contact_body", true},
    {"gauges read high", "physics/tools.h", "sum *= dot3(velocity, way)",
     "sum *= 1.01f * dot3(velocity, way)", DAM, "gauge.forth", false},

    /* Only the trajectory shows these. The first is within a pass's tolerance. The second needs
     * several steps to be queued at once, which they never are through the witness. */
    {"all drift aside", NUDGE("true", "5e-5"), DAM, "trajectory.position", true},
    {"a few jump unwitnessed", NUDGE(A_FEW " && CONTROL.steps_left == 3", "2e-3"), DAM,
     "trajectory.position", true},

    /* The water never reaches these. */
    {"boxes are not there", "physics/shapes.h", "surface = box_surface(point, beyond);",
     "return surface;", "kleefsman", "spacing=0.1", "locate.contact", true},
    {"solids stop nothing", "physics/stops.h", "course = stop_at_wall(cx, near.wall, course);",
     "course = course;", "kleefsman", "spacing=0.1", "kick_drift.velocity", true},
    {"solids feel nothing", "physics/image_loads.h", "scale3(on_solid, volume)", "zero3()",
     "kleefsman", "spacing=0.1", "image_loads.force", false},
    {"there is no lid", "physics/nearby.h", "if (near.wall < BOUNDARY.plane_count)",
     "if (near.wall < BOUNDARY.plane_count - 1)", DAM_WITH(FAST), "density.wall", true},
    {"drains take nothing", "physics/integrate.h", "drain <= BOUNDARY", "drain < BOUNDARY",
     DAM_WITH("drains.+={box: {min: [1.4, 0, 0.6], max: [1.6, 0.6, 0.8]}}"), "kick_drift.id", true},

    {"nothing blows up", "backend/control.h", "c.fault = 1;", "c.fault = 0;", DAM, "measure.fault",
     false},
    {"a NaN is slow", "physics/integrate.h", "choose(below(square, splat(1e30f)), square,",
     "choose(!(square > 1e30f), isnan(square) ? 0.0f : square,", DAM, "measure.fault", false},
    {"nothing is compressed", "backend/control.h", "fmaxf(c.peak_compression, c.compression)",
     "0.0f", DAM, "end_step.peak_compression", false},
    {"steps are short", "backend/control.h", "return limit * c.step_scale",
     "return 0.9f * limit * c.step_scale", DAM, "end_step.dt", false},
    {"iterations count ninefold", "backend/control.h", "c.pressure_iterations += 1",
     "c.pressure_iterations += 9", DFSPH, "correct_stress.pressure_iterations", false},
    {"solves have no cap", "backend/control.h", ">= PRESSURE_ITERATION_CAP", ">= 100000", DFSPH,
     "correct_stress.capped_solves", false},
    {"pauses come early", "backend/control.h", "c.remaining - 0.5f * c.dt", "c.remaining - c.dt",
     DAM, "end_step.stepping", false},
    {"a gate is open", "sim/pass.comp", "gate_is_open() && ", "", DAM, "kick_drift.position", true},

    {"ids are not ranked", "sim/reorder.comp", "load_slot_ids(slot) < id",
     "slot < load_starts(key) + load_places(i).y", DAM, "sort.order", true},
    {"lists go stale", "backend/skin.h", "4.0f * moved[6]", "moved[6]", DAM_WITH(FAST),
     "forces.acceleration", true},
    {"cells have no skin", "sim/cells.glsl", " + skin.width", "", DAM, "stress_forces.acceleration",
     true},
    {"long lists are cut", "sim/neighbours.glsl", "is_listed = run_end <= params.list_rows;",
     "is_listed = true; run_end = min(run_end, params.list_rows);", DAM, "stress.stress", true},
};

static Verdict verdict_with(const Fault *fault, char *warnings) {
    spume_gl *gl = NULL;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    patch_shader(gl, fault->file, fault->from, fault->to);
    Verdict verdict = verdict_of(
        (Case){fault->scene, fault->settings, SPUME_BACKEND_GPU, .gl = gl, .warnings = warnings});
    spume_gl_destroy(gl);
    return verdict;
}

static void is_caught(void **state) {
    const Fault *fault = *state;
    Verdict verdict = verdict_with(fault, NULL);
    assert_false(verdict.ok);
    if (!has_name(verdict.failed, fault->row))
        fail_msg("%s passed, and only these failed:%s", fault->row, verdict.failed);
    assert_true(!fault->names_a_particle || has_name(verdict.blamed, fault->row));
}

static void a_miss_that_no_pass_explains_is_told(void **state) {
    (void)state;
    char warnings[LONGEST_TEXT] = "";
    Verdict verdict = verdict_with(&(Fault){"a few drift", NUDGE(A_FEW, "5e-5"), DAM}, warnings);
    assert_false(verdict.ok);
    assert_string_equal(verdict.failed, " trajectory.position ");
    assert_non_null(strstr(warnings, "though every pass of every step agrees"));
}

int main(void) {
    struct CMUnitTest tests[1 + COUNT_OF(faults)] = {
        cmocka_unit_test(a_miss_that_no_pass_explains_is_told)};
    for (size_t k = 0; k < COUNT_OF(faults); k++)
        tests[1 + k] = (struct CMUnitTest){faults[k].name, is_caught, .initial_state = &faults[k]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
