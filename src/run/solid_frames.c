#include "run/solid_frames.h"

#include "api/sim.h"
#include "flow/probes.h"
#include "output/folder.h"
#include "output/vtk.h"
#include "run/surfaces.h"
#include "surface/pressure.h"
#include "surface/remesh.h"

#include <stdlib.h>

/* The triangles of unmoving solids that each frame repeats. */
enum { MOST_REPEATED = 10000 };
/* In spacings. Finer triangles would show nothing more of the pressure. */
static const double FINEST_EDGE = 1.5;

/* The triangles that a frame may have for the pressure's sake. Each takes two thirds of a
 * particle's bytes. */
static size_t allowance(const spume_settings *settings) {
    return settings->particles / 4 > 20000 ? settings->particles / 4 : 20000;
}

static bool can_move(const spume_sim *sim, size_t body) {
    const Solid *solid = scene_body(sim->engine->model.scene, body);
    return solid->motion.kind != MOTION_NONE || sim->shown.bodies[body].steered ||
           bodies_mass(sim->engine->state.bodies, body) > 0 ||
           (body > 0 && solid->mount == MOUNT_TANK && can_move(sim, 0));
}

static bool is_weighed(const Scene *scene, size_t solid) {
    for (const Probe *probe = scene->probes; probe < scene->probes + scene->probe_count; probe++)
        if (probe_ways(probe)->weighs && probe->solid == (int)solid)
            return true;
    return false;
}

static bool copy_triangles(const Triangles *triangles, Mesh *mesh) {
    return remesh_finer(triangles, INFINITY, SIZE_MAX, mesh);
}

static bool coarsen_within(const Triangles *triangles, double side, size_t most, Mesh *mesh) {
    while (remesh_coarser(triangles, side, mesh) && mesh->triangles.count > most) {
        mesh_free(mesh);
        side *= 1.4;
    }
    return !mesh->failed;
}

/* A fixed solid that a probe weighs still shows its pressure, on a coarser copy. */
static bool choose_likenesses(SolidFrames *solids, const spume_sim *sim) {
    const Scene *scene = sim->engine->model.scene;
    size_t repeated = 0, coarsened = 0;
    for (size_t i = 0; i < scene->solid_count; i++) {
        const Triangles *own = &scene->solids[i].shape.surface;
        Likeness *likeness = &solids->likenesses[i];
        likeness->pose = sim->shown.bodies[1 + i].pose;
        bool moves = can_move(sim, 1 + i);
        likeness->is_fixed = !moves && repeated + own->count > MOST_REPEATED;
        repeated += moves || likeness->is_fixed ? 0 : own->count;
        coarsened += likeness->is_fixed && is_weighed(scene, i);
        if (!likeness->is_fixed && !copy_triangles(own, &likeness->mesh))
            return false;
    }
    for (size_t i = 0; coarsened > 0 && i < scene->solid_count; i++)
        if (solids->likenesses[i].is_fixed && is_weighed(scene, i) &&
            !coarsen_within(&scene->solids[i].shape.surface, scene->spacing,
                            100 + allowance(&solids->settings) / coarsened,
                            &solids->likenesses[i].mesh))
            return false;
    return true;
}

/* Returns the triangles that it adds, or more than `most`. With `keeps`, it replaces the
 * likenesses. */
static size_t refine_likenesses(SolidFrames *solids, double longest, size_t most, bool keeps,
                                bool *failed) {
    size_t added = 0;
    for (size_t i = 0; i < solids->settings.solids && added <= most && !*failed; i++) {
        Mesh *coarse = &solids->likenesses[i].mesh, fine = {0};
        size_t count = coarse->triangles.count;
        *failed =
            count > 0 && !remesh_finer(&coarse->triangles, longest, count + most - added, &fine);
        added += *failed ? 0 : fine.triangles.count - count;
        mesh_free(keeps ? coarse : &fine);
        if (keeps)
            *coarse = fine;
    }
    return added;
}

