#include "prove/survey.h"

#include "atari/bus.h"
#include "check/atari/timer.h"
#include "prove/state.h"

enum { NO_SITE = -1, LONGEST_FRAME_CYCLES = 2 * 312 * LINE_CYCLES };

typedef struct {
    Run run;
    Survey *survey;
    const InputScript *input;
    unsigned frame;
    /* The instruction in hand. */
    Sighting *sighting;
    const Intent *intent;
    Instruction instruction;
    int address;
    bool wrote_back;

    int start_up;
    bool in_vsync, has_synced;
    int64_t origin, setter, waited, wiper; /* sites */
    Cycle origin_at, set_at;
    int frame_line;
} Bus;
#include "atari/cost.h"
#include "atari/cpu_cycles.h"

static guint measure_hash(const void *measure)
{
    return ((const Measure *)measure)->from * 0x9E3779B1U + ((const Measure *)measure)->to;
}

static gboolean measures_equal(const void *one, const void *other)
{
    return ((const Measure *)one)->from == ((const Measure *)other)->from &&
           ((const Measure *)one)->to == ((const Measure *)other)->to;
}

Range survey_measured(GHashTable *measures, Site from, Site to)
{
    const Measure *found = g_hash_table_lookup(measures, &(Measure){from, .to = to});
    return found ? found->cycles : EMPTY_RANGE;
}

static void measure(GHashTable *measures, Site from, Site to, Cycle cycles)
{
    Measure fresh = {from, to, range_of((int)MIN(cycles, UNBOUNDED))}, *known = g_hash_table_lookup(measures, &fresh);
    if (known)
        known->cycles = range_join(known->cycles, fresh.cycles);
    else
        g_hash_table_add(measures, g_memdup2(&fresh, sizeof fresh));
}

void survey_init(Survey *survey, const Target *target, Report *report, const Intents *intents)
{
    *survey = (Survey){target,
                       report,
                       intents,
                       g_new0(Sighting *, site_count(&target->cart)),
                       g_hash_table_new_full(measure_hash, measures_equal, g_free, NULL),
                       g_hash_table_new_full(measure_hash, measures_equal, g_free, NULL),
                       g_hash_table_new_full(measure_hash, measures_equal, g_free, NULL),
                       EMPTY_RANGE,
                       g_array_new(false, false, sizeof(Contradiction))};
}

void survey_clear(Survey *survey)
{
    for (size_t site = 0; site < site_count(&survey->target->cart); site++)
        g_free(survey->by_site[site]);
    g_free(survey->by_site);
    g_hash_table_unref(survey->jumps);
    g_hash_table_unref(survey->stretches);
    g_hash_table_unref(survey->windows);
    g_array_unref(survey->contradictions);
}

G_GNUC_PRINTF(2, 3) static void contradict(Bus *bus, const char *format, ...)
{
    GArray *found = bus->survey->contradictions;
    for (unsigned i = 0; i < found->len; i++)
        if (g_array_index(found, Contradiction, i).site == bus->run.site)
            return;
    va_list arguments;
    va_start(arguments, format);
    Contradiction contradiction = {bus->run.site, bus->run.pc, bus->frame, bus->input,
                                   report_vformat(bus->survey->report, format, arguments)};
    va_end(arguments);
    g_array_append_val(found, contradiction);
}

static void end_span(Bus *bus, GHashTable *measures, int64_t from, Cycle cycles)
{
    if (from == NO_SITE || bus->start_up)
        return;
    measure(measures, (Site)from, bus->run.site, cycles);
    if (bus->intent && !ranges_allow(&bus->intent->assumed[ASSUME_CYCLES], (int)MIN(cycles, UNBOUNDED)))
        contradict(bus, "it takes %d cycles to get here", (int)MIN(cycles, UNBOUNDED));
}

static void note_wait(Bus *bus, Cycle now)
{
    if (bus->origin != NO_SITE && !bus->start_up)
        measure(bus->survey->stretches, (Site)bus->origin, bus->run.site, now - bus->origin_at);
    if (bus->waited != bus->run.site)
        end_span(bus, bus->survey->windows, bus->setter, now - bus->set_at);
    bus->origin = NO_SITE;
    bus->waited = bus->run.site;
}

