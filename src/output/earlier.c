#include "output/earlier.h"

#include "base/system_folder.h"
#include "output/frame_list.h"
#include "output/picture.h"
#include "output/ply.h"
#include "output/summary.h"
#include "output/vtk.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double STAMP_ROUNDING = 2e-8; /* relative, of two times with nine digits */

/* ---- Looking at each file ------------------------------------------------------------------- */

static Condition starting_with(const char *expected, const char *head, size_t length) {
    size_t compared = length < strlen(expected) ? length : strlen(expected);
    return memcmp(head, expected, compared) == 0 ? FILE_WHOLE : FILE_FOREIGN;
}

static Finding examine_stream(FILE *stream, RunFile file, uint64_t bytes) {
    static const char zeros[512];
    char head[sizeof zeros];
    size_t length = fread(head, 1, sizeof head, stream);
    if (ferror(stream) || fseek(stream, 0, SEEK_SET) != 0)
        return (Finding){FILE_FOREIGN, NAN};
    if (memcmp(head, zeros, length) == 0)
        return (Finding){FILE_BLANK, NAN};
    switch (file) {
    case RUN_PARTICLES:
    case RUN_SOLIDS:
    case RUN_FIXED_SOLIDS:
        return vtk_examine(stream, bytes);
    case RUN_SURFACE:
        return ply_examine(stream, bytes);
    case RUN_IMAGE:
        return picture_examine(stream, bytes);
    case RUN_SCENE:
        return (Finding){starting_with(RUN_SCENE_LEAD, head, length), NAN};
    case RUN_FRAME_LIST:
        return (Finding){starting_with(FRAME_LIST_LEAD, head, length), NAN};
    case RUN_PROBES:
        return (Finding){starting_with("time [s],", head, length), NAN};
    case RUN_PARTICLE_SERIES:
    case RUN_SOLID_SERIES:
        return (Finding){starting_with("{\n\t\"file-series-version\":\t", head, length), NAN};
    default:
        return (Finding){FILE_WHOLE, NAN};
    }
}

static Finding examine(const char *path, RunFile file) {
    uint64_t bytes = 0;
    FILE *stream = system_path_kind(path, &bytes) == PATH_FILE ? system_open(path, "rb") : NULL;
    if (!stream)
        return (Finding){FILE_FOREIGN, NAN};
    Finding finding = examine_stream(stream, file, bytes);
    fclose(stream);
    return finding;
}

spume_status earlier_check_frame(const char *path, RunFile file, double time, spume_error *error) {
    Finding finding = examine(path, file);
    if (system_path_kind(path, NULL) == PATH_NOTHING || finding.condition == FILE_BLANK ||
        finding.time == stamp_time(stamp_of(time).text))
        return SPUME_OK;
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s is not that frame's own file, and would be written over; move it away", path);
}

static void add_file(void *user, const char *name) {
    Earlier *earlier = user;
    Entry entry;
    if (earlier->out_of_memory || !folder_recognise(name, &entry))
        return;
    if (earlier->count == earlier->capacity) {
        earlier->capacity = 2 * earlier->capacity + 64;
        EarlierFile *files = realloc(earlier->files, earlier->capacity * sizeof *files);
        earlier->out_of_memory = !files;
        if (!files)
            return;
        earlier->files = files;
    }
    Finding finding = {FILE_CUT_SHORT, NAN};
    if (!entry.partial)
        finding = examine(folder_entry_path(earlier->folder, entry).text, entry.file);
    earlier->files[earlier->count++] = (EarlierFile){entry, finding, false};
}

/* ---- Judging them together ------------------------------------------------------------------ */

double earlier_number(const Earlier *earlier, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(earlier->summary, key));
}

/* JSON may lose the last bit. */
bool earlier_differs(double was, double now) {
    return was > 0 && !(fabs(was - now) <= 1e-14 * was);
}

/* A state between two frames takes the later one's number. An unknown rate fits anything. */
static bool is_time_of(int64_t frame, double time, double fps) {
    return isnan(fps) || (time * fps <= (double)frame * (1 + STAMP_ROUNDING) &&
                          time * fps > (double)(frame - 1) * (1 + STAMP_ROUNDING));
}

static void find_rate_in_frames(Earlier *earlier) {
    const EarlierFile *first = NULL;
    for (size_t i = 0; i < earlier->count; i++) {
        const EarlierFile *file = &earlier->files[i];
        if (file->name.frame > 0 && file->finding.time > 0 &&
            (!first || file->name.frame < first->name.frame))
            first = file;
    }
    if (!first)
        return;
    earlier->fps = (double)first->name.frame / first->finding.time;
    earlier->lone_frame = first->name.frame;
    for (size_t i = 0; i < earlier->count; i++)
        if (earlier->files[i].finding.time > first->finding.time * (1 + STAMP_ROUNDING))
            earlier->lone_frame = 0;
}

bool earlier_has_rate(const Earlier *earlier, double fps) {
    if (earlier->lone_frame > 0)
        return is_time_of(earlier->lone_frame, (double)earlier->lone_frame / earlier->fps, fps);
    return !(fabs(earlier->fps - fps) > STAMP_ROUNDING * fps);
}

static double last_frame_at(double time, double fps) {
    return ceil(time * fps * (1 - 1e-12));
}

