/* The part of lanes.h that is left to the compiler, for any processor. */
#ifndef SPUME_CPU_LANES_PORTABLE_H
#define SPUME_CPU_LANES_PORTABLE_H

/* For each lane, the lane that it takes its value from. */
typedef whole Packing;

FUNCTION whole lane_numbers(void) {
    return (whole){0, 1, 2, 3};
}

/* Bit k is lane k. */
FUNCTION unsigned lane_bits(mask selected) {
    whole bits = selected & (whole){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}

FUNCTION real choose(mask selected, real a, real b) {
    return (real)((selected & (whole)a) | (~selected & (whole)b));
}

/* Both give b if either is NaN. */
FUNCTION real lesser(real a, real b) {
    return choose(a < b, a, b);
}

FUNCTION real greater(real a, real b) {
    return choose(a > b, a, b);
}

FUNCTION real root(real value) {
    return (real){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}

FUNCTION real4 transpose(real a, real b, real c, real d) {
    return (real4){{{a[0], b[0], c[0], d[0]}, {a[1], b[1], c[1], d[1]}, {a[2], b[2], c[2], d[2]}},
                   {a[3], b[3], c[3], d[3]}};
}

/* One record of four floats for each lane. */
FUNCTION real4 load_records(const float *const record[LANES]) {
    return transpose(load(record[0]), load(record[1]), load(record[2]), load(record[3]));
}

FUNCTION void store_records(float *records, real4 value) {
    real4 rows = transpose(value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    store(records, rows.xyz.x);
    store(records + 4, rows.xyz.y);
    store(records + 8, rows.xyz.z);
    store(records + 12, rows.w);
}

/* Moves the lanes in `bits` to the front. */
FUNCTION Packing packing_of(unsigned bits, const PackTable table) {
    return (Packing){table[bits][0], table[bits][1], table[bits][2], table[bits][3]};
}

FUNCTION real packed(real value, Packing packing) {
    return (real){value[packing[0]], value[packing[1]], value[packing[2]], value[packing[3]]};
}

/* Of one vector's bits: a table of sixteen counts, one in each hexadecimal digit. */
FUNCTION unsigned bit_count(unsigned bits) {
    return (unsigned)(0x4332322132212110U >> (4 * bits)) & 15;
}

FUNCTION Record record_min(Record a, Record b) {
    return lesser(a, b);
}

FUNCTION Record record_max(Record a, Record b) {
    return greater(a, b);
}

FUNCTION void store_transposed(uint32_t *values, const real row[LANES]) {
    store_records((float *)values, (real4){{row[0], row[1], row[2]}, row[3]});
}

#endif
