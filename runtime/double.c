/* double, in software. */
#include <stdint.h>

typedef uint64_t Bits;
enum { EXPONENT_BITS = 11, FRACTION_BITS = 52 };
#define NAME(before, after) before##df##after

/* The upper half of the product, with its lowest bit set if the lower half is not 0. */
static inline Bits multiply_high(Bits a, Bits b)
{
    uint64_t a_high = a >> 32, a_low = (uint32_t)a, b_high = b >> 32, b_low = (uint32_t)b;
    uint64_t low = a_low * b_low, middle = a_high * b_low + (low >> 32), other = a_low * b_high + (uint32_t)middle;
    return (a_high * b_high + (middle >> 32) + (other >> 32)) | ((uint32_t)(low | other) != 0);
}

#include "soft_float.h"

Bits __extendsfdf2(uint32_t number)
{
    return from_other_format(number, 8, 23);
}
