/* Plays a machine's sound as its frames are made. */
#pragma once

#include "machine/machine.h"
#include "play/sdl.h"

enum { MAX_CHANNELS = 2 };

/* Begins as zeros, but for `sdl`. */
typedef struct {
    const Sdl *sdl;
    SDL_AudioDeviceID device; /* 0 if there is none */
    unsigned rate_hz;
    float levels[MAX_CHANNELS]; /* the constant part of each channel */
    double backlog_seconds;     /* queued, on average */
} Speaker;

/* The first sound, or one at another rate, opens the device. Fails then, and only then, if there is none. */
bool speaker_play(Speaker *speaker, const Sound *sound, GError **error);
/* How long to give that sound's frame: its true time, or up to half a percent off if the sound card's clock has drifted
 * from ours. */
double speaker_frame_seconds(const Speaker *speaker, const Sound *sound);
void speaker_close(Speaker *speaker);
