/* The calls that open a finished run and show its frames. */
#include "run/run.h"

#include "base/sized.h"
#include "base/system_folder.h"
#include "output/summary.h"
#include "output/vtk.h"
#include "run/scene_copy.h"

#include <stdlib.h>

static spume_status check_folder(const char *folder, const cJSON *summary, spume_error *error) {
    PathKind kind = system_path_kind(folder, NULL);
    if (kind != PATH_FOLDER)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: %s; name the folder that 'spume run' wrote",
                    folder, kind == PATH_NOTHING ? "there is no such folder" : "it is no folder");
    bool has_scene = folder_has(folder, RUN_SCENE, 0);
    bool has_list = folder_has(folder, RUN_FRAME_LIST, 0);
    if (has_scene && has_list)
        return SPUME_OK;
    if (has_scene || has_list)
        return FAIL(error, SPUME_ERROR_INPUT, "%s is missing, and the run cannot play without it",
                    folder_path(folder, has_scene ? RUN_FRAME_LIST : RUN_SCENE, 0).text);
    if (summary || folder_has(folder, RUN_PARTICLES, 0))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s has neither the run's scene nor its list of frames, which Spume 0.1.0 did "
                    "not write; run the scene again to play it",
                    folder);
    return FAIL(error, SPUME_ERROR_INPUT, "%s holds no run; name the folder that 'spume run' wrote",
                folder);
}

static spume_status check_frames(const spume_run *run, spume_error *error) {
    for (size_t i = 0; i < run->list.count; i++)
        if (folder_has(run->folder, RUN_PARTICLES, run->list.frames[i].number))
            return SPUME_OK;
    bool were_written = run->sim->engine->model.scene->output.particles;
    return FAIL(error, SPUME_ERROR_INPUT, "%s has no particles_*.vtk to play%s", run->folder,
                were_written ? "" : ", as it was run with output.particles false");
}

static Vec vector_in(const cJSON *object, const char *key) {
    Vec vector = vec(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        const cJSON *number = cJSON_GetArrayItem(cJSON_GetObjectItem(object, key), axis);
        vector.at[axis] = cJSON_IsNumber(number) ? number->valuedouble : 0;
    }
    return vector;
}

static size_t count_in(const cJSON *object, const char *key) {
    double count = cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
    return count > 0 && count < UINT32_MAX ? (size_t)count : 0;
}

/* For spume_get_settings(), since the start is not sampled again. */
static void recall_start(spume_sim *sim, const cJSON *summary) {
    const cJSON *fluid = cJSON_GetObjectItem(summary, "fluid");
    sim->particles_at_start = count_in(summary, "initial_particles");
    sim->left_out = count_in(summary, "left_out");
    sim->fluid_bounds = (Bounds){vector_in(fluid, "min"), vector_in(fluid, "max")};
}

static spume_status create_sim(spume_run *run, const spume_options *options, spume_error *error) {
    spume_scene *scene = NULL;
    TRY(scene_copy_open(run->folder, &scene, error));
    spume_status status = SPUME_OK;
    if (run->list.count > 0 && run->list.frames[0].spacing > 0)
        status = spume_scene_set_numbers(scene, "spacing", &run->list.frames[0].spacing, 1, error);
    if (status == SPUME_OK)
        status = still_create(scene, options, &run->sim, error);
    spume_scene_destroy(scene);
    return status;
}

static spume_status load(spume_run *run, const cJSON *summary, const spume_options *options,
                         spume_error *error) {
    TRY(check_folder(run->folder, summary, error));
    TRY(frame_list_read(&run->list, run->folder, error));
    TRY(create_sim(run, options, error));
    recall_start(run->sim, summary);
    return check_frames(run, error);
}

spume_status spume_run_open(const char *folder, const spume_options *options, spume_run **run,
                            spume_error *error) {
    *run = NULL;
    TRY(folder_check_name(folder, error));
    spume_run *opened = calloc(1, sizeof *opened);
    if (!opened)
        return OUT_OF_MEMORY(error);
    folder_copy_name(opened->folder, folder);
    cJSON *summary = summary_read(folder);
    spume_status status = load(opened, summary, options, error);
    cJSON_Delete(summary);
    if (status == SPUME_OK)
        *run = opened;
    else
        spume_run_destroy(opened);
    return status;
}

void spume_run_destroy(spume_run *run) {
    if (!run)
        return;
    spume_destroy(run->sim);
    frame_list_free(&run->list);
    free(run);
}

