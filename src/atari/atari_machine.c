#include "atari/atari_machine.h"

#include "atari/console.h"
#include "atari/palette.h"

#include <string.h>

enum { NTSC_CLOCK_HZ = 3579545, PAL_CLOCK_HZ = 3546894 };

typedef struct {
    Machine machine;
    const Cartridge *cart;
    Tv tv;
    Console console;
    uint8_t palette[PALETTE_SIZE][3];
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
    int16_t samples[MAX_FRAME_SAMPLES];
} AtariMachine;

static void run_frame(Machine *machine, Controls controls, Picture *picture, Sound *sound)
{
    AtariMachine *atari = (AtariMachine *)machine;
    Frame frame = {.rows = picture ? atari->rows : NULL, .samples = sound ? atari->samples : NULL};
    console_set_controls(&atari->console, controls);
    console_run_frame(&atari->console, atari->cart, &frame);
    if (picture)
        *picture = (Picture){
            .pixels = atari->rows[0],
            .width = LINE_PIXELS,
            .height = (unsigned)frame.lines,
            .palette = (const uint8_t(*)[3])atari->palette,
            .first_visible_row = (unsigned)first_visible_line(atari->tv),
            .visible_rows = (unsigned)visible_lines(atari->tv),
            .pixel_width = 2,
        };
    unsigned clock_hz = atari->tv == TV_PAL ? PAL_CLOCK_HZ : NTSC_CLOCK_HZ, clocks = LINE_CLOCKS / SAMPLES_PER_LINE;
    if (sound)
        *sound = (Sound){atari->samples, (size_t)frame.sample_count, (clock_hz + clocks / 2) / clocks, 1};
}

static const uint8_t *ram(const Machine *machine, size_t *size)
{
    *size = RAM_SIZE;
    return ((const AtariMachine *)machine)->console.riot.ram;
}

static GBytes *save(const Machine *machine)
{
    const AtariMachine *atari = (const AtariMachine *)machine;
    return g_bytes_new(&atari->console, console_size(atari->cart));
}

static void restore(Machine *machine, GBytes *snapshot)
{
    memcpy(&((AtariMachine *)machine)->console, g_bytes_get_data(snapshot, NULL), g_bytes_get_size(snapshot));
}

static void release(Machine *machine)
{
    g_free(machine);
}

Machine *atari_machine_new(const Cartridge *cart, Tv tv)
{
    AtariMachine *atari = g_new0(AtariMachine, 1);
    atari->machine = (Machine){.run_frame = run_frame, .ram = ram, .save = save, .restore = restore, .free = release};
    atari->cart = cart;
    atari->tv = tv;
    console_power_on(&atari->console, cart, tv, cart->type->start_bank);
    palette_fill(atari->palette, tv);
    return &atari->machine;
}
