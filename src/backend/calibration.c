#include "backend/calibration.h"

#include "base/vector.h"

typedef struct Stencil {
    int dimensions, extent;
    bool wendland;
    double support, scale;
} Stencil;

static double weight_at(const Stencil *stencil, double r) {
    double q = fmin(r / stencil->support, 1);
    if (stencil->wendland)
        return stencil->scale * pow(1 - q, 4) * (1 + 4 * q);
    return stencil->scale * (2 * pow(1 - q, 3) - 8 * pow(fmax(0.5 - q, 0), 3));
}

static const double NUDGE = 1e-5;

static double derivative_at(const Stencil *stencil, double r) {
    return (weight_at(stencil, r + NUDGE) - weight_at(stencil, r - NUDGE)) / (2 * NUDGE);
}

static int layer_sites(const Stencil *stencil) {
    int side = 2 * stencil->extent + 1;
    return stencil->dimensions == 3 ? side * side : side;
}

/* From a point at height z to a site of a layer. */
static double site_distance(const Stencil *stencil, int site, double z) {
    int side = 2 * stencil->extent + 1;
    int x = site % side - stencil->extent;
    int y = stencil->dimensions == 3 ? site / side - stencil->extent : 0;
    return vec_length(vec(x, y, z));
}

/* The density from the layers at z, z + 1, z + 2 and so on. */
static double layers_from(const Stencil *stencil, double z) {
    double sum = 0;
    for (int layer = 0; z + layer < stencil->support; layer++)
        for (int site = 0; site < layer_sites(stencil); site++)
            sum += weight_at(stencil, site_distance(stencil, site, z + layer));
    return sum;
}

/* The height of the last layer of liquid that reaches behind the wall. */
static double last_layer(const Stencil *stencil) {
    return ceil(stencil->support) - 1.5;
}

/* The density that a wall adds at distance d. At each layer's resting height it is that of the
 * lattice continued behind the wall. Its slope there is twice that lattice's, as if the hidden
 * layers were mirror images; only then does the wall's force balance a uniform pressure. */
static double wall_density(const Stencil *stencil, double d) {
    double layer = fmin(fmax(d, 0.5), last_layer(stencil));
    double mirrored = layer + sin(2 * PI * (layer - 0.5)) / (2 * PI) + 2 * (d - layer);
    return layers_from(stencil, mirrored + 0.5);
}

static void tabulate_wall(const Stencil *stencil, Calibration *calibration) {
    calibration->wall_reach = (last_layer(stencil) + stencil->support - 0.5) / 2;
    double width = calibration->wall_reach / WALL_SEGMENTS;
    double value[WALL_SEGMENTS + 1] = {0};
    double slope[WALL_SEGMENTS + 1] = {0};
    for (int i = 0; i < WALL_SEGMENTS; i++) {
        double above = wall_density(stencil, i * width + NUDGE);
        double below = wall_density(stencil, i * width - NUDGE);
        value[i] = (above + below) / 2;
        slope[i] = (above - below) / (2 * NUDGE) * width;
    }
    for (int i = 0; i < WALL_SEGMENTS; i++) {
        double rise = value[i + 1] - value[i];
        calibration->wall_profile[i] = (Float4){(float)value[i], (float)slope[i],
                                                (float)(3 * rise - 2 * slope[i] - slope[i + 1]),
                                                (float)(slope[i] + slope[i + 1] - 2 * rise)};
    }
}

enum { WAVES = 32 };

void calibrate(int dimensions, bool wendland, double support, Calibration *calibration) {
    Stencil stencil = {dimensions, (int)ceil(support), wendland, support, 1};
    stencil.scale = 1 / layers_from(&stencil, -stencil.extent);
    *calibration = (Calibration){.kernel_scale = stencil.scale,
                                 .neighbours = dimensions == 3 ? 4 * PI / 3 * pow(support, 3)
                                                               : PI * support * support};

    double unit_integral =
        dimensions == 3 ? (wendland ? 2 * PI / 21 : PI / 8) : (wendland ? PI / 7 : 7 * PI / 40);
    calibration->integral = stencil.scale * unit_integral * pow(support, dimensions);

    double moment = 0;
    double response[WAVES] = {0}; /* the gradient of a wave along z */
    for (int z = -stencil.extent; z <= stencil.extent; z++)
        for (int site = 0; site < layer_sites(&stencil); site++) {
            double r = site_distance(&stencil, site, z);
            calibration->crowding += fmin(fmax(2.5 * (1 - r * r / (support * support)), 0), 1);
            if (r == 0)
                continue;
            double derivative = derivative_at(&stencil, r);
            calibration->diagonal += derivative * derivative;
            calibration->laplacian -= 2 * derivative / r;
            moment -= derivative / r * z * z;
            for (int wave = 0; wave < WAVES; wave++)
                response[wave] += derivative * z / r * sin(PI * wave / WAVES * z);
        }
    for (int wave = 0; wave < WAVES; wave++)
        calibration->stiffest = fmax(calibration->stiffest, response[wave] * response[wave]);
    calibration->slope_scale = 1 / moment;
    tabulate_wall(&stencil, calibration);
}
