/* Gestures, and the two tools that act on the liquid itself. */
#include "app/viewer/session/tools/tools.h"

#include "base/system.h"

#include <stdlib.h>

enum { MOST_LAYERS = 10 }; /* poured at once */

static const double LONGEST_STROKE = 0.25; /* s; any longer, and the cursor has been resting */

void tools_press(Tools *tools, Pixel at) {
    tools->gesture = (Gesture){.tool = tools->tool,
                               .held = true,
                               .fresh = true,
                               .start = at,
                               .at = at,
                               .acted = at,
                               .acted_wall = system_seconds()};
}

void tools_release(Tools *tools) {
    tools->gesture.released = tools->gesture.held;
    tools->gesture.held = false;
    if (tools->gesture.released && tools->finished_count < MOST_FINISHED)
        tools->finished[tools->finished_count++] = tools->gesture;
}

void tools_clear(Tools *tools) {
    free(tools->survey.positions);
    *tools = (Tools){.tool = tools->tool, .size = tools->size};
}

/* The liquid follows the cursor, but no faster than the scene's own flow, which sets the step. */
static spume_status stir(Tools *tools, Gesture *gesture, Session *session, const spume_view *view,
                         spume_error *error) {
    if (!gesture_has_moved(gesture))
        return SPUME_OK;
    if (session->settings.dimensions == 3 && system_seconds() > tools->survey.stale_at)
        TRY(survey_take(&tools->survey, session, error));
    Vec point = tools_point(tools, session, view, TOOL_STIR, gesture->at);
    Vec path = vec_sub(aim_beside(session, view, gesture->at, point),
                       aim_beside(session, view, gesture->acted, point));
    double seconds = fmin(fmax(system_seconds() - gesture->acted_wall, 1e-3), LONGEST_STROKE);
    gesture->acted = gesture->at;
    gesture->acted_wall = system_seconds();
    Vec velocity =
        vec_scale(vec_unit(path), fmin(vec_length(path) / seconds, session->scale.speed));
    double radius = tools_radius(tools, session, TOOL_STIR);
    /* By the distance covered, so that the frame rate does not matter. */
    double strength = 1 - exp(-4 * vec_length(path) / radius);
    TRY(spume_stir(session->sim, point.at, radius, velocity.at, strength, error));
    session_refresh(session);
    cJSON *entry = gesture_entry(session, view, "stir", point);
    journal_add_numbers(entry, "velocity", velocity.at, 3);
    session_log(session, entry);
    return SPUME_OK;
}

typedef struct Jet {
    float *positions, *velocities;
    size_t count;
} Jet;

/* A disc of lattice points across the flow; a row of them in 2D. */
static void add_layer(Jet *jet, const Session *session, Vec center, double radius, Vec velocity) {
    Vec down = session->scale.down;
    Vec across = fabs(down.y) < 0.9 ? vec_unit(vec_cross(down, vec(0, 1, 0))) : vec(1, 0, 0);
    Vec deep = vec_cross(down, across);
    double spacing = session->settings.spacing;
    int reach = (int)(radius / spacing);
    int depth = session->settings.dimensions == 3 ? reach : 0;
    for (int i = -reach; i <= reach; i++)
        for (int j = -depth; j <= depth; j++) {
            if (hypot(i, j) * spacing > radius)
                continue;
            Vec at = vec_add_scaled(vec_add_scaled(center, across, i * spacing), deep, j * spacing);
            for (int axis = 0; axis < 3; axis++) {
                jet->positions[3 * jet->count + axis] = (float)at.at[axis];
                jet->velocities[3 * jet->count + axis] = (float)velocity.at[axis];
            }
            jet->count++;
        }
}

static double pouring_speed(const Session *session) {
    return session->scale.speed / 2;
}

double tools_longest_slice(const Tools *tools, const Session *session) {
    if (tools->grip.holds)
        return grab_longest_slice(session);
    bool pouring = tools->gesture.held && tools->gesture.tool == TOOL_POUR;
    return pouring ? (MOST_LAYERS - 2) * session->settings.spacing / pouring_speed(session)
                   : INFINITY;
}

/* Each layer starts where it would have fallen to since it was due, so the jet has no gaps. */
static spume_status pour(Tools *tools, Gesture *gesture, Session *session, const spume_view *view,
                         spume_error *error) {
    double speed = pouring_speed(session);
    double interval = session->settings.spacing / speed;
    double now = session->state.time;
    gesture->poured_until = gesture->fresh
                                ? now - 3.5 * interval
                                : fmax(gesture->poured_until, now - MOST_LAYERS * interval);
    int layers = (int)((now - gesture->poured_until) / interval);
    if (layers < 1)
        return SPUME_OK;
    double radius = tools_radius(tools, session, TOOL_POUR);
    Vec nozzle = tools_point(tools, session, view, TOOL_POUR, gesture->at);
    size_t most = (size_t)(layers * pow(2 * ceil(radius / session->settings.spacing) + 1,
                                        session->settings.dimensions - 1));
    Jet jet = {.positions = malloc(6 * most * sizeof(float))};
    if (!jet.positions)
        return OUT_OF_MEMORY(error);
    jet.velocities = jet.positions + 3 * most;
    Vec velocity = vec_scale(session->scale.down, speed);
    for (int layer = 0; layer < layers; layer++) {
        gesture->poured_until += interval;
        double age = now - gesture->poured_until;
        Vec gained = vec_scale(vec_from(session->settings.gravity), age);
        add_layer(&jet, session, vec_add_scaled(nozzle, vec_add_scaled(velocity, gained, 0.5), age),
                  radius, vec_add(velocity, gained));
    }
    size_t added = 0;
    spume_status status =
        spume_add_liquid(session->sim, jet.positions, jet.velocities, jet.count, &added, error);
    free(jet.positions);
    session_refresh(session);
    cJSON *entry = gesture_entry(session, view, "pour", nozzle);
    cJSON_AddNumberToObject(entry, "added", (double)added);
    session_log(session, entry);
    return status;
}

static void act(Tools *tools, Gesture *gesture, Session *session, const spume_view *view) {
    spume_error error;
    spume_status status = SPUME_OK;
    if (gesture->tool == TOOL_STIR)
        status = stir(tools, gesture, session, view, &error);
    else if (gesture->tool == TOOL_POUR)
        status = pour(tools, gesture, session, view, &error);
    else if (gesture->tool == TOOL_TILT)
        tilt_aim(&tools->tilt, gesture, session, view);
    else if (gesture->tool == TOOL_GRAB)
        status = grab_act(&tools->grip, gesture, session, view, &error);
    else if (gesture->released)
        status = throw_body(tools, gesture, session, view, &error);
    gesture->held &= session_check(session, status, &error);
    gesture->fresh = false;
}

void tools_act(Tools *tools, Session *session, const spume_view *view) {
    size_t finished = tools->finished_count;
    tools->finished_count = 0;
    if (session->blow_up.status != SPUME_OK)
        return;
    for (size_t k = 0; k < finished; k++)
        act(tools, &tools->finished[k], session, view);
    if (tools->gesture.held)
        act(tools, &tools->gesture, session, view);
    spume_error error;
    session_check(session, tilt_follow(&tools->tilt, session, &error), &error);
}