static void note_vsync(Bus *bus, bool on)
{
    int line = bus->run.console->tia.line;
    if (bus->in_vsync && !on) {
        if (!bus->start_up)
            bus->survey->frame_lines = range_join(bus->survey->frame_lines, range_of(line - bus->frame_line));
        bus->frame_line = line;
        bus->start_up -= bus->start_up > 0;
        bus->has_synced = true;
    }
    bus->in_vsync = on;
}

static void note_tia_write(Bus *bus, unsigned address, uint8_t value)
{
    const Console *console = bus->run.console;
    bool direct = instruction_strobes(bus->instruction, address);
    if (direct && address == WSYNC) {
        end_span(bus, bus->survey->stretches, bus->origin, console->now - bus->origin_at);
        bus->origin = bus->run.site;
        bus->origin_at = console->ready_at;
    } else if (direct && address == VSYNC) {
        note_vsync(bus, value & VSYNC_ON);
    } else if (!direct && address == RSYNC) {
        bus->wiper = bus->has_synced ? bus->wiper : bus->run.site;
        bus->start_up = bus->wiper == bus->run.site ? START_UP_SYNCS : bus->start_up;
    }
}

NEVER_INLINE static uint8_t read_cycle(Bus *bus, uint16_t address)
{
    Console *console = bus->run.console;
    int32_t offset = cart_rom_offset(&console->cart, address);
    const Cartridge *cart = bus->run.cart;
    console->now++;
    if (offset >= 0 && !cart_is_hotspot(cart, address) && cart->type->scheme != SCHEME_FE)
        return console->data_bus = cart->rom[offset];
    return console->data_bus = bus_read_any(&bus->run, address, console->now, console->data_bus);
}

NEVER_INLINE static void write_cycle(Bus *bus, uint16_t address, uint8_t value, bool is_last)
{
    Console *console = bus->run.console;
    console->data_bus = value;
    bus_write_any(&bus->run, address, ++console->now, value);
    if (selects_tia(address) && is_last)
        note_tia_write(bus, address & TIA_WRITE_MASK, value);
    if (riot_sets_timer(address)) {
        bus->setter = bus->run.site;
        bus->set_at = console->now;
        bus->waited = NO_SITE;
    }
}

ALWAYS_INLINE uint8_t bus_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    return read_cycle(bus, (uint16_t)(pc + index));
}

ALWAYS_INLINE void bus_dummy_fetch(Bus *bus, uint16_t pc, unsigned index)
{
    bus_fetch(bus, pc, index);
}

ALWAYS_INLINE uint8_t bus_read(Bus *bus, uint16_t address)
{
    bus->address = address;
    return read_cycle(bus, address);
}

ALWAYS_INLINE void bus_dummy_read(Bus *bus, uint16_t address)
{
    bus->address = bus->instruction.operation == OP_NOP ? address : bus->address;
    read_cycle(bus, address);
}

/* A modification first writes back what it has read. */
ALWAYS_INLINE void bus_write(Bus *bus, uint16_t address, uint8_t value)
{
    bool is_last = !operation_modifies(bus->instruction.operation) || bus->wrote_back;
    bus->wrote_back = !is_last;
    bus->address = address;
    write_cycle(bus, address, value, is_last);
}

ALWAYS_INLINE void bus_push(Bus *bus, uint16_t address, uint8_t value)
{
    write_cycle(bus, address, value, true);
}

ALWAYS_INLINE uint8_t bus_pull(Bus *bus, uint16_t address)
{
    return read_cycle(bus, address);
}

ALWAYS_INLINE void bus_await_ready(Bus *bus)
{
    bus->run.console->now = MAX(bus->run.console->now, bus->run.console->ready_at);
}

ALWAYS_INLINE bool bus_crosses_page(Bus *bus, uint16_t base, uint16_t target)
{
    bool crosses = in_other_page(base, target);
    *(crosses ? &bus->sighting->crossed : &bus->sighting->stayed) = true;
    if (crosses && bus->intent && bus->intent->same_page)
        contradict(bus, "it reads $%04X + %d, across a page", base, target - base);
    return crosses;
}

