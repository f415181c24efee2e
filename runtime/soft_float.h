/* IEEE 754 arithmetic on the bits of a number, rounding to the nearest and ties to even.
 *
 * The includer defines Bits, FRACTION_BITS, EXPONENT_BITS and multiply_high. Without an FPU, gcc passes and returns a
 * float as it does a uint32_t, and a double as it does a uint64_t. */

enum {
    WIDTH = 1 + EXPONENT_BITS + FRACTION_BITS,
    MAX_EXPONENT = (1 << EXPONENT_BITS) - 1,
    BIAS = MAX_EXPONENT / 2,
    POINT = WIDTH - 2, /* where an unpacked number has its leading 1, which leaves room for a carry */
    SPARE_BITS = POINT - FRACTION_BITS,
};

#define BIT(number) ((Bits)1 << (number))
#define SIGN BIT(WIDTH - 1)
#define INFINITE ((Bits)MAX_EXPONENT << FRACTION_BITS)
#define NOT_A_NUMBER (INFINITE | BIT(FRACTION_BITS - 1))

/* Its value is significand * 2^(exponent - BIAS - POINT). */
typedef struct {
    int exponent;
    Bits significand;
} Magnitude;

static inline Bits absolute(Bits number)
{
    return number & ~SIGN;
}

static inline int is_unordered(Bits a, Bits b)
{
    return absolute(a) > INFINITE || absolute(b) > INFINITE;
}

/* What is shifted out sticks in the lowest bit, for the rounding. */
static inline Bits shift_down(Bits bits, int count)
{
    if (count >= WIDTH)
        return bits != 0;
    Bits kept = bits >> count;
    return kept | (kept << count != bits);
}

/* The significand is not 0. */
static inline Magnitude normalise(int exponent, Bits significand)
{
    if (significand & SIGN)
        return (Magnitude){exponent + 1, significand >> 1 | (significand & 1)};
    for (; significand < BIT(POINT - 8); significand <<= 8)
        exponent -= 8;
    for (; !(significand & BIT(POINT)); significand <<= 1)
        exponent--;
    return (Magnitude){exponent, significand};
}

/* The number is finite and not 0. */
static inline Magnitude unpack(Bits number)
{
    int exponent = absolute(number) >> FRACTION_BITS;
    Bits fraction = (number & (BIT(FRACTION_BITS) - 1)) << SPARE_BITS;
    return exponent ? (Magnitude){exponent, fraction | BIT(POINT)} : normalise(1, fraction);
}

static Bits pack(Bits sign, int exponent, Bits significand)
{
    if (!significand)
        return sign;
    Magnitude size = normalise(exponent, significand);
    if (size.exponent >= MAX_EXPONENT)
        return sign | INFINITE;
    if (size.exponent < 1)
        size = (Magnitude){1, shift_down(size.significand, 1 - size.exponent)};
    Bits rounded = (size.significand + BIT(SPARE_BITS - 1) - 1 + (size.significand >> SPARE_BITS & 1)) >> SPARE_BITS;
    /* The leading 1, and a carry from the rounding, add to the exponent. */
    return sign | (((Bits)(size.exponent - 1) << FRACTION_BITS) + rounded);
}

static Bits add(Bits a, Bits b)
{
    if (absolute(a) < absolute(b)) {
        Bits larger = b;
        b = a;
        a = larger;
    }
    if (absolute(a) > INFINITE || (absolute(a) == INFINITE && b == (a ^ SIGN)))
        return NOT_A_NUMBER;
    if (b == (a ^ SIGN))
        return 0;
    if (absolute(a) == INFINITE || !absolute(b))
        return a;
    Magnitude x = unpack(a), y = unpack(b);
    Bits aligned = shift_down(y.significand, x.exponent - y.exponent);
    return pack(a & SIGN, x.exponent, (a ^ b) & SIGN ? x.significand - aligned : x.significand + aligned);
}

static inline Bits multiply(Bits a, Bits b)
{
    Bits sign = (a ^ b) & SIGN;
    int has_zero = !absolute(a) || !absolute(b);
    if (absolute(a) >= INFINITE || absolute(b) >= INFINITE)
        return has_zero || is_unordered(a, b) ? NOT_A_NUMBER : sign | INFINITE;
    if (has_zero)
        return sign;
    Magnitude x = unpack(a), y = unpack(b);
    return pack(sign, x.exponent + y.exponent - BIAS, multiply_high(x.significand << 1, y.significand << 1));
}

