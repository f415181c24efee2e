/* One of the TIA's two sound channels. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SAMPLES_PER_LINE = 2 };

typedef struct {
    uint8_t divider;
    uint8_t noise; /* a five-bit shift register */
    uint8_t pulse; /* a four-bit one, whose stages invert */
} AudioChannel;

/* One audio clock. Returns the output, 0 to 15. */
uint8_t audio_clock(AudioChannel *channel, uint8_t audc, uint8_t audf, uint8_t audv);
/* Both channels pull on one resistor, so loud sounds add less than quiet ones. */
int16_t audio_mix(unsigned first, unsigned second);
