/* Gathers a machine's sound into a WAV file: 16-bit PCM at the machine's own rate, with no filter. */
#pragma once

#include "base/failure.h"
#include "machine/machine.h"

/* Half an hour or more, in under 512 MiB. */
enum { MAX_WAV_FRAMES = 108000 };

typedef struct Wav Wav;

Wav *wav_new(void);
void wav_free(Wav *wav);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wav, wav_free)

void wav_add(Wav *wav, const Sound *sound);
/* After one frame or more. */
bool wav_save(Wav *wav, const char *path, GError **error);
