// What every drawing pass knows; src/render/frame.h has the same blocks for C. Points are in the
// tank's frame, from its centre, and lengths are in particle spacings. A depth is a distance along
// the lens's axis.

struct Lens {
    mat4 projection;
    vec3 right, up, back, eye;
    float near;
};

struct Placement {
    vec4 rotation;
    vec3 offset;
    float scale;
};

layout(std140, binding = 0) uniform Frame {
    Lens camera, sun;
    Placement particle_to_tank, tank_to_ground;
    vec3 tank_half;
    float tile;          // the side of the floor's tiles
    vec3 material_color; // linear
    float opacity;
    vec3 paint_weights; // of speed, pressure and density in the mapped value
    float paint_offset;
    float tint_length;  // through this much liquid, white takes on the liquid's colour
    float foam_speed;   // m/s, at which the flow begins to trap air
    vec2 depth_mapping; // scale and offset from a projected z to the depth buffer
    vec3 liquid_center; // of the box that liquid is drawn in: the tank, up to any section
    float foam_amount;
    vec3 liquid_half;
    bool tank_shown;
    vec4 section;  // a plane, whose positive side is left out
    vec3 backdrop; // linear; a transparent one is white until the picture is presented
    bool transparent;
    vec3 paint_slope; // of the mapped pressure in liquid at rest
    vec4 color_map[17];
};

layout(std140, binding = 1) uniform Pass {
    vec2 target_origin, target_size; // the viewport
    vec2 jitter;                     // where in its pixel this sample lies
    vec2 stride;                     // a filter's direction, in texels
    Placement solid_to_tank;
    vec3 solid_half;
    int solid_kind; // as ShapeKind
    vec3 solid_color;
    float amount; // a blur's standard deviation, a sample's weight, a count of specks or an opacity
    vec4 region;  // of the legend, in texture coordinates: its corner and its size
};

const float PI = 3.14159265;
const float FAR_AWAY = 1e9;

vec3 rotate(vec4 q, vec3 v) {
    vec3 t = 2 * cross(q.xyz, v);
    return v + q.w * t + cross(q.xyz, t);
}

vec3 place(Placement placement, vec3 point) {
    return rotate(placement.rotation, point) * placement.scale + placement.offset;
}

vec3 to_eye(Lens lens, vec3 point) {
    return (point - lens.eye) * mat3(lens.right, lens.up, lens.back);
}

vec3 turn_from_eye(Lens lens, vec3 direction) {
    return mat3(lens.right, lens.up, lens.back) * direction;
}

float clip_w(Lens lens, float depth) {
    return lens.projection[3].w - lens.projection[2].w * depth;
}

float pixels_per_spacing(Lens lens, float depth, float rows) {
    return 0.5 * rows * abs(lens.projection[1].y) / clip_w(lens, depth);
}

// The point at `depth` that the camera shows at `uv`, in the eye's frame.
vec3 eye_point(vec2 uv, float depth) {
    mat4 p = camera.projection;
    vec2 clip = (2 * uv - 1) * clip_w(camera, depth);
    return vec3((clip + p[2].xy * depth - p[3].xy) / vec2(p[0].x, p[1].y), -depth);
}

// Texture coordinates and depth.
vec3 project(Lens lens, vec3 point) {
    vec3 eye = to_eye(lens, point);
    vec4 clip = lens.projection * vec4(eye, 1);
    return vec3(0.5 + 0.5 * clip.xy / max(clip.w, 1e-9), -eye.z);
}

float to_depth_buffer(float depth) {
    float clip_z = camera.projection[3].z - camera.projection[2].z * depth;
    return clip_z / clip_w(camera, depth) * depth_mapping.x + depth_mapping.y;
}

float from_depth_buffer(float value) {
    mat4 p = camera.projection;
    float z = (value - depth_mapping.y) / depth_mapping.x;
    float divisor = p[2].z - z * p[2].w;
    float depth = divisor == 0 ? FAR_AWAY : (p[3].z - z * p[3].w) / divisor;
    return depth > 0 ? depth : FAR_AWAY;
}

struct Ray {
    vec3 origin, direction;
};

// Its parameter is the depth, so its direction is not a unit vector.
Ray camera_ray(vec2 uv) {
    vec3 start = eye_point(uv, 0);
    return Ray(camera.eye + turn_from_eye(camera, start),
               turn_from_eye(camera, eye_point(uv, 1) - start));
}

vec3 along(Ray ray, float t) {
    return ray.origin + t * ray.direction;
}

// Where a ray's line enters and leaves a box around the origin, with the outward normals there. It
// misses if enter > leave.
struct Crossing {
    float enter, leave;
    vec3 enter_normal, leave_normal;
};

Crossing cross_box(Ray ray, vec3 extent) {
    vec3 heading = mix(vec3(1), vec3(-1), lessThan(ray.direction, vec3(0)));
    vec3 rate = heading / max(abs(ray.direction), 1e-7);
    vec3 first = (-heading * extent - ray.origin) * rate;
    vec3 last = (heading * extent - ray.origin) * rate;
    float enter = max(first.x, max(first.y, first.z));
    float leave = min(last.x, min(last.y, last.z));
    return Crossing(enter, leave, normalize(-heading * step(enter, first)),
                    normalize(heading * step(last, vec3(leave))));
}

Crossing cross_liquid_box(Ray ray) {
    return cross_box(Ray(ray.origin - liquid_center, ray.direction), liquid_half);
}

float past_section(vec3 point) {
    return dot(section, vec4(point, 1));
}

// The unit vector along which a lens sees a point.
vec3 view_of(Lens lens, vec3 point) {
    return lens.projection[2].w == 0 ? -lens.back : normalize(point - lens.eye);
}

float depth_of(Lens lens, vec3 point) {
    return -to_eye(lens, point).z;
}

// Counted from the tank's centre, which keeps sums of depths precise.
float depth_from_middle(Lens lens, vec3 point) {
    return -dot(point, lens.back);
}
