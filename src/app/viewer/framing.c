/* Fits the picture into the part of the window that the panel leaves. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"

/* Unless the user says otherwise, it shows where it leaves half of the window free. */
bool framing_shows_panel(const Viewer *viewer) {
    bool fits = viewer->surface.width >= 2 * PANEL_WIDTH * viewer->surface.scale;
    return fits != viewer->panel_toggled;
}

static double covered_pixels(const Viewer *viewer) {
    double panel = (MARGIN + PANEL_WIDTH) * viewer->surface.scale;
    return framing_shows_panel(viewer) && panel < 0.6 * viewer->surface.width ? panel : 0;
}

spume_camera framing_camera(const Viewer *viewer) {
    spume_view beside = viewer->look;
    beside.width = (int)fmax(viewer->surface.width - covered_pixels(viewer), 1);
    beside.height = viewer->surface.height;
    spume_resolve_view(viewer->session.sim, &beside);
    return beside.camera;
}

void framing_update_view(Viewer *viewer) {
    spume_view *view = &viewer->view;
    *view = viewer->look;
    view->width = viewer->surface.width;
    view->height = viewer->surface.height;
    view->camera = framing_camera(viewer);
    orbit_pan(&view->camera, viewer->session.settings.dimensions,
              -covered_pixels(viewer) / 2 / view->height, 0);
    spume_resolve_view(viewer->session.sim, view);
}
