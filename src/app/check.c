/* spume check */
#include "app/report.h"
#include "app/setup.h"

#include <math.h>

typedef struct Remarks {
    Console *console;
    cJSON *notes, *warnings; /* NULL without --json */
} Remarks;

static void take_note(void *user, spume_note kind, const char *text) {
    Remarks *remarks = user;
    cJSON *list = kind == SPUME_NOTE_WARNING ? remarks->warnings : remarks->notes;
    if (list)
        cJSON_AddItemToArray(list, cJSON_CreateString(text));
    console_note(remarks->console, kind, text);
}

static void show_progress(void *user, const char *task, double fraction) {
    console_progress(((Remarks *)user)->console, task, fraction);
}

/* Four digits, and more where those would not tell `min` from `max`, as on a map. */
static void append_corner(Text *text, int dimensions, const double *corner, const double *min,
                          const double *max) {
    for (int axis = 0; axis < 3; axis += dimensions == 3 ? 1 : 2) {
        double lengths_away = fabs(corner[axis]) / (max[axis] - min[axis]);
        int digits = 4 + (int)fmin(fmax(log10(lengths_away), 0), 13);
        text_append(text, "%s%.*g", axis ? ", " : "[", digits, corner[axis]);
    }
}

static void print_bounds(const char *label, int dimensions, const double *min, const double *max) {
    Text text = {0};
    append_corner(&text, dimensions, min, min, max);
    text_append(&text, "] to ");
    append_corner(&text, dimensions, max, min, max);
    if (!text.failed)
        report_line(label, "%s] m", text.data);
    text_free(&text);
}

static void print_settings(const spume_settings *s) {
    report_line("particles", "%zu in %dD, with %zu left out", s->particles, s->dimensions,
                s->left_out);
    report_line("spacing", "%.4g m", s->spacing);
    print_bounds("tank", s->dimensions, s->tank_min, s->tank_max);
    if (s->particles > 0)
        print_bounds("fluid", s->dimensions, s->fluid_min, s->fluid_max);
    report_line("solids, probes", "%zu, %zu", s->solids, s->probes);
    report_line("material", "%g kg/m3, %g m2/s%s, %g N/m, %s walls", s->density, s->viscosity,
                s->implicit_viscosity ? " (implicit)" : "", s->surface_tension, s->walls);
    report_line("solver", "%s on %s, tolerance %g", s->method, s->backend, s->tolerance);
    report_line("scheme", "%s", s->scheme);
    report_line("kernel", "%s, support %g%s, %s density", s->kernel, s->support,
                s->adaptive_radius ? " (adaptive)" : "", s->density_method);
    report_line("time step", "%s%.3g ms", s->fixed_step ? "fixed at " : "at most ",
                1e3 * s->time_step);
    report_line("duration", "%g s, at %g frames per second", s->duration, s->fps);
    report_line("memory", "about %s", phrase_bytes((double)s->memory_bytes).text);
}

spume_status command_check(App *app, spume_error *error) {
    spume_scene *scene = NULL;
    TRY(setup_scene(app, app->arguments.operand, &scene, error));
    Remarks remarks = {.console = &app->console};
    remarks.warnings = cJSON_AddArrayToObject(app->json, "warnings");
    remarks.notes = cJSON_AddArrayToObject(app->json, "notes");
    spume_options options = setup_options(app, SPUME_BACKEND_AUTO);
    options.note = take_note;
    options.progress = show_progress;
    options.user = &remarks;
    spume_settings settings;
    spume_status status = spume_check(scene, &options, &settings, sizeof settings, error);
    spume_scene_destroy(scene);
    TRY(status);
    console_clear(&app->console);
    if (app->json) {
        cJSON_AddNumberToObject(app->json, "particles", (double)settings.particles);
        cJSON_AddNumberToObject(app->json, "memory_bytes", (double)settings.memory_bytes);
        json_add_settings(app->json, &settings);
    } else {
        print_settings(&settings);
    }
    return SPUME_OK;
}
