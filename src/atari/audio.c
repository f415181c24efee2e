#include "atari/audio.h"

/* The pulse register's state when all its stages hold the same level, which a plain shift register never leaves. */
enum { PULSE_STUCK = 0x0A };

/* AUDC's low bits choose what clocks the pulse register: every clock, two in 31, or the noise. */
static bool pulse_advances(const AudioChannel *channel, unsigned clock_source)
{
    return clock_source < 2 || (clock_source == 2 ? channel->noise >> 1 == 1 : channel->noise & 1);
}

/* With a clock source of 0 the two registers join into one of nine bits. */
static bool noise_feedback(const AudioChannel *channel, unsigned clock_source, unsigned waveform)
{
    if (clock_source)
        return (channel->noise ^ channel->noise >> 2) & 1 || !channel->noise;
    return !waveform || (channel->noise ^ channel->pulse) & 1 || (!channel->noise && channel->pulse == PULSE_STUCK);
}

/* AUDC's high bits choose the waveform: four-bit polynomial, divide by 2, the noise, divide by 6. */
static bool pulse_feedback(const AudioChannel *channel, unsigned clock_source, unsigned waveform)
{
    unsigned pulse = channel->pulse;
    switch (waveform) {
    case 0: return clock_source && pulse != PULSE_STUCK && (pulse ^ pulse >> 1) & 1;
    case 1: return pulse < 8;
    case 2: return !(channel->noise & 1);
    default: return pulse >= 4 && !(pulse & 2);
    }
}

uint8_t audio_clock(AudioChannel *channel, uint8_t audc, uint8_t audf, uint8_t audv)
{
    bool due = channel->divider == (audf & 0x1F);
    channel->divider = due ? 0 : (channel->divider + 1) & 0x1F;
    if (due) {
        unsigned clock_source = audc & 3, waveform = audc >> 2 & 3;
        bool noise_in = noise_feedback(channel, clock_source, waveform);
        if (pulse_advances(channel, clock_source))
            channel->pulse =
                (uint8_t)((~channel->pulse >> 1 & 7) | pulse_feedback(channel, clock_source, waveform) << 3);
        channel->noise = (uint8_t)(channel->noise >> 1 | noise_in << 4);
    }
    return channel->pulse & 1 ? audv & 0x0F : 0;
}

int16_t audio_mix(unsigned first, unsigned second)
{
    unsigned level = first + second;
    return (int16_t)(INT16_MAX * 2 * level / (30 + level));
}
