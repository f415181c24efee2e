#include "check/amiga/runner.h"

#include "base/bits.h"

static uint16_t peek(const void *amiga, uint32_t address)
{
    return amiga_peek_word(amiga, address & M68K_ADDRESS_MASK & ~1U);
}

CodeView runner_view(const Runner *runner)
{
    const Amiga *amiga = &runner->board->amiga;
    return (CodeView){amiga, peek, amiga->cpu.registers, runner->watch.pc & M68K_ADDRESS_MASK, runner->map->decoded};
}

static void note_changed_bits(Writer *writers, uint16_t old, const RegisterWrite *write)
{
    FOR_EACH_IN(bit, old ^ set_or_clear(old, write->value))
        writers[bit] = write->writer;
}

static void note_request(Runner *runner, uint64_t now, const RegisterWrite *write)
{
    CallStack *stack = &runner->trail.stack;
    Call *interrupt = calls_interrupt(stack);
    if (write->writer.by_copper && write->value & SETCLR) {
        stack->copper_requests = write->value & (uint16_t)~SETCLR;
        stack->copper_request_line = runner_instant(runner, now).line;
    } else if (interrupt && !(write->value & SETCLR)) {
        interrupt->cleared |= write->value;
    }
}

static void note_write(Runner *runner, uint64_t now, RegisterWrite write)
{
    Trail *trail = &runner->trail;
    const Amiga *amiga = &runner->board->amiga;
    if (write.reg == DMACON)
        note_changed_bits(trail->dmacon_writers, amiga->dmacon, &write);
    else if (write.reg == INTENA)
        note_changed_bits(trail->intena_writers, amiga->interrupts.intena, &write);
    else if (write.reg == INTREQ)
        note_request(runner, now, &write);
    runner_tell(runner, now, &(Heard){HEARD_WRITE, .write = write});
    trail->values[write.reg / 2] = write.value;
    trail->writers[write.reg / 2] = write.writer;
}

static void on_cpu_write(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value)
{
    if (watch->hears_copper[reg / 2] || (reg >= BLTCON0 && reg <= BLTADAT))
        note_write(runner_of(watch), now, (RegisterWrite){reg, value, {watch->pc & M68K_ADDRESS_MASK, false, true}});
}

static void on_copper_write(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value, uint32_t address)
{
    note_write(runner_of(watch), now, (RegisterWrite){reg, value, {address, true, true}});
}

static bool tests_blitter_zero(const Runner *runner)
{
    CodeView view = runner_view(runner);
    Effects effects = effects_at(&view, view.pc);
    return effects.operation == OPERATION_BIT_TEST && effects.source.kind == OPERAND_IMMEDIATE &&
           1U << effects.source.value % 8 == DMACON_BZERO >> 8;
}

static uint16_t on_cpu_read(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value)
{
    Runner *runner = runner_of(watch);
    if (reg == DMACONR && value & DMACON_BBUSY && watch->pc != runner->busy_test) {
        if (tests_blitter_zero(runner))
            runner_tell(runner, now, &(Heard){.kind = HEARD_BLITTER_ZERO});
        else
            runner->busy_test = watch->pc;
    }
    return waits_read_register(runner, now, reg, value);
}

static void on_access(AmigaWatch *watch, uint64_t now, uint32_t address, unsigned size, bool writes, uint16_t value)
{
    runner_tell(runner_of(watch), now, &(Heard){HEARD_ACCESS, .access = {address, size, writes, value}});
}

static void on_copper_step(AmigaWatch *watch, uint32_t address, uint16_t first, uint16_t second)
{
    Runner *runner = runner_of(watch);
    const Amiga *amiga = &runner->board->amiga;
    runner_tell(runner, beam_clock(&amiga->beam, amiga->chips_hpos) * CPU_CLOCKS_PER_SLOT,
                &(Heard){HEARD_COPPER, .copper = {address, first, second}});
}

