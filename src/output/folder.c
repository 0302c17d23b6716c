#include "output/folder.h"

#include "base/file.h"
#include "base/system_program.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *stem, *extension;
} names[RUN_FILE_KINDS] = {
    [RUN_CHECKPOINT] = {"checkpoint", "spume"},
    [RUN_SUMMARY] = {"summary", "json"},
    [RUN_PROBES] = {"probes", "csv"},
    [RUN_PARTICLE_SERIES] = {"particles", "vtk.series"},
    [RUN_SOLID_SERIES] = {"solids", "vtk.series"},
    [RUN_PARTICLES] = {"particles", "vtk"},
    [RUN_SOLIDS] = {"solids", "vtk"},
    [RUN_IMAGE] = {"frame", "png"},
};

static bool is_per_frame(RunFile file) {
    return file >= RUN_PARTICLES;
}

Path folder_path(const char *folder, RunFile file, int64_t frame) {
    char number[24] = "";
    if (is_per_frame(file))
        text_format(number, sizeof number, "_%05" PRId64, frame);
    Path path;
    text_format(path.text, sizeof path.text, "%s/%s%s.%s", folder, names[file].stem, number,
                names[file].extension);
    return path;
}

bool folder_has(const char *folder, RunFile file, int64_t frame) {
    return system_path_kind(folder_path(folder, file, frame).text, NULL) == PATH_FILE;
}

typedef struct Entry {
    RunFile file;
    int64_t frame;
    bool partial;
} Entry;

/* A name is a run's only if a run would spell it just so. */
static bool recognise(const char *name, Entry *entry) {
    entry->frame = strtoll(name + strcspn(name, "0123456789"), NULL, 10);
    for (entry->file = 0; entry->file < RUN_FILE_KINDS; entry->file++) {
        Path path = folder_path("", entry->file, entry->frame);
        const char *expected = system_file_name(path.text);
        size_t length = strlen(expected);
        if (strncmp(name, expected, length) != 0)
            continue;
        entry->partial = strcmp(name + length, FILE_PARTIAL_SUFFIX) == 0;
        if (entry->partial || name[length] == '\0')
            return true;
    }
    return false;
}

static void find_run(void *user, const char *name) {
    Entry entry;
    if (recognise(name, &entry) && !entry.partial)
        *(bool *)user = true;
}

bool folder_has_run(const char *folder) {
    bool found = false;
    system_list_folder(folder, find_run, &found);
    return found;
}

typedef struct FrameVisitor {
    RunFile file;
    void (*visit)(void *user, int64_t frame);
    void *user;
} FrameVisitor;

static void visit_frame(void *user, const char *name) {
    const FrameVisitor *visitor = user;
    Entry entry;
    if (recognise(name, &entry) && entry.file == visitor->file && !entry.partial)
        visitor->visit(visitor->user, entry.frame);
}

void folder_list_frames(const char *folder, RunFile file, void (*visit)(void *user, int64_t frame),
                        void *user) {
    system_list_folder(folder, visit_frame, &(FrameVisitor){file, visit, user});
}

typedef struct Removal {
    const char *folder;
    int64_t last_kept; /* negative to keep nothing at all */
    spume_status status;
    spume_error *error;
} Removal;

static bool is_kept(const Entry *entry, int64_t last_kept) {
    if (last_kept < 0 || entry->partial)
        return false;
    if (is_per_frame(entry->file))
        return entry->frame <= last_kept;
    return entry->file != RUN_PARTICLE_SERIES && entry->file != RUN_SOLID_SERIES;
}

static void remove_entry(void *user, const char *name) {
    Removal *removal = user;
    Entry entry;
    if (removal->status != SPUME_OK || !recognise(name, &entry) ||
        is_kept(&entry, removal->last_kept))
        return;
    Path path;
    text_format(path.text, sizeof path.text, "%s/%s", removal->folder, name);
    if (remove(path.text) != 0)
        removal->status = FAIL(removal->error, SPUME_ERROR_WRITE, "%s: cannot remove: %s",
                               path.text, strerror(errno));
}

spume_status folder_rewind(const char *folder, int64_t last, spume_error *error) {
    Removal removal = {folder, last, SPUME_OK, error};
    if (!system_list_folder(folder, remove_entry, &removal))
        return file_write_failed(folder, error);
    return removal.status;
}

spume_status folder_clear(const char *folder, spume_error *error) {
    return folder_rewind(folder, -1, error);
}
