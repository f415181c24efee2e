#include "play/speaker.h"

enum { DEVICE_SAMPLES = 512 };

/* The queue is kept between the first two, which is enough to ride out a late frame. */
static const double MIN_BACKLOG_SECONDS = 0.02, MAX_BACKLOG_SECONDS = 0.06, DROP_BACKLOG_SECONDS = 0.2;
static const double BACKLOG_SMOOTHING = 0.05, PACE_CORRECTION = 0.005;
/* A capacitor keeps the chips' constant level from a real speaker. Without it, each pause would click. */
static const float COUPLING_HZ = 10;

void speaker_close(Speaker *speaker)
{
    if (speaker->device)
        speaker->sdl->CloseAudioDevice(speaker->device);
    speaker->device = 0;
}

static bool open_device(Speaker *speaker, const Sound *sound, GError **error)
{
    const Sdl *sdl = speaker->sdl;
    SDL_AudioSpec wanted = {.freq = (int)sound->rate_hz,
                            .format = AUDIO_S16SYS,
                            .channels = (Uint8)sound->channels,
                            .samples = DEVICE_SAMPLES};
    speaker_close(speaker);
    speaker->rate_hz = sound->rate_hz;
    speaker->backlog_seconds = (MIN_BACKLOG_SECONDS + MAX_BACKLOG_SECONDS) / 2;
    if (sdl->InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = sdl->OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    if (!speaker->device)
        return fail(error, "there will be no sound: %s", sdl->GetError());
    sdl->PauseAudioDevice(speaker->device, false);
    return true;
}

static void couple(Speaker *speaker, const Sound *sound, int16_t *samples)
{
    float share = 2 * (float)G_PI * COUPLING_HZ / (float)sound->rate_hz;
    for (size_t i = 0; i < sound->count * sound->channels; i++) {
        float *level = &speaker->levels[i % sound->channels], swing = (float)sound->samples[i] - *level;
        *level += swing * share;
        samples[i] = (int16_t)CLAMP(swing, INT16_MIN, INT16_MAX);
    }
}

bool speaker_play(Speaker *speaker, const Sound *sound, GError **error)
{
    if (sound->rate_hz != speaker->rate_hz && !open_device(speaker, sound, error))
        return false;
    if (!speaker->device || !sound->count)
        return true;
    size_t block_bytes = sound->channels * sizeof *sound->samples;
    double backlog = speaker->sdl->GetQueuedAudioSize(speaker->device) / (double)(block_bytes * sound->rate_hz);
    speaker->backlog_seconds += (backlog - speaker->backlog_seconds) * BACKLOG_SMOOTHING;
    if (backlog > DROP_BACKLOG_SECONDS)
        return true;
    size_t silence = backlog > 0 ? 0 : (size_t)((MIN_BACKLOG_SECONDS + MAX_BACKLOG_SECONDS) / 2 * sound->rate_hz);
    g_autofree int16_t *samples = g_new0(int16_t, (silence + sound->count) * sound->channels);
    couple(speaker, sound, samples + silence * sound->channels);
    speaker->sdl->QueueAudio(speaker->device, samples, (Uint32)((silence + sound->count) * block_bytes));
    return true;
}

double speaker_frame_seconds(const Speaker *speaker, const Sound *sound)
{
    int excess = (speaker->backlog_seconds > MAX_BACKLOG_SECONDS) - (speaker->backlog_seconds < MIN_BACKLOG_SECONDS);
    return (double)sound->count / sound->rate_hz * (1 + excess * PACE_CORRECTION);
}
