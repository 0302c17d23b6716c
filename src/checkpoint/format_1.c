#include "checkpoint/format_1.h"

#include "base/sized.h"
#include "checkpoint/contents.h"
#include "document/description.h"

typedef struct Section {
    char tag[16];
    uint64_t bytes;
} Section;

/* A part of a struct whose members are all eight bytes wide. */
typedef struct Member {
    const char *name;
    Type type;
    size_t first, width;
} Member;

static const Member PROGRESS[] = {
    {"time", TYPE_F64, 0, 1},
    {"spacing", TYPE_F64, 1, 1},
    {"origin", TYPE_F64, 2, 3},
    {"speed_floor", TYPE_F64, 5, 1},
    {"step_seconds", TYPE_F64, 6, 1},
    {"last_dt", TYPE_F64, 7, 1},
    {"peak_compression", TYPE_F64, 8, 1},
    {"step_scale", TYPE_F64, 9, 1},
    {"cell", TYPE_F64, 10, 1},
    {"least_iterations", TYPE_U64, 11, 1},
    {"capacity", TYPE_U64, 12, 1},
    {"steps", TYPE_U64, 13, 1},
    {"particle_steps", TYPE_U64, 14, 1},
    {"next_id", TYPE_U64, 15, 1},
    {"emitted", TYPE_U64, 16, 1},
    {"drained", TYPE_U64, 17, 1},
    {"pressure_iterations", TYPE_U64, 18, 1},
    {"divergence_iterations", TYPE_U64, 19, 1},
    {"viscosity_iterations", TYPE_U64, 20, 1},
    {"capped_solves", TYPE_U64, 21, 1},
    {"sampled_until", TYPE_F64, 22, 1},
    {"last_solve_dt", TYPE_F64, 151, 1},
    {"probe_rate", TYPE_F64, 152, 1},
};

/* In the progress too, with 64 entries each. */
static const Member EMITTERS[] = {{"emitters.poured", TYPE_F64, 23, 1},
                                  {"emitters.withheld", TYPE_U64, 87, 1}};

static const Member BODIES[] = {
    {"bodies.position", TYPE_F64, 0, 3},      {"bodies.rotation", TYPE_F64, 3, 4},
    {"bodies.goal_position", TYPE_F64, 7, 3}, {"bodies.goal_rotation", TYPE_F64, 10, 4},
    {"bodies.velocity", TYPE_F64, 14, 3},     {"bodies.spin", TYPE_F64, 17, 3},
    {"bodies.arrival", TYPE_F64, 20, 1},      {"bodies.steered", TYPE_U8, 21, 1},
};

enum { MEMBER_BYTES = 8, BODY_BYTES = 22 * MEMBER_BYTES, STEERED_AT = 21 * MEMBER_BYTES };

/* Those that the section is long enough for. */
static void list_members(Archive *archive, const Member *members, size_t member_count, char *data,
                         size_t bytes, size_t count, size_t stride) {
    for (const Member *member = members; member < members + member_count; member++) {
        if (count == 0 ||
            (member->first + member->width) * MEMBER_BYTES + (count - 1) * stride > bytes)
            continue;
        Array array = {"",    member->type,  data + member->first * MEMBER_BYTES,
                       count, member->width, stride};
        text_format(array.name, sizeof array.name, "%s", member->name);
        archive_list(archive, array);
    }
}

static void list_bodies(Archive *archive, char *data, size_t bytes) {
    for (size_t at = STEERED_AT; at + MEMBER_BYTES <= bytes; at += BODY_BYTES) {
        double steered;
        memcpy(&steered, data + at, sizeof steered);
        data[at] = (char)(steered != 0);
    }
    list_members(archive, BODIES, COUNT_OF(BODIES), data, bytes, bytes / BODY_BYTES, BODY_BYTES);
}

spume_status format_1_list(Archive *archive, const Scene *scene, spume_error *error) {
    Section section;
    for (size_t at = 0; archive->body_bytes - at >= sizeof section; at += section.bytes) {
        memcpy(&section, archive->body + at, sizeof section);
        at += sizeof section;
        if (section.bytes > archive->body_bytes - at)
            return archive_damaged(archive, "list of contents", error);
        section.tag[sizeof section.tag - 1] = 0;
        char *data = archive->body + at;
        if (strcmp(section.tag, "progress") == 0) {
            list_members(archive, PROGRESS, COUNT_OF(PROGRESS), data, section.bytes, 1, 0);
            list_members(archive, EMITTERS, COUNT_OF(EMITTERS), data, section.bytes,
                         scene->emitter_count, MEMBER_BYTES);
        }
        if (strcmp(section.tag, "bodies") == 0)
            list_bodies(archive, data, section.bytes);
        for (int field = 0; field < STATE_FIELDS; field++)
            if (strcmp(section.tag, fields[field].name) == 0)
                archive_list(archive,
                             contents_of_field((FieldId)field, data,
                                               section.bytes / field_bytes((FieldId)field, 1)));
    }
    return SPUME_OK;
}

spume_status format_1_restore_keys(spume_scene *description, spume_error *error) {
    static const struct {
        const char *scene, *key, *value; /* NULL removes it */
    } keys[] = {
        {"sloshing", "solver.kernel", "wendland"},
        {"sloshing", "solver.support", "3"},
        {"shear_layer", "tank.walls", NULL},
        {"water_wheel", "probes.1", NULL},
        {"water_wheel", "solids",
         "[{name: hub, cylinder: {from: [0.6, 0.06, 0.39], to: [0.6, 0.3, 0.39], radius: 0.12},"
         "  motion: {spin: [0, 120, 0]}, color: [0.42, 0.3, 0.2]},"
         " &blades {box: {min: [0.3, 0.075, 0.378], max: [0.9, 0.285, 0.402]},"
         "  motion: {spin: [0, 120, 0]}, color: [0.68, 0.5, 0.3]},"
         " {<<: *blades, rotation: [0, 45, 0]}, {<<: *blades, rotation: [0, 90, 0]},"
         " {<<: *blades, rotation: [0, 135, 0]}]"},
    };
    for (size_t k = 0; k < COUNT_OF(keys); k++)
        if (strcmp(description->name, keys[k].scene) == 0)
            TRY(spume_scene_set(description, keys[k].key, keys[k].value, error));
    return SPUME_OK;
}
