/* Screenshots and scenes, each under a new name in the current folder. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"
#include "base/system.h"
#include "base/system_path.h"
#include "output/picture.h"

#include <stdlib.h>
#include <string.h>

const char *const picture_size_names[PICTURE_SIZES] = {"as the window", "1920 wide", "3840 wide",
                                                       "7680 wide"};

typedef struct Name {
    char text[160];
} Name;

/* "dam_break_001.png", or the first after it that is free. */
static Name new_name(const char *source, const char *extension) {
    const char *file = system_file_name(source);
    const char *dot = strrchr(file, '.');
    int stem = (int)fmin(dot && dot > file ? (double)(dot - file) : (double)strlen(file), 120);
    for (unsigned number = 1;; number++) {
        Name name;
        text_format(name.text, sizeof name.text, "%.*s_%03u.%s", stem, file, number, extension);
        if (system_path_kind(name.text, NULL) == PATH_NOTHING)
            return name;
    }
}

static void announce(Session *session, const char *event, const Name *name) {
    session_say(session, false, "Saved %s", name->text);
    session_log_text(session, event, "file", name->text);
}

spume_status saving_screenshot(Viewer *viewer, spume_error *error) {
    int choice = viewer->picture_size;
    spume_view view =
        view_scaled(&viewer->view, choice ? ldexp(960, choice) / viewer->view.width : 1);
    Name name = new_name(viewer->source, "png");
    Picture picture = {0};
    spume_status status = picture_render(&picture, backdrop_renderer(viewer->backdrop),
                                         viewer->session.sim, &view, error);
    if (status == SPUME_OK)
        status = picture_write_png(&picture, name.text, error);
    free(picture.pixels);
    TRY(status);
    announce(&viewer->session, "screenshot", &name);
    return SPUME_OK;
}

/* To a thousandth of the tank or better, wherever the tank is. */
static void append_point(Text *text, const char *key, const double point[3], double length) {
    int decimals = (int)fmax(3 - floor(log10(length)), 0);
    text_append(text, "%s: [%.*f, %.*f, %.*f], ", key, decimals, point[0], decimals, point[1],
                decimals, point[2]);
}

spume_status saving_scene(Viewer *viewer, spume_error *error) {
    Session *session = &viewer->session;
    spume_camera camera = framing_camera(viewer);
    Text text = {0};
    append_point(&text, "{position", camera.position, session->scale.length);
    append_point(&text, "target", camera.target, session->scale.length);
    text_append(&text, "fov: %g}", camera.fov);
    spume_status status = text.failed ? OUT_OF_MEMORY(error)
                                      : spume_scene_set(session->scene, "camera", text.data, error);
    text_free(&text);
    TRY(status);
    Name name = new_name(viewer->source, "yaml");
    TRY(spume_scene_save(session->scene, name.text, error));
    announce(session, "save", &name);
    return SPUME_OK;
}
