/* Writes each program's prelude from the tables of fields and passes. A buffer NAME is reached
 * through load_NAME() and store_NAME(), and HAS_NAME says that it is bound. */
#include "gl/program.h"
#include "gpu/state.h"

#include <string.h>

typedef struct Builder {
    Gpu *gpu;
    Program *program;
    Text declarations;
    GLuint blocks, textures;
} Builder;

static void declare(Builder *builder, int buffer, Access access) {
    BufferType type = gpu_buffer_type(buffer);
    char name[48];
    bool sorted = buffer >= BUFFER_SORTED && buffer < BUFFER_COUNTS;
    text_format(name, sizeof name, "%s%s", sorted ? "sorted_" : "", type.name);
    /* Written buffers are declared first, so reads take only the blocks that are left. */
    if (access == ACCESS_TEXTURE && builder->gpu->tuning.storage_reads &&
        builder->blocks < STORAGE_BINDINGS)
        access = ACCESS_READ;
    GLuint slot = access == ACCESS_TEXTURE ? builder->textures++ : builder->blocks++;
    Program *program = builder->program;
    program->bindings[program->binding_count++] = (Binding){buffer, access, slot};

    Text *text = &builder->declarations;
    text_append(text, "#define HAS_%s\n", name);
    if (access == ACCESS_TEXTURE) {
        text_append(text,
                    "layout(binding = %u) uniform %ssamplerBuffer %s_texels;\n"
                    "#define load_%s(i) %s(texelFetch(%s_texels, int(i)))\n",
                    slot, type.element[0] == 'u' ? "u" : "", name, name, type.element, name);
        return;
    }
    text_append(text,
                "layout(std430, binding = %u) restrict %sbuffer %s_block { %s %s_values[]; };\n"
                "#define load_%s(i) %s_values[i]\n",
                slot, access == ACCESS_READ ? "readonly " : "", name, type.element, name, name,
                name);
    if (access == ACCESS_WRITE)
        text_append(text,
                    "#define store_%s(i, value) %s_values[i] = value\n"
                    "#define store_w_%s(i, value) %s_values[i].w = value\n",
                    name, name, name, name);
}

static void writes(Builder *builder, int buffer) {
    declare(builder, buffer, ACCESS_WRITE);
}

static void reads(Builder *builder, int buffer) {
    declare(builder, buffer, ACCESS_TEXTURE);
}

static void writes_report(Builder *builder) {
    builder->program->writes_report = true;
    builder->blocks = 1;
}

/* The other passes in a file must compile too, so fields that this one lacks get empty accessors.
 */
static void declare_fields(Builder *builder, FieldSet read, FieldSet written) {
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (!field_exists(field, builder->gpu->base.options)) {
            read &= ~FIELD_BIT(field);
            written &= ~FIELD_BIT(field);
        }
        const char *name = fields[field].name;
        if (written & FIELD_BIT(field))
            writes(builder, (int)field);
        else
            text_append(&builder->declarations,
                        "#define store_%s(i, value) {}\n#define store_w_%s(i, value) {}\n", name,
                        name);
    }
    for (FieldId field = 0; field < FIELD_COUNT; field++) {
        if (read & ~written & FIELD_BIT(field))
            reads(builder, (int)field);
        else if (!(written & FIELD_BIT(field)))
            text_append(&builder->declarations, "#define load_%s(i) %s(0)\n", fields[field].name,
                        gpu_buffer_type((int)field).element);
    }
}

static const char *describe_pass(Builder *builder, PassId id) {
    const Pass *pass = &passes[id];
    if (pass_has_totals(id))
        writes(builder, BUFFER_PARTIALS);
    if (pass_load_set(id) >= 0)
        writes(builder, BUFFER_TALLY);
    declare_fields(builder, pass->reads | pass->gathers, pass->writes);
    Text *text = &builder->declarations;
    if (pass->gathers && !pass_is_over_points(id)) {
        if (builder->gpu->list_rows) {
            reads(builder, BUFFER_LISTS);
            text_append(text, "#define NEIGHBOURS_LIST\n");
        } else if (builder->gpu->tuning.neighbours == NEIGHBOURS_TILE) {
            text_append(text, "#define NEIGHBOURS_TILE\n");
        }
    }
    if (pass->gathers)
        reads(builder, BUFFER_STARTS);
    reads(builder, BUFFER_VOLUMES);
    text_append(text,
                "#define PASS pass_%s\n#include \"sim/pass.glsl\"\n#include \"physics/%s.h\"\n",
                pass->name, pass->topic);
    return "sim/pass.comp";
}

