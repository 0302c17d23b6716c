#include "host_scene.h"

enum { TRANSFORM, CENTER, SIZE, COLOR }; /* the uniforms' locations */

/* The bit masks give the corners of a cube as one strip of 14 vertices. */
static const char *const vertex_source =
    "#version 430 core\n"
    "layout(location = 0) uniform mat4 transform;\n"
    "layout(location = 1) uniform vec3 center;\n"
    "layout(location = 2) uniform vec3 size;\n"
    "out vec3 point;\n"
    "void main() {\n"
    "    vec3 corner = vec3((ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1);\n"
    "    point = center + (corner - 0.5) * size;\n"
    "    gl_Position = transform * vec4(point, 1);\n"
    "}\n";

static const char *const fragment_source =
    "#version 430 core\n"
    "layout(location = 3) uniform vec3 color;\n"
    "in vec3 point;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));\n"
    "    float light = 0.65 + 0.35 * dot(normal, normalize(vec3(-1, -2, 3)));\n"
    "    float tile = mod(floor(5 * point.x + 0.01) + floor(5 * point.y + 0.01), 2);\n"
    "    pixel = vec4(color * light * (point.z < 1e-3 ? 1 - 0.2 * tile : 1), 1);\n"
    "}\n";

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void host_scene_start(void) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.72f, 0.8f, 0.88f, 1);
}

void host_scene_clear(int width, int height, mat4 view, mat4 projection) {
    mat4 transform;
    glm_mat4_mul(projection, view, transform);
    glUniformMatrix4fv(TRANSFORM, 1, GL_FALSE, (float *)transform);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void host_scene_draw_box(vec3 center, vec3 size, vec3 color) {
    glUniform3fv(CENTER, 1, center);
    glUniform3fv(SIZE, 1, size);
    glUniform3fv(COLOR, 1, color);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
}
