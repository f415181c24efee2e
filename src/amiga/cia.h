/* An 8520 CIA. It is never ticked: its timers follow from the time, which is counted in E clocks (10 CPU clocks) and
 * never goes back. The bus makes the CPU wait for the E clock, and gives the tick in which the access ends. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CIA_NEVER UINT64_MAX

typedef enum {
    CIA_PRA,
    CIA_PRB,
    CIA_DDRA,
    CIA_DDRB,
    CIA_TALO,
    CIA_TAHI,
    CIA_TBLO,
    CIA_TBHI,
    CIA_TODLO,
    CIA_TODMID,
    CIA_TODHI,
    CIA_SDR = 12,
    CIA_ICR,
    CIA_CRA,
    CIA_CRB,
} CiaRegister;

/* CIA-A's port A. All but the overlay are active low. The other ports' pins idle high. */
enum {
    CIAA_OVERLAY = 1 << 0,
    CIAA_LED = 1 << 1,
    CIAA_FIRE0 = 1 << 6, /* the left mouse button */
    CIAA_FIRE1 = 1 << 7, /* the joystick in port 2 */
};

typedef struct {
    uint16_t counter, latch;
    uint8_t control;
    uint8_t delay_ticks; /* until a timer that was started counts */
    bool toggle;         /* its output on port B */
} CiaTimer;

typedef struct {
    uint64_t now; /* the tick that the rest describes */
    CiaTimer timers[2];
    uint32_t tod, tod_latch, alarm;
    bool tod_latched, tod_stopped;
    uint8_t ports[2], directions[2];
    uint8_t pulled_low[2]; /* the pins that something outside holds low: the machine sets these */
    uint8_t requests, enabled;
    uint8_t serial_data, serial_half_bits;
    bool serial_waiting;
    bool handshake; /* the serial port has been an output, which pulls the keyboard's data line low */
} Cia;

void cia_reset(Cia *cia, uint64_t tick);
uint8_t cia_read(Cia *cia, CiaRegister reg, uint64_t tick);
void cia_write(Cia *cia, CiaRegister reg, uint8_t value, uint64_t tick);
void cia_run_to(Cia *cia, uint64_t tick);

/* The tick at which a timer next raises the interrupt line, or CIA_NEVER. Any access can change it. */
uint64_t cia_next_interrupt(const Cia *cia);
/* The first tick at which a read of `reg` may give another value or have an effect, leaving aside the pins, TOD
 * pulses and the keyboard. For skipping poll loops. */
uint64_t cia_steady_until(const Cia *cia, CiaRegister reg);

/* Vertical syncs for CIA-A, horizontal syncs for CIA-B. They may be counted late and together, before an access. */
void cia_count_tod(Cia *cia, uint32_t pulses);
/* How many more pulses raise the interrupt line, or UINT32_MAX. */
uint32_t cia_pulses_to_interrupt(const Cia *cia);

/* Whether the serial port is an output. */
bool cia_is_sending(const Cia *cia);
/* A whole byte arrives at the serial port. */
void cia_receive(Cia *cia, uint8_t byte);

/* The line to Paula, as of the last call with a tick: PORTS for CIA-A, EXTER for CIA-B. While it is active, the bit
 * in INTREQ cannot be cleared. */
static inline bool cia_interrupts(const Cia *cia)
{
    return cia->requests & cia->enabled;
}

/* The levels on a port's pins. */
static inline uint8_t cia_pins(const Cia *cia, unsigned port)
{
    return (uint8_t)((cia->ports[port] | ~cia->directions[port]) & ~cia->pulled_low[port]);
}
