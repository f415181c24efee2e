/* Holds the Amiga's shortcuts against a plain model of its bus, on seeded random programs. */
#include "amiga/watch.h"
#include "support/plain_amiga.h"
#include "support/random_amiga.h"
#include "support/sources.h"

enum { FRAMES = 4, PROGRAMS = 60, STACK_TOP = 0x1000 };

typedef enum { UNWATCHED, WATCHED, COUNTING_WAITS } Manner;

typedef struct {
    unsigned seed, frame;
    Board *board;
    PlainAmiga *plain;
    AmigaWatch watch;
} Pair;

static void load_both(Pair *pair, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    amiga_poke(&pair->board->amiga, address, bytes, size);
    memcpy(pair->plain->flat.ram + address, bytes, size);
}

static void set_up(Pair *pair, GRand *rand)
{
    static const uint32_t origins[] = {0x60000, SLOW_START, FAST_START};
    AmigaConfig config = AMIGA_500;
    config.fast_size = PAGE_BYTES;
    config.ntsc = !g_rand_int_range(rand, 0, 3);
    pair->board = amiga_new(config);
    pair->board->screen = g_new0(Screen, 1);
    pair->plain = plain_amiga_new(config);

    uint8_t noise[3 * RANDOM_ARENA_SIZE];
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)g_rand_int(rand);
    load_both(pair, RANDOM_ARENA - RANDOM_ARENA_SIZE, noise, sizeof noise);
    g_autofree char *source = random_amiga_program(rand);
    put("random.s", source);
    g_autoptr(Program) program = load("random.s", &(LoadOptions){.platform = PLATFORM_AMIGA500, .image_only = true});
    const Hunk *code = program_executable(program)->hunks;
    M68k cpu = {.pc = origins[g_rand_int_range(rand, 0, G_N_ELEMENTS(origins))],
                .system = SR_SUPERVISOR | SR_MASK,
                .ir = load_word(code->bytes),
                .irc = load_word(code->bytes + 2)};
    cpu.a[7] = STACK_TOP;
    load_both(pair, cpu.pc, code->bytes, code->stored);
    pair->board->amiga.cpu = pair->plain->flat.cpu = cpu;
}

// clang-format off
static void ignore_instruction(AmigaWatch *watch, uint64_t now, uint16_t opcode) { (void)watch, (void)now, (void)opcode; }
static void ignore_jump(AmigaWatch *watch, uint64_t now, uint32_t target) { (void)watch, (void)now, (void)target; }
// clang-format on

static void ignore_exception(AmigaWatch *watch, uint64_t now, unsigned vector, uint32_t from, uint32_t handler)
{
    (void)watch, (void)now, (void)vector, (void)from, (void)handler;
}

/* A watch may look at the machine whenever it is called, and that must change nothing. */
static void look(AmigaWatch *watch, uint64_t now)
{
    Board *board = ((Pair *)((char *)watch - offsetof(Pair, watch)))->board;
    assert_int_equal(now, CPU_CLOCKS_PER_SLOT * amiga_now(&board->amiga));
    if (now % 3 == 0)
        amiga_settle(board);
}

static void on_access(AmigaWatch *watch, uint64_t now, uint32_t address, unsigned size, bool writes, uint16_t value)
{
    (void)address, (void)size, (void)writes, (void)value;
    look(watch, now);
}

static uint16_t on_read(AmigaWatch *watch, uint64_t now, unsigned reg G_GNUC_UNUSED, uint16_t value)
{
    look(watch, now);
    return value;
}

static void on_write(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value)
{
    on_read(watch, now, reg, value);
}

static void on_copper_write(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value,
                            uint32_t address G_GNUC_UNUSED)
{
    on_read(watch, now, reg, value);
}

static void attach_watch(Pair *pair, const uint16_t *opcodes, bool counts_waits)
{
    pair->watch = (AmigaWatch){.quiet_opcodes = opcodes,
                               .instruction = ignore_instruction,
                               .call = ignore_jump,
                               .back = ignore_jump,
                               .exception = ignore_exception,
                               .range_start = RANDOM_ARENA,
                               .range_size = RANDOM_ARENA_SIZE,
                               .access = on_access,
                               .custom_read = on_read,
                               .custom_write = on_write,
                               .copper_write = on_copper_write,
                               .counts_waits = counts_waits};
    pair->watch.hears_copper[BLTSIZE / 2] = pair->watch.hears_copper[BPL1PTL / 2] = true;
    pair->board->watch = &pair->watch;
}

