#include "amiga/paula.h"

#include "amiga/paula_audio.h"
#include "amiga/registers.h"

enum {
    SERPER_RATE = 0x7FFF,
    SERDATR_RXD = 0x0800, /* a line with nothing on it is high */
    SERDATR_TSRE = 0x1000,
    SERDATR_TBE = 0x2000,
    SERDATR_RBF = 0x4000,
};

static void schedule(Paula *paula)
{
    paula->next_interrupt = paula->raised ? paula->now : paula_audio_next_interrupt(paula);
    if (paula->serial.buffer_full && paula->serial.shifted_out_at < paula->next_interrupt)
        paula->next_interrupt = paula->serial.shifted_out_at;
}

/* A start bit goes out, then the word up to its highest set bit, which is the stop bit. */
static void load_shifter(Paula *paula, PaulaOutput *output)
{
    Serial *serial = &paula->serial;
    unsigned bits = 1;
    for (unsigned rest = serial->buffer; rest; rest >>= 1)
        bits++;
    serial->shifted_out_at += bits * ((serial->serper & SERPER_RATE) + 1U);
    serial->buffer_full = false;
    paula->raised |= INT_TBE;
    if (output && output->serial_count < PAULA_MAX_SERIAL_BYTES)
        output->serial[output->serial_count++] = (uint8_t)serial->buffer;
}

uint16_t paula_run(Paula *paula, uint64_t now, uint16_t intreq, PaulaOutput *output)
{
    paula->intreq = intreq;
    if (now < paula->now)
        now = paula->now;
    paula_audio_run(paula, now, output);
    if (now < paula->next_interrupt)
        return 0;
    if (paula->serial.buffer_full && paula->serial.shifted_out_at <= now)
        load_shifter(paula, output);
    uint16_t raised = paula->raised;
    paula->intreq |= raised;
    paula->raised = 0;
    schedule(paula);
    return raised;
}

void paula_write(Paula *paula, unsigned reg, uint16_t value)
{
    Serial *serial = &paula->serial;
    if (reg >= AUD0LCH) {
        paula_audio_write(paula, reg, value);
    } else if (reg == ADKCON) {
        paula->adkcon = set_or_clear(paula->adkcon, value);
    } else if (reg == SERPER) {
        serial->serper = value;
    } else if (reg == SERDAT) {
        serial->buffer = value;
        serial->buffer_full = true;
        if (serial->shifted_out_at <= paula->now)
            serial->shifted_out_at = paula->now + 1;
    }
    schedule(paula);
}

void paula_set_audio_dma(Paula *paula, unsigned channels)
{
    paula_audio_set_dma(paula, channels);
    schedule(paula);
}

uint16_t paula_serdatr(const Paula *paula)
{
    const Serial *serial = &paula->serial;
    unsigned status = SERDATR_RXD | (paula->intreq & INT_RBF ? SERDATR_RBF : 0);
    if (!serial->buffer_full)
        status |= SERDATR_TBE | (serial->shifted_out_at <= paula->now ? SERDATR_TSRE : 0);
    return (uint16_t)status;
}

AudioRequests paula_take_requests(Paula *paula)
{
    AudioRequests requests = paula->audio.requests;
    paula->audio.requests = (AudioRequests){0};
    return requests;
}
