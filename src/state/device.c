#include "state/device.h"

#include "base/sized.h"
#include "base/system.h"
#include "cpu/cpu.h"
#include "gl/gl.h"
#include "gpu/gpu.h"
#include "reference/reference.h"

enum { MAX_THREADS = 1024 };

static spume_status open_gl(const spume_options *options, Device *device, spume_error *error) {
    if (!options->gl)
        return spume_gl_open(options->device, &device->gl, error);
    device->gl = gl_retain(options->gl);
    return SPUME_OK;
}

static spume_status choose_backend(const spume_options *options, const Listener *listener,
                                   Device *device, spume_error *error) {
    spume_error why;
    device->kind = SPUME_BACKEND_CPU;
    if (open_gl(options, device, &why) != SPUME_OK) {
        if (options->device != SPUME_BEST_DEVICE)
            return FAIL(error, why.status, "%s", why.message);
        tell(listener, SPUME_NOTE_INFO, "using the cpu backend: %s", why.message);
    } else if (gl_info(device->gl)->software) {
        tell(listener, SPUME_NOTE_INFO, "using the cpu backend: %s is no hardware GPU",
             gl_info(device->gl)->renderer);
        device_close(device);
    } else {
        tell(listener, SPUME_NOTE_INFO, "using the gpu backend: %s is a hardware GPU",
             gl_info(device->gl)->renderer);
        device->kind = SPUME_BACKEND_GPU;
    }
    return SPUME_OK;
}

spume_status device_open(const spume_options *options, const Listener *listener, Device *device,
                         spume_error *error) {
    *device = (Device){.kind = options->backend};
    if ((unsigned)options->backend > SPUME_BACKEND_REFERENCE)
        return FAIL(error, SPUME_ERROR_INPUT, "there is no backend %d", (int)options->backend);
    if (options->threads < 0 || options->threads > MAX_THREADS)
        return FAIL(error, SPUME_ERROR_INPUT, "threads must be from 1 to %d, or 0 for every core",
                    MAX_THREADS);
    TRY(tuning_parse(options->tuning, &device->tuning, error));
    device->tuning.threads = options->threads ? options->threads : cpu_default_threads();
    if (options->backend == SPUME_BACKEND_AUTO)
        TRY(choose_backend(options, listener, device, error));
    else if (options->backend == SPUME_BACKEND_GPU)
        TRY(open_gl(options, device, error));
    if (device->gl)
        text_format(device->name, sizeof device->name, "%s", gl_info(device->gl)->renderer);
    else
        system_cpu_name(device->name, sizeof device->name);
    return SPUME_OK;
}

void device_close(Device *device) {
    spume_gl_destroy(device->gl);
    device->gl = NULL;
}

spume_status device_enter(const Device *device, spume_error *error) {
    return device->gl ? gl_enter(device->gl, error) : SPUME_OK;
}

void device_leave(const Device *device) {
    if (device->gl)
        gl_leave(device->gl);
}

spume_status device_check_reads(const Device *device, spume_error *error) {
    return device->gl ? gl_check(device->gl, "reading results back", error) : SPUME_OK;
}

spume_status device_create_backend(const Device *device, const Settings *settings,
                                   Backend **backend, spume_error *error) {
    if (device->kind == SPUME_BACKEND_GPU)
        return gpu_create(device->gl, settings->options, settings->params.dimensions,
                          settings->calibration.neighbours, &device->tuning, backend, error);
    if (device->kind == SPUME_BACKEND_CPU)
        return cpu_create(settings->options, &device->tuning, backend, error);
    return reference_create(settings->options, device->tuning.threads, backend, error);
}

const char *device_backend_name(const Device *device) {
    static const char *const names[] = {"auto", "gpu", "cpu", "reference"};
    return names[device->kind];
}

double device_bytes_per_particle(const Device *device, const Settings *settings) {
    double neighbours = settings->calibration.neighbours;
    if (device->kind == SPUME_BACKEND_GPU)
        return gpu_bytes_per_particle(settings->options, settings->params.dimensions, neighbours,
                                      &device->tuning);
    if (device->kind == SPUME_BACKEND_CPU)
        return cpu_bytes_per_particle(settings->options, neighbours);
    return reference_bytes_per_particle(settings->options, neighbours);
}

double device_particle_limit(const Device *device, const Settings *settings, const char **reason) {
    /* The host holds a copy of the particles at the start, and for each frame or checkpoint. */
    const double host_bytes = 72;
    double bytes = device_bytes_per_particle(device, settings);
    const struct {
        double count;
        const char *reason;
    } limits[] = {
        {1e9, "32-bit indices"},
        {(double)system_memory_bytes() / (bytes + host_bytes), "this machine's memory"},
        {device->gl ? (double)gpu_particle_limit(device->gl) : INFINITY,
         "the GL device's largest buffer"},
        {device->gl && gl_info(device->gl)->memory_bytes
             ? (double)gl_info(device->gl)->memory_bytes / bytes
             : INFINITY,
         "the GL device's memory"},
    };
    size_t lowest = 0;
    for (size_t k = 1; k < COUNT_OF(limits); k++)
        lowest = limits[k].count < limits[lowest].count ? k : lowest;
    *reason = limits[lowest].reason;
    return floor(limits[lowest].count);
}

void spume_get_cpu_info(spume_cpu_info *info, size_t size, char *name, size_t name_size) {
    if (name && name_size)
        system_cpu_name(name, name_size);
    spume_cpu_info ours = {.name = name && name_size ? name : "",
                           .instructions = cpu_instructions(),
                           .threads = cpu_default_threads(),
                           .memory_bytes = system_memory_bytes()};
    sized_give(info, size, &ours, sizeof ours);
}
