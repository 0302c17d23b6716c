#include "app/setup.h"

#include <stdlib.h>
#include <string.h>

static spume_status apply_set(spume_scene *scene, const char *assignment, spume_error *error) {
    char *key = text_copy(assignment);
    if (!key)
        return OUT_OF_MEMORY(error);
    char *equals = strchr(key, '=');
    *equals = '\0';
    spume_status status = spume_scene_set(scene, key, equals + 1, error);
    free(key);
    return status;
}

spume_status setup_scene(const App *app, const char *source, spume_scene **scene,
                         spume_error *error) {
    *scene = NULL;
    spume_status status = spume_scene_open(source, scene, error);
    for (size_t i = 0; status == SPUME_OK && i < app->arguments.set_count; i++)
        status = apply_set(*scene, app->arguments.sets[i], error);
    if (status != SPUME_OK) {
        spume_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}

static int chosen_device(const App *app) {
    return (int)arguments_number(&app->arguments, FLAG_DEVICE, SPUME_BEST_DEVICE);
}

spume_options setup_options(App *app, spume_backend backend) {
    const Arguments *arguments = &app->arguments;
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = (spume_backend)arguments_number(arguments, FLAG_BACKEND, backend);
    options.device = chosen_device(app);
    options.threads = (int)arguments_number(arguments, FLAG_THREADS, options.threads);
    options.tuning = arguments->flag[FLAG_TUNING].text;
    options.note = console_note;
    options.progress = console_progress;
    options.user = &app->console;
    return options;
}

spume_status setup_simulation(App *app, spume_backend backend, spume_sim **sim,
                              spume_error *error) {
    spume_scene *scene = NULL;
    TRY(setup_scene(app, app->arguments.operand, &scene, error));
    spume_options options = setup_options(app, backend);
    spume_status status = spume_create(scene, &options, sim, error);
    spume_scene_destroy(scene);
    return status;
}

spume_view setup_look(const App *app) {
    const Arguments *arguments = &app->arguments;
    spume_view view;
    spume_default_view(&view, sizeof view);
    if (arguments->flag[FLAG_SIZE].given) {
        view.width = arguments->flag[FLAG_SIZE].width;
        view.height = arguments->flag[FLAG_SIZE].height;
    }
    view.style = (spume_style)arguments_number(arguments, FLAG_STYLE, view.style);
    view.color = (spume_color)arguments_number(arguments, FLAG_COLOR, view.color);
    view.quality = (spume_quality)arguments_number(arguments, FLAG_QUALITY, view.quality);
    const Value *flags = arguments->flag;
    view.color_min = flags[FLAG_COLOR_RANGE].parts[0];
    view.color_max = flags[FLAG_COLOR_RANGE].parts[1];
    view.legend = flags[FLAG_LEGEND].given;
    view.section = (spume_section)flags[FLAG_SECTION].number;
    view.section_at = flags[FLAG_SECTION].parts[0];
    view.background = (spume_background)flags[FLAG_BACKGROUND].number;
    memcpy(view.background_color, flags[FLAG_BACKGROUND].parts, sizeof view.background_color);
    return view;
}

spume_view setup_view(const App *app, const spume_sim *sim) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    spume_view view = setup_look(app);
    view.camera = settings.camera;
    return view;
}

spume_status setup_drawing(const App *app, const spume_sim *sim, Drawing *drawing,
                           spume_error *error) {
    spume_gl *shared = spume_get_gl(sim);
    if (!shared)
        TRY(spume_gl_open(chosen_device(app), &drawing->own_gl, error));
    return spume_renderer_create(shared ? shared : drawing->own_gl, &drawing->renderer, error);
}

void drawing_close(Drawing *drawing) {
    spume_renderer_destroy(drawing->renderer);
    spume_gl_destroy(drawing->own_gl);
    *drawing = (Drawing){0};
}
