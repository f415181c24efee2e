/* not-chip-ram: DMA is pointed at data that is not bound to chip RAM. Agnus drops the address's upper bits, so the
 * channel gets whatever lies at the rest. */
#include "check/amiga/places.h"

enum { ALLOCATED = -1, COMPARED_BYTES = 4096 };

typedef struct {
    unsigned first, count, step; /* registers */
    uint16_t dma;
    const char *reader;
    unsigned least_bytes; /* that it reads */
} Channel;

static const Channel CHANNELS[] = {
    {COP1LCH, 2, 4, DMACON_COPEN, "the copper", 4},
    {BPL1PTH, DENISE_PLANES, 4, DMACON_BPLEN, "bitplane DMA", COMPARED_BYTES},
    {SPR0PTH, DENISE_SPRITES, 4, DMACON_SPREN, "sprite DMA", 4},
    {AUD0LCH, AUDIO_CHANNELS, AUD1LCH - AUD0LCH, 0, "audio DMA", 2},
    {BLTCPTH, CHANNEL_COUNT, 4, DMACON_BLTEN, "the blitter", 2},
};
static const Channel *const COPPER = &CHANNELS[0], *const PLANES = &CHANNELS[1], *const AUDIO = &CHANNELS[3],
                            *const BLITTER = &CHANNELS[4];

typedef struct {
    uint32_t address;
    Writer writer;
} Pointing;

/* The half of a pointer that was written last, if the other may follow. */
typedef struct {
    unsigned reg;
    uint64_t clock;
} Half;

/* One for each hunk. */
typedef struct {
    Tally tally;
    int hunk;
    const Channel *channel;
    unsigned reg;
    Pointing pointing;
    bool harms, writes;
} Suspect;

typedef struct {
    GPtrArray *suspects;
    Pointing strays[CUSTOM_SIZE / 4]; /* the last in this frame for each pointer; the address is 0 if there was none */
    Half halves[CUSTOM_SIZE / 4];
    bool jumped_to_second_list;
} State;

/* The hunk, or ALLOCATED. Returns false if the memory is bound to chip RAM, or not the program's. */
static bool is_unbound(const AmigaChecker *checker, uint32_t address, int *hunk)
{
    const Amiga *amiga = &checker->actual->board->amiga;
    address &= M68K_ADDRESS_MASK;
    *hunk = hunk_at(checker, address);
    if (*hunk != ALLOCATED)
        return program_executable(checker->target->program)->hunks[*hunk].memory != MEMORY_CHIP;
    return address >= CHIP_AREA_END ? amiga_is_ram(amiga, address) : os_allocated_anywhere(&amiga->os, address);
}

/* Whether DMA gets other bytes than those meant, as far as the next label. */
static bool reads_other_data(const AmigaChecker *checker, uint32_t address, unsigned least_bytes)
{
    const Amiga *amiga = &checker->actual->board->amiga;
    uint32_t offset = 0;
    const Symbol *label = target_offset_of(checker->target, address, &offset)
                              ? program_routine_at(checker->target->program, offset)
                              : NULL;
    uint32_t size = label ? MAX(label->offset + label->size - offset, 2) : MAX(least_bytes, COMPARED_BYTES);
    for (uint32_t at = 0; at < MIN(size, 16 * COMPARED_BYTES); at += 2)
        if (amiga_peek_word(amiga, address + at) !=
            amiga_peek_word(amiga, (address + at) & (amiga->config.chip_size - 1)))
            return true;
    return false;
}

static void sight(AmigaChecker *checker, State *state, const Channel *channel, unsigned reg, Pointing pointing,
                  Instant at)
{
    int hunk = 0;
    if (!is_unbound(checker, pointing.address, &hunk))
        return;
    uint64_t key = hunk == ALLOCATED ? (uint64_t)pointing.writer.address << 32 : (uint64_t)hunk;
    Suspect *suspect = tally_sighting(checker, state->suspects, key, sizeof *suspect, at);
    uint64_t count = suspect ? suspect->tally.count : 0;
    if (suspect && reg == BLTDPTH)
        suspect->writes = true;
    if (!suspect || suspect->harms || (count > 64 && count % 61))
        return;
    bool harms = pointing.address >= CHIP_AREA_END &&
                 (reg == BLTDPTH || reads_other_data(checker, pointing.address, channel->least_bytes));
    if (harms || !suspect->channel)
        *suspect = (Suspect){suspect->tally, hunk, channel, reg, pointing, harms, suspect->writes};
    if (harms)
        suspect->tally.first = at;
}

static Pointing pointing_of(const Trail *trail, unsigned reg)
{
    return (Pointing){trail_pointer(trail, reg) & M68K_ADDRESS_MASK, trail->writers[reg / 2]};
}

static void start_blit(AmigaChecker *checker, State *state, Instant at)
{
    static const uint16_t USES[CHANNEL_COUNT] = {BLTCON0_USEC, BLTCON0_USEB, BLTCON0_USEA, BLTCON0_USED};
    const Runner *runner = checker->actual;
    const BlitPath *path = &runner->board->amiga.blitter.path;
    for (BlitChannel channel = CHANNEL_C; channel < CHANNEL_COUNT; channel++) {
        unsigned reg = BLTCPTH + 4 * channel;
        /* In line mode, A's pointer is the error term. */
        if (path->con0 & USES[channel] && !(path->con1 & BLTCON1_LINE && channel == CHANNEL_A))
            sight(checker, state, BLITTER, reg, pointing_of(&runner->trail, reg), at);
    }
}

