// Adds up the liquid's thickness along each ray, and its first two moments in depth.
in vec2 disc;
flat in vec3 moments;

out vec4 result;

void main() {
    float falloff = max(1 - dot(disc, disc), 0.0);
    result = vec4(falloff * falloff * moments, 0);
}
