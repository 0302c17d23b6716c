// One sample of the picture: the liquid over the scene. liquid_light() comes before this.
out vec4 result;

void main() {
    vec2 uv = pixel_uv();
    Ray ray = camera_ray(uv);
    float solid_depth = scene_depth(uv);
    float depth = solid_depth;
    vec4 liquid = LIQUID ? liquid_light(uv, ray, solid_depth, depth) : vec4(0);

    if (HOSTED) {
        if (liquid.a == 0)
            discard;
        result = vec4(encode(liquid.rgb), liquid.a);
        gl_FragDepth = to_depth_buffer(depth);
        return;
    }
    vec3 light = mix(scene_color(uv), liquid.rgb, liquid.a);
    if (!FLAT)
        light = with_edges(light, edge_cover(ray, camera.near, (liquid.a > 0.5 ? depth : solid_depth) + 0.3));
    result = amount * vec4(compress_highlights(light), 1);
    gl_FragDepth = 0;
}
