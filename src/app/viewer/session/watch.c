#include "app/viewer/session/watch.h"

#include "base/file.h"
#include "base/system.h"

#include <stdlib.h>

static const double LOOK_INTERVAL = 0.2; /* s */
static const uint64_t LARGEST_FILE = 64U << 20;

/* FNV-1a; 0 for a file that cannot be read. */
static uint64_t hash_file(const char *path) {
    char *data = NULL;
    size_t size = 0;
    if (file_read(path, LARGEST_FILE, &data, &size, NULL) != SPUME_OK)
        return 0;
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)data[i]) * 0x100000001b3U;
    free(data);
    return hash;
}

Watch watch_start(const char *path) {
    if (system_path_kind(path, NULL) != PATH_FILE)
        return (Watch){0};
    uint64_t hash = hash_file(path);
    return (Watch){path, hash, hash, system_seconds()};
}

bool watch_changed(Watch *watch) {
    double now = system_seconds();
    if (!watch->path || now - watch->looked_at < LOOK_INTERVAL)
        return false;
    uint64_t before = watch->seen;
    watch->seen = hash_file(watch->path);
    watch->looked_at = now;
    if (watch->seen != before || watch->seen == watch->loaded)
        return false;
    watch->loaded = watch->seen;
    return true;
}
