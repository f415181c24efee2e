/* 64-bit division and comparison, by the names that gcc calls. */
#include <stdint.h>

static uint64_t magnitude(int64_t number)
{
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder)
{
    uint64_t rest = 0;
    if (!divisor || !((dividend | divisor) >> 32)) {
        rest = (uint32_t)dividend % (uint32_t)divisor;
        dividend = (uint32_t)dividend / (uint32_t)divisor;
    } else {
        /* The dividend's bits leave at the top as the quotient's enter at the bottom. */
        short bits = 64;
        for (; bits > 8 && (rest << 8 | dividend >> 56) < divisor; bits -= 8) {
            rest = rest << 8 | dividend >> 56;
            dividend <<= 8;
        }
        while (bits--) {
            rest += rest + ((int64_t)dividend < 0);
            dividend += dividend;
            if (rest >= divisor) {
                rest -= divisor;
                dividend |= 1;
            }
        }
    }
    if (remainder)
        *remainder = rest;
    return dividend;
}

int64_t __divmoddi4(int64_t dividend, int64_t divisor, int64_t *remainder)
{
    uint64_t rest, quotient = __udivmoddi4(magnitude(dividend), magnitude(divisor), &rest);
    if (remainder)
        *remainder = (int64_t)(dividend < 0 ? -rest : rest);
    return (int64_t)((dividend ^ divisor) < 0 ? -quotient : quotient);
}

uint64_t __udivdi3(uint64_t dividend, uint64_t divisor)
{
    return __udivmoddi4(dividend, divisor, 0);
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor)
{
    __udivmoddi4(dividend, divisor, &dividend);
    return dividend;
}

int64_t __divdi3(int64_t dividend, int64_t divisor)
{
    return __divmoddi4(dividend, divisor, 0);
}

int64_t __moddi3(int64_t dividend, int64_t divisor)
{
    __divmoddi4(dividend, divisor, &dividend);
    return dividend;
}

int __cmpdi2(int64_t left, int64_t right)
{
    return 1 + (left > right) - (left < right);
}

int __ucmpdi2(uint64_t left, uint64_t right)
{
    return 1 + (left > right) - (left < right);
}