ALWAYS_INLINE void bus_tight_loop(G_GNUC_UNUSED Bus *bus, G_GNUC_UNUSED Operation branch, G_GNUC_UNUSED unsigned cycles)
{
}

ALWAYS_INLINE bool bus_accepts(G_GNUC_UNUSED Bus *bus, G_GNUC_UNUSED Operation operation)
{
    return true;
}

ALWAYS_INLINE void bus_jam(Bus *bus)
{
    bus->run.console->jammed = true;
}

static void before_step(Bus *bus)
{
    const Cpu *cpu = &bus->run.console->cpu;
    const Survey *survey = bus->survey;
    Site site = bus->run.site = site_of(bus->run.cart, bus->run.console);
    bus->run.pc = cpu->pc;
    if (!survey->by_site[site]) {
        survey->by_site[site] = g_new(Sighting, 1);
        *survey->by_site[site] = (Sighting){.address = EMPTY_RANGE,
                                            .registers = {EMPTY_RANGE, EMPTY_RANGE, EMPTY_RANGE},
                                            .instruction = site_instruction(survey->target, site, cpu->pc),
                                            .is_wait = site_is_wait(survey->target, site, cpu->pc)};
    }
    Sighting *sighting = bus->sighting = survey->by_site[site];
    bus->intent = survey->intents ? survey->intents->by_site[site] : NULL;
    bus->instruction = sighting->instruction;
    bus->address = -1;
    const uint8_t registers[] = {cpu->a, cpu->x, cpu->y};
    for (Assumed reg = ASSUME_A; reg <= ASSUME_Y; reg++) {
        sighting->registers[reg] = range_join(sighting->registers[reg], range_of(registers[reg]));
        if (bus->intent && !ranges_allow(&bus->intent->assumed[reg], registers[reg]))
            contradict(bus, "%s is %u", assumed_word(reg), registers[reg]);
    }
    if (sighting->instruction.mode != MODE_REL)
        return;
    bool taken = cpu_takes_branch(cpu, sighting->instruction.operation);
    *(taken ? &sighting->taken : &sighting->not_taken) = true;
    if (bus->intent && (taken ? bus->intent->not_taken : bus->intent->taken))
        contradict(bus, "the branch is %s", taken ? "taken" : "not taken");
}

static void after_step(Bus *bus)
{
    const Console *console = bus->run.console;
    Instruction instruction = bus->instruction;
    if (instruction.mode == MODE_IND || instruction.operation == OP_RTS || instruction.operation == OP_RTI) {
        bus->address = console->cpu.pc;
        measure(bus->survey->jumps, bus->run.site, console->cpu.pc, 0);
    } else if (instruction.operation == OP_JMP || instruction.operation == OP_JSR) {
        return;
    }
    if (bus->address < 0)
        return;
    bus->sighting->address = range_join(bus->sighting->address, range_of(bus->address % ADDRESS_SPACE));
    if (bus->intent && !ranges_allow(&bus->intent->assumed[ASSUME_ADDRESS], bus->address % ADDRESS_SPACE))
        contradict(bus, "the address is $%04X", (unsigned)bus->address);
    if (bus->sighting->is_wait && instruction_polls(instruction))
        note_wait(bus, console->now);
}

void survey_run(Survey *survey, Console *console, const InputScript *input, unsigned frames)
{
    Frame frame = {0};
    Bus bus = {{console, &survey->target->cart, .frame = &frame}, survey, input, .start_up = START_UP_SYNCS};
    bus.origin = bus.setter = bus.waited = bus.wiper = NO_SITE;
    for (bus.frame = 1; bus.frame <= frames && !console->jammed; bus.frame++) {
        console_set_controls(console, input_script_at(input, bus.frame));
        frame.synced = false;
        for (Cycle end = console->now + LONGEST_FRAME_CYCLES;
             !frame.synced && !console->jammed && console->now < end;) {
            before_step(&bus);
            cpu_step(&console->cpu, &bus);
            after_step(&bus);
        }
    }
}
