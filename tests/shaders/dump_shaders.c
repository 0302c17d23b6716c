/* Prints the shaders that a range of simulations and pictures give the driver: for each, its type
 * in hexadecimal, a space, its text and a NUL. */
#include "api/sim.h"
#include "base/sized.h"
#include "gl/fake_host.h"
#include "gpu/state.h"

#include <stdio.h>

static const char *const scenes[] = {
    "spacing: 0.05, tank: {min: [0, 0, 0], max: [0.5, 0.3, 0.5]},"
    " fluid: [{box: {min: [0, 0, 0], max: [0.3, 0.3, 0.2]}, color: [1, 0, 0]}],"
    " solids: [{name: buoy, sphere: {center: [0.2, 0.15, 0.3], radius: 0.08}, density: 500},"
    " {box: {min: [0.4, 0, 0], max: [0.5, 0.3, 0.2]}, opacity: 0}],"
    " drains: [{box: {min: [0, 0, 0], max: [0.05, 0.3, 0.05]}}],"
    " probes: [{name: P, pressure: [0.1, 0.1, 0]}, {name: H, height: [0.1, 0.1]}]",
    "dimensions: 2, spacing: 0.05, tank: {min: [0, 0], max: [0.5, 0.5], walls: no-slip},"
    " fluid: [{box: {min: [0, 0], max: [0.3, 0.2]}}]",
};

static const struct {
    const char *tuning, *keys;
} variants[] = {
    {"neighbours=list", "solver: {method: wcsph}"},
    {"neighbours=list", "solver: {scheme: fast}, material: {surface_tension: 0.07}"},
    {"neighbours=list", "solver: {scheme: fast, method: pcisph}"},
    {"neighbours=list", "solver: {scheme: fast, method: dfsph}, material: {viscosity: 5}"},
    {"neighbours=list", "solver: {method: pcisph}, material: {viscosity: 5}"},
    {"neighbours=grid,reads=storage", "solver: {method: dfsph, adaptive_radius: true}"},
    {"neighbours=tile", "solver: {density: continuity}, material: {surface_tension: 0.07}"},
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

static void draw(spume_renderer *renderer, spume_sim *sim) {
    spume_view view;
    spume_default_view(&view, sizeof view);
    view.width = view.height = 16;
    for (int look = 0; look < 4; look++) {
        view.style = look / 2 ? SPUME_STYLE_PARTICLES : SPUME_STYLE_WATER;
        view.quality = look % 2 ? SPUME_QUALITY_BASIC : SPUME_QUALITY_FULL;
        view.color = look == 1 ? SPUME_COLOR_PRESSURE : SPUME_COLOR_NONE;
        EXPECT_OK(spume_render(renderer, sim, &view, &error));
        EXPECT_OK(spume_render_liquid(renderer, sim, &view, host_view, host_projection, &error));
    }
}

static void compile_for_large_runs(spume_sim *sim) {
    assert_non_null(gpu_program((Gpu *)sim->engine->state.backend, PROGRAM_SUBTOTAL));
}

int main(void) {
    FakeHost host = fake_host_open();
    fake_host_framebuffer(&host, GL_RGBA8, GL_DEPTH_COMPONENT24, 0);
    driver = *gl_api(host.adopted);
    gl_api(host.adopted)->ShaderSource = print_source;
    spume_renderer *renderer = NULL;
    EXPECT_OK(spume_renderer_create(host.adopted, &renderer, &error));
    const double vector[3] = {0.1, 0, 0.1};
    for (size_t scene = 0; scene < COUNT_OF(scenes); scene++) {
        for (size_t variant = 0; variant < COUNT_OF(variants); variant++) {
            char text[1024];
            text_format(text, sizeof text, "{%s, %s}", scenes[scene], variants[variant].keys);
            spume_sim *sim = case_create(
                (Case){.text = text, .gl = host.adopted, .tuning = variants[variant].tuning});
            EXPECT_OK(spume_stir(sim, vector, 0.1, vector, 1, &error));
            EXPECT_OK(spume_advance_to(sim, 0.01, &error));
            compile_for_large_runs(sim);
            if (variant == 0)
                draw(renderer, sim);
            spume_destroy(sim);
        }
    }
    spume_renderer_destroy(renderer);
    fake_host_close(&host);
    return 0;
}