/* The last frame that the run can have come to. One that was killed has an old summary. */
static double reach_of(const Earlier *earlier) {
    if (!earlier->summary)
        return INFINITY;
    const char *status = cJSON_GetStringValue(cJSON_GetObjectItem(earlier->summary, "status"));
    double time = earlier_number(earlier, "time");
    if (strcmp(status, "running") == 0)
        time = fmax(time, earlier_number(earlier, "duration"));
    return last_frame_at(time, earlier->fps);
}

/* `is_run` says that a checkpoint or a summary vouches for files that have no stamp. */
static bool is_own(const Earlier *earlier, const EarlierFile *file, bool is_run) {
    Entry name = file->name;
    if (name.partial)
        return true;
    if (file->finding.condition == FILE_FOREIGN)
        return false;
    if (!isnan(file->finding.time))
        return is_time_of(name.frame, file->finding.time, earlier->fps);
    if (folder_is_per_frame(name.file))
        return is_run && (double)name.frame <= reach_of(earlier);
    if (name.file == RUN_PROBES)
        return is_run && earlier_number(earlier, "probes") != 0;
    return is_run || (name.file != RUN_SUMMARY && name.file != RUN_SCENE);
}

spume_status earlier_survey(Earlier *earlier, const char *folder, spume_error *error) {
    cJSON_Delete(earlier->summary);
    *earlier = (Earlier){.folder = folder,
                         .summary = summary_read(folder),
                         .files = earlier->files,
                         .capacity = earlier->capacity};
    if (system_path_kind(folder, NULL) == PATH_FOLDER &&
        !system_list_folder(folder, add_file, earlier))
        return FAIL(error, SPUME_ERROR_INPUT, "%s: cannot read: %s", folder, strerror(errno));
    if (earlier->out_of_memory)
        return OUT_OF_MEMORY(error);
    earlier->fps = earlier_number(earlier, "fps");
    if (isnan(earlier->fps))
        find_rate_in_frames(earlier);
    bool is_run = earlier->summary || folder_has(folder, RUN_CHECKPOINT, 0);
    for (size_t i = 0; i < earlier->count; i++)
        is_run |=
            !isnan(earlier->files[i].finding.time) && earlier->files[i].name.file == RUN_PARTICLES;
    for (size_t i = 0; i < earlier->count; i++)
        earlier->files[i].is_own = is_own(earlier, &earlier->files[i], is_run);
    return SPUME_OK;
}

void earlier_free(Earlier *earlier) {
    cJSON_Delete(earlier->summary);
    free(earlier->files);
    *earlier = (Earlier){0};
}

bool earlier_has_run(const Earlier *earlier) {
    for (size_t i = 0; i < earlier->count; i++)
        if (earlier->files[i].is_own && !earlier->files[i].name.partial)
            return true;
    return false;
}

/* ---- Making room ---------------------------------------------------------------------------- */

spume_status earlier_reserve(Earlier *earlier, const spume_settings *settings, int64_t first_frame,
                             spume_error *error) {
    double last_frame = fmax(last_frame_at(settings->duration, settings->fps), (double)first_frame);
    for (size_t i = 0; i < earlier->count; i++) {
        EarlierFile *file = &earlier->files[i];
        Entry name = file->name;
        bool is_reached = !folder_is_per_frame(name.file) ||
                          (name.frame >= first_frame && (double)name.frame <= last_frame);
        if (file->is_own || !is_reached || !folder_is_written(name.file, settings))
            continue;
        if (file->finding.condition != FILE_BLANK)
            return FAIL(error, SPUME_ERROR_INPUT,
                        "%s is no earlier run's file, and this run would write over it; move it "
                        "away, or choose a folder with --out",
                        folder_entry_path(earlier->folder, name).text);
        file->is_own = true;
    }
    return SPUME_OK;
}

static spume_status remove_file(const Earlier *earlier, EarlierFile *file, spume_error *error) {
    Path path = folder_entry_path(earlier->folder, file->name);
    if (!system_remove(path.text) && errno != ENOENT)
        return FAIL(error, SPUME_ERROR_WRITE, "%s: cannot remove: %s", path.text, strerror(errno));
    file->is_own = false;
    return SPUME_OK;
}

/* The summary and the checkpoint go last, so that they vouch for the rest if this is cut off. */
spume_status earlier_clear(Earlier *earlier, spume_error *error) {
    for (int kind = RUN_FILE_KINDS - 1; kind >= 0; kind--)
        for (size_t i = 0; i < earlier->count; i++)
            if (earlier->files[i].is_own && earlier->files[i].name.file == (RunFile)kind)
                TRY(remove_file(earlier, &earlier->files[i], error));
    return SPUME_OK;
}

spume_status earlier_rewind(Earlier *earlier, int64_t last, const Listener *listener,
                            spume_error *error) {
    for (size_t i = 0; i < earlier->count; i++) {
        EarlierFile *file = &earlier->files[i];
        Entry name = file->name;
        if (!file->is_own)
            continue;
        if (name.partial || name.frame > last || name.file == RUN_PARTICLE_SERIES ||
            name.file == RUN_SOLID_SERIES) {
            TRY(remove_file(earlier, file, error));
        } else if (folder_is_per_frame(name.file) && file->finding.condition != FILE_WHOLE) {
            TRY(remove_file(earlier, file, error));
            tell(listener, SPUME_NOTE_WARNING, "%s was %s, and has been removed",
                 folder_entry_path(earlier->folder, name).text,
                 file->finding.condition == FILE_BLANK ? "empty" : "cut short");
        }
    }
    return SPUME_OK;
}
