/* How this operating system spells paths. */
#ifndef SPUME_BASE_SYSTEM_PATH_H
#define SPUME_BASE_SYSTEM_PATH_H

#include <stdbool.h>

bool system_path_is_absolute(const char *path);
/* The part of `path` after its folder. */
const char *system_file_name(const char *path);
/* Cuts off the separators at its end, unless it is a root. */
void system_trim_path(char *path);
/* Whether names that differ only in letter case are one file. */
bool system_ignores_case(void);
/* A path that is valid from any folder, to free(); NULL on failure. The file need not exist. */
char *system_absolute_path(const char *path);

#endif
