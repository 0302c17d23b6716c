/* The files are described in the manual pages cgroups(7) and proc(5). */
#define _GNU_SOURCE
#include "base/system_linux/cgroup.h"

#include "base/system.h"
#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The groups of one controller in version 1, or with "" for it, those of version 2. */
typedef struct Hierarchy {
    const char *root, *controller;
    char group[PATH_MAX];  /* this process's */
    char folder[PATH_MAX]; /* that stands for it */
    size_t mount_length;   /* of the folder's start, above which nothing is seen */
} Hierarchy;

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    text_format(path, sizeof path, "%s/%s", folder, name);
    return fopen(path, "re");
}

static bool find_line(Hierarchy *hierarchy, const char *name, bool (*take)(Hierarchy *, char *)) {
    FILE *stream = open_in(hierarchy->root, name);
    if (!stream)
        return false;
    char *line = NULL;
    size_t size = 0;
    bool found = false;
    while (!found && getline(&line, &size, stream) > 0) {
        line[strcspn(line, "\n")] = '\0';
        found = take(hierarchy, line);
    }
    free(line);
    fclose(stream);
    return found;
}

static bool is_listed(const char *word, char *list) {
    while (list)
        if (strcmp(strsep(&list, ","), word) == 0)
            return true;
    return false;
}

/* "4:cpu,cpuacct:/docker/1f" */
static bool take_group(Hierarchy *hierarchy, char *line) {
    strsep(&line, ":");
    char *controllers = strsep(&line, ":");
    if (!line || !is_listed(hierarchy->controller, controllers))
        return false;
    text_format(hierarchy->group, sizeof hierarchy->group, "%s", line);
    return true;
}

/* "37 36 0:33 /docker/1f /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu": a container's mount may
 * start at its own group. */
static bool take_mount(Hierarchy *hierarchy, char *line) {
    char *tail = strstr(line, " - ");
    if (!tail)
        return false;
    *tail = '\0';
    tail += strlen(" - ");
    const char *type = strsep(&tail, " ");
    strsep(&tail, " ");
    for (int skipped = 0; skipped < 3; skipped++)
        strsep(&line, " ");
    const char *top = strsep(&line, " ");
    const char *mount = strsep(&line, " ");
    bool is_wanted = *hierarchy->controller
                         ? strcmp(type, "cgroup") == 0 && is_listed(hierarchy->controller, tail)
                         : strcmp(type, "cgroup2") == 0;
    if (!is_wanted || !mount)
        return false;
    size_t hidden = strcmp(top, "/") == 0 ? 0 : strlen(top);
    const char *below =
        strncmp(hierarchy->group, top, hidden) == 0 ? hierarchy->group + hidden : "";
    hierarchy->mount_length = strlen(hierarchy->root) + strlen(mount);
    return text_format(hierarchy->folder, PATH_MAX, "%s%s%s", hierarchy->root, mount, below) <
           PATH_MAX;
}

/* A file's word at `index`; NAN unless it is a positive number. "max" and -1 stand for no limit. */
static double read_number(const char *folder, const char *name, int index) {
    char line[64] = "";
    FILE *stream = open_in(folder, name);
    if (!stream)
        return NAN;
    char *rest = fgets(line, sizeof line, stream);
    fclose(stream);
    while (index-- > 0)
        strsep(&rest, " ");
    double number = rest ? system_strtod(rest, NULL) : 0;
    return number > 0 ? number : NAN;
}

/* A group is bound by its ancestors' limits too. */
static double least_limit(const char *root, const char *controller,
                          double (*read_limit)(const char *folder)) {
    Hierarchy hierarchy = {.root = root, .controller = controller};
    double least = INFINITY;
    if (!find_line(&hierarchy, "proc/self/cgroup", take_group) ||
        !find_line(&hierarchy, "proc/self/mountinfo", take_mount))
        return least;
    for (;;) {
        least = fmin(least, read_limit(hierarchy.folder));
        char *slash = strrchr(hierarchy.folder + hierarchy.mount_length, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

static double memory_in_version_1(const char *folder) {
    return read_number(folder, "memory.limit_in_bytes", 0);
}

static double memory_in_version_2(const char *folder) {
    return read_number(folder, "memory.max", 0);
}

static double quota_in_version_1(const char *folder) {
    return read_number(folder, "cpu.cfs_quota_us", 0) / read_number(folder, "cpu.cfs_period_us", 0);
}

static double quota_in_version_2(const char *folder) {
    return read_number(folder, "cpu.max", 0) / read_number(folder, "cpu.max", 1);
}

double cgroup_memory_bytes(const char *root) {
    return fmin(least_limit(root, "memory", memory_in_version_1),
                least_limit(root, "", memory_in_version_2));
}

double cgroup_cpu_quota(const char *root) {
    return fmin(least_limit(root, "cpu", quota_in_version_1),
                least_limit(root, "", quota_in_version_2));
}
