/* Checkpoints. The format is in docs/output.md: a header, tagged sections, and a checksum. */
#include "base/file.h"
#include "base/sized.h"
#include "document/description.h"
#include "sim/sim.h"

#include <stdlib.h>
#include <zlib.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "checkpoints are little-endian");

enum { FORMAT_VERSION = 1, BODY_NUMBERS = 22, TAG_BYTES = 16, PIECE = 65536 };

typedef struct Header {
    char magic[8];
    uint32_t version, fingerprint;
} Header;

static const char MAGIC[8] = {'S', 'P', 'U', 'M', 'E', 'C', 'K', 'P'};

typedef struct Section {
    char tag[TAG_BYTES];
    uint64_t bytes;
} Section;

/* A body's state as numbers, in the format's order. The last says whether it is steered. */
static void list_numbers(BodyState *state, double *numbers[BODY_NUMBERS - 1]) {
    Pose *poses[2] = {&state->pose, &state->goal};
    for (int k = 0; k < 2; k++) {
        for (int axis = 0; axis < 3; axis++)
            *numbers++ = &poses[k]->position.at[axis];
        *numbers++ = &poses[k]->rotation.x;
        *numbers++ = &poses[k]->rotation.y;
        *numbers++ = &poses[k]->rotation.z;
        *numbers++ = &poses[k]->rotation.w;
    }
    for (int axis = 0; axis < 6; axis++)
        *numbers++ = axis < 3 ? &state->velocity.at[axis] : &state->spin.at[axis - 3];
    *numbers = &state->arrival;
}

typedef struct Output {
    FileWriter *file;
    uLong checksum;
} Output;

static void put(Output *output, const void *data, size_t bytes) {
    file_write(output->file, data, bytes);
    output->checksum = crc32_z(output->checksum, data, bytes);
}

static void begin_section(Output *output, const char *tag, size_t bytes) {
    Section section = {.bytes = bytes};
    text_format(section.tag, sizeof section.tag, "%s", tag);
    put(output, &section, sizeof section);
}

static void put_section(Output *output, const char *tag, const void *data, size_t bytes) {
    begin_section(output, tag, bytes);
    put(output, data, bytes);
}

/* In pieces, so that saving needs no second copy of the particles. */
static void put_field(Output *output, World *world, FieldId field, void *piece) {
    size_t count = world_control(world)->count;
    begin_section(output, fields[field].name, field_bytes(field, count));
    for (size_t first = 0; first < count; first += PIECE) {
        size_t length = count - first < PIECE ? count - first : PIECE;
        world->backend->ops->read(world->backend, field, first, length, piece);
        put(output, piece, field_bytes(field, length));
    }
}

static spume_status write_checkpoint(World *world, void *piece, const char *path,
                                     spume_error *error) {
    if (world_control(world)->fault)
        return FAIL(error, SPUME_ERROR_UNSTABLE, "%s: a simulation that has blown up is not saved",
                    path);
    Output output = {0};
    TRY(file_begin(path, true, &output.file, error));
    Header header = {.version = FORMAT_VERSION, .fingerprint = world->scene->fingerprint};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    put(&output, &header, sizeof header);
    put_section(&output, "progress", &world->progress, sizeof world->progress);

    const char *scheme = scene_scheme_name(world->scene);
    put_section(&output, "scheme", scheme, strlen(scheme));

    double bodies[BODY_SLOTS][BODY_NUMBERS];
    for (size_t body = 0; body <= world->scene->solid_count; body++) {
        double *numbers[BODY_NUMBERS - 1];
        list_numbers(bodies_state(world->bodies, body), numbers);
        for (int k = 0; k < BODY_NUMBERS - 1; k++)
            bodies[body][k] = *numbers[k];
        bodies[body][BODY_NUMBERS - 1] = bodies_state(world->bodies, body)->steered;
    }
    put_section(&output, "bodies", bodies, (1 + world->scene->solid_count) * sizeof bodies[0]);
    for (int field = 0; field < STATE_FIELDS; field++)
        if (field_exists((FieldId)field, world->settings.options))
            put_field(&output, world, (FieldId)field, piece);
    spume_status status = device_check_reads(world->device, error);
    if (status != SPUME_OK) {
        file_abandon(output.file);
        return status;
    }
    uint32_t checksum = (uint32_t)output.checksum;
    file_write(output.file, &checksum, sizeof checksum);
    return file_commit(output.file, error);
}

