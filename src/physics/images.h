/* The accurate scheme's walls. Every neighbour near a wall, the particle itself among them, makes a
 * second pair as its mirror image, and where walls meet there is an image for each subset of them.
 *
 * In the tank's planes an image is exact. The solids are one more wall, of any shape, in which an
 * image is at the squared distance r^2 + 4 d_i d_j. That is symmetric in the two particles, and its
 * force is the gradient of an energy, which keeps corners quiet. An image is never nearer than its
 * original, so the same neighbours serve. */
#ifndef SPUME_PHYSICS_IMAGES_H
#define SPUME_PHYSICS_IMAGES_H

#include "physics/pairs.h"
#include "physics/shapes.h"
#include "physics/tensor.h"

/* A set of walls has a bit for each of the tank's planes, and this one. */
#define THE_SOLIDS 64

FUNCTION int walls_near(Context cx, Self self) {
    int walls = self.is_by_solid ? THE_SOLIDS : 0;
    for (int plane = 0; plane < BOUNDARY.plane_count; plane++)
        if (any_lane(below(plane_distance(cx, plane, self.position.xyz), splat(PARAMS.radius))))
            walls += 1 << plane;
    return walls;
}

/* Steps through the subsets of `walls`, down to 0. */
FUNCTION int next_subset(int subset, int walls) {
    return (subset - 1) & walls;
}

/* One set of walls, as a particle sees it. */
STRUCT(Mirror) {
    bool is_in_reach, has_planes, has_solids;
    Tensor reflection;
    real3 shift;  /* from the particle's own image in the planes, to itself */
    real3 bounce; /* what the planes add to that image's velocity */
    real detour;  /* what the solids add to its squared distance, over the neighbour's to them */
};

FUNCTION Mirror mirror_of(Context cx, Self self, int walls, real3 velocity) {
    Mirror mirror;
    mirror.has_planes = walls != THE_SOLIDS;
    mirror.has_solids = walls >= THE_SOLIDS;
    mirror.reflection = isotropic(splat(1.0f));
    mirror.shift = zero3();
    mirror.bounce = zero3();
    /* A particle out of the solids' reach has no images in them, whatever the other lanes have.
     * That is so by itself, except where their distance jumps at a periodic seam. */
    mirror.detour = choose(below(self.contact.w, splat(PARAMS.radius)), 4.0f * self.contact.w,
                           splat(1e3f * PARAMS.radius));
    real3 approach = sub3(body_velocity(cx, 0, self.position.xyz), velocity);
    for (int plane = 0; plane < BOUNDARY.plane_count; plane++) {
        if ((walls & (1 << plane)) == 0)
            continue;
        real3 normal = splat3(BOUNDARY.planes[plane]);
        real distance = plane_distance(cx, plane, self.position.xyz);
        mirror.reflection = add_outer(mirror.reflection, normal, splat(-2.0f));
        mirror.shift = madd3(mirror.shift, normal, 2.0f * distance);
        mirror.bounce = madd3(mirror.bounce, normal, 2.0f * dot3(approach, normal));
    }
    /* Planes 0 and 1, 2 and 3, and 4 and 5 face each other, and never meet. */
    mirror.is_in_reach = (walls & (walls >> 1) & 21) == 0 &&
                         any_lane(below(length3(mirror.shift), splat(2.0f * PARAMS.radius)));
    return mirror;
}

STRUCT(Image) {
    bool is_in_reach;    /* most are not */
    Pair pair;           /* its offset is half the gradient of its squared distance */
    real3 direct;        /* the offset from the neighbour itself */
    real4 other_contact; /* the neighbour's, if the mirror has the solids */
};

/* Images keep the base radius where radii adapt. */
FUNCTION Image image_of(Context cx, Self self, Mirror mirror, Neighbour j) {
    Image image;
    image.direct = offset_between(cx, self.position.xyz, GATHER4(position, j).xyz);
    image.other_contact = self.contact;
    real3 from_own_image = sub3(image.direct, mirror.shift);
    real distance2 = dot3(from_own_image, from_own_image);
    if (mirror.has_solids) {
        image.other_contact = GATHER4(contact, j);
        distance2 += mirror.detour * image.other_contact.w;
    }
    image.pair = pair_with_slope(cx, self.position, self.position, splat(0.0f));
    image.is_in_reach = any_lane(below(distance2, splat(PARAMS.radius * PARAMS.radius)));
    if (!image.is_in_reach)
        return image;
    distance2 = greater(distance2, dot3(image.direct, image.direct)); /* even from inside a wall */
    real3 offset = add3(times(mirror.reflection, image.direct), mirror.shift);
    if (mirror.has_solids)
        offset = madd3(offset, self.contact.xyz, 2.0f * image.other_contact.w);
    image.pair = share_of(cx, self, j, image.direct, base_pair(cx, offset, distance2));
    return image;
}

/* Minus half the rate of change of its squared distance. Each motion is a particle's velocity, and
 * in w the speed at which the solids advance on its place. */
FUNCTION real image_closing(Self self, Mirror mirror, Image image, real4 own, real4 other) {
    real closing =
        dot3(sub3(sub3(other.xyz, own.xyz), mirror.bounce), sub3(image.direct, mirror.shift));
    if (mirror.has_solids)
        closing += 2.0f * (self.contact.w * (other.w - dot3(other.xyz, image.other_contact.xyz)) +
                           image.other_contact.w * (own.w - dot3(own.xyz, self.contact.xyz)));
    return closing;
}

/* A pass that does not need it may have no right to its fields. */
FUNCTION real4 own_motion(Context cx, Self self, bool is_needed) {
    if (!is_needed)
        return make4(zero3(), splat(0.0f));
    real4 motion = READ4(velocity);
    if (self.is_by_solid)
        motion.w = READ1(advance);
    return motion;
}

FUNCTION real4 neighbour_motion(Context cx, Mirror mirror, Neighbour j) {
    real4 motion = GATHER4(velocity, j);
    if (mirror.has_solids)
        motion.w = GATHER1(advance, j);
    return motion;
}

/* The multiple of its offset that artificial viscosity pushes a pair apart with. */
FUNCTION real pair_damping(Context cx, Pair pair, real closing) {
    return PARAMS.damping / (pair.distance2 + 0.01f * PARAMS.spacing * PARAMS.spacing) * closing *
           pair.slope;
}

/* The same for the pressure of an image, which it has from its original as if at rest. */
FUNCTION real image_push(Context cx, Self self, Image image, Neighbour j, real pressure) {
    real rise = dot3(self.gravity, sub3(image.direct, image.pair.offset));
    return image.pair.slope *
           (pressure + greater(GATHER4(stress, j).w + rise, splat(PARAMS.min_pressure)));
}

#endif
