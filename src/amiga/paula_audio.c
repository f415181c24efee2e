/* Each channel is the state machine in the Hardware Reference Manual's audio chapter. */
#include "amiga/paula_audio.h"

#include "amiga/registers.h"

enum {
    ADKCON_USE0V1 = 0x01, /* a channel's words set the next one's volume... */
    ADKCON_USE0P1 = 0x10, /* ...or its period, or each in turn */
    FULL_VOLUME = 64,
    LONGEST_PERIOD = 0x10000,
};

static bool is_playing(const AudioChannel *channel)
{
    return channel->state >= AUDIO_HIGH_BYTE;
}

static bool has_dma(const Paula *paula, unsigned number)
{
    return paula->audio.dma >> number & 1;
}

static bool interrupt_pending(const Paula *paula, unsigned number)
{
    return (paula->intreq | paula->raised) & INT_AUD0 << number;
}

static bool modulates(const Paula *paula, unsigned number, unsigned what)
{
    return paula->adkcon & what << number;
}

static unsigned period_of(const AudioChannel *channel)
{
    return channel->per ? channel->per : LONGEST_PERIOD;
}

static uint8_t volume_of(uint16_t value)
{
    return value & FULL_VOLUME ? FULL_VOLUME : value % FULL_VOLUME;
}

static void interrupt(Paula *paula, unsigned number)
{
    paula->raised |= (uint16_t)(INT_AUD0 << number);
}

static void request_word(Audio *audio, unsigned number)
{
    audio->requests.fetch |= (uint8_t)(1U << number);
    if (audio->channels[number].words_left == 1)
        audio->requests.restart |= (uint8_t)(1U << number);
}

/* AUDxDAT is free again: DMA is asked for the next word, or else the CPU is. */
static void want_word(Paula *paula, unsigned number)
{
    AudioChannel *channel = &paula->audio.channels[number];
    if (has_dma(paula, number))
        request_word(&paula->audio, number);
    if (!has_dma(paula, number) || channel->interrupt_due)
        interrupt(paula, number);
    channel->interrupt_due = false;
}

static void play_byte(Paula *paula, AudioChannel *channel, AudioState state)
{
    channel->state = (uint8_t)state;
    channel->sample = (int8_t)(state == AUDIO_HIGH_BYTE ? channel->buffer >> 8 : channel->buffer);
    channel->period_ends_at = paula->now + period_of(channel);
    if (channel->period_ends_at < paula->audio.next_step)
        paula->audio.next_step = channel->period_ends_at;
}

static void begin_word(Paula *paula, unsigned number)
{
    AudioChannel *channel = &paula->audio.channels[number];
    bool sets_volume = modulates(paula, number, ADKCON_USE0V1);
    if (!sets_volume)
        channel->buffer = channel->dat;
    else if (number + 1 < AUDIO_CHANNELS)
        channel[1].vol = volume_of(channel->dat);
    play_byte(paula, channel, AUDIO_HIGH_BYTE);
    if (sets_volume || !modulates(paula, number, ADKCON_USE0P1))
        want_word(paula, number);
}

/* The word that this fetches is thrown away: Agnus needs the slot to load her pointer. */
static void start_dma(Audio *audio, unsigned number)
{
    AudioChannel *channel = &audio->channels[number];
    channel->state = AUDIO_FIRST_FETCH;
    channel->words_left = channel->len;
    channel->interrupt_due = false;
    audio->requests.fetch |= (uint8_t)(1U << number);
    audio->requests.restart |= (uint8_t)(1U << number);
}

/* A channel stops only at the end of a word, and only once its interrupt goes unanswered. So DMA that is turned off
 * and on again too soon does not restart the sample. */
static void end_period(Paula *paula, unsigned number)
{
    AudioChannel *channel = &paula->audio.channels[number];
    if (channel->state == AUDIO_HIGH_BYTE) {
        play_byte(paula, channel, AUDIO_LOW_BYTE);
        if (modulates(paula, number, ADKCON_USE0P1)) {
            if (number + 1 < AUDIO_CHANNELS)
                channel[1].per = channel->dat;
            want_word(paula, number);
        }
    } else if (has_dma(paula, number) || !interrupt_pending(paula, number)) {
        begin_word(paula, number);
    } else {
        channel->state = AUDIO_IDLE;
    }
}

static void receive_word(Paula *paula, unsigned number)
{
    AudioChannel *channel = &paula->audio.channels[number];
    if (!has_dma(paula, number)) {
        if (channel->state == AUDIO_IDLE && !interrupt_pending(paula, number)) {
            begin_word(paula, number);
            interrupt(paula, number);
        }
    } else if (channel->state == AUDIO_FIRST_FETCH) {
        channel->state = AUDIO_SECOND_FETCH;
        interrupt(paula, number);
        request_word(&paula->audio, number);
        channel->words_left = (uint16_t)(channel->words_left - (channel->words_left != 1));
    } else if (channel->state == AUDIO_SECOND_FETCH) {
        begin_word(paula, number);
    } else if (channel->words_left == 1) {
        channel->words_left = channel->len;
        channel->interrupt_due = true;
    } else {
        channel->words_left--;
    }
}