size_t spume_run_get_frame_count(const spume_run *run) {
    return run->list.count;
}

bool spume_run_get_frame(const spume_run *run, size_t index, spume_frame *frame, size_t size) {
    if (index >= run->list.count)
        return false;
    spume_frame ours = {run->list.frames[index].number, run->list.frames[index].time};
    sized_give(frame, size, &ours, sizeof ours);
    return true;
}

spume_sim *spume_run_get_sim(const spume_run *run) {
    return run->sim;
}

/* A run that was resumed at another spacing has frames of both. */
static spume_status use_spacing(spume_sim *sim, double spacing, spume_error *error) {
    if (spacing == sim->engine->model.scene->spacing)
        return SPUME_OK;
    spume_scene *edited = NULL;
    Engine *engine = NULL;
    TRY(description_copy(sim->engine->model.description, &edited, error));
    spume_status status = spume_scene_set_numbers(edited, "spacing", &spacing, 1, error);
    if (status == SPUME_OK && (status = still_prepare(sim, edited, &engine, error)) == SPUME_OK)
        still_adopt(sim, engine);
    spume_scene_destroy(edited);
    return status;
}

static spume_status show_frame(spume_run *run, const ListedFrame *frame, ParticleFrame *particles,
                               spume_error *error) {
    TRY(vtk_read_particles(folder_path(run->folder, RUN_PARTICLES, frame->number).text, frame->time,
                           particles, error));
    TRY(use_spacing(run->sim, frame->spacing, error));
    TRY(still_show(run->sim, particles, run->bodies, frame->time, error));
    run->shown = frame;
    return SPUME_OK;
}

spume_status spume_run_show(spume_run *run, size_t index, spume_error *error) {
    if (index >= run->list.count)
        return FAIL(error, SPUME_ERROR_INPUT, "%s has %zu frames, and none with the index %zu",
                    run->folder, run->list.count, index);
    const ListedFrame *frame = &run->list.frames[index];
    TRY(frame_list_bodies(&run->list, index, run->bodies,
                          model_body_count(&run->sim->engine->model), error));
    ParticleFrame particles = {0};
    spume_status status = show_frame(run, frame, &particles, error);
    frame_free_particles(&particles);
    return status;
}

/* ---- Changing the look ---------------------------------------------------------------------- */

static spume_status refuse_key(const spume_run *run, const char *key, spume_error *error) {
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s: --set %.200s: that would need a new run; a finished one takes 'camera', and "
                "the looks of 'material', 'tank' and 'solids', such as color and opacity",
                run->folder, key);
}

/* Of the other keys that a fingerprint leaves out, such as the spacing and dyes, the frames have
 * settled each. */
static bool may_hold_looks(const char *key) {
    static const char *const sections[] = {"camera", "material", "tank", "solids", "output.images"};
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strncmp(key, sections[i], strlen(sections[i])) == 0 &&
            strchr(".", key[strlen(sections[i])]))
            return true;
    return false;
}

/* A path that has just been set starts at the working folder, and not among the run's copies. */
static bool anchor_paths(Node *node) {
    for (size_t i = 0; i < node->count; i++)
        if (!anchor_paths(node->children[i]))
            return false;
    if (!node_names_file(node))
        return true;
    char *path = system_absolute_path(node->text);
    if (path) {
        free(node->text);
        node->text = path;
    }
    return path != NULL;
}

static spume_status change_look(spume_run *run, spume_scene *edited, const char *key,
                                const char *value, spume_error *error) {
    TRY(spume_scene_set(edited, key, value, error));
    if (edited->latest && !anchor_paths((Node *)edited->latest))
        return OUT_OF_MEMORY(error);
    Engine *engine = NULL;
    TRY(still_prepare(run->sim, edited, &engine, error));
    const Scene *now = engine->model.scene, *before = run->sim->engine->model.scene;
    if (now->fingerprint != before->fingerprint || now->solid_count != before->solid_count) {
        engine_destroy(engine);
        return refuse_key(run, key, error);
    }
    still_adopt(run->sim, engine);
    return SPUME_OK;
}

spume_status spume_run_set(spume_run *run, const char *key, const char *value, spume_error *error) {
    if (!key || !may_hold_looks(key))
        return refuse_key(run, key ? key : "", error);
    spume_scene *edited = NULL;
    TRY(description_copy(run->sim->engine->model.description, &edited, error));
    spume_status status = change_look(run, edited, key, value, error);
    spume_scene_destroy(edited);
    return status;
}
