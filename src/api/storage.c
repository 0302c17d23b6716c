/* The calls that save and restore. */
#include "api/sim.h"
#include "base/sized.h"
#include "checkpoint/checkpoint.h"

spume_status spume_save(spume_sim *sim, const char *path, spume_error *error) {
    TRY(sim_enter(sim, error));
    return sim_leave(sim, false, checkpoint_save(sim->engine, path, error));
}

spume_status spume_restore(spume_sim *sim, const char *path, spume_error *error) {
    TRY(sim_enter(sim, error));
    Engine *engine;
    spume_status status = checkpoint_restore(sim->engine, path, &sim->listener, &engine, error);
    if (status == SPUME_OK) {
        samples_free(&sim->samples);
        status = sim_adopt(sim, engine, error);
    } else {
        engine_destroy(engine);
    }
    return sim_leave(sim, true, status);
}

spume_status spume_inspect_checkpoint(const char *path, spume_checkpoint_info *info, size_t size,
                                      spume_error *error) {
    spume_checkpoint_info ours;
    TRY(checkpoint_inspect(path, &ours, error));
    sized_give(info, size, &ours, sizeof ours);
    return SPUME_OK;
}
