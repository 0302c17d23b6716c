/* The accurate scheme's walls: mirror images of a particle and of its neighbours. */
#ifndef SPUME_REFERENCE_IMAGES_H
#define SPUME_REFERENCE_IMAGES_H

#include "reference/kernel.h"
#include "reference/walls.h"

/* A set of walls has a bit for each of the tank's planes, and then this one. */
enum { SOLID_WALL = 1 << 6 };

/* Particle j, mirrored in some walls, as particle i sees it. */
typedef struct Image {
    size_t i, j;
    unsigned walls;
    Vec offset; /* half the gradient at i of the squared distance */
    double distance, weight, slope;

    unsigned near; /* these two say where the walk is */
    size_t at;
} Image;

/* for (Image image = images_of(r, i); next_image(r, &image);) visits all that are in reach. */
Image images_of(const Reference *r, size_t i);
bool next_image(const Reference *r, Image *image);

/* Half the rate at which its squared distance falls, with `velocity` or `predicted`. */
double image_closing(const Reference *r, const Image *image, FieldId motion);
/* The multiples of its offset that pressure and artificial viscosity accelerate i by. */
double image_pressure(const Reference *r, const Image *image);
double image_damping(const Reference *r, const Image *image);
/* What the second is for any pair, per unit of closing; `slope` is negative. */
double damping_weight(const Reference *r, double distance, double slope);

/* To the solids, from the `contact` field. */
double solid_distance(const Reference *r, size_t i);
/* The area of them that particle i covers, over a particle's volume. */
double covered_area(const Reference *r, size_t i);

#endif
