/* The part of lanes.h that needs AVX-512. lanes_portable.h says what each function does. */
#ifndef SPUME_CPU_LANES_AVX512_H
#define SPUME_CPU_LANES_AVX512_H

#include <immintrin.h>

typedef __mmask16 Packing;

FUNCTION whole lane_numbers(void) {
    return (whole){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

FUNCTION unsigned lane_bits(mask selected) {
    return _mm512_movepi32_mask((__m512i)selected);
}

FUNCTION real choose(mask selected, real a, real b) {
    return (real)_mm512_ternarylogic_epi32((__m512i)selected, (__m512i)a, (__m512i)b, 0xca);
}

FUNCTION real lesser(real a, real b) {
    return _mm512_min_ps(a, b);
}

FUNCTION real greater(real a, real b) {
    return _mm512_max_ps(a, b);
}

FUNCTION real root(real value) {
    return _mm512_sqrt_ps(value);
}

/* Transposes the 4 x 4 block in each quarter. */
FUNCTION real4 transpose(real a, real b, real c, real d) {
    real ab_low = _mm512_unpacklo_ps(a, b);
    real ab_high = _mm512_unpackhi_ps(a, b);
    real cd_low = _mm512_unpacklo_ps(c, d);
    real cd_high = _mm512_unpackhi_ps(c, d);
    return (real4){{_mm512_shuffle_ps(ab_low, cd_low, 0x44),
                    _mm512_shuffle_ps(ab_low, cd_low, 0xee),
                    _mm512_shuffle_ps(ab_high, cd_high, 0x44)},
                   _mm512_shuffle_ps(ab_high, cd_high, 0xee)};
}

/* Transposes the quarters themselves. */
FUNCTION real4 transpose_quarters(real a, real b, real c, real d) {
    real ab_low = _mm512_shuffle_f32x4(a, b, 0x44);
    real ab_high = _mm512_shuffle_f32x4(a, b, 0xee);
    real cd_low = _mm512_shuffle_f32x4(c, d, 0x44);
    real cd_high = _mm512_shuffle_f32x4(c, d, 0xee);
    return (real4){{_mm512_shuffle_f32x4(ab_low, cd_low, 0x88),
                    _mm512_shuffle_f32x4(ab_low, cd_low, 0xdd),
                    _mm512_shuffle_f32x4(ab_high, cd_high, 0x88)},
                   _mm512_shuffle_f32x4(ab_high, cd_high, 0xdd)};
}

FUNCTION real every_fourth(const float *const *record) {
    real row = _mm512_castps128_ps512(_mm_loadu_ps(record[0]));
    row = _mm512_insertf32x4(row, _mm_loadu_ps(record[4]), 1);
    row = _mm512_insertf32x4(row, _mm_loadu_ps(record[8]), 2);
    return _mm512_insertf32x4(row, _mm_loadu_ps(record[12]), 3);
}

FUNCTION real4 load_records(const float *const record[LANES]) {
    return transpose(every_fourth(record), every_fourth(record + 1), every_fourth(record + 2),
                     every_fourth(record + 3));
}

FUNCTION real4 load_own(const float *records) {
    real4 rows = transpose_quarters(load(records), load(records + 16), load(records + 32),
                                    load(records + 48));
    return transpose(rows.xyz.x, rows.xyz.y, rows.xyz.z, rows.w);
}

/* Masked broadcasts are faster than inserts, and than the hardware's gather. */
FUNCTION real load_floats(const float *const value[LANES]) {
    real row[4];
    for (size_t k = 0; k < 4; k++) {
        row[k] = splat(*value[k]);
        row[k] = _mm512_mask_broadcastss_ps(row[k], 0x00f0, _mm_load_ss(value[k + 4]));
        row[k] = _mm512_mask_broadcastss_ps(row[k], 0x0f00, _mm_load_ss(value[k + 8]));
        row[k] = _mm512_mask_broadcastss_ps(row[k], 0xf000, _mm_load_ss(value[k + 12]));
    }
    return transpose(row[0], row[1], row[2], row[3]).xyz.x;
}

FUNCTION void store_quarters(float *first, size_t stride, real a, real b, real c, real d) {
    real4 rows = transpose_quarters(a, b, c, d);
    store(first, rows.xyz.x);
    store(first + stride, rows.xyz.y);
    store(first + 2 * stride, rows.xyz.z);
    store(first + 3 * stride, rows.w);
}

FUNCTION void store_records(float *records, real4 value) {
    real4 rows = transpose(value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    store_quarters(records, LANES, rows.xyz.x, rows.xyz.y, rows.xyz.z, rows.w);
}

FUNCTION Packing packing_of(unsigned bits, const PackTable table) {
    (void)table;
    return (Packing)bits;
}

/* Into its own register, since the form that zeroes has a false dependency on Zen. */
FUNCTION real packed(real value, Packing packing) {
    return _mm512_mask_compress_ps(value, packing, value);
}

FUNCTION unsigned bit_count(unsigned bits) {
    return (unsigned)__builtin_popcount(bits);
}

FUNCTION Record record_min(Record a, Record b) {
    return _mm_min_ps(a, b);
}

FUNCTION Record record_max(Record a, Record b) {
    return _mm_max_ps(a, b);
}

FUNCTION void store_transposed(uint32_t *values, const real row[LANES]) {
    real block[4][4];
    for (size_t k = 0; k < 4; k++) {
        real4 columns = transpose(row[4 * k], row[4 * k + 1], row[4 * k + 2], row[4 * k + 3]);
        block[0][k] = columns.xyz.x;
        block[1][k] = columns.xyz.y;
        block[2][k] = columns.xyz.z;
        block[3][k] = columns.w;
    }
    for (size_t k = 0; k < 4; k++)
        store_quarters((float *)values + k * LANES, 4 * (size_t)LANES, block[k][0], block[k][1],
                       block[k][2], block[k][3]);
}

#endif