static spume_status write_fixed(SolidFrames *solids, const Scene *scene, const char *folder,
                                spume_error *error) {
    SolidFrame frame = {.spacing = scene->spacing};
    spume_status status = SPUME_OK;
    for (uint32_t i = 0; status == SPUME_OK && i < scene->solid_count; i++) {
        const Triangles *own = &scene->solids[i].shape.surface;
        if (solids->likenesses[i].is_fixed)
            status = frame_add_solid(&frame, own->vertices, own->vertex_count, own->indices,
                                     own->count, solids->likenesses[i].pose, i, error);
    }
    if (status == SPUME_OK && frame.triangle_count > 0)
        status = vtk_write_solids(folder_path(folder, RUN_FIXED_SOLIDS, 0).text, &frame, 0, error);
    frame_free_solids(&frame);
    return status;
}

spume_status solid_frames_begin(SolidFrames *solids, const spume_sim *sim, const char *folder,
                                spume_error *error) {
    spume_get_settings(sim, &solids->settings, sizeof solids->settings);
    solids->likenesses = calloc(solids->settings.solids + 1, sizeof *solids->likenesses);
    bool failed = !solids->likenesses || !choose_likenesses(solids, sim);
    size_t most = allowance(&solids->settings);
    double longest = FINEST_EDGE * solids->settings.spacing;
    while (refine_likenesses(solids, longest, most, false, &failed) > most)
        longest *= 1.4;
    refine_likenesses(solids, longest, most, true, &failed);
    return failed ? OUT_OF_MEMORY(error)
                  : write_fixed(solids, sim->engine->model.scene, folder, error);
}

/* A fixed solid that the host moves after all is in the frames from then on. */
spume_status solid_frames_capture(SolidFrames *solids, const spume_sim *sim, bool *has_any,
                                  spume_error *error) {
    *has_any = false;
    solids->gravity = scene_gravity(sim->engine->model.scene, sim->shown.state.time);
    for (size_t i = 0; i < solids->settings.solids; i++) {
        Likeness *likeness = &solids->likenesses[i];
        if (likeness->mesh.triangles.count == 0 && can_move(sim, 1 + i) &&
            !copy_triangles(&sim->engine->model.scene->solids[i].shape.surface, &likeness->mesh))
            return OUT_OF_MEMORY(error);
        likeness->pose = sim->shown.bodies[1 + i].pose;
        *has_any |= likeness->mesh.triangles.count > 0;
    }
    return SPUME_OK;
}

spume_status solid_frames_write(SolidFrames *solids, const ParticleFrame *particles,
                                const char *path, double time, spume_error *error) {
    const spume_settings *settings = &solids->settings;
    SolidFrame *frame = &solids->frame;
    frame->vertex_count = frame->triangle_count = 0;
    frame->spacing = settings->spacing;
    for (uint32_t i = 0; i < settings->solids; i++) {
        const Triangles *likeness = &solids->likenesses[i].mesh.triangles;
        TRY(frame_add_solid(frame, likeness->vertices, likeness->vertex_count, likeness->indices,
                            likeness->count, solids->likenesses[i].pose, i, error));
    }
    free(frame->pressure);
    frame->pressure = malloc((frame->vertex_count + 1) * sizeof *frame->pressure);
    if (!frame->pressure)
        return OUT_OF_MEMORY(error);
    Liquid liquid = liquid_of(particles, settings);
    TRY(pressure_at_points(&liquid, vec_scale(solids->gravity, settings->density), frame->vertices,
                           frame->vertex_count, frame->pressure, error));
    return vtk_write_solids(path, frame, time, error);
}

void solid_frames_free(SolidFrames *solids) {
    for (size_t i = 0; solids->likenesses && i < solids->settings.solids; i++)
        mesh_free(&solids->likenesses[i].mesh);
    free(solids->likenesses);
    frame_free_solids(&solids->frame);
}