static const char *describe_finish(Builder *builder, PassId pass) {
    writes_report(builder);
    builder->program->group = builder->gpu->tuning.group;
    if (pass_load_set(pass) >= 0)
        writes(builder, BUFFER_TALLY);
    if (pass_has_totals(pass))
        reads(builder, BUFFER_PARTIALS);
    text_append(&builder->declarations, "#define FINISH %d\n", passes[pass].finish);
    return "sim/finish.comp";
}

static const char *describe_reorder(Builder *builder) {
    unsigned options = builder->gpu->base.options;
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field_is_carried(field, options))
            writes(builder, BUFFER_SORTED + (int)field);
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field_is_carried(field, options))
            reads(builder, (int)field);
    reads(builder, BUFFER_PLACES);
    reads(builder, BUFFER_STARTS);
    reads(builder, BUFFER_SLOT_IDS);
    text_append(&builder->declarations, "#define MOVE_CARRIED_FIELDS(from, to)");
    for (FieldId field = 0; field < FIELD_COUNT; field++)
        if (field_is_carried(field, options))
            text_append(&builder->declarations, " store_sorted_%s(to, load_%s(from));",
                        fields[field].name, fields[field].name);
    text_append(&builder->declarations, "\n");
    return "sim/reorder.comp";
}

/* Declares what a program uses, and returns its file. */
static const char *describe(Builder *builder, int program) {
    switch (program) {
    case PROGRAM_COUNT_CELLS:
        writes(builder, BUFFER_COUNTS);
        writes(builder, BUFFER_PLACES);
        reads(builder, FIELD_position);
        reads(builder, FIELD_id);
        return "sim/count.comp";
    case PROGRAM_SCAN_BLOCKS:
        builder->program->group = SCAN_GROUP;
        writes(builder, BUFFER_BLOCK_SUMS);
        reads(builder, BUFFER_COUNTS);
        return "sim/scan_blocks.comp";
    case PROGRAM_SCAN_CELLS:
        builder->program->group = SCAN_GROUP;
        writes_report(builder);
        writes(builder, BUFFER_COUNTS);
        writes(builder, BUFFER_STARTS);
        reads(builder, BUFFER_BLOCK_SUMS);
        return "sim/scan_cells.comp";
    case PROGRAM_SCATTER:
        writes(builder, BUFFER_SLOT_IDS);
        reads(builder, BUFFER_PLACES);
        reads(builder, BUFFER_STARTS);
        reads(builder, FIELD_id);
        return "sim/scatter.comp";
    case PROGRAM_REORDER:
        return describe_reorder(builder);
    case PROGRAM_SEARCH:
        writes(builder, BUFFER_LISTS);
        reads(builder, FIELD_position);
        reads(builder, BUFFER_STARTS);
        return "sim/search.comp";
    default:
        return program < PROGRAM_FINISH
                   ? describe_pass(builder, (PassId)program)
                   : describe_finish(builder, (PassId)(program - PROGRAM_FINISH));
    }
}

static spume_status compile(Gpu *gpu, int id, Program *program) {
    *program = (Program){.group = gpu->tuning.group};
    Builder builder = {.gpu = gpu, .program = program};
    const char *path = describe(&builder, id);
    Text prelude = {0};
    text_append(&prelude,
                "layout(local_size_x = %d) in;\n#define GROUP %d\n#define SCAN_KEYS %d\n"
                "#define DIMENSIONS %d\n#define OPTIONS %uu\n%s#include \"sim/dialect.glsl\"\n%s",
                program->group, program->group, SCAN_KEYS, gpu->dimensions, gpu->base.options,
                program->writes_report ? "#define WRITES_REPORT\n" : "",
                builder.declarations.failed ? "" : builder.declarations.data);
    spume_status status =
        prelude.failed || builder.declarations.failed
            ? OUT_OF_MEMORY(&gpu->error)
            : program_compute(gpu->context, path, prelude.data, &program->name, &gpu->error);
    text_free(&prelude);
    text_free(&builder.declarations);
    return status;
}

const Program *gpu_program(Gpu *gpu, int program) {
    if (gpu->error.status == SPUME_OK && !gpu->programs[program].name)
        compile(gpu, program, &gpu->programs[program]);
    return gpu->error.status == SPUME_OK ? &gpu->programs[program] : NULL;
}

void gpu_forget_programs(Gpu *gpu) {
    for (int program = 0; program < PROGRAM_COUNT; program++)
        gpu->gl->DeleteProgram(gpu->programs[program].name);
    memset(gpu->programs, 0, sizeof gpu->programs);
}
