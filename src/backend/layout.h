/* The constants that passes read. This is both C and GLSL, so the structs follow std140: vectors
 * come first, and arrays hold only vectors.
 *
 * Passes work per unit of rest density: a density is a ratio to it, and a pressure is divided by
 * it (m2/s2). Positions are relative to the simulation's origin. */
#ifndef SPUME_BACKEND_LAYOUT_H
#define SPUME_BACKEND_LAYOUT_H

/* Options choose fields and actions, and are constants to the compilers of the passes. */
#define OPTION_WENDLAND 0x1u
#define OPTION_ADAPTIVE 0x2u
#define OPTION_CONTINUITY 0x4u
#define OPTION_INCOMPRESSIBLE 0x8u
#define OPTION_IMPLICIT_VISCOSITY 0x10u
#define OPTION_NO_SLIP 0x20u
#define OPTION_TENSION 0x40u
#define OPTION_ACCURATE 0x80u        /* the accurate scheme; without it, the fast one */
#define OPTION_NOZZLES 0x100u        /* some particles may be held by a nozzle */
#define OPTION_ACCURATE_SOLVE 0x200u /* both accurate and incompressible */
#define OPTION_THICK 0x400u          /* viscosity keeps particles from finding their places */
#define OPTION_DYE 0x800u            /* particles carry a colour, which no pass reads */
#define OPTION_PERIODIC 0x1000u      /* two of the tank's faces are joined */

#define REMOVED_ID 0xffffffffu

/* In spacings: how far a nozzle carries a particle. It grows to its volume over the first. */
#define NOZZLE_LENGTH 1.5f

/* In spacings: how much nearer a solid must be than an earlier one to take a particle's load. Ties
 * are common, over flush faces and in creases, and rounding is not to decide them. */
#define NEAREST_LEAD 0.005f

STRUCT(Params) {
    Float4 brush_a, brush_b; /* the arguments of the passes in physics/tools.h */
    Float4 period;           /* the tank's length along each periodic axis, and otherwise 0 */
    Float4 cell_rows[3];     /* then a position's cell is these times it; see backend/grid.c */

    int dimensions;
    float spacing;
    float radius, max_radius; /* of the kernel's support, and its bound where it adapts */
    float kernel_scale;       /* particle volume times the kernel's normalisation at `radius` */
    float slope_scale;        /* a further factor on the kernel's slope */
    float lattice_crowding;   /* the soft count of neighbours in a full lattice */
    float adapt_rate;         /* 1/s */

    float stiffness;       /* sound speed squared */
    float rest;            /* the density at which the pressure is zero */
    float min_pressure;    /* 0 where the liquid may not pull */
    float diffusion;       /* of density, m2/s */
    float anchor_rate;     /* at which density returns to the summed one, 1/s */
    float bulk_damping;    /* pressure per rate of compression, m2/s */
    float viscosity;       /* m2/s */
    float damping;         /* artificial viscosity: alpha c h / 2, m2/s */
    float relief;          /* the share of it that is cancelled in linear flow */
    float tension;         /* surface tension, m3/s2 */
    float shifting;        /* how fast particles diffuse away from crowding, m2/s */
    float strain_shifting; /* the same in a thick liquid, in squared spacings per unit of strain */

    float wall_reach; /* beyond this distance a wall adds no density */
    float wall_gap;   /* no particle comes closer to a wall than this */
    float head_unit;  /* the pressure that areas are multiplied by, to be counted with loads */
    float load_unit;  /* the acceleration that loads are counted in, as integers */

    float max_step, min_step;
    float solve_step; /* pressure is solved for the step that the flow allows, up to this; or 0 */
    float courant_length, signal_speed; /* dt <= courant_length / (signal_speed + top speed) */
    float force_length;                 /* dt^2 <= force_length / top acceleration */
    float speed_limit;                  /* above it, the simulation has blown up */
    int fixed_step;

    float tolerance;
    float compression_limit; /* above it, steps are shortened */
    float least_stiffness;   /* of the accurate solve */
    float lattice_diagonal;  /* of the pressure system, 1/m2 */
    float pressure_spectrum; /* a bound on that system's eigenvalues, over its diagonal */
    float viscous_spectrum;  /* a bound on the viscous operator's eigenvalues, 1/s */

    /* A cell's key is (x + stride_y y + stride_z z) & key_mask. */
    uint stride_y, stride_z, key_mask;
    uint list_stride, list_rows; /* set by the gpu backend */
};

