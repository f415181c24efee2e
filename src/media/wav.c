#include "media/wav.h"

#include "base/file.h"

#include <string.h>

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

struct Wav {
    GByteArray *file;
    unsigned rate_hz, channels;
};

Wav *wav_new(void)
{
    Wav *wav = g_new0(Wav, 1);
    wav->file = g_byte_array_set_size(g_byte_array_new(), sizeof(Header));
    return wav;
}

void wav_free(Wav *wav)
{
    g_byte_array_unref(wav->file);
    g_free(wav);
}

void wav_add(Wav *wav, const Sound *sound)
{
    wav->rate_hz = sound->rate_hz;
    wav->channels = sound->channels;
    size_t start = wav->file->len, count = sound->count * sound->channels;
    g_byte_array_set_size(wav->file, (unsigned)(start + count * SAMPLE_BYTES));
    int16_t *samples = (int16_t *)(wav->file->data + start);
    for (size_t i = 0; i < count; i++)
        samples[i] = GINT16_TO_LE(sound->samples[i]);
}

bool wav_save(Wav *wav, const char *path, GError **error)
{
    uint32_t size = wav->file->len, block_bytes = wav->channels * SAMPLE_BYTES;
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
    memcpy(wav->file->data, &header, sizeof header);
    return file_replace(path, wav->file->data, size, error);
}