static void expect(const Pair *pair, const char *what, uint64_t real, uint64_t plain)
{
    if (real != plain)
        fail_msg("seed %u, frame %u: %s is $%" G_GINT64_MODIFIER "x, not $%" G_GINT64_MODIFIER "x", pair->seed,
                 pair->frame, what, real, plain);
}

static void expect_bytes(const Pair *pair, const char *what, const void *real, const void *plain, size_t size)
{
    if (!memcmp(real, plain, size))
        return;
    size_t at = 0;
    while (((const uint8_t *)real)[at] == ((const uint8_t *)plain)[at])
        at++;
    fail_msg("seed %u, frame %u: %s differs at byte $%zx", pair->seed, pair->frame, what, at);
}

static void compare(const Pair *pair)
{
    const Amiga *amiga = &pair->board->amiga;
    const PlainAmiga *plain = pair->plain;
    expect(pair, "the time", amiga_now(amiga), plain->now);
    expect(pair, "PC", amiga->cpu.pc, plain->flat.cpu.pc);
    expect(pair, "SR", m68k_sr(&amiga->cpu), m68k_sr(&plain->flat.cpu));
    expect_bytes(pair, "a register", amiga->cpu.registers, plain->flat.cpu.registers, sizeof amiga->cpu.registers);
    expect_bytes(pair, "chip RAM", amiga->memory, plain->flat.ram, amiga->config.chip_size);
    expect(pair, "INTREQ", amiga->interrupts.intreq, plain->registers[INTREQ / 2]);
    expect(pair, "the copper's PC", amiga->copper.pc, plain->copper.pc);
    for (int channel = 0; channel < AUDIO_CHANNELS; channel++)
        expect(pair, "AUDxDAT", amiga->paula.audio.channels[channel].dat, plain->paula.audio.channels[channel].dat);
    /* The model draws over its picture if an instruction lasts far into the next field. */
    if (amiga->beam.line < SCREEN_NTSC_FIRST_LINE)
        expect_bytes(pair, "the picture", pair->board->screen->pixels, plain->screen.pixels,
                     (amiga->config.ntsc ? SCREEN_NTSC_ROWS : SCREEN_ROWS - 1) * sizeof *plain->screen.pixels);
    for (DmaKind kind = 0; kind < DMA_KINDS && pair->watch.counts_waits; kind++)
        expect(pair, "a sum of waits", pair->watch.waited_clocks[kind], CPU_CLOCKS_PER_SLOT * plain->waited[kind]);
}

/* RASTERTIME_SEEDS, as in "1000-5000", tries other programs. */
static void run_programs(Manner manner)
{
    guint64 first = manner * PROGRAMS, end = first + PROGRAMS;
    const char *seeds = g_getenv("RASTERTIME_SEEDS");
    if (seeds) {
        char *rest;
        first = g_ascii_strtoull(seeds, &rest, 10);
        end = (*rest ? g_ascii_strtoull(rest + 1, NULL, 10) : first) + 1;
    }
    g_autofree uint16_t *opcodes = g_new0(uint16_t, ADDRESS_SPACE / 2);
    for (guint64 seed = first; seed < end; seed++) {
        g_autoptr(GRand) rand = g_rand_new_with_seed((guint32)seed);
        Pair pair = {.seed = (unsigned)seed};
        set_up(&pair, rand);
        if (manner != UNWATCHED)
            attach_watch(&pair, opcodes, manner == COUNTING_WAITS);
        for (; pair.frame < FRAMES; pair.frame++) {
            amiga_run_frame(pair.board);
            if (pair.board->amiga.aga.seen || pair.board->amiga.cpu.fault.vector) /* from a list that was drawn over */
                break;
            if (pair.plain->frame == pair.frame)
                plain_amiga_run_frame(pair.plain);
            compare(&pair);
        }
        g_free(pair.board->screen);
        amiga_free(pair.board);
        g_free(pair.plain);
    }
}

static void the_fast_machine_is_the_plain_one(void **state G_GNUC_UNUSED)
{
    run_programs(UNWATCHED);
}

static void a_watch_changes_nothing(void **state G_GNUC_UNUSED)
{
    run_programs(WATCHED);
}

static void waits_are_charged_to_the_right_dma(void **state G_GNUC_UNUSED)
{
    run_programs(COUNTING_WAITS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(the_fast_machine_is_the_plain_one),
        source_test(a_watch_changes_nothing),
        source_test(waits_are_charged_to_the_right_dma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
