/* Runs a dam break with no window, and prints how far the water has come. */
#include <spume.h>

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    spume_error error = {SPUME_ERROR_MEMORY, "out of memory"};
    spume_scene *scene = NULL;
    spume_sim *sim = NULL;
    spume_state state = {0};
    bool ok = !spume_scene_open("dam_break", &scene, &error) &&
              !spume_scene_set(scene, "spacing", "0.04", &error) &&
              !spume_create(scene, NULL, &sim, &error);
    if (ok)
        spume_get_state(sim, &state, sizeof state);
    float(*position)[3] = calloc(state.particles + 1, sizeof *position);

    for (int tenths = 1; tenths <= 4; tenths++) {
        ok = ok && position && !spume_advance_to(sim, tenths / 10.0, &error) &&
             !spume_read(sim, SPUME_FIELD_POSITION, position, state.particles, &error);
        float front = 0;
        for (size_t i = 0; ok && i < state.particles; i++)
            front = position[i][0] > front ? position[i][0] : front;
        if (ok)
            printf("at %.1f s the front is at %.2f m\n", tenths / 10.0, front);
    }

    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free(position);
    spume_destroy(sim);
    spume_scene_destroy(scene);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
