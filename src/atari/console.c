#include "atari/bus.h"
#include "base/bits.h"

#include <glib.h>
#include <string.h>

/* A frame without VSYNC is cut off as Stella's debugger does it, so that both count frames alike: at the first access
 * to the TIA once it is overdue, or else after the time of two frames. */
enum { POWER_ON_OVERDUE_LINE = 51, OVERDUE_LINES = 48, SILENT_FRAMES = 2 };
/* BEND_MEET_TIMER stops the clock this long before INTIM reads 0, so that any wait loop gets a pass in. */
enum { TIMER_MARGIN_CYCLES = 16 };

void console_power_on(Console *console, const Cartridge *cart, Tv tv, unsigned bank)
{
    memset(console, 0, offsetof(Console, cart));
    tia_power_on(&console->tia);
    riot_power_on(&console->riot);
    cart_power_on(cart, &console->cart, bank);
    console->pal = tv == TV_PAL;
    console->overdue_line = POWER_ON_OVERDUE_LINE;
    const uint8_t *vector = cart->rom + cart_rom_offset(&console->cart, 0xFFFC);
    console->cpu = (Cpu){.pc = (uint16_t)(vector[0] | vector[1] << 8), .s = 0xFD};
    cpu_set_status(&console->cpu, 0);
    console_set_controls(console, (Controls){0});
}

void console_set_controls(Console *console, Controls controls)
{
    /* The pins of port A and then port B that each control pulls low. A paddle's trigger shares a direction's. */
    static const uint16_t PINS[BUTTON_COUNT] = {
        [BUTTON_UP] = 0x10,       [BUTTON_DOWN] = 0x20,     [BUTTON_LEFT] = 0x40,     [BUTTON_RIGHT] = 0x80,
        [BUTTON_UP2] = 0x01,      [BUTTON_DOWN2] = 0x02,    [BUTTON_LEFT2] = 0x04,    [BUTTON_RIGHT2] = 0x08,
        [BUTTON_TRIGGER0] = 0x80, [BUTTON_TRIGGER1] = 0x40, [BUTTON_TRIGGER2] = 0x08, [BUTTON_TRIGGER3] = 0x04,
        [BUTTON_RESET] = 0x0100,  [BUTTON_SELECT] = 0x0200, [BUTTON_BW] = 0x0800,     [BUTTON_HARD] = 0x4000,
        [BUTTON_HARD2] = 0x8000,
    };
    /* The difficulty switches read 0 in the B position, where they rest. */
    const unsigned at_rest = 0x3FFF;
    unsigned moved = 0;
    FOR_EACH_IN(button, controls.buttons)
        moved |= PINS[button];
    riot_set_pins(&console->riot, (uint8_t)(at_rest ^ moved), (uint8_t)((at_rest ^ moved) >> 8));
    tia_inputs_set_buttons(&console->inputs, controls.buttons >> BUTTON_FIRE & 1, controls.buttons >> BUTTON_FIRE2 & 1);
    for (unsigned paddle = 0; paddle < PADDLE_COUNT; paddle++)
        if (controls.paddles_plugged >> paddle & 1)
            tia_inputs_set_paddle(&console->inputs, paddle, controls.paddles[paddle]);
}

/* BEND_MEET_TIMER: once the timer is about to run out, instructions take no time until one reads it. */
static void step_to_meet_timer(Run *run)
{
    Console *console = run->console;
    Cycle before = console->now, hold_at = riot_zero_at(&console->riot) - TIMER_MARGIN_CYCLES;
    hold_at -= (Cycle)run->watch->timer_counts_left << console->riot.interval_shift;
    cpu_step_general(run);
    if (run->watch->meeting_timer && console->now > hold_at) {
        console->ready_at = console->now = MAX(before, hold_at);
        run->watch->meeting_timer = --run->watch->timer_grace_steps > 0;
    }
}

static void run_until_stopped(Run *run)
{
    const Watch *watch = run->watch;
    if (run->console->jammed)
        run->console->now = run->stop_at;
    else if (watch && watch->meeting_timer)
        step_to_meet_timer(run);
    else if (watch ? watch->tracing || !cpu_run_watched(run) : !cpu_run_fast(run))
        cpu_step_general(run);
    if (run->rewind_to)
        run->console->now = run->rewind_to;
    run->rewind_to = 0;
}

/* Cuts fall every `period` lines from the overdue one, and the frame ends at the last that has passed. */
static void cut_frame(Run *run, int period)
{
    Console *console = run->console;
    Tia *tia = &console->tia;
    int line = tia->line + (int)(MAX(console->now - tia->line_start, 0) / LINE_CYCLES);
    int further = MAX(line - console->overdue_line, 0) / period, cut = console->overdue_line + further * period;
    while (tia->line < cut)
        tia_end_line(tia, run->frame->rows, LINE_CLOCKS);
    tia->line -= cut;
    run->frame->lines = further ? period : console->overdue_line;
    run->frame->elapsed_lines = cut;
}

void console_run_frame(Console *console, const Cartridge *cart, Frame *frame)
{
    Tia *tia = &console->tia;
    Scheme scheme = cart->type->scheme;
    Run run = {console,
               cart,
               frame,
               frame->watch,
               .rom = cart->rom,
               .first_hotspot = cart_first_hotspot(cart),
               .plain_registers = scheme >= SCHEME_3F ? 0 : TIA_WRITE_COUNT,
               .fixed_ram_size = scheme <= SCHEME_ATARI ? cart->type->ram_size : 0,
               .plain_stack = scheme != SCHEME_FE};
    int standard = standard_lines(console->pal ? TV_PAL : TV_NTSC);
    Cycle give_up_at = console->now + SILENT_FRAMES * standard * LINE_CYCLES;
    frame->synced = false;
    frame->sample_count = 0;
    if (frame->rows && tia->line > 0) {
        /* These lines ended before the cut that began this frame was noticed. */
        memset(frame->rows, 0, (size_t)tia->line * LINE_PIXELS);
        tia->changed_lines = 2;
    }
    while (!frame->synced && !run.overdue && console->now < give_up_at) {
        run.stop_at = give_up_at;
        run_until_stopped(&run);
    }
    if (frame->synced) {
        frame->elapsed_lines = tia->line;
        frame->lines = MIN(tia->line, console->overdue_line);
        tia->line = 0;
    } else {
        cut_frame(&run, standard + OVERDUE_LINES);
    }
    if (frame->samples)
        bus_run_audio(&run, frame->elapsed_lines * SAMPLES_PER_LINE);
    if (frame->watch)
        frame->watch->beam_base += frame->elapsed_lines * LINE_CYCLES;
    console->frame++;
    console->overdue_line = standard + OVERDUE_LINES;
}
