#include "gl/program.h"

#include "base/embedded.h"
#include "gl/context.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 64 };

/* One stage's text. GLSL's #line takes a number for a file: its index in `paths`. */
typedef struct Source {
    const spume_gl *gl;
    Text text;
    const char *paths[MAX_FILES];
    int file_count;
} Source;

static void include_file(Source *source, const char *path, size_t length);

static void include_text(Source *source, const char *name, const char *text) {
    static const char directive[] = "#include \"";
    int file = source->file_count++;
    source->paths[file] = name;
    text_append(&source->text, "#line 1 %d\n", file);
    for (int line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        if (strncmp(text, directive, strlen(directive)) == 0) {
            const char *path = text + strlen(directive);
            include_file(source, path, strcspn(path, "\"\n"));
            text_append(&source->text, "#line %d %d\n", line + 1, file);
        } else {
            text_append(&source->text, "%.*s\n", (int)length, text);
        }
        text += length + (text[length] == '\n');
    }
}

/* A file that cannot be included becomes an #error, which the compiler reports with its place. */
static void include_file(Source *source, const char *path, size_t length) {
    const EmbeddedFile *file = embedded_shaders;
    while (file->path && (strncmp(file->path, path, length) != 0 || file->path[length] != '\0'))
        file++;
    for (int i = 0; i < source->file_count; i++)
        if (source->paths[i] == file->path)
            return;
    if (!file->path || source->file_count == MAX_FILES) {
        text_append(&source->text, "#error cannot include %.*s\n", (int)length, path);
        return;
    }
    include_text(source, file->path, file->text);
}

static void join_lines(char *log) {
    for (char *c = log; *c; c++)
        if (*c == '\n' || *c == '\r')
            *c = c[1] ? ' ' : '\0';
}

/* Drivers word their logs differently, but each begins with the file's number and the line. */
static spume_status fail_to_compile(const Source *source, const char *path, char *log,
                                    spume_error *error) {
    join_lines(log);
    char *rest;
    long file = strtol(log + strcspn(log, "0123456789"), &rest, 10);
    if (*rest == '\0' || file >= source->file_count)
        return FAIL(error, SPUME_ERROR_DEVICE, "%s cannot compile %s: %s", source->gl->renderer,
                    path, log);
    return FAIL(error, SPUME_ERROR_DEVICE, "%s cannot compile %s: %s%s", source->gl->renderer, path,
                source->paths[file], rest);
}

static spume_status attach(spume_gl *gl, GLuint program, GLenum stage, const char *path,
                           const char *prelude, spume_error *error) {
    const GladGLContext *api = &gl->api;
    Source source = {.gl = gl};
    text_append(&source.text, "#version 430 core\n");
    include_text(&source, "prelude", prelude ? prelude : "");
    include_file(&source, path, strlen(path));
    if (source.text.failed) {
        text_free(&source.text);
        return OUT_OF_MEMORY(error);
    }

    GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, 1, (const GLchar *const *)&source.text.data, NULL);
    text_free(&source.text);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[sizeof error->message] = "";
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->AttachShader(program, shader);
    api->DeleteShader(shader); /* it goes with the program */
    return compiled ? SPUME_OK : fail_to_compile(&source, path, log, error);
}

static spume_status link_program(spume_gl *gl, GLuint program, const char *path,
                                 spume_error *error) {
    GLint linked = GL_FALSE;
    gl->api.LinkProgram(program);
    gl->api.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return SPUME_OK;
    char log[sizeof error->message] = "";
    gl->api.GetProgramInfoLog(program, sizeof log, NULL, log);
    join_lines(log);
    return FAIL(error, SPUME_ERROR_DEVICE, "%s cannot link %s: %s", gl->renderer, path, log);
}

static spume_status build(spume_gl *gl, int count, const GLenum *stages, const char *const *paths,
                          const char *prelude, GLuint *program, spume_error *error) {
    *program = 0;
    TRY(gl_enter(gl, error));
    GLuint built = gl->api.CreateProgram();
    spume_status status = SPUME_OK;
    for (int i = 0; i < count && status == SPUME_OK; i++)
        status = attach(gl, built, stages[i], paths[i], prelude, error);
    if (status == SPUME_OK)
        status = link_program(gl, built, paths[count - 1], error);
    if (status == SPUME_OK) {
        gl->api.ObjectLabel(GL_PROGRAM, built, -1, paths[count - 1]); /* for GL debuggers */
        *program = built;
    } else {
        gl->api.DeleteProgram(built);
        if (gl_was_reset(gl))
            status = gl_check(gl, "compiling a shader", error);
    }
    gl_leave(gl);
    return status;
}

spume_status program_compute(spume_gl *gl, const char *path, const char *prelude, GLuint *program,
                             spume_error *error) {
    const GLenum stage = GL_COMPUTE_SHADER;
    return build(gl, 1, &stage, &path, prelude, program, error);
}

spume_status program_graphics(spume_gl *gl, const char *vertex_path, const char *fragment_path,
                              const char *prelude, GLuint *program, spume_error *error) {
    const GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    const char *const paths[] = {vertex_path, fragment_path};
    return build(gl, 2, stages, paths, prelude, program, error);
}
