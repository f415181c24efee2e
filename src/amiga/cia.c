#include "amiga/cia.h"

enum {
    CR_START = 1 << 0,
    CR_PBON = 1 << 1,
    CR_TOGGLE = 1 << 2,
    CR_ONE_SHOT = 1 << 3,
    CR_LOAD = 1 << 4,
    CR_COUNTS_CNT = 1 << 5,
    CRA_SERIAL_OUTPUT = 1 << 6,
    CRB_COUNTS_TIMER_A = 1 << 6, /* with CR_COUNTS_CNT, only while CNT is high, as it is at rest */
    CRB_SETS_ALARM = 1 << 7,
};

enum {
    ICR_TIMER_A = 1 << 0,
    ICR_TIMER_B = 1 << 1,
    ICR_ALARM = 1 << 2,
    ICR_SERIAL = 1 << 3,
    ICR_SOURCES = 0x1F,
    ICR_SET = 1 << 7,
};

enum { TIMER_A, TIMER_B };
enum { PB_TIMER_SHIFT = 6, TOD_MASK = 0xFFFFFF, SERIAL_HALF_BITS = 16 };
/* The ticks that pass uncounted after a write starts a timer, as measured on FS-UAE. There it is at times one fewer. */
enum { START_DELAY_TICKS = 2, ONE_SHOT_DELAY_TICKS = 3 };

void cia_reset(Cia *cia, uint64_t tick)
{
    const CiaTimer timer = {.counter = UINT16_MAX, .latch = UINT16_MAX};
    *cia = (Cia){.now = tick, .timers = {timer, timer}, .pulled_low = {cia->pulled_low[0], cia->pulled_low[1]}};
}

static bool counts_timer_a(const Cia *cia, unsigned which)
{
    return which == TIMER_B && cia->timers[TIMER_B].control & CRB_COUNTS_TIMER_A;
}

static bool counts_ticks(const Cia *cia, unsigned which)
{
    return !(cia->timers[which].control & CR_COUNTS_CNT) && !counts_timer_a(cia, which);
}

/* A timer underflows on the pulse after it has reached 0. Returns how often it did. */
static uint64_t count_pulses(Cia *cia, unsigned which, uint64_t pulses)
{
    CiaTimer *timer = &cia->timers[which];
    if (!(timer->control & CR_START))
        return 0;
    if (pulses <= timer->counter) {
        timer->counter = (uint16_t)(timer->counter - pulses);
        return 0;
    }
    uint64_t after_first = pulses - timer->counter - 1, period = timer->latch + 1U;
    if (timer->control & CR_ONE_SHOT) {
        timer->control &= (uint8_t)~CR_START;
        after_first = 0;
    }
    uint64_t underflows = 1 + after_first / period;
    timer->counter = (uint16_t)(timer->latch - after_first % period);
    timer->toggle ^= underflows & 1;
    cia->requests |= (uint8_t)(ICR_TIMER_A << which);
    return underflows;
}

static uint64_t count_ticks(Cia *cia, unsigned which, uint64_t ticks)
{
    CiaTimer *timer = &cia->timers[which];
    uint8_t skipped = ticks < timer->delay_ticks ? (uint8_t)ticks : timer->delay_ticks;
    timer->delay_ticks -= skipped;
    return counts_ticks(cia, which) ? count_pulses(cia, which, ticks - skipped) : 0;
}

/* As an output, the serial port sends a bit for every two underflows of timer A. */
static void shift_out(Cia *cia, uint64_t underflows)
{
    while (cia->serial_half_bits && underflows >= cia->serial_half_bits) {
        underflows -= cia->serial_half_bits;
        cia->requests |= ICR_SERIAL;
        cia->serial_half_bits = cia->serial_waiting ? SERIAL_HALF_BITS : 0;
        cia->serial_waiting = false;
    }
    if (cia->serial_half_bits)
        cia->serial_half_bits = (uint8_t)(cia->serial_half_bits - underflows);
}

void cia_run_to(Cia *cia, uint64_t tick)
{
    if (tick <= cia->now)
        return;
    uint64_t ticks = tick - cia->now, underflows = count_ticks(cia, TIMER_A, ticks);
    cia->now = tick;
    count_ticks(cia, TIMER_B, ticks);
    if (counts_timer_a(cia, TIMER_B))
        count_pulses(cia, TIMER_B, underflows);
    shift_out(cia, underflows);
}