spume_status spume_save(spume_sim *sim, const char *path, spume_error *error) {
    TRY(sim_enter(sim, error));
    void *piece = malloc(PIECE * sizeof(Float4));
    spume_status status =
        piece ? write_checkpoint(sim->world, piece, path, error) : OUT_OF_MEMORY(error);
    free(piece);
    return sim_leave(sim, false, status);
}

typedef struct Input {
    const char *path;
    char *data;
    size_t bytes; /* without the checksum, once that has been checked */
    uint32_t fingerprint;
} Input;

/* Sections that this version does not know are passed over. */
static const char *find_section(const Input *input, const char *tag, size_t *bytes) {
    for (size_t at = sizeof(Header); input->bytes - at >= sizeof(Section);) {
        Section section;
        memcpy(&section, input->data + at, sizeof section);
        at += sizeof section;
        if (section.bytes > input->bytes - at)
            break;
        *bytes = (size_t)section.bytes;
        if (strncmp(section.tag, tag, TAG_BYTES) == 0)
            return input->data + at;
        at += *bytes;
    }
    return NULL;
}

static spume_status damaged(const Input *input, const char *part, spume_error *error) {
    return FAIL(error, SPUME_ERROR_INPUT, "%s: the checkpoint is damaged: its %s is not valid",
                input->path, part);
}

static spume_status check_envelope(Input *input, spume_error *error) {
    Header header = {0};
    uint32_t checksum;
    if (input->bytes >= sizeof header + sizeof checksum)
        memcpy(&header, input->data, sizeof header);
    if (memcmp(header.magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, SPUME_ERROR_INPUT, "%s: this is no Spume checkpoint, or a damaged one",
                    input->path);
    input->bytes -= sizeof checksum;
    memcpy(&checksum, input->data + input->bytes, sizeof checksum);
    if (checksum != crc32_z(0, (const Bytef *)input->data, input->bytes))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the checkpoint is damaged or cut short: its checksum does not match",
                    input->path);
    if (header.version > FORMAT_VERSION)
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the checkpoint has format %u, from a newer Spume; this one reads up to %d",
                    input->path, header.version, FORMAT_VERSION);
    input->fingerprint = header.fingerprint;
    return SPUME_OK;
}

static spume_status read_state(const Input *input, World *world, spume_error *error) {
    size_t bytes = 0;
    Progress *progress = &world->progress;
    const char *data = find_section(input, "progress", &bytes);
    if (data)
        sized_give(progress, sizeof *progress, data, bytes);
    if (!data || !(progress->time >= 0 && progress->spacing > 0 && progress->caution > 0) ||
        !isfinite(progress->time + progress->speed_floor + vec_length(progress->origin)))
        return damaged(input, "progress", error);

    data = find_section(input, "bodies", &bytes);
    double values[BODY_NUMBERS];
    if (!data || bytes != (1 + world->scene->solid_count) * sizeof values)
        return damaged(input, "list of bodies", error);
    for (size_t body = 0; body <= world->scene->solid_count; body++) {
        double *numbers[BODY_NUMBERS - 1];
        list_numbers(bodies_state(world->bodies, body), numbers);
        memcpy(values, data + body * sizeof values, sizeof values);
        for (int k = 0; k < BODY_NUMBERS - 1; k++)
            *numbers[k] = values[k];
        bodies_state(world->bodies, body)->steered = values[BODY_NUMBERS - 1] != 0;
    }
    return world_derive_settings(world, NULL, error);
}

static spume_status read_particles(const Input *input, const World *world, Particles *particles,
                                   spume_error *error) {
    size_t bytes = 0;
    size_t count = find_section(input, "id", &bytes) ? bytes / sizeof(uint32_t) : 0;
    TRY(particles_reserve(particles, count, error));
    for (int field = 0; field < STATE_FIELDS; field++) {
        if (!field_exists((FieldId)field, world->settings.options))
            continue;
        const char *data = find_section(input, fields[field].name, &bytes);
        if (!data || bytes != field_bytes((FieldId)field, count))
            return damaged(input, fields[field].name, error);
        memcpy(particles_field(particles, (FieldId)field), data, bytes);
    }
    particles->count = count;
    for (size_t i = 0; i < count; i++)
        if (particles->id[i] >= world->progress.next_id)
            return damaged(input, "id", error);
    return SPUME_OK;
}

