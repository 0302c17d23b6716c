/* The panel's page for how things are drawn. */
#include "app/viewer/panel/controls.h"

#include "base/sized.h"

static const double WIDEST_RANGE = 10; /* times the scene's own, and as much narrower */

static int choose(const Viewer *viewer, const char *label, int chosen, const char *const *names,
                  int count) {
    control_choice(viewer, label, &chosen, names, count);
    return chosen;
}

static double two_digits(double value) {
    double unit = pow(10, floor(log10(value)) - 1);
    return round(value / unit) * unit;
}

/* It moves the upper end. */
static void draw_range(Viewer *viewer) {
    spume_view *look = &viewer->look;
    const double *own = viewer->own_range;
    bool is_fixed = look->color_min != look->color_max;
    double low = is_fixed ? look->color_min : own[0], high = is_fixed ? look->color_max : own[1];
    if (!(own[1] > own[0])) /* the colour has only just been chosen */
        return;
    double position = 0.5 + log((high - low) / (own[1] - own[0])) / log(WIDEST_RANGE) / 2;
    position = fmin(fmax(position, 0), 1);
    char text[64];
    text_format(text, sizeof text, fabs(high) < 100 ? "%.3g to %.3g" : "%.0f to %.0f", low, high);
    if (!control_slider(viewer, "Range", &position, text))
        return;
    look->color_min = low;
    look->color_max = low + two_digits((own[1] - own[0]) * pow(WIDEST_RANGE, 2 * position - 1));
}

static void draw_color(Viewer *viewer) {
    static const char *const colors[] = {"the liquid's own", "speed", "pressure", "density"};
    spume_view *look = &viewer->look;
    int chosen = look->color;
    if (control_choice(viewer, "Colour", &chosen, colors, COUNT_OF(colors)))
        look->color_min = look->color_max = 0;
    look->color = (spume_color)chosen;
    if (look->color != SPUME_COLOR_NONE)
        draw_range(viewer);
}

static void draw_section(Viewer *viewer) {
    static const char *const planes[] = {"none", "across x", "across y", "across z"};
    const spume_settings *settings = &viewer->session.settings;
    spume_view *look = &viewer->look;
    int chosen = look->section;
    bool is_new = control_choice(viewer, "Section", &chosen, planes, COUNT_OF(planes));
    look->section = (spume_section)chosen;
    if (look->section == SPUME_SECTION_NONE)
        return;
    double low = settings->tank_min[chosen - 1], side = settings->tank_max[chosen - 1] - low;
    double position = is_new ? 0.5 : fmin(fmax((look->section_at - low) / side, 0), 1);
    char text[48];
    text_format(text, sizeof text, "%c = %.*f m", 'x' + chosen - 1,
                (int)fmax(2 - floor(log10(side)), 0), look->section_at);
    if (control_slider(viewer, "Cut at", &position, text) || is_new)
        look->section_at = low + position * side;
}

static void draw_background(Viewer *viewer) {
    enum { STAGE, WHITE, BLACK, TRANSPARENT, OTHER };
    static const char *const names[] = {"floor and sky", "white", "black", "transparent",
                                        "as given"};
    spume_view *look = &viewer->look;
    double sum = look->background_color[0] + look->background_color[1] + look->background_color[2];
    int chosen = sum == 3 ? WHITE : sum == 0 ? BLACK : OTHER;
    if (look->background != SPUME_BACKGROUND_COLOR)
        chosen = look->background == SPUME_BACKGROUND_STAGE ? STAGE : TRANSPARENT;
    if (!control_choice(viewer, "Background", &chosen, names, OTHER + (chosen == OTHER)) ||
        chosen == OTHER)
        return;
    look->background = chosen == STAGE         ? SPUME_BACKGROUND_STAGE
                       : chosen == TRANSPARENT ? SPUME_BACKGROUND_TRANSPARENT
                                               : SPUME_BACKGROUND_COLOR;
    for (int k = 0; k < 3; k++)
        look->background_color[k] = chosen == WHITE;
}

void page_look(Viewer *viewer) {
    static const char *const styles[] = {"water", "particles", "no liquid"};
    static const char *const qualities[] = {"full", "basic"};
    spume_view *look = &viewer->look;
    look->style = (spume_style)choose(viewer, "Style", look->style, styles, COUNT_OF(styles));
    draw_color(viewer);
    if (viewer->session.settings.dimensions == 3)
        draw_section(viewer);
    draw_background(viewer);
    look->quality =
        (spume_quality)choose(viewer, "Quality", look->quality, qualities, COUNT_OF(qualities));
}
