/* Breaks a shader on purpose, and expects the cross-check of an ordinary scene to say where. */
#include "base/sized.h"
#include "gl/patch.h"
#include "harness/verdict.h"

#define DAM "dam_break", "spacing=0.075"
#define DAM_WITH(settings) "dam_break", "spacing=0.075;" settings
#define DFSPH DAM_WITH("solver.method=dfsph")
#define FAST "solver.scheme=fast;"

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

static void is_caught(void **state) {
    const Fault *fault = *state;
    spume_gl *gl = NULL;
    EXPECT_OK(spume_gl_open(SPUME_BEST_DEVICE, &gl, &error));
    patch_shader(gl, fault->file, fault->from, fault->to);
    Verdict verdict =
        verdict_of((Case){fault->scene, fault->settings, SPUME_BACKEND_GPU, .gl = gl});
    spume_gl_destroy(gl);
    assert_false(verdict.ok);
    if (!has_name(verdict.failed, fault->row))
        fail_msg("%s passed, and only these failed:%s", fault->row, verdict.failed);
    assert_true(!fault->names_a_particle || has_name(verdict.blamed, fault->row));
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(faults)];
    for (size_t k = 0; k < COUNT_OF(faults); k++)
        tests[k] = (struct CMUnitTest){faults[k].name, is_caught, .initial_state = &faults[k]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
