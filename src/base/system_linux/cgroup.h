/* The limits that Linux's control groups, of version 1 or 2, put on this process: a container's.
 * `root` goes before every path, and is "" but in tests. With no limit, each returns INFINITY. */
#ifndef SPUME_BASE_SYSTEM_LINUX_CGROUP_H
#define SPUME_BASE_SYSTEM_LINUX_CGROUP_H

double cgroup_memory_bytes(const char *root);
/* Processor seconds per second. */
double cgroup_cpu_quota(const char *root);

#endif
