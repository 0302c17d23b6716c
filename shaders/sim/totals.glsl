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

#ifdef PARTIALS_PER_SPAN
// A pass leaves one partial total for each of its work groups.
uint partial_count() {
    return (control.count + uint(PASS_GROUP) - 1u) / uint(PASS_GROUP);
}

vec4 own_share_of_span(uint span) {
    vec4 totals = vec4(0.0);
    uint first = span * uint(PARTIALS_PER_SPAN);
    uint end = min(first + uint(PARTIALS_PER_SPAN), partial_count());
    for (uint k = first + gl_LocalInvocationIndex; k < end; k += uint(GROUP))
        totals = combine_totals(totals, load_partials(k));
    return totals;
}
#endif
