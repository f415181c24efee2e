#include "media/wav.h"

enum { FORMAT_PCM = 1, SAMPLE_BYTES = sizeof(int16_t) };

/* Little-endian, and free of padding. */
typedef struct {
    char riff[4];
    uint32_t riff_size;
    char wave[4], format_name[4];
    uint32_t format_size;
    uint16_t format, channels;
    uint32_t rate_hz, bytes_per_second;
    uint16_t block_bytes, sample_bits;
    char data_name[4];
    uint32_t data_size;
} Header;
G_STATIC_ASSERT(sizeof(Header) == 44);

void wav_add(Wav *wav, const Sound *sound)
{
    if (spool_size(wav->spool) == 0)
        spool_add(wav->spool, &(Header){0}, sizeof(Header));
    wav->rate_hz = sound->rate_hz;
    wav->channels = sound->channels;
    size_t count = sound->count * sound->channels;
    g_autofree int16_t *samples = g_new(int16_t, count);
    for (size_t i = 0; i < count; i++)
        samples[i] = GINT16_TO_LE(sound->samples[i]);
    spool_add(wav->spool, samples, count * SAMPLE_BYTES);
}

void wav_finish(const Wav *wav)
{
    uint32_t size = (uint32_t)spool_size(wav->spool), block_bytes = wav->channels * SAMPLE_BYTES;
    Header header = {
        .riff = {'R', 'I', 'F', 'F'},
        .riff_size = GUINT32_TO_LE(size - offsetof(Header, wave)),
        .wave = {'W', 'A', 'V', 'E'},
        .format_name = {'f', 'm', 't', ' '},
        .format_size = GUINT32_TO_LE(offsetof(Header, data_name) - offsetof(Header, format)),
        .format = GUINT16_TO_LE(FORMAT_PCM),
        .channels = GUINT16_TO_LE(wav->channels),
        .rate_hz = GUINT32_TO_LE(wav->rate_hz),
        .bytes_per_second = GUINT32_TO_LE(wav->rate_hz * block_bytes),
        .block_bytes = GUINT16_TO_LE(block_bytes),
        .sample_bits = GUINT16_TO_LE(8 * SAMPLE_BYTES),
        .data_name = {'d', 'a', 't', 'a'},
        .data_size = GUINT32_TO_LE(size - sizeof header),
    };
    spool_set_head(wav->spool, &header, sizeof header);
}
