#include "app/viewer/session/knobs.h"

#include <string.h>

/* A power of 0 stands for a logarithmic slider. */
typedef struct Range {
    double min, max, power;
} Range;

static const struct {
    const char *label, *key, *unit;
} knobs[KNOB_COUNT] = {
    [KNOB_VISCOSITY] = {"Viscosity", "material.viscosity", " m²/s"},
    [KNOB_TENSION] = {"Surface tension", "material.surface_tension", " N/m"},
    [KNOB_GRAVITY] = {"Gravity", "gravity", " m/s²"},
    [KNOB_PARTICLES] = {"Particles", "spacing", ""},
};

const char *knob_label(Knob knob) {
    return knobs[knob].label;
}

/* What the particle count refers to: the liquid there is, or the scene's while there is less. */
static double counted_volume(const Session *session) {
    const spume_settings *settings = &session->settings;
    double volume = (double)session->state.particles * settings->particle_mass / settings->density;
    return fmax(volume, session->scale.volume);
}

static Range particle_range(const Session *session) {
    const spume_settings *settings = &session->settings;
    Vec sides = vec_sub(vec_from(settings->tank_max), vec_from(settings->tank_min));
    bool flat = settings->dimensions == 2;
    double coarsest = fmin(fmin(sides.x, sides.z), flat ? INFINITY : sides.y) / 4;
    double fewest = fmax(counted_volume(session) / pow(coarsest, settings->dimensions), 300);
    double most = (flat ? 2e4 : 1e5) * (strcmp(settings->backend, "gpu") == 0 ? 10 : 1);
    return (Range){fewest, fmax(most, 2 * fewest), 0};
}

static Range range_of(const Session *session, Knob knob) {
    /* Water's tension shows only in drops, so a large tank goes up to the tension whose capillary
     * length on Earth is a twentieth of it. */
    double capillary = session->scale.length / 20;
    switch (knob) {
    case KNOB_VISCOSITY:
        return (Range){1e-6, 0.1, 0};
    case KNOB_TENSION:
        return (Range){0, fmax(session->settings.density * 9.81 * capillary * capillary, 0.15), 3};
    case KNOB_GRAVITY:
        return (Range){0, 25, 1};
    default:
        return particle_range(session);
    }
}

double knob_value(const Session *session, Knob knob) {
    const spume_settings *settings = &session->settings;
    switch (knob) {
    case KNOB_VISCOSITY:
        return settings->viscosity;
    case KNOB_TENSION:
        return settings->surface_tension;
    case KNOB_GRAVITY:
        return vec_length(vec_from(settings->gravity));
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
    double unit = value > 0 ? pow(10, floor(log10(value)) - 1) : 1;
    return round(value / unit) * unit; /* two digits, so that a saved scene reads well */
}

Phrase knob_phrase(Knob knob, double value) {
    Phrase phrase;
    text_format(phrase.text, sizeof phrase.text, knob == KNOB_PARTICLES ? "%.0f%s" : "%.3g%s",
                value, knobs[knob].unit);
    return phrase;
}

bool knob_turn(Session *session, Knob knob, double position) {
    double value = knob_value_at(session, knob, position);
    int dimensions = session->settings.dimensions;
    if (knob == KNOB_PARTICLES)
        value = pow(counted_volume(session) / value, 1.0 / dimensions);
    Vec gravity = vec_add_scaled(vec(0, 0, 0), session->scale.down, value);
    char text[96];
    if (knob != KNOB_GRAVITY)
        text_format(text, sizeof text, "%.4g", value);
    else if (dimensions == 2)
        text_format(text, sizeof text, "[%.4g, %.4g]", gravity.x, gravity.z);
    else
        text_format(text, sizeof text, "[%.4g, %.4g, %.4g]", gravity.x, gravity.y, gravity.z);
    return session_set(session, knobs[knob].key, text);
}