static void choose_registers(AmigaWatch *watch)
{
    static const unsigned SPANS[][2] = {
        {BLTCPTH, BLTSIZE}, {COP1LCH, COPJMP2}, {DMACON, DMACON},   {INTENA, INTREQ},
        {AUD0LCH, AUD0LCL}, {AUD1LCH, AUD1LCL}, {AUD2LCH, AUD2LCL}, {AUD3LCH, AUD3LCL},
        {BPL1PTH, BPL6PTL}, {BPLCON0, BPLCON0}, {SPR0PTH, SPR7PTL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SPANS); i++)
        for (unsigned reg = SPANS[i][0]; reg <= SPANS[i][1]; reg += 2)
            watch->hears_copper[reg / 2] = true;
}

Runner *runner_new(const Target *target, WaitMap *map, const Playing *playing)
{
    Runner *runner = g_new(Runner, 1);
    *runner = (Runner){
        {.access = on_access,
         .custom_read = on_cpu_read,
         .custom_write = on_cpu_write,
         .copper_write = on_copper_write},
        target_board(target),
        map,
        .playing = playing,
        .whole_beam_from = UINT64_MAX,
    };
    runner->board->watch = &runner->watch;
    choose_registers(&runner->watch);
    calls_connect(runner);
    waits_connect(runner);
    return runner;
}

void runner_free(Runner *runner)
{
    amiga_free(runner->board);
    g_free(runner);
}

void runner_run_frame(Runner *runner)
{
    const Playing *playing = runner->playing;
    unsigned frame = runner_frames_run(runner) + 1;
    Controls controls = input_script_at(playing->script, frame);
    if (frame >= playing->extra_first && frame <= playing->extra_last) {
        controls.buttons |= playing->extra.buttons;
        for (size_t i = 0; i < G_N_ELEMENTS(controls.keys); i++)
            controls.keys[i] |= playing->extra.keys[i];
    }
    amiga_set_controls(runner->board, &controls);
    runner_tell(runner, runner_now(runner), &(Heard){.kind = HEARD_FRAME_START});
    amiga_run_frame(runner->board);
    runner_tell(runner, runner_now(runner), &(Heard){.kind = HEARD_FRAME_END});
}

void runner_listen(Runner *runner, Listener *listener, void *context)
{
    runner->listener = listener;
    runner->context = context;
}

void runner_trace(Runner *runner, bool on)
{
    runner->watch.quiet_opcodes = on ? runner->map->no_opcodes : runner->map->quiet_opcodes;
}

void runner_trace_copper(Runner *runner, bool on)
{
    runner->watch.copper_instruction = on ? on_copper_step : NULL;
}

size_t runner_snapshot_size(const Runner *runner)
{
    return sizeof runner->trail + amiga_size(&runner->board->amiga);
}

void runner_save(const Runner *runner, void *snapshot)
{
    memcpy(snapshot, &runner->trail, sizeof runner->trail);
    memcpy((uint8_t *)snapshot + sizeof runner->trail, &runner->board->amiga, amiga_size(&runner->board->amiga));
}

static void take_state(Runner *runner, const void *trail, const void *amiga)
{
    memcpy(&runner->trail, trail, sizeof runner->trail);
    memcpy(&runner->board->amiga, amiga, amiga_size(&runner->board->amiga));
    runner_listen(runner, NULL, NULL);
    runner_trace(runner, false);
    runner_trace_copper(runner, false);
    runner->board->screen = NULL;
    runner->watch.range_size = 0;
    runner->watch.counts_waits = false;
    runner->whole_beam_from = UINT64_MAX;
}

void runner_restore(Runner *runner, const void *snapshot)
{
    take_state(runner, snapshot, (const uint8_t *)snapshot + sizeof runner->trail);
}

void runner_copy(Runner *runner, const Runner *original)
{
    take_state(runner, &original->trail, &original->board->amiga);
}

bool runner_has_ended(const Runner *runner)
{
    const Amiga *amiga = &runner->board->amiga;
    return amiga->os.stop.kind != OS_RUNNING || amiga->cpu.activity == M68K_HALTED;
}
