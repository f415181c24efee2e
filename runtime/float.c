/* float, in software. */
#include <stdint.h>

typedef uint32_t Bits;
enum { EXPONENT_BITS = 8, FRACTION_BITS = 23 };
#define NAME(before, after) before##sf##after

/* The upper half of the product, with its lowest bit set if the lower half is not 0. */
static inline Bits multiply_high(Bits a, Bits b)
{
    uint64_t product = (uint64_t)a * b;
    return product >> 32 | ((uint32_t)product != 0);
}

#include "soft_float.h"

Bits __truncdfsf2(uint64_t number)
{
    return from_other_format(number, 11, 52);
}
