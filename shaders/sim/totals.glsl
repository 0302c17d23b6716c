// Two maxima and two sums over a work group, in a fixed order.

shared vec4 partial_totals[GROUP];

vec4 combine_totals(vec4 a, vec4 b) {
    return vec4(max(a.xy, b.xy), a.zw + b.zw);
}

// Every invocation calls it; the result is for the first.
vec4 group_totals(vec4 own) {
    uint lane = gl_LocalInvocationIndex;
    partial_totals[lane] = own;
    for (uint width = uint(GROUP) / 2u; width > 0u; width /= 2u) {
        memoryBarrierShared();
        barrier();
        if (lane < width) {
            own = combine_totals(own, partial_totals[lane + width]);
            partial_totals[lane] = own;
        }
    }
    return own;
}
