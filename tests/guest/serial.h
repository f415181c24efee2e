/* How a test program on the Amiga reports. */
#pragma once

#include <stdint.h>

static void put_char(char letter)
{
    enum { TRANSMIT_BUFFER_EMPTY = 1 << 13, STOP_BIT = 1 << 8 };
    *(volatile uint16_t *)0xDFF032 = 30; /* SERPER */
    while (!(*(volatile uint16_t *)0xDFF018 & TRANSMIT_BUFFER_EMPTY))
        ;
    *(volatile uint16_t *)0xDFF030 = STOP_BIT | (uint8_t)letter;
}

static inline void put_text(const char *text)
{
    while (*text)
        put_char(*text++);
}

static inline void put_hex(uint32_t number)
{
    for (int shift = 28; shift >= 0; shift -= 4)
        put_char("0123456789abcdef"[number >> shift & 15]);
}
