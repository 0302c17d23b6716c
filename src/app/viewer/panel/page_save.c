/* The panel's page for what goes into files. */
#include "app/viewer/panel/controls.h"

#include "base/sized.h"

static void draw_pictures(Viewer *viewer) {
    static const char *const legends[] = {"none", "time and colours"};
    Requests *requests = &viewer->requests;
    requests->screenshots += control_button(viewer, "Screenshot", false, 0, 2, "F12");
    requests->recording ^=
        control_button(viewer, requests->recording ? "Stop video" : "Record video",
                       requests->recording, 1, 2, "V");
    control_choice(viewer, "Picture size", &viewer->picture_size, picture_size_names,
                   PICTURE_SIZES);
    int legend = viewer->look.legend;
    control_choice(viewer, "Legend", &legend, legends, COUNT_OF(legends));
    viewer->look.legend = legend;
}

void page_save(Viewer *viewer) {
    bool *asked = viewer->requests.actions;
    draw_pictures(viewer);
    if (!viewer->session.replay.run) {
        ui_rule();
        asked[ACTION_SAVE_STATE] |= control_button(
            viewer, "Save state", false, 0, 2,
            "Everything as it is now, with the look. Open it again from the Scene list.");
        asked[ACTION_SAVE_SCENE] |= control_button(
            viewer, "Save scene", false, 1, 2, "The settings and the camera, as a new scene file");
    }
    if (!viewer->session.replay.run && viewer->session.history.width > 0)
        asked[ACTION_EXPORT_PROBES] |= control_button(viewer, "Export probes", false, 0, 1,
                                                      "Every sample so far, for a spreadsheet");
    ui_text(COLOR_DIM, "Each gets a new name in the current folder.");
}
