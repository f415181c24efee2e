/* Gathers a machine's sound into a WAV file: 16-bit PCM at the machine's own rate, with no filter. */
#pragma once

#include "base/spool.h"
#include "machine/machine.h"

/* Half an hour or more, in under 512 MiB. */
enum { MAX_WAV_FRAMES = 108000 };

typedef struct {
    Spool *spool;
    unsigned rate_hz, channels;
} Wav;

void wav_add(Wav *wav, const Sound *sound);
/* Completes the file in the spool, after one frame or more. */
void wav_finish(const Wav *wav);
