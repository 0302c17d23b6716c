#include "app/viewer/session/knobs.h"

#include <string.h>

static const double EARTH = 9.81; /* m/s2 */

/* A power of 0 stands for a logarithmic slider. */
typedef struct Range {
    double min, max, power;
} Range;

/* Few digits, so that a saved scene reads well. */
static const struct {
    const char *label, *unit;
    int digits;
    bool waits;
} knobs[KNOB_COUNT] = {
    [KNOB_DENSITY] = {"Density", " kg/m³", 2},
    [KNOB_VISCOSITY] = {"Viscosity", " m²/s", 2},
    [KNOB_TENSION] = {"Surface tension", " N/m", 2},
    [KNOB_GRAVITY] = {"Gravity", " m/s²", 2},
    [KNOB_PARTICLES] = {"Particles", "", 2, .waits = true},
    [KNOB_BODY_DENSITY] = {"Its density", " kg/m³", 2},
    [KNOB_SHAKE] = {"Shake", " mm each way", 2, .waits = true},
    [KNOB_FREQUENCY] = {"Frequency", " Hz", 3, .waits = true},
};

const char *knob_label(Knob knob) {
    return knobs[knob].label;
}

bool knob_waits(Knob knob) {
    return knobs[knob].waits;
}

static Vec tank_sides(const spume_settings *settings) {
    return vec_sub(vec_from(settings->tank_max), vec_from(settings->tank_min));
}

/* What the particle count refers to: the liquid there is, or the scene's while there is less. */
static double counted_volume(const Session *session) {
    const spume_settings *settings = &session->settings;
    double volume = (double)session->state.particles * settings->particle_mass / settings->density;
    return fmax(volume, session->scale.volume);
}

static Range particle_range(const Session *session) {
    const spume_settings *settings = &session->settings;
    Vec sides = tank_sides(settings);
    bool flat = settings->dimensions == 2;
    double coarsest = fmin(fmin(sides.x, sides.z), flat ? INFINITY : sides.y) / 4;
    double fewest = fmax(counted_volume(session) / pow(coarsest, settings->dimensions), 300);
    double most = (flat ? 2e4 : 1e5) * (strcmp(settings->backend, "gpu") == 0 ? 10 : 1);
    return (Range){fewest, fmax(most, 2 * fewest), 0};
}

/* ---- Shaking -------------------------------------------------------------------------------- */

static double shaken_side(const spume_settings *settings) {
    return tank_sides(settings).at[fabs(settings->sway[1]) > fabs(settings->sway[0])];
}

/* Linear theory: omega^2 = g k tanh(k h), with half a wavelength along the tank. */
static double sloshing_under(const Session *session, double gravity) {
    const spume_settings *settings = &session->settings;
    Vec sides = tank_sides(settings);
    double depth = counted_volume(session) / sides.x / (settings->dimensions == 3 ? sides.y : 1);
    double wavenumber = PI / shaken_side(settings);
    return sqrt(gravity * wavenumber * tanh(wavenumber * depth)) / (2 * PI);
}

double knob_sloshing_frequency(const Session *session) {
    return sloshing_under(session, vec_length(vec_from(session->settings.gravity)));
}

static double shake_frequency(const Session *session) {
    if (session->settings.sway_period > 0)
        return 1 / session->settings.sway_period;
    return session->shake_frequency > 0 ? session->shake_frequency : sloshing_under(session, EARTH);
}

/* Along the scene's own sway, or else x. A still tank has no motion, which steps faster. */
static bool shake(Session *session, double metres, double frequency) {
    Vec sway = vec_from(session->settings.sway);
    sway = vec_length(sway) > 0 ? vec_scale(vec_unit(sway), metres) : vec(metres, 0, 0);
    char motion[128];
    text_format(motion, sizeof motion, "{sway: %s, period: %.6g}",
                session_vector(session, sway, 4).text, 1 / frequency);
    session->shake_frequency = frequency;
    return session_set(session, "tank.motion", metres > 0 ? motion : NULL);
}

/* ---- All knobs ------------------------------------------------------------------------------ */

