/* A program with its own window, camera and scene, which lets Spume add a pool to it.
 *
 *     host           the arrow keys steer a block through the water; W and S move the camera
 *     host FRAMES    plays that many frames from near and from afar, and prints what each costs
 */
#include "host_scene.h"

#include <spume.h>
#include <stdio.h>
#include <stdlib.h>

static const double FRAME = 1.0 / 60; /* simulated seconds */
static const double BUDGET = 0.008;   /* wall seconds of a frame that the liquid may take */
static const float FOV = 40;          /* degrees */

static const char *const pool =
    "spacing: 0.025\n"
    "tank: {min: [-0.6, -0.4, 0], max: [0.6, 0.4, 0.6]}\n"
    "solver: {method: dfsph}\n"
    "fluid: [{box: {min: [-0.6, -0.4, 0], max: [0.6, 0.4, 0.15]}}]\n"
    "solids: [{name: block, box: {min: [-0.1, -0.1, 0], max: [0.1, 0.1, 0.3]}}]\n";

typedef struct Host {
    GLFWwindow *window;
    spume_gl *gl;
    spume_sim *sim;
    spume_renderer *renderer;
    spume_error error;
    float distance; /* of the camera, m */
} Host;

/* Spume works in the host's context, and leaves its state as it finds it. */
static bool start_liquid(Host *host) {
    if (spume_gl_adopt(glfwGetProcAddress, &host->gl, &host->error))
        return false;
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.gl = host->gl;
    spume_scene *scene = NULL;
    bool ok = !spume_scene_parse(pool, "pool", &scene, &host->error) &&
              !spume_create(scene, &options, &host->sim, &host->error) &&
              !spume_renderer_create(host->gl, &host->renderer, &host->error);
    spume_scene_destroy(scene);
    return ok;
}

static spume_pose block_pose(Host *host) {
    spume_solid block;
    spume_get_solid(host->sim, 0, &block, sizeof block, NULL);
    return block.pose;
}

/* Moves the block at this velocity, and the liquid as far as the budget allows. On a slow machine
 * the liquid runs in slow motion, and the frame rate holds. From afar, it has fewer particles. */
static bool update(Host *host, double vx, double vy) {
    spume_pose pose = block_pose(host);
    pose.position[0] = fmax(-0.4, fmin(0.4, pose.position[0] + vx * FRAME));
    pose.position[1] = fmax(-0.2, fmin(0.2, pose.position[1] + vy * FRAME));
    spume_detail detail;
    spume_default_detail(&detail, sizeof detail);
    detail.finest = 0.025;
    detail.coarsest = 0.075;
    detail.near_distance = 3;
    detail.distance = host->distance;
    double advanced = 0;
    return !spume_set_detail(host->sim, &detail, NULL, &host->error) &&
           !spume_move_solid(host->sim, 0, &pose, FRAME, &host->error) &&
           !spume_advance_within(host->sim, FRAME, BUDGET, &advanced, &host->error);
}

static bool draw(Host *host) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(host->window, &width, &height);
    if (width == 0 || height == 0)
        return true;
    vec3 eye = {0.3f * host->distance, -0.8f * host->distance, 0.52f * host->distance};
    mat4 view;
    mat4 projection;
    glm_lookat(eye, (vec3){0, 0, 0}, (vec3){0, 0, 1}, view);
    glm_perspective(glm_rad(FOV), (float)width / (float)height, 0.1f, 200, projection);

    spume_pose block = block_pose(host);
    host_scene_clear(width, height, view, projection);
    host_scene_draw_box((vec3){0, 0, -0.05f}, (vec3){2, 1.6f, 0.1f}, (vec3){0.9f, 0.87f, 0.8f});
    host_scene_draw_box((vec3){(float)block.position[0], (float)block.position[1], 0.15f},
                        (vec3){0.2f, 0.2f, 0.3f}, (vec3){0.9f, 0.35f, 0.2f});
    if (spume_render_liquid(host->renderer, host->sim, NULL, (float *)view, (float *)projection,
                            &host->error))
        return false;
    glfwSwapBuffers(host->window);
    glfwPollEvents();
    return true;
}

static float key_axis(const Host *host, int less, int more) {
    return (float)(glfwGetKey(host->window, more) - glfwGetKey(host->window, less));
}

static bool play(Host *host) {
    while (!glfwWindowShouldClose(host->window) && !glfwGetKey(host->window, GLFW_KEY_ESCAPE)) {
        host->distance *= 1 + 0.03f * key_axis(host, GLFW_KEY_W, GLFW_KEY_S);
        host->distance = glm_clamp(host->distance, 1, 50);
        if (!update(host, 0.8 * key_axis(host, GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                    0.8 * key_axis(host, GLFW_KEY_DOWN, GLFW_KEY_UP)) ||
            !draw(host))
            return false;
    }
    return true;
}

static bool print_cost(Host *host, float distance, long frames) {
    host->distance = distance;
    spume_state before;
    spume_state after;
    if (!update(host, 0, 0))
        return false;
    spume_get_state(host->sim, &before, sizeof before);
    after = before;
    for (long frame = 0; frame < frames; frame++) {
        if (!update(host, 0.5 * cos(3 * after.time), 0) || !draw(host))
            return false;
        spume_get_state(host->sim, &after, sizeof after);
    }
    printf("from %2.0f m: %5zu particles, %.3f wall seconds per simulated second\n", distance,
           after.particles,
           (after.step_seconds - before.step_seconds) / (after.time - before.time));
    return true;
}

static GLFWwindow *open_window(void) {
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    return glfwCreateWindow(960, 540, "A host with a pool", NULL, NULL);
}

int main(int argc, char **argv) {
    long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    Host host = {.window = open_window(), .distance = 2};
    if (!host.window) {
        fputs("cannot open a window with OpenGL 4.3\n", stderr);
        return EXIT_FAILURE;
    }
    glfwMakeContextCurrent(host.window);
    glfwSwapInterval(1);
    host_scene_start();

    bool ok =
        start_liquid(&host) &&
        (frames > 0 ? print_cost(&host, 2, frames) && print_cost(&host, 12, frames) : play(&host));
    if (!ok)
        fprintf(stderr, "%s\n", host.error.message);
    spume_renderer_destroy(host.renderer);
    spume_destroy(host.sim);
    spume_gl_destroy(host.gl);
    glfwTerminate();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
