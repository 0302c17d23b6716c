/* Numbers as binary files hold them, at any alignment. */
#ifndef SPUME_IMPORT_BINARY_H
#define SPUME_IMPORT_BINARY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum NumberKind { NUMBER_UNSIGNED, NUMBER_SIGNED, NUMBER_REAL } NumberKind;

typedef struct NumberType {
    NumberKind kind;
    size_t size; /* 1, 2, 4 or 8 bytes */
    bool big_endian;
} NumberType;

static inline bool is_float(NumberType type) {
    return type.kind == NUMBER_REAL && type.size == sizeof(float);
}

static inline double binary_number(const char *bytes, NumberType type) {
    uint64_t bits = 0, range = 1;
    for (size_t i = 0; i < type.size; i++, range <<= 8)
        bits = bits << 8 | (unsigned char)bytes[type.big_endian ? i : type.size - 1 - i];
    if (type.kind == NUMBER_SIGNED && bits > (range - 1) / 2)
        return -(double)(range - bits);
    if (type.kind != NUMBER_REAL)
        return (double)bits;
    float single = 0;
    double full = 0;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&full, &bits, sizeof full);
    return is_float(type) ? single : full;
}

/* Little-endian. */
static inline uint32_t binary_uint32(const char *bytes) {
    return (uint32_t)binary_number(bytes, (NumberType){NUMBER_UNSIGNED, 4});
}

#endif
