#include "app/viewer/session/pace.h"

#include "base/system.h"

static void aim_at_clock(Pace *pace, const Session *session, double budget, double longest,
                         spume_goal *goal) {
    double passed = system_seconds() - pace->began_at;
    double most = fmin(2 * budget * pace->rate, longest) + session->settings.time_step;
    pace->lead = fmin(pace->lead + passed * pace->rate, most);
    goal->time = session->state.time + pace->lead;
    goal->budget = budget;
    goal->exact = pace->land_on > session->state.time && pace->land_on <= goal->time;
    if (goal->exact)
        goal->time = pace->land_on;
}

static void aim_at_single(Pace *pace, const Session *session, spume_goal *goal) {
    double fps = session->settings.fps;
    if (pace->steps > 0) {
        pace->steps--;
        goal->steps = 1;
    } else {
        pace->frames--;
        goal->time = (floor(session->state.time * fps + 1e-6) + 1) / fps;
    }
}

void pace_begin(Pace *pace, Session *session, double budget, double longest) {
    if (session->blow_up.status != SPUME_OK || !session->paused)
        pace->frames = pace->steps = 0;
    pace->single = pace_wants_single(pace);
    if (session->paused && !pace->single)
        return;
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    if (pace->single)
        aim_at_single(pace, session, &goal);
    else
        aim_at_clock(pace, session, budget, longest, &goal);
    pace->began_at = system_seconds();
    pace->began_from = session->state.time;
    spume_error error;
    session->busy = session_check(session, spume_begin(session->sim, &goal, &error), &error);
    session->paused |= !session->busy;
}

void pace_poll(Pace *pace, Session *session) {
    if (!session->busy)
        return;
    spume_error error;
    bool done = false;
    spume_status status = spume_poll(session->sim, &done, &error);
    if (!done && status == SPUME_OK)
        return;
    session->busy = false;
    session_refresh(session);
    pace->lead = fmax(pace->lead - (session->state.time - pace->began_from), 0);
    if (!session_check(session, status, &error))
        session->paused = true;
    else if (pace->single)
        session_log(session, session_entry(session, "step"));
}