#define COLLIDER_BOX 0
#define COLLIDER_SPHERE 1
#define COLLIDER_CYLINDER 2
#define COLLIDER_MESH 3

/* The tank, a solid, a drain or a nozzle. */
STRUCT(Collider) {
    Float4 center;
    Float4 axis_x, axis_y, axis_z; /* w: half the extent along it */
    Float4 pivot;                  /* the centre of mass, or a hinge; w: the bounding radius */
    Float4 velocity;               /* of the pivot; w: particle mass over its mass, 0 unless free */
    Float4 spin;                   /* w: the mass of a layer of liquid around it, over its own */
    Float4 acceleration;           /* of a free body, but for pressure; w: its top over the pivot */
    Float4 turn_x, turn_y, turn_z; /* rows of the inverse inertia, times the particle mass */
    Float4 slide;                  /* the one way that a force moves the pivot; w: 1 if any way */
    Float4 grid_origin;            /* of a mesh's distances; w: nodes per metre */
    Int4 grid_size;                /* w: where its values start */
    Int4 kind;                     /* x; y: 1 if liquid sticks; z, w: 1 if it recurs along x, y */
};

#define BODY_SLOTS 1001 /* the tank and the solids */
#define COLLIDER_SLOTS 1081
#define OUTLET_SLOTS 4
#define ABSORBER_SLOTS 8
#define WALL_SEGMENTS 192

/* Walls are numbered: the tank's planes, then the solids. Colliders are: the tank, the solids,
 * the drains, then the nozzles. */
STRUCT(Boundary) {
    Float4 gravity; /* less the tank's acceleration; w: the head of a spacing's depth */
    /* Planes, for physics/zones.h. */
    Float4 outlet_ramps[OUTLET_SLOTS];         /* 0 where the zone begins, and 1 at the face */
    Float4 outlet_depths[OUTLET_SLOTS];        /* under the level, in spacings */
    Float4 absorber_ramps[6 * ABSORBER_SLOTS]; /* the least of six is the root of the rate */
    Float4 absorbed_axes;                      /* 1 for each that is damped */
    Float4 planes[6];                          /* distance = dot(xyz, position) + w */
    Float4 profile[WALL_SEGMENTS];  /* a wall's density by distance: cubics over wall_reach */
    Float4 slab_origin, slab_scale; /* a position's slabs are (position - origin) scale */
    int slab_count, row_words;      /* see backend/scenery.h */
    int plane_count, solid_count, drain_count;
    int nozzle_count; /* 0 unless one has a motion */
    int outlet_count, absorber_count;
    int moving;      /* whether any wall may have a velocity */
    int weighs_tank; /* whether LOAD_MEASURED must be right for the tank too */
};

/* Sets of loads on the bodies, each the sum of the accelerations that they take from particles. */
#define LOAD_PRESSURE 0 /* on free bodies */
#define LOAD_FRICTION 1 /* on free bodies */
#define LOAD_MEASURED 2 /* both, on all bodies */
#define LOAD_HEAD 3     /* not a load, but sums over a free body's wet area: see image_loads.h */
#define LOAD_STATIC 4   /* what still liquid at that head would put on that area */
#define LOAD_SETS 5

/* Where the field `load` has a force. Its torque about the pivot comes next. */
#define LOAD_AT(body, set) (2 * (LOAD_SETS * (body) + (set)))

#endif
