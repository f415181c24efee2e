#include "amiga/amiga_machine.h"

#include "amiga/amiga.h"
#include "amiga/m68k/disassemble.h"

enum { NTSC_CLOCK_HZ = 3579545, PAL_CLOCK_HZ = 3546895, MAX_CONSOLE_BYTES = 1 << 20 /* in a frame */ };

typedef struct {
    Machine machine;
    Board *board;
    GByteArray *console;
    char stop_text[OS_STOP_TEXT_SIZE];
    /* Interlaced fields take turns at the screens. */
    unsigned current;
    bool other_is_last_field, other_was_long;
    Screen screens[2];
    PaulaOutput output;
} AmigaMachine;

static Field field_of(const Screen *screen)
{
    return (Field){screen->pixels[0], screen->right_halves[0], screen->split};
}

static Picture take_picture(AmigaMachine *self)
{
    const Amiga *amiga = &self->board->amiga;
    unsigned rows = amiga->config.ntsc ? SCREEN_NTSC_ROWS : SCREEN_ROWS;
    Picture picture = {
        .width = SCREEN_WIDTH,
        .height = rows,
        .visible_rows = rows,
        .pixel_width = 1,
        .tall_pixels = amiga->config.ntsc,
        .field = field_of(&self->screens[self->current]),
        .is_lower_field = amiga->ended_interlaced && !amiga->ended_long,
    };
    if (amiga->ended_interlaced && self->other_is_last_field && self->other_was_long != amiga->ended_long)
        picture.other_field = field_of(&self->screens[!self->current]);
    return picture;
}

static void run_frame(Machine *machine, Controls controls, Picture *picture, Sound *sound)
{
    AmigaMachine *self = (AmigaMachine *)machine;
    Board *board = self->board;
    self->other_is_last_field = board->screen && board->amiga.ended_interlaced;
    self->other_was_long = board->amiga.ended_long;
    self->current ^= self->other_is_last_field;
    board->screen = picture ? &self->screens[self->current] : NULL;
    self->output.wants_sound = sound;
    self->output.sample_count = self->output.serial_count = 0;
    g_byte_array_set_size(self->console, 0);
    amiga_set_controls(board, &controls);
    amiga_run_frame(board);
    if (picture)
        *picture = take_picture(self);
    unsigned clock_hz = board->amiga.config.ntsc ? NTSC_CLOCK_HZ : PAL_CLOCK_HZ;
    if (sound)
        *sound = (Sound){self->output.samples[0], self->output.sample_count,
                         (clock_hz + AUDIO_SAMPLE_CLOCKS / 2) / AUDIO_SAMPLE_CLOCKS, 2};
}

static const uint8_t *ram(const Machine *machine, size_t *size)
{
    const Amiga *amiga = &((const AmigaMachine *)machine)->board->amiga;
    *size = amiga_ram_size(amiga);
    return amiga->memory;
}

static bool needs_later_cpu(const M68kFault *fault)
{
    bool refused =
        fault->vector == VECTOR_ILLEGAL || fault->vector == VECTOR_LINE_F || fault->vector == VECTOR_ADDRESS_ERROR;
    return refused && m68k_later_instruction(fault->opcode);
}

static Stop stop_of(AmigaMachine *self)
{
    const Amiga *amiga = &self->board->amiga;
    const OsStop *stop = &amiga->os.stop;
    if (amiga->aga.seen) {
        const char *name = custom_register_name(amiga->aga.reg);
        g_snprintf(self->stop_text, sizeof self->stop_text,
                   "the %s writes $%04X to %s, which needs the AGA chips; an Amiga 500 has OCS",
                   amiga->aga.by_copper ? "copper" : "program", amiga->aga.value, name ? name : "a register");
        return (Stop){STOP_UNSUPPORTED, amiga->aga.address, self->stop_text};
    }
    switch (stop->kind) {
    case OS_RUNNING:
        if (amiga->cpu.activity == M68K_HALTED)
            return (Stop){STOP_CRASHED, amiga->cpu.pc, "the CPU halts on an error while it handles another"};
        return (Stop){.kind = STOP_NONE};
    case OS_EXITED: return (Stop){STOP_EXITED, stop->address, stop->text};
    case OS_EXCEPTION:
        return (Stop){needs_later_cpu(&stop->fault) ? STOP_UNSUPPORTED : STOP_CRASHED, stop->address, stop->text};
    case OS_UNSERVED_CALL:
    case OS_ROM_JUMP: return (Stop){STOP_UNSUPPORTED, stop->address, stop->text};
    default: return (Stop){STOP_CRASHED, stop->address, stop->text};
    }
}

static News news(Machine *machine)
{
    AmigaMachine *self = (AmigaMachine *)machine;
    return (News){
        .serial = self->output.serial,
        .serial_count = self->output.serial_count,
        .console = self->console->data,
        .console_count = self->console->len,
        .stop = stop_of(self),
    };
}

static void print(Board *board, const uint8_t *text, uint32_t size)
{
    GByteArray *console = ((AmigaMachine *)board->owner)->console;
    g_byte_array_append(console, text, MIN(size, MAX_CONSOLE_BYTES - console->len));
}

/* Rows of the next field that are already drawn follow the state, after their number. */
static GBytes *save(const Machine *machine)
{
    const Board *board = ((const AmigaMachine *)machine)->board;
    size_t state_size = amiga_size(&board->amiga);
    size_t size = state_size + (board->next_field_rows ? sizeof(int) + sizeof(Screen) : 0);
    uint8_t *bytes = memcpy(g_malloc(size), &board->amiga, state_size);
    if (board->next_field_rows) {
        memcpy(bytes + state_size, &board->next_field_rows, sizeof(int));
        memcpy(bytes + state_size + sizeof(int), board->next_field, sizeof(Screen));
    }
    return g_bytes_new_take(bytes, size);
}

static void restore(Machine *machine, GBytes *snapshot)
{
    Board *board = ((AmigaMachine *)machine)->board;
    size_t size = 0, state_size = amiga_size(&board->amiga);
    const uint8_t *bytes = g_bytes_get_data(snapshot, &size);
    memcpy(&board->amiga, bytes, state_size);
    board->screen = NULL;
    board->next_field_rows = 0;
    if (size > state_size) {
        memcpy(&board->next_field_rows, bytes + state_size, sizeof(int));
        g_free(board->next_field);
        board->next_field = g_memdup2(bytes + state_size + sizeof(int), sizeof(Screen));
    }
}

static void release(Machine *machine)
{
    AmigaMachine *self = (AmigaMachine *)machine;
    amiga_free(self->board);
    g_byte_array_unref(self->console);
    g_free(self);
}

Machine *amiga_machine_new(Board *board)
{
    AmigaMachine *self = g_new0(AmigaMachine, 1);
    self->machine =
        (Machine){.run_frame = run_frame, .ram = ram, .news = news, .save = save, .restore = restore, .free = release};
    self->board = board;
    self->console = g_byte_array_new();
    board->output = &self->output;
    board->print = print;
    board->owner = self;
    return &self->machine;
}
