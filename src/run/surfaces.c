/* The calls that make and save surfaces. */
#include "run/surfaces.h"

#include "api/stage.h"
#include "output/earlier.h"
#include "output/ply.h"
#include "run/run.h"
#include "surface/surface.h"

#include <stdlib.h>

Liquid liquid_of(const ParticleFrame *frame, const spume_settings *settings) {
    return (Liquid){.dimensions = settings->dimensions,
                    .spacing = settings->spacing,
                    .count = frame->count,
                    .position = frame->position,
                    .velocity = frame->velocity,
                    .pressure = frame->pressure,
                    .dye = frame->has_dye ? frame->dye : NULL,
                    .color = vec(settings->color[0], settings->color[1], settings->color[2])};
}

spume_camera camera_of(const spume_sim *sim) {
    spume_settings settings;
    spume_view view;
    spume_get_settings(sim, &settings, sizeof settings);
    spume_default_view(&view, sizeof view);
    view.camera = settings.camera;
    spume_resolve_view(sim, &view);
    return view.camera;
}

static spume_status create_from(spume_sim *sim, ParticleFrame *frame, spume_surface **surface,
                                spume_error *error) {
    spume_settings settings;
    spume_get_settings(sim, &settings, sizeof settings);
    size_t count = sim->shown.state.particles;
    TRY(frame_reserve_particles(frame, count, error));
    frame->count = count;
    frame->has_dye = settings.dyed;
    TRY(spume_read(sim, SPUME_FIELD_PRECISE_POSITION, frame->position, count, error));
    TRY(spume_read(sim, SPUME_FIELD_VELOCITY, frame->velocity, count, error));
    if (frame->has_dye)
        TRY(spume_read(sim, SPUME_FIELD_DYE, frame->dye, count, error));
    Liquid liquid = liquid_of(frame, &settings);
    Stage stage;
    sim_stage(sim, &stage);
    TRY(surface_create(&liquid, stage.scene, stage.poses, sim->device.tuning.threads, surface,
                       error));
    (*surface)->time = stage.time;
    (*surface)->spacing = settings.spacing;
    return SPUME_OK;
}

spume_status spume_surface_create(spume_sim *sim, spume_surface **surface, spume_error *error) {
    ParticleFrame frame = {0};
    *surface = NULL;
    spume_status status = create_from(sim, &frame, surface, error);
    frame_free_particles(&frame);
    return status;
}

void spume_surface_destroy(spume_surface *surface) {
    free(surface);
}

spume_status spume_surface_save(const spume_surface *surface, const char *path,
                                spume_error *error) {
    if (!surface || !path)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "spume_surface_save: surface and path cannot be NULL");
    return ply_write_surface(path, surface, NULL, error);
}

spume_status spume_run_write_surface(spume_run *run, spume_error *error) {
    if (!run->shown)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: no frame has been shown", run->folder);
    Path path = folder_path(run->folder, RUN_SURFACE, run->shown->number);
    TRY(earlier_check_frame(path.text, RUN_SURFACE, run->shown->time, error));
    spume_surface *surface = NULL;
    TRY(spume_surface_create(run->sim, &surface, error));
    spume_camera camera = camera_of(run->sim);
    spume_status status = ply_write_surface(path.text, surface, &camera, error);
    spume_surface_destroy(surface);
    return status;
}