static Range range_of(const Session *session, Knob knob) {
    /* Water's tension shows only in drops, so a large tank goes up to the tension whose capillary
     * length on Earth is a twentieth of it. */
    double capillary = session->scale.length / 20;
    switch (knob) {
    case KNOB_DENSITY: /* from below petrol's to mercury's */
        return (Range){500, 14000, 0};
    case KNOB_VISCOSITY:
        return (Range){1e-6, 0.1, 0};
    case KNOB_TENSION:
        return (Range){0, fmax(session->settings.density * EARTH * capillary * capillary, 0.15), 3};
    case KNOB_GRAVITY:
        return (Range){0, 25, 1};
    case KNOB_BODY_DENSITY: /* from balsa's to gold's */
        return (Range){100, 20000, 0};
    case KNOB_SHAKE:
        return (Range){0, 40 * shaken_side(&session->settings), 2};
    case KNOB_FREQUENCY:
        return (Range){sloshing_under(session, EARTH) / 3, sloshing_under(session, EARTH) * 3, 0};
    default:
        return particle_range(session);
    }
}

double knob_value(const Session *session, Knob knob) {
    const spume_settings *settings = &session->settings;
    switch (knob) {
    case KNOB_DENSITY:
        return settings->density;
    case KNOB_VISCOSITY:
        return settings->viscosity;
    case KNOB_TENSION:
        return settings->surface_tension;
    case KNOB_GRAVITY:
        return vec_length(vec_from(settings->gravity));
    case KNOB_BODY_DENSITY:
        return session_chosen_body(session) ? session_chosen_body(session)->density : 0;
    case KNOB_SHAKE:
        return 1000 * vec_length(vec_from(settings->sway));
    case KNOB_FREQUENCY:
        return shake_frequency(session);
    default:
        return counted_volume(session) * settings->density / settings->particle_mass;
    }
}

double knob_position(const Session *session, Knob knob) {
    Range range = range_of(session, knob);
    double value = fmin(fmax(knob_value(session, knob), range.min), range.max);
    return range.power > 0 ? pow(value / range.max, 1 / range.power)
                           : log(value / range.min) / log(range.max / range.min);
}

double knob_value_at(const Session *session, Knob knob, double position) {
    Range range = range_of(session, knob);
    double value = range.power > 0 ? range.max * pow(position, range.power)
                                   : range.min * pow(range.max / range.min, position);
    double unit = value > 0 ? pow(10, floor(log10(value)) + 1 - knobs[knob].digits) : 1;
    return round(value / unit) * unit;
}

Phrase knob_phrase(Knob knob, double value) {
    Phrase phrase = {"off"};
    if (knob != KNOB_SHAKE || value > 0)
        text_format(phrase.text, sizeof phrase.text, value >= 100 ? "%.0f%s" : "%.3g%s", value,
                    knobs[knob].unit);
    return phrase;
}

static bool set_number(Session *session, const char *key, double value) {
    char text[32];
    text_format(text, sizeof text, "%.5g", value);
    return session_set(session, key, text);
}

static bool set_body_density(Session *session, double density) {
    const FreeBody *body = session_chosen_body(session);
    return body && session_set_solid(session, body->index, "density", density);
}

bool knob_turn(Session *session, Knob knob, double position) {
    double value = knob_value_at(session, knob, position);
    double sway = vec_length(vec_from(session->settings.sway));
    Vec gravity = vec_add_scaled(vec(0, 0, 0), session->scale.down, value);
    switch (knob) {
    case KNOB_DENSITY:
        return set_number(session, "material.density", value);
    case KNOB_VISCOSITY:
        return set_number(session, "material.viscosity", value);
    case KNOB_TENSION:
        return set_number(session, "material.surface_tension", value);
    case KNOB_GRAVITY:
        return session_set(session, "gravity", session_vector(session, gravity, 4).text);
    case KNOB_BODY_DENSITY:
        return set_body_density(session, value);
    case KNOB_SHAKE:
        return shake(session, value / 1000, shake_frequency(session));
    case KNOB_FREQUENCY: /* whoever chooses one wants to see it */
        return shake(session, sway > 0 ? sway : shaken_side(&session->settings) / 200, value);
    default:
        return set_number(session, "spacing",
                          pow(counted_volume(session) / value, 1.0 / session->settings.dimensions));
    }
}
