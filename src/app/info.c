/* spume info */
#include "app/command.h"
#include "app/report.h"

#include <stdio.h>

static void report_cpu(cJSON *json) {
    spume_cpu_info cpu;
    char name[256];
    spume_get_cpu_info(&cpu, sizeof cpu, name, sizeof name);
    report_text(json, "name", "cpu", cpu.name);
    report_text(json, "instructions", "  instructions", cpu.instructions);
    report_count(json, "threads", "  threads", (uint64_t)cpu.threads);
    report_bytes(json, "memory_bytes", "  memory", (double)cpu.memory_bytes);
}

static void report_limits(cJSON *json, const spume_gl_info *gl) {
    if (gl->memory_bytes > 0)
        report_bytes(json, "memory_bytes", "  memory", (double)gl->memory_bytes);
    report_bytes(json, "storage_block_bytes", "  largest storage block",
                 (double)gl->storage_block_bytes);
    report_count(json, "compute_storage_blocks", "  storage blocks",
                 (uint64_t)gl->compute_storage_blocks);
    report_count(json, "texture_buffer_texels", "  buffer texture texels",
                 gl->texture_buffer_texels);
    report_count(json, "work_group_size", "  work group size", (uint64_t)gl->work_group_size);
    report_bytes(json, "shared_memory_bytes", "  shared memory", gl->shared_memory_bytes);
    report_count(json, "texture_size", "  texture size", (uint64_t)gl->texture_size);
}

static void report_device(cJSON *json, int index) {
    char label[32];
    text_format(label, sizeof label, "GL device %d", index);
    cJSON_AddNumberToObject(json, "index", index);
    spume_gl *gl = NULL;
    spume_error failure;
    if (spume_gl_open(index, &gl, &failure) != SPUME_OK) {
        report_text(json, "error", label, failure.message);
        return;
    }
    spume_gl_info info;
    spume_gl_get_info(gl, &info, sizeof info);
    report_text(json, "renderer", label, info.renderer);
    report_text(json, "vendor", "  vendor", info.vendor);
    report_text(json, "version", "  version", info.version);
    report_flag(json, "software", "  runs on the CPU", info.software);
    static const char *const kinds[] = {[SPUME_GL_SOFTWARE] = "software",
                                        [SPUME_GL_OTHER] = "other",
                                        [SPUME_GL_INTEGRATED] = "integrated",
                                        [SPUME_GL_DISCRETE] = "discrete"};
    report_text(json, "kind", "  kind", kinds[info.kind]);
    report_limits(json, &info);
    spume_gl_destroy(gl);
}

spume_status command_info(App *app, spume_error *error) {
    (void)error;
    report_text(app->json, "version", "spume", spume_version());
    report_cpu(cJSON_AddObjectToObject(app->json, "cpu"));
    cJSON *devices = cJSON_AddArrayToObject(app->json, "devices");
    int count = spume_gl_device_count();
    for (int index = 0; index < count; index++)
        report_device(json_append_object(devices), index);
    if (count == 0 && !app->json)
        report_line("GL devices", "none; the cpu backend works, but pictures need a GL driver");
    return SPUME_OK;
}
