/* What a checkpoint says of itself, with no scene. */
#include "checkpoint/checkpoint.h"
#include "checkpoint/format_1.h"

#include <stdlib.h>

static spume_status read_info(Archive *archive, const char *path, spume_checkpoint_info *info,
                              spume_error *error) {
    TRY(archive_open(archive, path, error));
    if (archive->version < FORMAT_VERSION)
        TRY(format_1_list(archive, &(Scene){0}, error));
    TRY(archive_get(archive, &(Array){"spacing", TYPE_F64, &info->spacing, 1, 1}, true, error));
    return archive_get(archive, &(Array){"probe_rate", TYPE_F64, &info->probe_rate, 1, 1}, false,
                       error);
}

spume_status checkpoint_inspect(const char *path, spume_checkpoint_info *info, spume_error *error) {
    Archive archive = {0};
    *info = (spume_checkpoint_info){0};
    spume_status status = read_info(&archive, path, info, error);
    free(archive.data);
    return status;
}
