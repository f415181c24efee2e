/* Denise, a pixel at a time and with no shortcuts. It shares no logic with the real one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    unsigned colours[32], bplcon0, bplcon1, bplcon2, clxcon, clxdat;
    unsigned window_start, window_stop;
    bool window_open, border_ended;
    unsigned bpldat[6], offered[6], shifting[6];
    bool offer_waits[2];
    struct {
        unsigned pos, ctl, data, datb, shifting[2];
        bool armed;
    } sprites[8];
    unsigned sprite_pixels[8]; /* they reach the screen a pixel after they leave the shift registers */
    bool attached[4];
    unsigned held, planes_before;
    bool holding;
} DeniseModel;

/* In pixels, from twice the clock of the write. */
unsigned denise_model_delay(unsigned reg);
/* Call this when the delay is over. */
void denise_model_write(DeniseModel *model, unsigned reg, unsigned value);
/* The horizontal blank. */
void denise_model_begin_line(DeniseModel *model);
/* Gives the colours of the two halves of the pixel at which the counter has this value. */
void denise_model_pixel(DeniseModel *model, unsigned counter, unsigned x, uint16_t halves[2]);
