/* Every slider's whole range on every built-in scene, through the calls that the panel makes.
 * Arguments name the scenes to take in place of all. After --coarse, which is what CI can afford,
 * they have few particles and run for less long, and each slider takes the solvers in turns. */
#include "viewer/play.h"

#include "app/viewer/session/knobs.h"
#include "app/viewer/session/tools/tools.h"
#include "base/sized.h"

#include <string.h>

enum { STEPS_AT_A_TIME = 10, FEWEST_STEPS = 30, MOST_SCENES = 64 };

typedef struct Effort {
    double particles; /* 0 for the scene's own */
    /* A setting runs until the flow could have crossed the tank, or for this much work. */
    double particle_iterations;
    bool takes_turns;
} Effort;

static Effort effort = {0, 3e6, false};

static double iterations(const spume_state *state) {
    return (double)(state->steps + state->pressure_iterations + state->divergence_iterations +
                    state->viscosity_iterations);
}

static void run_stably(Session *session, const char *what) {
    const spume_state *state = &session->state;
    spume_state before = *state;
    double end = before.time + session->scale.length / session->scale.speed;
    double work = 0;
    bool ran = true;
    for (int steps = 0;
         ran && (steps < FEWEST_STEPS || (state->time < end && work < effort.particle_iterations));
         steps += STEPS_AT_A_TIME) {
        ran = play_for(session, INFINITY, STEPS_AT_A_TIME);
        work = (iterations(state) - iterations(&before)) * fmax((double)state->particles, 1000);
    }
    print_message("  %-32s %7zu particles, %5llu steps, %.2g m/s, compression %.2g\n", what,
                  state->particles, (unsigned long long)(state->steps - before.steps),
                  state->max_speed, state->compression);
    assert_true(ran);
    assert_true(state->time > before.time);
    assert_true(state->max_speed < session->settings.sound_speed);
    assert_true(state->compression < 0.03);
}

/* `slack` is the share that the value may be off by. */
static void turn(Session *session, Knob knob, double position, double slack) {
    double wanted = knob_value_at(session, knob, position);
    char what[64];
    text_format(what, sizeof what, "%s %s", knob_label(knob), knob_phrase(knob, wanted).text);
    assert_true(knob_turn(session, knob, position));
    assert_true(fabs(knob_value(session, knob) - wanted) <= slack * wanted);
    run_stably(session, what);
}

/* From a flow that is under way, a slider jumps to its top, to its bottom and to its middle. */
static void sweep(const char *scene, const char *method, Knob knob) {
    static const double positions[] = {1, 0, 0.5};
    Console console = {0};
    Session session = play_start_with(scene, effort.particles, &console);
    bool has_tension = knob == KNOB_TENSION || session.settings.surface_tension > 0;
    if (effort.takes_turns && (has_tension || knob == KNOB_PARTICLES))
        method = has_tension ? "wcsph" : session.settings.method;
    bool is_own = strcmp(method, session.settings.method) == 0;
    bool is_possible =
        (!has_tension || (strcmp(method, "wcsph") == 0 && !session.settings.adaptive_radius)) &&
        (knob != KNOB_BODY_DENSITY || session.body_count > 0);
    /* Under weak gravity its waves would break, which is refused. */
    double lowest = knob == KNOB_GRAVITY && strcmp(scene, "flume") == 0 ? 0.5 : 0;
    /* An inlet has particles waiting, which count but have no volume to resample. */
    bool has_inlet = strcmp(scene, "pier") == 0 || strcmp(scene, "weir") == 0;
    /* The finest spacing costs more than all the rest, so there two scenes stand for all. */
    bool is_spared = effort.takes_turns && knob == KNOB_PARTICLES &&
                     strcmp(scene, "float_or_sink") != 0 && strcmp(scene, "dam_break") != 0;
    if (is_possible && (is_own || knob != KNOB_PARTICLES)) {
        assert_true(session_set(&session, "solver.method", method));
        run_stably(&session, method);
        for (size_t k = 0; k < COUNT_OF(positions); k++)
            turn(&session, knob, fmax(positions[k], lowest) * (is_spared ? 0.4 : 1),
                 has_inlet && knob == KNOB_PARTICLES ? 0.1 : 0.02);
    }
    session_end(&session);
}

/* Each tool is dragged from the middle of the picture towards a corner. */
static void use_tools(const char *scene, double size) {
    Console console = {0};
    Session session = play_start_with(scene, effort.particles, &console);
    Tools tools = {.size = size};
    spume_view view;
    spume_default_view(&view, sizeof view);
    spume_resolve_view(session.sim, &view);
    for (tools.tool = 0; tools.tool < TOOL_COUNT; tools.tool++) {
        tools_press(&tools, (Pixel){0.5 * view.width, 0.5 * view.height});
        tools.gesture.at = (Pixel){0.35 * view.width, 0.7 * view.height};
        tools_release(&tools);
        tools_act(&tools, &session, &view);
        char what[64];
        text_format(what, sizeof what, "tool %d of size %g", (int)tools.tool + 1, size);
        run_stably(&session, what);
    }
    tools_clear(&tools);
    session_end(&session);
}

static void every_slider_is_stable(void **scene) {
    static const char *const methods[] = {"wcsph", "pcisph", "dfsph"};
    static size_t turn_taken;
    turn_taken++;
    for (size_t k = 0; k < COUNT_OF(methods); k++)
        for (Knob knob = 0; knob < KNOB_COUNT; knob++)
            if (!effort.takes_turns || (turn_taken + knob) % COUNT_OF(methods) == k)
                sweep(*scene, methods[k], knob);
    use_tools(*scene, 0);
    use_tools(*scene, 1);
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[MOST_SCENES];
    if (argc > 1 && strcmp(argv[1], "--coarse") == 0) {
        effort = (Effort){1000, 2e5, true};
        argc--, argv++;
    }
    size_t count = 0;
    for (; count < MOST_SCENES; count++) {
        const char *name = argc > 1 ? argv[count + 1] : spume_builtin_name(count);
        if (!name)
            break;
        tests[count] = (struct CMUnitTest){name, every_slider_is_stable, NULL, NULL, (void *)name};
    }
    return _cmocka_run_group_tests("sliders", tests, count, NULL, NULL);
}