static bool is_in_use(const State *state, const Runner *runner, const Channel *channel, unsigned index)
{
    const Amiga *amiga = &runner->board->amiga;
    if (!amiga_dma_on(amiga, channel == AUDIO ? 1U << index : channel->dma))
        return false;
    if (channel == PLANES)
        return amiga->bitplanes.pointers[index] != trail_pointer(&runner->trail, channel->first + 4 * index) ||
               index < trail_planes(&runner->trail);
    return channel != COPPER || index == 0 || state->jumped_to_second_list;
}

/* A pointer that is set once stays a suspect; one that is written again has only to have been in use. */
static void end_frame(AmigaChecker *checker, State *state, Instant at)
{
    const Runner *runner = checker->actual;
    for (const Channel *channel = CHANNELS; channel < BLITTER; channel++)
        for (unsigned i = 0, reg = channel->first; i < channel->count; i++, reg += channel->step) {
            Pointing *stray = &state->strays[reg / 4];
            const Half *half = &state->halves[reg / 4];
            bool is_half_written = half->reg && at.clock < half->clock + LINE_CLOCKS;
            if (stray->address && !is_half_written && is_in_use(state, runner, channel, i))
                sight(checker, state, channel, reg, *stray, at);
            if (stray->address != (trail_pointer(&runner->trail, reg) & M68K_ADDRESS_MASK))
                stray->address = 0;
        }
    state->jumped_to_second_list = false;
}

static bool is_pointer(unsigned reg)
{
    for (const Channel *channel = CHANNELS; channel < BLITTER; channel++)
        if (reg - channel->first < channel->count * channel->step)
            return (reg - channel->first) % channel->step < 4;
    return false;
}

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    State *state = data;
    const RegisterWrite *write = &heard->write;
    if (heard->kind == HEARD_FRAME_END) {
        end_frame(checker, state, runner_last_instant(checker->actual));
    } else if (write->reg == BLTSIZE) {
        start_blit(checker, state, heard->at);
    } else if (write->reg == COPJMP2) {
        state->jumped_to_second_list = true;
    } else if (write->reg >= COP1LCH && is_pointer(write->reg)) {
        uint32_t address = trail_pointer(&checker->actual->trail, write->reg & ~2U);
        write_pointer(&address, write->reg, write->value);
        int hunk = 0;
        /* Between its two halves a pointer may be anything, but then it is soon replaced. */
        Pointing *stray = &state->strays[write->reg / 4];
        Half *half = &state->halves[write->reg / 4];
        bool completes = half->reg == (write->reg ^ 2);
        if (is_unbound(checker, address, &hunk))
            *stray = (Pointing){address & M68K_ADDRESS_MASK, write->writer};
        else if (completes)
            stray->address = 0;
        *half = (Half){completes ? 0 : write->reg, heard->at.clock};
    }
}

static void remark_remedy(AmigaChecker *checker, Finding *finding, const Suspect *suspect, Place data)
{
    static const char *const KINDS[] = {[HUNK_CODE] = "data_c", [HUNK_DATA] = "data_c", [HUNK_BSS] = "bss_c"};
    if (suspect->hunk == ALLOCATED) {
        report_note(checker->report, finding, finding->place,
                    "fix: allocate it with MEMF_CHIP, or keep it in a data_c section");
        return;
    }
    const char *kind = KINDS[program_executable(checker->target->program)->hunks[suspect->hunk].kind];
    if (is_c_source(data))
        report_note(checker->report, finding, data, "fix: declare it __chip");
    else
        report_note(checker->report, finding, data, "fix: put it under `section chip,%s`", kind);
}

static void convict(AmigaChecker *checker, const Suspect *suspect)
{
    const Program *program = checker->target->program;
    uint32_t address = suspect->pointing.address, offset = 0;
    const Symbol *label =
        target_offset_of(checker->target, address, &offset) ? program_routine_at(program, offset) : NULL;
    Place writer = writer_place(checker, suspect->pointing.writer), data = data_place(checker, address), place = data;
    data.line = label && label->line ? label->line : data.line;
    SectionOrigin origin =
        suspect->hunk == ALLOCATED ? (SectionOrigin){0} : program_section(program, (size_t)suspect->hunk);
    bool is_all_data = origin.declared && program_executable(program)->hunks[suspect->hunk].kind != HUNK_CODE;
    place.line = is_all_data ? origin.line : data.line;
    Finding *finding =
        add_finding(checker, NOT_CHIP_RAM_RULE.name, error_if(suspect->harms), place.line ? place : writer,
                    suspect->tally.first, suspect->tally.count, "%s is pointed at %s, which is not bound to chip RAM",
                    suspect->channel->reader, address_name(checker, address));
    report_note(checker->report, finding, writer, "%.*s is set here",
                (int)strlen(custom_register_name(suspect->reg)) - 1, custom_register_name(suspect->reg));
    if (address < CHIP_AREA_END)
        report_note(checker->report, finding, data,
                    "it happens to lie in chip RAM, but will not on a machine with other RAM");
    else
        report_note(checker->report, finding, data, "it lies at $%06X, out of DMA's reach, so %s %s $%06X instead%s",
                    address, suspect->channel->reader, suspect->reg == BLTDPTH ? "writes to" : "reads from",
                    address & (checker->target->ram.chip - 1),
                    suspect->harms ? "" : ", which happens to hold the same");
    remark_remedy(checker, finding, suspect, data);
    if (suspect->harms && (suspect->channel == COPPER || suspect->writes))
        checker->havoc = finding;
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(const Suspect, suspect, ((State *)data)->suspects)
        convict(checker, suspect);
}

const AmigaRule NOT_CHIP_RAM_RULE = {"not-chip-ram", sizeof(State), HEARS(WRITE) | HEARS(FRAME_END), hear, judge};