/* The tick of a timer's `nth` underflow from now, counting from 1. */
static uint64_t underflow_tick(const Cia *cia, unsigned which, uint64_t nth)
{
    const CiaTimer *timer = &cia->timers[which];
    if (!(timer->control & CR_START) || (nth > 1 && timer->control & CR_ONE_SHOT))
        return CIA_NEVER;
    uint64_t pulses = timer->counter + 1U + (nth - 1) * (timer->latch + 1U);
    if (counts_timer_a(cia, which))
        return underflow_tick(cia, TIMER_A, pulses);
    return counts_ticks(cia, which) ? cia->now + timer->delay_ticks + pulses : CIA_NEVER;
}

static uint64_t earlier(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

static uint64_t next_request(const Cia *cia, unsigned sources)
{
    uint64_t tick = sources & ICR_TIMER_A ? underflow_tick(cia, TIMER_A, 1) : CIA_NEVER;
    if (sources & ICR_TIMER_B)
        tick = earlier(tick, underflow_tick(cia, TIMER_B, 1));
    if (sources & ICR_SERIAL && cia->serial_half_bits)
        tick = earlier(tick, underflow_tick(cia, TIMER_A, cia->serial_half_bits));
    return tick;
}

uint64_t cia_next_interrupt(const Cia *cia)
{
    return cia_interrupts(cia) ? CIA_NEVER : next_request(cia, cia->enabled);
}

uint64_t cia_steady_until(const Cia *cia, CiaRegister reg)
{
    switch (reg) {
    case CIA_PRB: return (cia->timers[TIMER_A].control | cia->timers[TIMER_B].control) & CR_PBON ? cia->now : CIA_NEVER;
    case CIA_TALO:
    case CIA_TAHI: return cia->timers[TIMER_A].control & CR_START ? cia->now : CIA_NEVER;
    case CIA_TBLO:
    case CIA_TBHI: return cia->timers[TIMER_B].control & CR_START ? cia->now : CIA_NEVER;
    case CIA_TODLO: return cia->tod_latched ? cia->now : CIA_NEVER;
    case CIA_TODHI: return cia->tod_latched ? CIA_NEVER : cia->now;
    case CIA_ICR: return cia->requests ? cia->now : next_request(cia, ICR_SOURCES);
    case CIA_CRA: return underflow_tick(cia, TIMER_A, 1);
    case CIA_CRB: return underflow_tick(cia, TIMER_B, 1);
    default: return CIA_NEVER;
    }
}

static uint32_t pulses_to_alarm(const Cia *cia)
{
    return ((cia->alarm - cia->tod - 1) & TOD_MASK) + 1;
}

void cia_count_tod(Cia *cia, uint32_t pulses)
{
    if (cia->tod_stopped)
        return;
    if (pulses >= pulses_to_alarm(cia))
        cia->requests |= ICR_ALARM;
    cia->tod = (cia->tod + pulses) & TOD_MASK;
}

uint32_t cia_pulses_to_interrupt(const Cia *cia)
{
    return cia->tod_stopped || !(cia->enabled & ICR_ALARM) ? UINT32_MAX : pulses_to_alarm(cia);
}

bool cia_is_sending(const Cia *cia)
{
    return cia->timers[TIMER_A].control & CRA_SERIAL_OUTPUT;
}

void cia_receive(Cia *cia, uint8_t byte)
{
    cia->serial_data = byte;
    cia->requests |= ICR_SERIAL;
}

/* A timer can take over a pin of port B, and toggle it or pulse it for one tick at each underflow. */
static uint8_t read_port_b(const Cia *cia)
{
    unsigned pins = cia_pins(cia, CIA_PRB);
    for (unsigned which = TIMER_A; which <= TIMER_B; which++) {
        const CiaTimer *timer = &cia->timers[which];
        bool pulsing = timer->control & CR_START && !timer->delay_ticks && timer->counter == timer->latch;
        unsigned pin = 1U << (PB_TIMER_SHIFT + which);
        if (timer->control & CR_PBON)
            pins = (timer->control & CR_TOGGLE ? timer->toggle : pulsing) ? pins | pin : pins & ~pin;
    }
    return (uint8_t)pins;
}

/* Reading the high byte holds the value until the low byte has been read. */
static uint8_t read_tod(Cia *cia, CiaRegister reg)
{
    if (!cia->tod_latched)
        cia->tod_latch = cia->tod;
    if (reg != CIA_TODMID)
        cia->tod_latched = reg == CIA_TODHI && !(cia->timers[TIMER_B].control & CRB_SETS_ALARM);
    return (uint8_t)(cia->tod_latch >> 8 * (reg - CIA_TODLO));
}

static uint8_t read_requests(Cia *cia)
{
    uint8_t value = cia->requests | (cia_interrupts(cia) ? ICR_SET : 0);
    cia->requests = 0;
    return value;
}

uint8_t cia_read(Cia *cia, CiaRegister reg, uint64_t tick)
{
    cia_run_to(cia, tick);
    switch (reg) {
    case CIA_PRA: return cia_pins(cia, CIA_PRA);
    case CIA_PRB: return read_port_b(cia);
    case CIA_DDRA:
    case CIA_DDRB: return cia->directions[reg - CIA_DDRA];
    case CIA_TALO:
    case CIA_TBLO: return (uint8_t)cia->timers[reg == CIA_TBLO].counter;
    case CIA_TAHI:
    case CIA_TBHI: return (uint8_t)(cia->timers[reg == CIA_TBHI].counter >> 8);
    case CIA_TODLO:
    case CIA_TODMID:
    case CIA_TODHI: return read_tod(cia, reg);
    case CIA_SDR: return cia->serial_data;
    case CIA_ICR: return read_requests(cia);
    case CIA_CRA:
    case CIA_CRB: return cia->timers[reg - CIA_CRA].control;
    default: return 0;
    }
}

static uint32_t with_byte(uint32_t value, unsigned place, uint8_t byte)
{
    return (value & ~(0xFFU << 8 * place)) | (uint32_t)byte << 8 * place;
}

static void write_control(CiaTimer *timer, uint8_t value)
{
    bool starts = value & ~timer->control & CR_START;
    if (value & CR_LOAD)
        timer->counter = timer->latch;
    if (starts)
        timer->delay_ticks = START_DELAY_TICKS;
    timer->toggle |= starts;
    timer->control = value & (uint8_t)~CR_LOAD;
}

/* The high byte loads a stopped timer. In one-shot mode it also starts it, stopped or not. */
static void write_latch_high(CiaTimer *timer, uint8_t value)
{
    timer->latch = (uint16_t)with_byte(timer->latch, 1, value);
    if (timer->control & CR_ONE_SHOT) {
        write_control(timer, timer->control | CR_LOAD | CR_START);
        timer->delay_ticks = ONE_SHOT_DELAY_TICKS;
    } else if (!(timer->control & CR_START)) {
        timer->counter = timer->latch;
    }
}

/* Writing the high byte stops the clock until the low byte has been written. */
static void write_tod(Cia *cia, CiaRegister reg, uint8_t value)
{
    bool matched = cia->tod == cia->alarm;
    if (cia->timers[TIMER_B].control & CRB_SETS_ALARM) {
        cia->alarm = with_byte(cia->alarm, reg - CIA_TODLO, value);
    } else {
        cia->tod = with_byte(cia->tod, reg - CIA_TODLO, value);
        if (reg != CIA_TODMID)
            cia->tod_stopped = reg == CIA_TODHI;
    }
    if (!matched && cia->tod == cia->alarm)
        cia->requests |= ICR_ALARM;
}

static void write_serial(Cia *cia, uint8_t value)
{
    cia->serial_data = value;
    if (cia->serial_half_bits)
        cia->serial_waiting = true;
    else if (cia_is_sending(cia))
        cia->serial_half_bits = SERIAL_HALF_BITS;
}

static void write_control_a(Cia *cia, uint8_t value)
{
    write_control(&cia->timers[TIMER_A], value);
    if (cia_is_sending(cia))
        cia->handshake = true;
    else
        cia->serial_half_bits = cia->serial_waiting = false;
}

void cia_write(Cia *cia, CiaRegister reg, uint8_t value, uint64_t tick)
{
    cia_run_to(cia, tick);
    CiaTimer *timer = &cia->timers[reg >= CIA_TBLO];
    switch (reg) {
    case CIA_PRA:
    case CIA_PRB: cia->ports[reg] = value; break;
    case CIA_DDRA:
    case CIA_DDRB: cia->directions[reg - CIA_DDRA] = value; break;
    case CIA_TALO:
    case CIA_TBLO: timer->latch = (uint16_t)with_byte(timer->latch, 0, value); break;
    case CIA_TAHI:
    case CIA_TBHI: write_latch_high(timer, value); break;
    case CIA_TODLO:
    case CIA_TODMID:
    case CIA_TODHI: write_tod(cia, reg, value); break;
    case CIA_SDR: write_serial(cia, value); break;
    case CIA_ICR: cia->enabled = (value & ICR_SET ? cia->enabled | value : cia->enabled & ~value) & ICR_SOURCES; break;
    case CIA_CRA: write_control_a(cia, value); break;
    case CIA_CRB: write_control(timer, value); break;
    default: break;
    }
}
