/* Every slider's whole range on every built-in scene, through the calls that the panel makes.
 * Arguments name the scenes to take in place of all. */
#include "viewer/play.h"

#include "app/viewer/knobs.h"
#include "base/sized.h"

/* A setting runs until the flow could have crossed the tank, or for this much work. */
static const double PARTICLE_STEPS = 2e6;
enum { FEWEST_STEPS = 40, MOST_SCENES = 64 };

static void run_stably(Session *session, const char *what) {
    spume_state before = session->state;
    double steps = fmax(PARTICLE_STEPS / fmax((double)before.particles, 1000), FEWEST_STEPS);
    bool ran = play_for(session, session->scale.length / session->scale.speed, (uint64_t)steps);
    const spume_state *state = &session->state;
    print_message("  %-32s %7zu particles, %5llu steps, %.2g m/s, compression %.2g\n", what,
                  state->particles, (unsigned long long)(state->steps - before.steps),
                  state->max_speed, state->compression);
    assert_true(ran);
    assert_true(state->time > before.time);
    assert_true(state->max_speed < session->settings.sound_speed);
    assert_true(state->compression < 0.03);
}

static void turn(Session *session, Knob knob, double position) {
    double wanted = knob_value_at(session, knob, position);
    char what[64];
    text_format(what, sizeof what, "%s %s", knob_label(knob), knob_phrase(knob, wanted).text);
    assert_true(knob_turn(session, knob, position));
    assert_true(fabs(knob_value(session, knob) - wanted) <= 0.02 * wanted);
    run_stably(session, what);
}

/* From a flow that is under way, each slider jumps to its top, to its bottom and to its middle. */
static void every_slider_is_stable(void **scene) {
    static const double positions[] = {1, 0, 0.5};
    Console console = {0};
    for (Knob knob = 0; knob < KNOB_COUNT; knob++) {
        Session session = play_start(*scene, &console);
        run_stably(&session, "as it starts");
        for (size_t k = 0; k < COUNT_OF(positions); k++)
            turn(&session, knob, positions[k]);
        session_end(&session);
    }
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[MOST_SCENES];
    size_t count = 0;
    for (; count < MOST_SCENES; count++) {
        const char *name = argc > 1 ? argv[count + 1] : spume_builtin_name(count);
        if (!name)
            break;
        tests[count] = (struct CMUnitTest){name, every_slider_is_stable, NULL, NULL, (void *)name};
    }
    return _cmocka_run_group_tests("sliders", tests, count, NULL, NULL);
}
