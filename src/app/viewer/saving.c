/* Screenshots, scenes, states and probes, each under a new name in the current folder. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"
#include "app/viewer/session/snapshot.h"
#include "base/file.h"
#include "base/system.h"
#include "base/system_path.h"
#include "output/picture.h"

#include <stdlib.h>
#include <string.h>

const char *const picture_size_names[PICTURE_SIZES] = {"as the window", "1920 wide", "3840 wide",
                                                       "7680 wide"};

/* Without its ending, and for a saved state without the number that it got here. */
static FileName stem_of(const char *source) {
    FileName stem;
    const char *file = system_file_name(source);
    text_format(stem.text, 120, "%s", file[0] && file[0] != '.' ? file : "spume");
    char *dot = strrchr(stem.text, '.');
    if (dot)
        *dot = '\0';
    char *number = strrchr(stem.text, '_');
    if (text_has_ending(file, SNAPSHOT_ENDING) && number &&
        !number[1 + strspn(number + 1, "0123456789")])
        *number = '\0';
    return stem;
}

FileName saving_new_name(const Viewer *viewer, const char *ending) {
    FileName stem = stem_of(viewer->source);
    for (unsigned number = 1;; number++) {
        FileName name;
        FileName partial;
        text_format(name.text, sizeof name.text, "%s_%03u%s", stem.text, number, ending);
        text_format(partial.text, sizeof partial.text, "%s" FILE_PARTIAL_SUFFIX, name.text);
        if (system_path_kind(name.text, NULL) == PATH_NOTHING &&
            system_path_kind(partial.text, NULL) == PATH_NOTHING)
            return name;
    }
}

spume_view saving_view(const Viewer *viewer) {
    spume_view view = viewer->look;
    view.width = viewer->surface.width;
    view.height = viewer->surface.height;
    int choice = viewer->picture_size;
    return view_scaled(&view, choice ? ldexp(960, choice) / view.width : 1);
}

typedef struct Saving {
    const Session *session;
    spume_renderer *renderer;
    spume_view view;
    FileName name;
} Saving;

/* `work` is given a Saving. */
static spume_status save(Viewer *viewer, const char *event, FileName name,
                         spume_status (*work)(void *, spume_error *), spume_error *error) {
    Session *session = &viewer->session;
    Saving saving = {session, backdrop_renderer(viewer->backdrop), saving_view(viewer), name};
    TRY(session_do(session, (Task){"Saving", work, &saving, .writes = true}, error));
    session_say(session, false, "Saved %s", name.text);
    session_log_text(session, event, "file", name.text);
    return SPUME_OK;
}

static spume_status write_screenshot(void *argument, spume_error *error) {
    const Saving *saving = argument;
    Picture picture = {0};
    spume_status status =
        picture_render(&picture, saving->renderer, saving->session->sim, &saving->view, error);
    if (status == SPUME_OK)
        status = picture_write_png(&picture, saving->name.text, error);
    free(picture.pixels);
    return status;
}

spume_status saving_screenshot(Viewer *viewer, spume_error *error) {
    return save(viewer, "screenshot", saving_new_name(viewer, ".png"), write_screenshot, error);
}

static spume_status write_state(void *argument, spume_error *error) {
    const Saving *saving = argument;
    return snapshot_write(saving->session, &saving->view, saving->name.text, error);
}

spume_status saving_state(Viewer *viewer, spume_error *error) {
    FileName name = saving_new_name(viewer, SNAPSHOT_ENDING);
    TRY(save(viewer, "save_state", name, write_state, error));
    shelf_add_state(&viewer->shelf, name.text);
    return SPUME_OK;
}

static spume_status write_probes(void *argument, spume_error *error) {
    const Saving *saving = argument;
    return history_export(&saving->session->history, saving->name.text, error);
}

spume_status saving_probes(Viewer *viewer, spume_error *error) {
    if (viewer->session.history.width == 0)
        return FAIL(error, SPUME_ERROR_INPUT, "this scene has no probes to export");
    return save(viewer, "export", saving_new_name(viewer, ".csv"), write_probes, error);
}

/* To a thousandth of the tank or better, wherever the tank is. */
static void append_point(Text *text, const char *key, const double point[3], double length) {
    int decimals = (int)fmax(3 - floor(log10(length)), 0);
    text_append(text, "%s: [%.*f, %.*f, %.*f], ", key, decimals, point[0], decimals, point[1],
                decimals, point[2]);
}

static spume_status set_camera(Session *session, spume_camera camera, spume_error *error) {
    Text text = {0};
    append_point(&text, "{position", camera.position, session->scale.length);
    append_point(&text, "target", camera.target, session->scale.length);
    text_append(&text, "fov: %g}", camera.fov);
    spume_status status = text.failed ? OUT_OF_MEMORY(error)
                                      : spume_scene_set(session->scene, "camera", text.data, error);
    text_free(&text);
    return status;
}

static spume_status write_scene(void *argument, spume_error *error) {
    const Saving *saving = argument;
    return spume_scene_save(saving->session->scene, saving->name.text, error);
}

/* The scene's own camera stays as it is written, since it may move. */
spume_status saving_scene(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    if (!same_camera(&viewer->look.camera, &session->settings.camera))
        TRY(set_camera(session, framing_camera(viewer), error));
    return save(viewer, "save", saving_new_name(viewer, ".yaml"), write_scene, error);
}
