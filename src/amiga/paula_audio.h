/* The audio channels, for the rest of Paula. */
#pragma once

#include "amiga/paula.h"

/* Moves `paula->now` on. */
void paula_audio_run(Paula *paula, uint64_t now, PaulaOutput *output);
void paula_audio_write(Paula *paula, unsigned reg, uint16_t value);
void paula_audio_set_dma(Paula *paula, unsigned channels);
uint64_t paula_audio_next_interrupt(const Paula *paula);