void paula_audio_write(Paula *paula, unsigned reg, uint16_t value)
{
    unsigned number = (reg - AUD0LCH) / (AUD1LCH - AUD0LCH);
    AudioChannel *channel = &paula->audio.channels[number];
    switch (reg - number * (AUD1LCH - AUD0LCH)) {
    case AUD0LEN: channel->len = value; break;
    case AUD0PER: channel->per = value; break;
    case AUD0VOL: channel->vol = volume_of(value); break;
    case AUD0DAT:
        channel->dat = value;
        receive_word(paula, number);
        break;
    default: break;
    }
}

void paula_audio_set_dma(Paula *paula, unsigned channels)
{
    Audio *audio = &paula->audio;
    audio->dma = (uint8_t)channels;
    audio->requests.fetch &= audio->dma;
    audio->requests.restart &= audio->dma;
    for (unsigned number = 0; number < AUDIO_CHANNELS; number++) {
        AudioChannel *channel = &audio->channels[number];
        if (has_dma(paula, number) && channel->state == AUDIO_IDLE)
            start_dma(audio, number);
        else if (!has_dma(paula, number) && !is_playing(channel))
            channel->state = AUDIO_IDLE;
    }
}

/* Each sample is the mean level over its clocks. Channels 0 and 3 are on the left. */
static void mix(Paula *paula, uint64_t until, PaulaOutput *output)
{
    enum { GAIN = 2 }; /* two channels at full volume fill 16 bits */
    Audio *audio = &paula->audio;
    int32_t levels[2] = {0};
    for (unsigned number = 0; number < AUDIO_CHANNELS; number++)
        if (!modulates(paula, number, ADKCON_USE0V1 | ADKCON_USE0P1))
            levels[number == 1 || number == 2] += audio->channels[number].sample * audio->channels[number].vol;
    for (uint64_t at = paula->now; at < until;) {
        uint64_t left = AUDIO_SAMPLE_CLOCKS - at % AUDIO_SAMPLE_CLOCKS, clocks = until - at < left ? until - at : left;
        bool kept = clocks == left && output->sample_count < PAULA_MAX_SAMPLES;
        for (unsigned side = 0; side < 2; side++) {
            audio->sums[side] += levels[side] * (int32_t)clocks;
            if (kept)
                output->samples[output->sample_count][side] = (int16_t)(audio->sums[side] * GAIN / AUDIO_SAMPLE_CLOCKS);
            if (clocks == left)
                audio->sums[side] = 0;
        }
        output->sample_count += kept;
        at += clocks;
    }
}

/* A channel that is too fast for DMA repeats its word, which changes nothing if no one listens. Players leave channels
 * at such periods to silence them. */
static void skip_repeats(Paula *paula, unsigned number, uint64_t until)
{
    AudioChannel *channel = &paula->audio.channels[number];
    uint64_t word_clocks = 2 * period_of(channel);
    if (channel->period_ends_at + word_clocks <= until && has_dma(paula, number) && !(paula->adkcon & UINT8_MAX) &&
        channel->state == AUDIO_HIGH_BYTE && channel->buffer == channel->dat &&
        paula->audio.requests.fetch >> number & 1 && !channel->interrupt_due)
        channel->period_ends_at += (until - channel->period_ends_at) / word_clocks * word_clocks;
}

void paula_audio_run(Paula *paula, uint64_t now, PaulaOutput *output)
{
    Audio *audio = &paula->audio;
    bool heard = output && output->wants_sound;
    while (audio->next_step <= now) {
        if (heard)
            mix(paula, audio->next_step, output);
        paula->now = audio->next_step;
        uint64_t next_step = PAULA_NEVER;
        for (unsigned number = 0; number < AUDIO_CHANNELS; number++) {
            AudioChannel *channel = &audio->channels[number];
            if (is_playing(channel) && channel->period_ends_at == paula->now) {
                end_period(paula, number);
                if (!heard)
                    skip_repeats(paula, number, now);
            }
            if (is_playing(channel) && channel->period_ends_at < next_step)
                next_step = channel->period_ends_at;
        }
        audio->next_step = next_step;
    }
    if (heard)
        mix(paula, now, output);
    paula->now = now;
}

uint64_t paula_audio_next_interrupt(const Paula *paula)
{
    uint64_t soonest = PAULA_NEVER;
    for (unsigned number = 0; number < AUDIO_CHANNELS; number++) {
        const AudioChannel *channel = &paula->audio.channels[number];
        if (is_playing(channel) && (channel->interrupt_due || !has_dma(paula, number)) &&
            channel->period_ends_at < soonest)
            soonest = channel->period_ends_at;
    }
    return soonest;
}
