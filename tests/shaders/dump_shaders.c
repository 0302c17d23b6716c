/* Prints the shaders that a range of simulations and pictures give the driver: for each, its type
 * in hexadecimal, a space, its text and a NUL. */
#include "base/sized.h"
#include "gl/gl.h"

#include <stdio.h>

static const char *const scenes[] = {
    "{spacing: 0.05, tank: {min: [0, 0, 0], max: [0.5, 0.3, 0.5]},"
    " fluid: [{box: {min: [0, 0, 0], max: [0.3, 0.3, 0.2]}}],"
    " solids: [{name: buoy, sphere: {center: [0.2, 0.15, 0.3], radius: 0.08}, density: 500}],"
    " drains: [{box: {min: [0, 0, 0], max: [0.05, 0.3, 0.05]}}],"
    " probes: [{name: P, pressure: [0.1, 0.1, 0]}, {name: H, height: [0.1, 0.1]}]}",
    "{dimensions: 2, spacing: 0.05, tank: {min: [0, 0], max: [0.5, 0.5], walls: no-slip},"
    " fluid: [{box: {min: [0, 0], max: [0.3, 0.2]}}]}",
};

static const struct {
    const char *tuning, *solver, *material;
} variants[] = {
    {"neighbours=list", "{method: wcsph}", "{}"},
    {"neighbours=list", "{method: pcisph}", "{viscosity: 5}"},
    {"neighbours=grid,reads=storage", "{method: dfsph, adaptive_radius: true}", "{}"},
    {"neighbours=tile", "{kernel: wendland, density: continuity}", "{surface_tension: 0.07}"},
};

static GladGLContext driver; /* GL's functions have no argument to carry it */

static void GLAD_API_PTR print_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                                      const GLint *lengths) {
    GLint type = 0;
    driver.GetShaderiv(shader, GL_SHADER_TYPE, &type);
    printf("%x ", (unsigned)type);
    for (GLsizei i = 0; i < count; i++)
        printf("%.*s", lengths ? lengths[i] : -1, texts[i]);
    putchar('\0');
    driver.ShaderSource(shader, count, texts, lengths);
}

static spume_status draw(spume_renderer *renderer, spume_sim *sim, spume_error *error) {
    uint8_t pixels[16 * 16 * 4];
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.width = view.height = 16;
    for (view.style = SPUME_STYLE_WATER; view.style <= SPUME_STYLE_PARTICLES; view.style++)
        for (view.quality = SPUME_QUALITY_FULL; view.quality <= SPUME_QUALITY_BASIC; view.quality++)
            TRY(spume_render_image(renderer, sim, &view, pixels, sizeof pixels, error));
    return SPUME_OK;
}

static spume_status exercise(spume_gl *gl, spume_renderer *renderer, const char *text,
                             size_t variant, spume_error *error) {
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = SPUME_BACKEND_GPU;
    options.gl = gl;
    options.tuning = variants[variant].tuning;
    const double vector[3] = {0.1, 0, 0.1};
    spume_scene *scene = NULL;
    spume_sim *sim = NULL;
    bool failed = spume_scene_parse(text, "scene", &scene, error) ||
                  spume_scene_set(scene, "solver", variants[variant].solver, error) ||
                  spume_scene_set(scene, "material", variants[variant].material, error) ||
                  spume_create(scene, &options, &sim, error) ||
                  spume_stir(sim, vector, 0.1, vector, 1, error) ||
                  spume_advance_to(sim, 0.01, error) || draw(renderer, sim, error);
    spume_destroy(sim);
    spume_scene_destroy(scene);
    return failed ? error->status : SPUME_OK;
}

static spume_status exercise_all(spume_gl **gl, spume_renderer **renderer, spume_error *error) {
    TRY(spume_gl_open(SPUME_BEST_DEVICE, gl, error));
    driver = *gl_api(*gl);
    gl_api(*gl)->ShaderSource = print_source;
    TRY(spume_renderer_create(*gl, renderer, error));
    for (size_t scene = 0; scene < COUNT_OF(scenes); scene++)
        for (size_t variant = 0; variant < COUNT_OF(variants); variant++)
            TRY(exercise(*gl, *renderer, scenes[scene], variant, error));
    return SPUME_OK;
}

int main(void) {
    spume_gl *gl = NULL;
    spume_renderer *renderer = NULL;
    spume_error error;
    spume_status status = exercise_all(&gl, &renderer, &error);
    if (status != SPUME_OK)
        fprintf(stderr, "%s\n", error.message);
    spume_renderer_destroy(renderer);
    spume_gl_destroy(gl);
    return status != SPUME_OK;
}
