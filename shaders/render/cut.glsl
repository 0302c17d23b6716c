// A simple shape is drawn only where it is in the tank, with its cut faces closed. A mesh may be
// open, and so is cut only where it sinks through the floor.
#include "render/frame.glsl"

const int BOX = 0, SPHERE = 1, CYLINDER = 2, MESH = 3;

// Faces that lie in a wall stay whole.
const float MARGIN = 0.03;

bool solid_contains(vec3 point) {
    vec3 local = rotate(solid_to_tank.rotation * vec4(-1, -1, -1, 1), point - solid_to_tank.offset);
    vec3 p = abs(local) / solid_half;
    float across = solid_kind == BOX ? max(p.x, p.y) : length(p.xy);
    return (solid_kind == SPHERE ? length(p) : max(across, p.z)) < 1;
}

// False under the floor. Glass is cut no further, so that each ray that enters it also leaves.
bool cut_to_floor(vec3 point) {
    return FLAT ? all(lessThanEqual(abs(point.xz), tank_half.xz)) : point.z > -tank_half.z - MARGIN;
}

// Moves a fragment to the cut face in front of it, if there is one; false if it is cut away.
bool cut_to_tank(Lens lens, inout vec3 point, inout vec3 normal) {
    if (FLAT || solid_kind == MESH)
        return cut_to_floor(point);
    Ray ray = Ray(point, view_of(lens, point));
    Crossing tank = cross_box(ray, tank_half + MARGIN);
    vec3 entrance = along(ray, tank.enter);
    if (tank.enter > min(tank.leave, 0.0))
        return false;
    if (!solid_contains(entrance) || -to_eye(lens, entrance).z < lens.near)
        return tank.leave >= 0;
    point = entrance;
    normal = tank.enter_normal;
    return true;
}

// Open and flipped meshes show their backs.
vec3 facing_normal(vec3 normal) {
    return (gl_FrontFacing ? 1 : -1) * normal / max(length(normal), 1e-6);
}

float window_depth(Lens lens, vec3 point) {
    vec4 clip = lens.projection * vec4(to_eye(lens, point), 1);
    return 0.5 + 0.5 * clip.z / clip.w;
}
