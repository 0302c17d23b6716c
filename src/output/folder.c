#include "output/folder.h"

#include "base/file.h"
#include "base/suggest.h"
#include "base/system_folder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *stem, *extension;
} names[RUN_FILE_KINDS] = {
    [RUN_CHECKPOINT] = {"checkpoint", "spume"},
    [RUN_SUMMARY] = {"summary", "json"},
    [RUN_SCENE] = {"spume-scene", "yaml"},
    [RUN_FRAME_LIST] = {"frames", "csv"},
    [RUN_PROBES] = {"probes", "csv"},
    [RUN_PARTICLE_SERIES] = {"particles", "vtk.series"},
    [RUN_SOLID_SERIES] = {"solids", "vtk.series"},
    [RUN_FIXED_SOLIDS] = {"solids_fixed", "vtk"},
    [RUN_PARTICLES] = {"particles", "vtk"},
    [RUN_SOLIDS] = {"solids", "vtk"},
    [RUN_SURFACE] = {"surface", "ply"},
    [RUN_IMAGE] = {"frame", "png"},
};

spume_status folder_check_name(const char *folder, spume_error *error) {
    if (!folder || !folder[0])
        return FAIL(error, SPUME_ERROR_INPUT, "the run's folder has no name");
    if (strlen(folder) >= LONGEST_FOLDER)
        return FAIL(error, SPUME_ERROR_LIMIT, "the output folder's path is over %d bytes long",
                    LONGEST_FOLDER - 1);
    return SPUME_OK;
}

void folder_copy_name(char copy[LONGEST_FOLDER], const char *folder) {
    text_format(copy, LONGEST_FOLDER, "%s", folder);
    system_trim_path(copy);
}

bool folder_is_per_frame(RunFile file) {
    return file >= RUN_PARTICLES;
}

bool folder_is_written(RunFile file, const spume_settings *settings) {
    switch (file) {
    case RUN_PROBES:
        return settings->probes > 0;
    case RUN_PARTICLES:
    case RUN_PARTICLE_SERIES:
        return settings->write_particles;
    case RUN_SOLIDS:
    case RUN_SOLID_SERIES:
    case RUN_FIXED_SOLIDS:
        return (settings->write_particles || settings->write_surface) && settings->solids > 0;
    case RUN_SURFACE:
        return settings->write_surface;
    case RUN_IMAGE:
        return settings->write_images;
    default:
        return true;
    }
}

Path folder_path(const char *folder, RunFile file, int64_t frame) {
    char number[24] = "";
    if (folder_is_per_frame(file))
        text_format(number, sizeof number, "_%05" PRId64, frame);
    Path path;
    text_format(path.text, sizeof path.text, "%s/%s%s.%s", folder, names[file].stem, number,
                names[file].extension);
    return path;
}

bool folder_has(const char *folder, RunFile file, int64_t frame) {
    return system_path_kind(folder_path(folder, file, frame).text, NULL) == PATH_FILE;
}

bool folder_recognise(const char *name, Entry *entry) {
    char lower[64] = ""; /* longer than any name of a run's */
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)ascii_lower(name[i]);
    name = system_ignores_case() ? lower : name;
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

Path folder_entry_path(const char *folder, Entry entry) {
    Path path = folder_path(folder, entry.file, entry.frame);
    size_t length = strlen(path.text);
    if (entry.partial)
        text_format(path.text + length, sizeof path.text - length, FILE_PARTIAL_SUFFIX);
    return path;
}
