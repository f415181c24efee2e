/* What gcc calls for __builtin_clz and its kin. */
#include <stdint.h>

int __clzsi2(uint32_t number)
{
    if (!number)
        return 32;
    int count = 0;
    for (; !(number >> 24); number <<= 8)
        count += 8;
    for (; (int32_t)number > 0; number <<= 1)
        count++;
    return count;
}

int __clzdi2(uint64_t number)
{
    return number >> 32 ? __clzsi2(number >> 32) : 32 + __clzsi2(number);
}

int __ctzsi2(uint32_t number)
{
    return number ? 31 - __clzsi2(number & -number) : 32;
}

int __ctzdi2(uint64_t number)
{
    return (uint32_t)number ? __ctzsi2(number) : 32 + __ctzsi2(number >> 32);
}

int __ffssi2(uint32_t number)
{
    return number ? __ctzsi2(number) + 1 : 0;
}

int __ffsdi2(uint64_t number)
{
    return number ? __ctzdi2(number) + 1 : 0;
}

int ffs(int number)
{
    return __ffssi2(number);
}

int __clrsbsi2(int32_t number)
{
    return __clzsi2(number < 0 ? ~number : number) - 1;
}

int __clrsbdi2(int64_t number)
{
    return __clzdi2(number < 0 ? ~number : number) - 1;
}

int __popcountsi2(uint32_t number)
{
    number -= number >> 1 & 0x55555555;
    number = (number & 0x33333333) + (number >> 2 & 0x33333333);
    uint16_t nibbles = number + (number >> 16);
    uint16_t bytes = (nibbles & 0x0F0F) + (nibbles >> 4 & 0x0F0F);
    return (uint8_t)(bytes + (bytes >> 8));
}

int __popcountdi2(uint64_t number)
{
    return __popcountsi2(number) + __popcountsi2(number >> 32);
}

int __paritysi2(uint32_t number)
{
    return __popcountsi2(number) & 1;
}

int __paritydi2(uint64_t number)
{
    return __paritysi2(number ^ number >> 32);
}

uint32_t __bswapsi2(uint32_t number)
{
    __asm__("ror.w #8,%0\n\tswap %0\n\tror.w #8,%0" : "+d"(number) : : "cc");
    return number;
}

uint64_t __bswapdi2(uint64_t number)
{
    return (uint64_t)__bswapsi2(number) << 32 | __bswapsi2(number >> 32);
}
