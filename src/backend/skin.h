/* How long neighbour lists hold. They reach a skin further than the kernel, and so miss nothing
 * until two particles can have closed in by its width. This is both C and GLSL, since on the GPU
 * the device decides. */
#ifndef SPUME_BACKEND_SKIN_H
#define SPUME_BACKEND_SKIN_H

/* A pass's moves: the longest along +x, +y, +z, -x, -y and -z, none of them below 0, and the square
 * of the longest of all. */
#define MOVE_BOUNDS 7

STRUCT(Skin) {
    float widest; /* as a fraction of the radius */
    float width;
    float travel, last_travel; /* bounds on closing in: since the search, and in the last move */
};

/* The most that two particles can have closed in, and no less than any one has moved. Liquid that
 * flows one way closes in far less than twice its longest move. */
FUNCTION float closing_bound(const float moved[MOVE_BOUNDS]) {
    float spread2 = 0.0f;
    for (int axis = 0; axis < 3; axis++)
        spread2 += (moved[axis] + moved[axis + 3]) * (moved[axis] + moved[axis + 3]);
    return sqrtf(fminf(spread2, 4.0f * moved[6]));
}

/* Only a sort drops removed particles, so they use the skin up. */
FUNCTION Skin skin_after_move(Skin skin, const float moved[MOVE_BOUNDS], bool removed) {
    skin.last_travel = closing_bound(moved);
    skin.travel += removed ? skin.width : skin.last_travel;
    return skin;
}

FUNCTION bool skin_holds(Skin skin) {
    return skin.travel < skin.width;
}

/* A skin makes every pass longer, so it is just wide enough for a whole number of steps like the
 * last. Their number follows from `search_cost`: the skin, in radii, that costs a step as much as a
 * search. */
FUNCTION float skin_width(float widest, float step_travel, float radius, float search_cost) {
    if (step_travel >= widest)
        return 0.0f;
    float travel = fmaxf(1.1f * step_travel, 1e-4f * radius);
    float steps = fmaxf(ceilf(sqrtf(search_cost * radius / travel) - 1.5f), 2.0f);
    steps = fminf(steps, fmaxf(ceilf(widest / travel) - 1.0f, 1.0f));
    return fminf(steps * travel, widest);
}

/* A fresh one owes nothing to the past. */
FUNCTION Skin skin_for_search(Skin skin, float radius, bool fresh, bool is_accurate) {
    if (fresh)
        skin.last_travel = 0.0f;
    float widest = skin.widest * radius;
    skin.width =
        fresh ? widest : skin_width(widest, skin.last_travel, radius, is_accurate ? 0.15f : 0.4f);
    skin.travel = 0.0f;
    return skin;
}

#endif
