/* The CIAs' place on the board: their addresses, their clocks, and their lines to Paula. */
#include "amiga/chips.h"

enum {
    CIAA_DESELECT = 1 << 12,
    CIA_REGISTER_SHIFT = 8,
    CIA_REGISTERS = 16,
    REQUEST_DELAY_SLOTS = 8, /* from the cause to INTREQ */
    HSYNC_END_SLOT = 18,
    PAL_VSYNC_END_LINE = 5,
    NTSC_VSYNC_END_LINE = 6,
};

static uint64_t tick(const Amiga *amiga)
{
    return chips_now(amiga) / E_CLOCK_SLOTS;
}

static bool selects(uint32_t address, unsigned cia)
{
    return !(address & (unsigned)CIAA_DESELECT << cia);
}

static uint16_t request_bit(unsigned cia)
{
    return cia ? INT_EXTER : INT_PORTS;
}

void cias_request(Amiga *amiga, unsigned cia)
{
    if (cia_interrupts(&amiga->cias[cia]))
        amiga->cia_requests |= request_bit(cia);
    chips_request(amiga, request_bit(cia), chips_now(amiga));
}

/* The line that has begun counts once its sync pulse has ended. */
static void count_lines(Amiga *amiga)
{
    uint32_t early = MIN(amiga->uncounted_lines, amiga->chips_hpos < HSYNC_END_SLOT ? 1U : 0U);
    if (amiga->uncounted_lines > early)
        cia_count_tod(&amiga->cias[1], amiga->uncounted_lines - early);
    amiga->uncounted_lines = early;
}

static void pass_on_interrupts(Amiga *amiga)
{
    for (unsigned cia = 0; cia < 2; cia++) {
        Alarm alarm = ALARM_CIAA_REQUEST + cia;
        if (!cia_interrupts(&amiga->cias[cia]))
            amiga->cia_requests &= (uint16_t)~request_bit(cia);
        else if (!(amiga->cia_requests & request_bit(cia)) && amiga->alarms[alarm] == CLOCK_NEVER)
            chips_set_alarm(amiga, alarm, chips_now(amiga) + REQUEST_DELAY_SLOTS);
    }
    uint64_t next = MIN(cia_next_interrupt(&amiga->cias[0]), cia_next_interrupt(&amiga->cias[1]));
    next = MIN(next, keyboard_next_event(&amiga->keyboard));
    Clock alarm = next == CIA_NEVER ? CLOCK_NEVER : MAX(next, tick(amiga) + 1) * E_CLOCK_SLOTS;
    amiga->lines_to_tod_alarm = cia_pulses_to_interrupt(&amiga->cias[1]);
    if (amiga->uncounted_lines >= amiga->lines_to_tod_alarm)
        alarm = MIN(alarm, beam_clock(&amiga->beam, MAX(HSYNC_END_SLOT, amiga->chips_hpos + 1)));
    chips_set_alarm(amiga, ALARM_CIAS, alarm);
}

void cias_run(Board *board)
{
    Amiga *amiga = &board->amiga;
    count_lines(amiga);
    cia_run_to(&amiga->cias[0], tick(amiga));
    cia_run_to(&amiga->cias[1], tick(amiga));
    keyboard_run_to(&amiga->keyboard, &amiga->cias[0], tick(amiga));
    pass_on_interrupts(amiga);
}

void cias_start_line(Board *board)
{
    Amiga *amiga = &board->amiga;
    bool vsync_ends = amiga->beam.line == (amiga->beam.ntsc ? NTSC_VSYNC_END_LINE : PAL_VSYNC_END_LINE);
    if (vsync_ends)
        cia_count_tod(&amiga->cias[0], 1);
    if (++amiga->uncounted_lines >= amiga->lines_to_tod_alarm || vsync_ends)
        cias_run(board);
}

uint16_t cias_read(Board *board, uint32_t address)
{
    Amiga *amiga = &board->amiga;
    CiaRegister reg = (address >> CIA_REGISTER_SHIFT) % CIA_REGISTERS;
    uint8_t bytes[2] = {UINT8_MAX, UINT8_MAX};
    if (selects(address, 1))
        count_lines(amiga);
    for (unsigned cia = 0; cia < 2; cia++)
        if (selects(address, cia))
            bytes[cia] = cia_read(&amiga->cias[cia], reg, tick(amiga));
    if (reg == CIA_ICR || selects(address, 1))
        pass_on_interrupts(amiga);
    return (uint16_t)(bytes[1] << 8 | bytes[0]);
}

void cias_write(Board *board, uint32_t address, uint16_t value)
{
    Amiga *amiga = &board->amiga;
    count_lines(amiga);
    for (unsigned cia = 0; cia < 2; cia++)
        if (selects(address, cia))
            cia_write(&amiga->cias[cia], (address >> CIA_REGISTER_SHIFT) % CIA_REGISTERS, (uint8_t)(value >> 8 * cia),
                      tick(amiga));
    cias_run(board);
}
