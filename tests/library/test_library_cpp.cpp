// The header and the static library serve a C++ host, which may reuse the library's inner names.
#include <spume.h>

#include <cstdio>
#include <memory>

extern "C" int file_read() {
    return 0;
}

int main() {
    spume_error error{};
    spume_options options;
    spume_default_options(&options, sizeof options);
    options.backend = SPUME_BACKEND_CPU;
    spume_scene *scene = nullptr;
    spume_sim *created = nullptr;
    const bool ok = spume_scene_open("dam_break", &scene, &error) == SPUME_OK &&
                    spume_scene_set(scene, "spacing", "0.1", &error) == SPUME_OK &&
                    spume_create(scene, &options, &created, &error) == SPUME_OK;
    spume_scene_destroy(scene);
    const std::unique_ptr<spume_sim, void (*)(spume_sim *)> sim(created, spume_destroy);
    if (!ok || spume_advance_to(sim.get(), 0.01, &error) != SPUME_OK) {
        std::puts(error.message);
        return 1;
    }
    spume_state state{};
    spume_get_state(sim.get(), &state, sizeof state);
    return state.time == 0.01 && state.max_speed > 0 ? file_read() : 1;
}