/* Keys as built-in scenes had them before there were schemes. NULL removes one. */
static const struct {
    const char *scene, *key, *value;
} FORMER_KEYS[] = {
    {"sloshing", "solver.kernel", "wendland"},
    {"sloshing", "solver.support", "3"},
    {"shear_layer", "tank.walls", NULL},
};

/* It is made anew, since the spacing for a number of particles depends on the scheme. */
static spume_status create_fast_world(spume_sim *sim, bool as_formerly, World **world,
                                      spume_error *error) {
    spume_scene *edited;
    TRY(description_copy(sim->world->description, &edited, error));
    spume_status status = spume_scene_set(edited, "solver.scheme", "fast", error);
    for (size_t k = 0; as_formerly && k < COUNT_OF(FORMER_KEYS) && status == SPUME_OK; k++)
        if (strcmp(edited->name, FORMER_KEYS[k].scene) == 0)
            status = spume_scene_set(edited, FORMER_KEYS[k].key, FORMER_KEYS[k].value, error);
    if (status == SPUME_OK)
        status = world_create(&sim->device, edited, NULL, NULL, world, error);
    spume_scene_destroy(edited);
    return status;
}

/* A run continues under the scheme that it began with, whatever the default has become. A
 * checkpoint that names none is of the fast one. */
static spume_status create_world(spume_sim *sim, const Input *input, World **world,
                                 spume_error *error) {
    const World *present = sim->world;
    size_t bytes = 0;
    const char *name = find_section(input, "scheme", &bytes);
    char scheme[TAG_BYTES] = "fast";
    if (name)
        text_format(scheme, sizeof scheme, "%.*s", (int)fmin((double)bytes, TAG_BYTES), name);
    bool is_same = strcmp(scheme, scene_scheme_name(present->scene)) == 0;
    if (is_same && input->fingerprint == present->scene->fingerprint)
        return world_create(&sim->device, present->description, present, NULL, world, error);
    bool is_fast = strcmp(scheme, "fast") == 0;
    if (!is_same && (!is_fast || present->scene->solver.scheme != SCHEME_UNSET))
        return FAIL(error, SPUME_ERROR_INPUT,
                    "%s: the checkpoint was written under the scheme '%s', and the simulation has "
                    "'%s'; start it with no solver.scheme",
                    input->path, scheme, scene_scheme_name(present->scene));
    for (int as_formerly = 0; is_fast && as_formerly < 2; as_formerly++) {
        TRY(create_fast_world(sim, as_formerly, world, error));
        if ((*world)->scene->fingerprint == input->fingerprint) {
            tell(&sim->listener, SPUME_NOTE_INFO,
                 "%s continues under the fast scheme, which wrote it", input->path);
            return SPUME_OK;
        }
        world_destroy(*world);
        *world = NULL;
    }
    return FAIL(error, SPUME_ERROR_INPUT,
                "%s: the checkpoint is of another scene; only duration, output, camera, colours "
                "and spacing may differ",
                input->path);
}

static spume_status restore(spume_sim *sim, Input *input, World **world, Particles *particles,
                            spume_error *error) {
    TRY(file_read(input->path, system_memory_bytes() / 2, &input->data, &input->bytes, error));
    TRY(check_envelope(input, error));
    TRY(create_world(sim, input, world, error));
    TRY(read_state(input, *world, error));
    TRY(read_particles(input, *world, particles, error));
    if ((*world)->progress.spacing != (*world)->scene->spacing)
        return world_convert(*world, particles, &sim->listener, error);
    /* The room to grow is kept if it fits this device. */
    if (world_check_count(*world, (double)(*world)->progress.capacity, NULL) != SPUME_OK)
        (*world)->progress.capacity = 0;
    return world_load(*world, particles, error);
}

spume_status spume_restore(spume_sim *sim, const char *path, spume_error *error) {
    TRY(sim_enter(sim, error));
    Input input = {.path = path};
    World *world = NULL;
    Particles particles = {0};
    spume_status status = restore(sim, &input, &world, &particles, error);
    free(input.data);
    particles_free(&particles);
    if (status == SPUME_OK) {
        samples_free(&sim->samples);
        status = sim_adopt(sim, world, error);
    } else {
        world_destroy(world);
    }
    return sim_leave(sim, true, status);
}
