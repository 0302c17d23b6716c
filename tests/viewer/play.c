#include "viewer/play.h"

#include <string.h>

Session play_start(const char *scene, Console *console) {
    return play_start_with(scene, 0, console);
}

Session play_start_with(const char *scene, double particles, Console *console) {
    Session session = {.console = console};
    spume_default_options(&session.options, sizeof session.options);
    session.options.backend = SPUME_BACKEND_CPU;
    spume_scene *opened = NULL;
    spume_error error;
    if ((strchr(scene, ':') ? spume_scene_parse(scene, "test", &opened, &error)
                            : spume_scene_open(scene, &opened, &error)) ||
        (particles > 0 && spume_scene_set_numbers(opened, "particles", &particles, 1, &error)) ||
        session_start(&session, opened, NULL, &error))
        fail_msg("%s", error.message);
    return session;
}

bool play_for(Session *session, double seconds, uint64_t steps) {
    spume_goal goal;
    spume_default_goal(&goal, sizeof goal);
    goal.time = session->state.time + seconds;
    goal.exact = true;
    goal.steps = steps;
    spume_error error;
    spume_status status = spume_advance(session->sim, &goal, &error);
    session_refresh(session);
    return session_check(session, status, &error);
}
