/* Puts a scene, a saved state or a finished run in the window, and starts it again. */
#include "app/viewer/viewer.h"

#include "app/setup.h"
#include "app/viewer/session/orbit.h"
#include "app/viewer/session/replay.h"
#include "app/viewer/session/snapshot.h"
#include "base/system.h"
#include "base/system_path.h"

#include <string.h>

static void begin_anew(Viewer *viewer, const char *event) {
    Session *session = &viewer->session;
    tools_clear(&viewer->tools);
    meter_restart(&viewer->meter, session);
    viewer->verdict.rows = 0;
    framing_update_view(viewer);
    cJSON *entry = session_entry(session, event);
    cJSON_AddStringToObject(entry, "scene", viewer->source);
    cJSON_AddStringToObject(entry, "backend", session->settings.backend);
    session_log(session, entry);
}

static bool same_viewpoint(const spume_settings *a, const spume_settings *b) {
    return a->dimensions == b->dimensions && same_point(a->tank_min, b->tank_min) &&
           same_point(a->tank_max, b->tank_max) && same_camera(&a->camera, &b->camera);
}

/* --set applies to what the command names. */
static spume_status read_scene(const Viewer *viewer, const char *source, const char *file,
                               spume_scene **scene, spume_error *error) {
    return source == viewer->shelf.sources[0] ? setup_scene(viewer->app, file, scene, error)
                                              : spume_scene_open(file, scene, error);
}

/* It waits, so that a class sees the state before it moves on. */
static spume_status open_state(Viewer *viewer, const char *source, spume_error *error) {
    Session *session = &viewer->session;
    spume_scene *scene = NULL;
    TRY(read_scene(viewer, source, snapshot_scene(source).path, &scene, error));
    static const Arguments no_flags;
    spume_view look = viewer->look;
    bool has_camera = false;
    TRY(snapshot_open(session, source, scene, viewer->source ? &no_flags : &viewer->app->arguments,
                      &look, &has_camera, error));
    viewer->look = look;
    if (!has_camera)
        viewer->look.camera = session->settings.camera;
    session->paused = true;
    return SPUME_OK;
}

/* `spume run dam_break --out dam_break` must not hide the built-in scene. */
static bool is_run(const Viewer *viewer, const char *source) {
    const char *typed = viewer->app->arguments.operand;
    for (size_t k = 0; typed && spume_builtin_name(k); k++)
        if (strcmp(typed, spume_builtin_name(k)) == 0)
            return false;
    return typed && source == viewer->shelf.sources[0] &&
           system_path_kind(source, NULL) == PATH_FOLDER;
}

static spume_status open_scene_or_run(Viewer *viewer, const char *source, spume_error *error) {
    Session *session = &viewer->session;
    spume_settings before = session->settings;
    spume_scene *scene = NULL;
    if (is_run(viewer, source)) {
        TRY(replay_open(session, source, &viewer->app->arguments, error));
    } else {
        TRY(read_scene(viewer, source, source, &scene, error));
        TRY(session_start(session, scene, NULL, error));
    }
    if (source == viewer->source && same_viewpoint(&before, &session->settings))
        return SPUME_OK;
    viewer->look.camera = session->settings.camera;
    if (viewer->source && source != viewer->source) { /* these two were the other scene's */
        viewer->look.section = SPUME_SECTION_NONE;
        viewer->look.color_min = viewer->look.color_max = 0;
    }
    return SPUME_OK;
}

spume_status opening_open(Viewer *viewer, const char *source, spume_error *error) {
    Watch watch = watch_start(source); /* before reading, so that no change slips between */
    TRY(snapshot_exists(source) ? open_state(viewer, source, error)
                                : open_scene_or_run(viewer, source, error));
    viewer->source = source;
    viewer->watch = watch;
    viewer->session.scene_error.status = SPUME_OK;
    char title[256];
    text_format(title, sizeof title, "Spume - %s", system_file_name(source));
    window_show(viewer->window, title);
    begin_anew(viewer, "load");
    return SPUME_OK;
}

spume_status opening_reset(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    if (session->replay.run) {
        replay_seek(&session->replay, 0);
        return SPUME_OK;
    }
    Vec down = session->scale.down;
    TRY(session_start(session, session->scene, NULL, error));
    session->scale.down = down; /* gravity may have been turned down to nothing */
    begin_anew(viewer, "reset");
    return SPUME_OK;
}