static inline Bits divide(Bits a, Bits b)
{
    enum { STEPS = FRACTION_BITS + 4 };
    Bits sign = (a ^ b) & SIGN, quotient = 0;
    if (absolute(a) == INFINITE || !absolute(b))
        return absolute(a) == absolute(b) || is_unordered(a, b) ? NOT_A_NUMBER : sign | INFINITE;
    if (absolute(a) > INFINITE || absolute(b) >= INFINITE || !absolute(a))
        return is_unordered(a, b) ? NOT_A_NUMBER : sign;
    Magnitude x = unpack(a), y = unpack(b);
    for (short step = STEPS; step--; x.significand += x.significand) {
        quotient += quotient;
        if (x.significand >= y.significand) {
            x.significand -= y.significand;
            quotient++;
        }
    }
    return pack(sign, x.exponent - y.exponent + BIAS, quotient << (POINT + 1 - STEPS) | (x.significand != 0));
}

/* Below, at or above 0, as a is to b. */
static int compare(Bits a, Bits b, int if_unordered)
{
    if (is_unordered(a, b))
        return if_unordered;
    if (a == b || !absolute(a | b))
        return 0;
    return (a < b) == !((a | b) & SIGN) ? -1 : 1;
}

/* number * 2^power */
static Bits from_integer(int is_negative, uint64_t number, int power)
{
    for (; number != (Bits)number; number = number >> 1 | (number & 1))
        power++;
    return pack(is_negative ? SIGN : 0, BIAS + POINT + power, number);
}

static inline Bits from_signed(int64_t number)
{
    return from_integer(number < 0, number < 0 ? -(uint64_t)number : (uint64_t)number, 0);
}

static uint64_t to_integer(Bits number)
{
    int power = (int)(absolute(number) >> FRACTION_BITS) - BIAS;
    if (power < 0)
        return 0;
    Bits significand = unpack(number).significand;
    uint64_t whole = power <= POINT ? significand >> (POINT - power)
                     : power < 64   ? (uint64_t)significand << (power - POINT)
                                    : INT64_MAX;
    return number & SIGN ? -whole : whole;
}

static inline Bits from_other_format(uint64_t number, int exponent_bits, int fraction_bits)
{
    int most = (1 << exponent_bits) - 1, exponent = number >> fraction_bits & most;
    int is_negative = number >> (exponent_bits + fraction_bits);
    uint64_t one = (uint64_t)1 << fraction_bits, fraction = number & (one - 1);
    if (exponent == most)
        return fraction ? NOT_A_NUMBER : (is_negative ? SIGN : 0) | INFINITE;
    return from_integer(is_negative, exponent ? fraction | one : fraction << 1, exponent - most / 2 - fraction_bits);
}

/* gcc's names have the format in them: NAME(__add, 3) is __addsf3 or __adddf3. */

Bits NAME(__add, 3)(Bits a, Bits b)
{
    return add(a, b);
}

Bits NAME(__sub, 3)(Bits a, Bits b)
{
    return add(a, b ^ SIGN);
}

Bits NAME(__mul, 3)(Bits a, Bits b)
{
    return multiply(a, b);
}

Bits NAME(__div, 3)(Bits a, Bits b)
{
    return divide(a, b);
}

int NAME(__unord, 2)(Bits a, Bits b)
{
    return is_unordered(a, b);
}

int NAME(__le, 2)(Bits a, Bits b)
{
    return compare(a, b, 1);
}

int NAME(__ge, 2)(Bits a, Bits b)
{
    return compare(a, b, -1);
}

Bits NAME(__floatsi, )(int32_t number)
{
    return pack(number < 0 ? SIGN : 0, BIAS + POINT, number < 0 ? -(uint32_t)number : (uint32_t)number);
}

Bits NAME(__floatunsi, )(uint32_t number)
{
    return pack(0, BIAS + POINT, number);
}

Bits NAME(__floatdi, )(int64_t number)
{
    return from_signed(number);
}

Bits NAME(__floatundi, )(uint64_t number)
{
    return from_integer(0, number, 0);
}

int32_t NAME(__fix, si)(Bits number)
{
    return to_integer(number);
}

int64_t NAME(__fix, di)(Bits number)
{
    return to_integer(number);
}

#define QUOTE(name) #name
#define SAME_AS(name) __attribute__((alias(QUOTE(name))))

int NAME(__eq, 2)(Bits a, Bits b) SAME_AS(NAME(__le, 2));
int NAME(__ne, 2)(Bits a, Bits b) SAME_AS(NAME(__le, 2));
int NAME(__lt, 2)(Bits a, Bits b) SAME_AS(NAME(__le, 2));
int NAME(__gt, 2)(Bits a, Bits b) SAME_AS(NAME(__ge, 2));
int32_t NAME(__fixuns, si)(Bits number) SAME_AS(NAME(__fix, si));
int64_t NAME(__fixuns, di)(Bits number) SAME_AS(NAME(__fix, di));
