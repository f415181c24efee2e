/* Paula's four audio channels and her serial output. Times are colour clocks since power-on.
 *
 * Nothing is ticked. Call paula_run up to the present before any other function here, before INTREQ changes, and when
 * the time reaches `next_interrupt`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    AUDIO_CHANNELS = 4,
    AUDIO_SAMPLE_CLOCKS = 80, /* for each sample of our output: 44,336 Hz on PAL */
    PAULA_MAX_SAMPLES = 1024,
    PAULA_MAX_SERIAL_BYTES = 8192,
};

#define PAULA_NEVER UINT64_MAX

/* What leaves the chip. The caller empties it each frame. */
typedef struct {
    bool wants_sound;
    size_t sample_count, serial_count;
    int16_t samples[PAULA_MAX_SAMPLES][2]; /* left, right */
    uint8_t serial[PAULA_MAX_SERIAL_BYTES];
} PaulaOutput;

typedef enum { AUDIO_IDLE, AUDIO_FIRST_FETCH, AUDIO_SECOND_FETCH, AUDIO_HIGH_BYTE, AUDIO_LOW_BYTE } AudioState;

typedef struct {
    uint64_t period_ends_at;
    uint16_t len, per, dat, buffer, words_left;
    uint8_t vol, state;
    int8_t sample;
    bool interrupt_due; /* the last word of the block has arrived */
} AudioChannel;

/* A bit for each channel. */
typedef struct {
    uint8_t fetch;   /* give it a word in its slot of this line, with paula_write to AUDxDAT */
    uint8_t restart; /* after that word, its pointer goes back to AUDxLC */
} AudioRequests;

typedef struct {
    AudioChannel channels[AUDIO_CHANNELS];
    AudioRequests requests;
    uint8_t dma;
    uint64_t next_step; /* no channel's period ends sooner */
    int32_t sums[2];    /* of each side's level over the clocks of the unfinished sample */
} Audio;

typedef struct {
    uint64_t shifted_out_at;
    uint16_t serper, buffer;
    bool buffer_full;
} Serial;

/* All zeros at power-on. */
typedef struct {
    uint64_t next_interrupt; /* none comes sooner, unless a function here is called */
    uint64_t now;
    uint16_t adkcon, intreq;
    uint16_t raised; /* interrupts that paula_run has yet to return */
    Audio audio;
    Serial serial;
} Paula;

/* Catches up, and returns the bits to set in INTREQ, of which `intreq` is the value since the last call. `output` may
 * be NULL. */
uint16_t paula_run(Paula *paula, uint64_t now, uint16_t intreq, PaulaOutput *output);

/* AUDxLEN/PER/VOL/DAT, ADKCON, SERDAT or SERPER, by its offset from $DFF000. AUDxLC and the pointers are Agnus's. */
void paula_write(Paula *paula, unsigned reg, uint16_t value);
/* The channels whose DMA is on, DMAEN included. */
void paula_set_audio_dma(Paula *paula, unsigned channels);
uint16_t paula_serdatr(const Paula *paula);

/* Whether paula_run and paula_take_requests may be skipped at the start of a line. */
static inline bool paula_is_quiet(const Paula *paula)
{
    return !paula->audio.dma;
}

/* Takes the requests that Paula sends to Agnus at the start of each line. */
AudioRequests paula_take_requests(Paula *paula);
