/* A container's limits, read from copies of the files that Linux shows. */
#include "scenes.h"

#include "base/system_linux/cgroup.h"
#include "base/system_program.h"

static void put(const char *root, const char *folder, const char *name, const char *text) {
    char path[256];
    text_format(path, sizeof path, "%s/%s", root, folder);
    assert_true(system_make_folder(path));
    text_format(path, sizeof path, "%s/%s/%s", root, folder, name);
    write_text(path, text);
}

static void version_2_is_bound_by_its_ancestors(void **state) {
    (void)state;
    put("2", "proc/self", "cgroup", "0::/pods/one\n");
    put("2", "proc/self", "mountinfo",
        "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
        "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
    put("2", "sys/fs/cgroup/pods/one", "cpu.max", "max 100000\n");
    put("2", "sys/fs/cgroup/pods/one", "memory.max", "max\n");
    assert_true(isinf(cgroup_cpu_quota("2")) && isinf(cgroup_memory_bytes("2")));
    put("2", "sys/fs/cgroup/pods/one", "cpu.max", "200000 50000\n");
    assert_near(cgroup_cpu_quota("2"), 4, 0);
    put("2", "sys/fs/cgroup/pods", "cpu.max", "150000 100000\n");
    put("2", "sys/fs/cgroup", "memory.max", "1048576\n");
    assert_near(cgroup_cpu_quota("2"), 1.5, 0);
    assert_near(cgroup_memory_bytes("2"), 1 << 20, 0);
}

static void version_1_may_be_mounted_from_its_own_group(void **state) {
    (void)state;
    put("1", "proc/self", "cgroup", "5:cpuset:/other\n4:cpuacct,cpu:/docker/1f/job\n0::/\n");
    put("1", "proc/self", "mountinfo",
        "36 30 0:32 / /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
        "37 30 0:33 /docker/1f /sys/fs/cgroup/cpuacct,cpu ro - cgroup cgroup rw,cpuacct,cpu\n");
    put("1", "sys/fs/cgroup/cpuacct,cpu/job", "cpu.cfs_period_us", "100000\n");
    put("1", "sys/fs/cgroup/cpuacct,cpu/job", "cpu.cfs_quota_us", "-1\n");
    assert_true(isinf(cgroup_cpu_quota("1")));
    put("1", "sys/fs/cgroup/cpuacct,cpu/job", "cpu.cfs_quota_us", "50000\n");
    assert_near(cgroup_cpu_quota("1"), 0.5, 0);
    assert_true(isinf(cgroup_cpu_quota("nowhere")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_is_bound_by_its_ancestors),
        cmocka_unit_test(version_1_may_be_mounted_from_its_own_group),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
