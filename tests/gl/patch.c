#include "gl/patch.h"

#include "base/embedded.h"
#include "gl/gl.h"
#include "harness/expect.h"

#include <stdlib.h>

/* GL's functions have no argument to carry it. */
static struct {
    const char *file_text, *from, *to;
    PFNGLSHADERSOURCEPROC send;
} patch;

/* A source is a row of pieces of files, each after the directive "#line LINE NUMBER". The numbers
 * differ from shader to shader, so a piece is known by its text. */
static bool is_of_the_file(const char *piece, const char *end) {
    if (strncmp(piece, "#line ", strlen("#line ")) != 0)
        return false;
    const char *expected = patch.file_text;
    for (long line = strtol(piece + strlen("#line "), NULL, 10); line > 1 && *expected; line--)
        expected += strcspn(expected, "\n") + (strchr(expected, '\n') != NULL);
    const char *text = strchr(piece, '\n') + 1;
    return strncmp(text, expected, (size_t)(end - text)) == 0;
}

static void GLAD_API_PTR send_patched(GLuint shader, GLsizei count, const GLchar *const *texts,
                                      const GLint *lengths) {
    assert_true(count == 1 && !lengths);
    Text patched = {0};
    for (const char *piece = texts[0]; *piece;) {
        const char *next = strstr(piece, "\n#line ");
        const char *end = next ? next + 1 : piece + strlen(piece);
        bool chosen = is_of_the_file(piece, end);
        for (const char *hit; chosen && (hit = strstr(piece, patch.from)) && hit < end;) {
            text_append(&patched, "%.*s%s", (int)(hit - piece), piece, patch.to);
            piece = hit + strlen(patch.from);
        }
        text_append(&patched, "%.*s", (int)(end - piece), piece);
        piece = end;
    }
    assert_false(patched.failed);
    patch.send(shader, 1, (const GLchar *const *)&patched.data, NULL);
    text_free(&patched);
}

static const char *embedded_text(const char *path) {
    for (const EmbeddedFile *file = embedded_shaders; file->path; file++)
        if (strcmp(file->path, path) == 0)
            return file->text;
    return "";
}

void patch_shader(spume_gl *gl, const char *path, const char *from, const char *to) {
    patch.file_text = embedded_text(path);
    if (!strstr(patch.file_text, from))
        fail_msg("%s no longer has '%s', so this fault needs rewriting", path, from);
    patch.from = from;
    patch.to = to;
    if (gl_api(gl)->ShaderSource != send_patched)
        patch.send = gl_api(gl)->ShaderSource;
    gl_api(gl)->ShaderSource = send_patched;
}
