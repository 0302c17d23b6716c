/* The part of lanes.h that needs AVX2. lanes_portable.h says what each function does. */
#ifndef SPUME_CPU_LANES_AVX2_H
#define SPUME_CPU_LANES_AVX2_H

#include <immintrin.h>

typedef whole Packing;

FUNCTION whole lane_numbers(void) {
    return (whole){0, 1, 2, 3, 4, 5, 6, 7};
}

FUNCTION unsigned lane_bits(mask selected) {
    return (unsigned)_mm256_movemask_ps((real)selected);
}

FUNCTION real choose(mask selected, real a, real b) {
    return _mm256_blendv_ps(b, a, (real)selected);
}

FUNCTION real lesser(real a, real b) {
    return _mm256_min_ps(a, b);
}

FUNCTION real greater(real a, real b) {
    return _mm256_max_ps(a, b);
}

FUNCTION real root(real value) {
    return _mm256_sqrt_ps(value);
}

/* Transposes the 4 x 4 blocks in the low and the high halves. */
FUNCTION real4 transpose(real a, real b, real c, real d) {
    real ab_low = _mm256_unpacklo_ps(a, b);
    real ab_high = _mm256_unpackhi_ps(a, b);
    real cd_low = _mm256_unpacklo_ps(c, d);
    real cd_high = _mm256_unpackhi_ps(c, d);
    return (real4){{_mm256_shuffle_ps(ab_low, cd_low, 0x44),
                    _mm256_shuffle_ps(ab_low, cd_low, 0xee),
                    _mm256_shuffle_ps(ab_high, cd_high, 0x44)},
                   _mm256_shuffle_ps(ab_high, cd_high, 0xee)};
}

/* Loads and a transpose are faster than the hardware's gathers. */
FUNCTION real4 load_records(const float *const record[LANES]) {
    return transpose(
        _mm256_loadu2_m128(record[4], record[0]), _mm256_loadu2_m128(record[5], record[1]),
        _mm256_loadu2_m128(record[6], record[2]), _mm256_loadu2_m128(record[7], record[3]));
}

FUNCTION void store_records(float *records, real4 value) {
    real4 rows = transpose(value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    _mm256_storeu2_m128(records + 16, records, rows.xyz.x);
    _mm256_storeu2_m128(records + 20, records + 4, rows.xyz.y);
    _mm256_storeu2_m128(records + 24, records + 8, rows.xyz.z);
    _mm256_storeu2_m128(records + 28, records + 12, rows.w);
}

FUNCTION Packing packing_of(unsigned bits, const PackTable table) {
    return (Packing)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)table[bits]));
}

FUNCTION real packed(real value, Packing packing) {
    return _mm256_permutevar8x32_ps(value, (__m256i)packing);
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
    real4 low = transpose(row[0], row[1], row[2], row[3]);
    real4 high = transpose(row[4], row[5], row[6], row[7]);
    const real lows[4] = {low.xyz.x, low.xyz.y, low.xyz.z, low.w};
    const real highs[4] = {high.xyz.x, high.xyz.y, high.xyz.z, high.w};
    for (size_t k = 0; k < 4; k++) {
        store(values + k * LANES, _mm256_permute2f128_ps(lows[k], highs[k], 0x20));
        store(values + (k + 4) * LANES, _mm256_permute2f128_ps(lows[k], highs[k], 0x31));
    }
}

#endif
