/* Shares the window among the panel, the strip along the bottom, and the tank. */
#include "app/viewer/viewer.h"

#include "app/viewer/session/orbit.h"

/* In points. A lower window has no plots, and lets the hint cover the picture. */
enum { ROOMY_HEIGHT = 420, NARROWEST_PLOT = 205, STRIP_PADDING = 16, HINT_HEIGHT = 38 };

static Point window_size(const Viewer *viewer) {
    return (Point){viewer->surface.width / viewer->surface.scale,
                   viewer->surface.height / viewer->surface.scale};
}

static bool panel_fits(const Viewer *viewer) {
    return window_size(viewer).x >= 2 * PANEL_WIDTH;
}

/* Unless the user says otherwise, it shows where it leaves half of the window free. */
bool framing_shows_panel(const Viewer *viewer) {
    return viewer->source && panel_fits(viewer) != viewer->panel_toggled;
}

bool framing_shows_timeline(const Viewer *viewer) {
    return viewer->session.replay.run && !viewer->panel_toggled;
}

static float covered_width(const Viewer *viewer) {
    return framing_shows_panel(viewer) && panel_fits(viewer) ? MARGIN + PANEL_WIDTH : 0;
}

static size_t count_plots(const History *history) {
    size_t count = 0;
    for (size_t k = 1; k < history->width; k += history_probe_width(history, k))
        count++;
    return count;
}

size_t framing_plots_across(const Viewer *viewer) {
    Point size = window_size(viewer);
    if (viewer->plots_hidden || covered_width(viewer) == 0 || size.y < ROOMY_HEIGHT)
        return 0;
    double fitting = floorf((size.x - covered_width(viewer) - 4 * MARGIN) / NARROWEST_PLOT);
    double count = (double)count_plots(&viewer->session.history);
    return count > 0 ? (size_t)ceil(count / ceil(count / fitting)) : 0; /* in even rows */
}

/* Further rows of plots scroll. */
Rect framing_strip(const Viewer *viewer) {
    Point size = window_size(viewer);
    double across = (double)framing_plots_across(viewer);
    double rows = across > 0 ? ceil((double)count_plots(&viewer->session.history) / across) : 0;
    rows = fmin(rows, fmax(floor(0.3 * size.y / PLOT_HEIGHT), 1));
    double plots = rows > 0 ? rows * (PLOT_HEIGHT + STRIP_GAP) + STRIP_PADDING : 0;
    double timeline = framing_shows_timeline(viewer) ? TIMELINE_HEIGHT + (rows > 0) * STRIP_GAP : 0;
    float bottom = size.y - MARGIN;
    return (Rect){{covered_width(viewer) + MARGIN, bottom - plots - timeline},
                  {size.x - MARGIN, bottom}};
}

Rect framing_free_area(const Viewer *viewer) {
    Rect strip = framing_strip(viewer);
    float gap = strip.min.y < strip.max.y ? MARGIN / 2.0f : 0;
    return (Rect){{strip.min.x, MARGIN}, {strip.max.x, strip.min.y - gap}};
}

static float covered_height(const Viewer *viewer) {
    Rect strip = framing_strip(viewer);
    bool has_hint = covered_width(viewer) > 0 && window_size(viewer).y >= ROOMY_HEIGHT;
    float height = strip.max.y - strip.min.y + (float)has_hint * HINT_HEIGHT;
    return height > 0 ? fminf(height + MARGIN, window_size(viewer).y / 2) : 0;
}

/* During a task the library cannot be asked. */
spume_camera framing_camera(const Viewer *viewer) {
    if (viewer->session.task)
        return viewer->look.camera.fov > 0 ? viewer->look.camera : viewer->resolved.camera;
    spume_view asked = viewer->look;
    asked.width = viewer->resolved.width;
    asked.height = viewer->resolved.height;
    spume_resolve_view(viewer->session.sim, &asked);
    return asked.camera;
}

static void find_own_range(Viewer *viewer) {
    spume_view asked = viewer->look;
    asked.color_min = asked.color_max = 0;
    spume_resolve_view(viewer->session.sim, &asked);
    viewer->own_range[0] = asked.color_min;
    viewer->own_range[1] = asked.color_max;
}

void framing_update_view(Viewer *viewer) {
    if (viewer->session.task)
        return;
    const Surface *surface = &viewer->surface;
    double left = covered_width(viewer) * surface->scale;
    double below = covered_height(viewer) * surface->scale;
    spume_view *part = &viewer->resolved, *view = &viewer->view;
    *part = viewer->look;
    /* In perspective, moving the camera aside takes near corners further than the middle. */
    double slack = viewer->session.settings.dimensions == 3 ? left / 4 : 0;
    part->width = (int)fmax(surface->width - left - slack, 1);
    part->height = (int)fmax(surface->height - below, 1);
    spume_resolve_view(viewer->session.sim, part);
    find_own_range(viewer);

    *view = *part;
    view->width = surface->width;
    view->height = surface->height;
    view->legend = false; /* the overlay has one, clear of the panels */
    double slope = tan(part->camera.fov / 2 * RADIANS_PER_DEGREE) * view->height / part->height;
    view->camera.fov = fmin(2 * atan(slope) / RADIANS_PER_DEGREE, 170);
    orbit_pan(&view->camera, viewer->session.settings.dimensions, -left / 2 / view->height,
              -below / 2 / view->height);
}
