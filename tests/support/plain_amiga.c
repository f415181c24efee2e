#include "support/plain_amiga.h"

#include "amiga/watch.h"

enum { NOBODY = -1, THE_CPU = -2 };

static uint16_t *at(PlainAmiga *plain, unsigned reg)
{
    return &plain->registers[reg / 2];
}

static bool dma_on(PlainAmiga *plain, unsigned channel)
{
    return *at(plain, DMACON) & DMACON_DMAEN && *at(plain, DMACON) & channel;
}

static uint32_t pointer(PlainAmiga *plain, unsigned reg)
{
    return (uint32_t)*at(plain, reg) << 16 | (*at(plain, reg + 2) & 0xFFFE);
}

static void add(PlainAmiga *plain, unsigned reg, int bytes)
{
    uint32_t sum = pointer(plain, reg) + (uint32_t)bytes;
    *at(plain, reg) = (uint16_t)(sum >> 16);
    *at(plain, reg + 2) = (uint16_t)sum;
}

static uint16_t chip_word(const PlainAmiga *plain, uint32_t address)
{
    const uint8_t *bytes = plain->flat.ram + address % plain->config.chip_size;
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static bool on_last_line(const PlainAmiga *plain)
{
    return plain->line >= (plain->config.ntsc ? 261 : 311) + plain->long_frame;
}

static void set_level(PlainAmiga *plain, uint64_t time)
{
    static const uint8_t levels[15] = {1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6};
    uint8_t level = 0;
    for (int bit = 0; bit < 15; bit++)
        if (*at(plain, INTENA) & INT_INTEN && (*at(plain, INTENA) & *at(plain, INTREQ)) >> bit & 1)
            level = levels[bit];
    plain->levels[(time + 3) % PLAIN_LEVEL_HISTORY] = plain->levels[(time + 4) % PLAIN_LEVEL_HISTORY] = level;
}

static void run_paula(PlainAmiga *plain, uint64_t time)
{
    uint16_t requests = paula_run(&plain->paula, time, *at(plain, INTREQ), NULL);
    *at(plain, INTREQ) |= requests;
    if (requests)
        set_level(plain, time);
}

static void control_fetch(PlainAmiga *plain, int from)
{
    int stop = *at(plain, DIWSTOP) >> 8 | (*at(plain, DIWSTOP) & 0x8000 ? 0 : 256);
    if (plain->line == *at(plain, DIWSTRT) >> 8)
        plain->window_open = true;
    if (plain->line == stop || on_last_line(plain))
        plain->window_open = false;
    for (int slot = from; slot < 256; slot++)
        plain->fetch_controls[slot] =
            (PlainFetchControl){*at(plain, BPLCON0), *at(plain, DDFSTRT) & 0xFC, *at(plain, DDFSTOP) & 0xFC,
                                plain->window_open && dma_on(plain, DMACON_BPLEN)};
}

static bool starts_fetch(const PlainAmiga *plain, int slot)
{
    PlainFetchControl control = plain->fetch_controls[slot];
    return !plain->has_fetched && control.enabled && slot == control.ddfstrt && slot && slot < plain->line_slots &&
           (slot >= 0x18 || plain->may_start);
}

/* The plane, from 1, that a slot fetches, or 0. */
static int plane_of(PlainFetchControl control, int phase)
{
    int planes = control.bplcon0 >> 12 & 7, hires = control.bplcon0 >> 15;
    planes = planes == 7 && !hires ? 4 : planes > 4 && hires ? 0 : planes;
    int plane = (hires ? "42314231" : "04620351")[phase % 8] - '0';
    return control.enabled && plane <= planes ? plane : 0;
}

static bool plane_slot(PlainAmiga *plain, int slot)
{
    PlainFetchControl control = plain->fetch_controls[slot];
    if (starts_fetch(plain, slot)) {
        plain->fetching = plain->has_fetched = true;
        plain->fetch_phase = plain->stop_met = plain->last_unit = 0;
    }
    if (!plain->fetching)
        return false;
    plain->stop_met |= slot >= 0xD8 || (slot == control.ddfstop && plain->fetch_phase);
    int phase = plain->fetch_phase++ % 8, plane = plane_of(control, phase);
    plain->last_unit |= !phase && plain->stop_met;
    plain->fetching = !plain->last_unit || phase < 7;
    if (!plane)
        return false;
    unsigned reg = BPL1PTH + 4 * (unsigned)(plane - 1);
    denise_write(&plain->denise, (unsigned)slot, BPL1DAT + 2 * (unsigned)(plane - 1),
                 chip_word(plain, pointer(plain, reg)));
    bool last = plain->last_unit && (phase >= 4 || !(control.bplcon0 & BPLCON0_HIRES));
    add(plain, reg, 2 + (last ? (int16_t)(*at(plain, plane % 2 ? BPL1MOD : BPL2MOD) & 0xFFFE) : 0));
    return true;
}

static int next_plane(const PlainAmiga *plain)
{
    int slot = plain->hpos + 1;
    bool starts = starts_fetch(plain, slot);
    return starts || plain->fetching ? plane_of(plain->fetch_controls[slot], starts ? 0 : plain->fetch_phase) : 0;
}

static int first_sprite_line(const PlainAmiga *plain)
{
    return plain->config.ntsc ? 20 : 25;
}

static void compare_sprite(PlainAmiga *plain, unsigned n)
{
    plain->sprites[n].showing |= plain->line == plain->sprites[n].start;
    if (plain->line == plain->sprites[n].stop || plain->line <= first_sprite_line(plain) || on_last_line(plain))
        plain->sprites[n].showing = false;
}

static void write_sprite(PlainAmiga *plain, int time, unsigned reg, uint16_t value)
{
    unsigned n = (reg - SPR0POS) / 8;
    *at(plain, reg) = value;
    unsigned pos = *at(plain, SPR0POS + 8 * n), ctl = *at(plain, SPR0CTL + 8 * n);
    plain->sprites[n].start = (int)(pos >> 8 | (ctl & 4) << 6);
    plain->sprites[n].stop = (int)(ctl >> 8 | (ctl & 2) << 7);
    compare_sprite(plain, n);
    denise_write(&plain->denise, (unsigned)time, reg, value);
}

static bool sprite_slot(PlainAmiga *plain)
{
    unsigned place = (unsigned)plain->hpos - 0x15, n = place / 4;
    if (n >= 8 || place % 2 || !dma_on(plain, DMACON_SPREN) || plain->has_fetched ||
        starts_fetch(plain, plain->hpos + 1) || plain->line < first_sprite_line(plain) || on_last_line(plain))
        return false;
    bool control = plain->line == first_sprite_line(plain) || plain->line == plain->sprites[n].stop;
    if (!control && !plain->sprites[n].showing)
        return false;
    write_sprite(plain, plain->hpos, (control ? SPR0POS : SPR0DATA) + 8 * n + place % 4,
                 chip_word(plain, pointer(plain, SPR0PTH + 4 * n)));
    add(plain, SPR0PTH + 4 * n, 2);
    return true;
}

static bool audio_slot(PlainAmiga *plain)
{
    unsigned place = (unsigned)plain->hpos - 0x0D, n = place / 2;
    if (n >= 4 || place % 2 || !(plain->audio_requests.fetch >> n & 1))
        return false;
    paula_write(&plain->paula, AUD0DAT + 16 * n, chip_word(plain, plain->audio_pointers[n]));
    run_paula(plain, plain->now);
    plain->audio_pointers[n] += 2;
    if (plain->audio_requests.restart >> n & 1)
        plain->audio_pointers[n] = pointer(plain, AUD0LCH + 16 * n);
    return true;
}

static void jump(PlainAmiga *plain, unsigned list, const char *steps)
{
    plain->copper.list = list;
    plain->copper.steps = steps;
    plain->copper.skips = plain->copper.held_by_blitter = false;
}

static void write_dmacon(PlainAmiga *plain, int time, uint16_t value)
{
    bool copper_was_on = dma_on(plain, DMACON_COPEN);
    *at(plain, DMACON) = set_or_clear(*at(plain, DMACON), value) & 0x7FF;
    if (!copper_was_on)
        plain->copper.from = time + 1;
    paula_set_audio_dma(&plain->paula, *at(plain, DMACON) & DMACON_DMAEN ? *at(plain, DMACON) & 15U : 0);
}

/* In the current slot. Paula has been run to its end. */
static void write_custom(PlainAmiga *plain, unsigned reg, uint16_t value, bool by_copper)
{
    int time = plain->hpos + !by_copper;
    bool is_plane_pointer = reg >= BPL1PTH && reg <= BPL6PTL;
    if (reg == DMACON) {
        write_dmacon(plain, time, value);
    } else if (reg == INTENA || reg == INTREQ) {
        *at(plain, reg) = set_or_clear(*at(plain, reg), value);
        set_level(plain, plain->now + !by_copper);
    } else if (reg == COPJMP1 || reg == COPJMP2) {
        bool waits = *plain->copper.steps == 'W' && dma_on(plain, DMACON_COPEN);
        jump(plain, reg == COPJMP2, waits ? "~l" : "Jj");
        plain->copper.from = time;
    } else if (reg >= SPR0POS && reg <= SPR7DATB) {
        write_sprite(plain, time, reg, value);
    } else if (reg >= BLTCON0 && reg <= BLTADAT) {
        plain_blitter_write(&plain->blitter, reg, value);
        plain->blitter_from = reg == BLTSIZE ? plain->now + 2 : plain->blitter_from;
    } else if (!by_copper || !is_plane_pointer || next_plane(plain) != (int)(reg - BPL1PTH) / 4 + 1) {
        *at(plain, reg) = value;
    }
    plain->long_frame = reg == VPOSW ? value >> 15 : plain->long_frame;
    if (reg == SERDAT || reg == SERPER || reg == ADKCON ||
        (reg >= AUD0LCH && reg <= AUD3DAT && reg % 16 >= 4 && reg % 16 < 12))
        paula_write(&plain->paula, reg, value);
    if (reg == DIWSTRT || reg == DIWSTOP || reg == CLXCON || (reg >= BPLCON0 && reg <= BPLCON2) ||
        (reg >= BPL1DAT && reg <= BPL6DAT) || (reg >= COLOR00 && reg <= COLOR31))
        denise_write(&plain->denise, (unsigned)time, reg, value);
    if ((reg >= DIWSTRT && reg <= DMACON) || reg == BPLCON0)
        control_fetch(plain, reg == BPLCON0 ? plain->hpos + 4 : time + 4);
}

static bool beam_has_passed(PlainAmiga *plain)
{
    unsigned mask = (plain->copper.second | 0x8000) & 0xFFFE, hpos = plain->hpos % 2 ? 0 : (unsigned)plain->hpos + 2;
    return (((unsigned)plain->line << 8 | hpos) & mask) >= (plain->copper.first & mask);
}

static bool copper_sees_blitter(const PlainAmiga *plain)
{
    return !(plain->copper.second & 0x8000) && plain->blitter.active;
}

static void copper_act(PlainAmiga *plain)
{
    unsigned reg = plain->copper.first & 0x1FE;
    bool skipped = plain->copper.skips;
    plain->copper.skips = false;
    if (plain->copper.first & 1) {
        plain->copper.steps = plain->copper.second & 1 ? "-S" : "-W";
    } else if (reg < (*at(plain, COPCON) & COPCON_CDANG ? 0x40 : 0x80)) {
        plain->copper.steps = "H";
    } else if (!skipped) {
        if (reg == DMACON || (reg >= ADKCON && reg <= AUD3DAT))
            run_paula(plain, plain->now + 1);
        write_custom(plain, reg, plain->copper.second, true);
    }
}

/* Returns whether it takes the slot. Its steps are: 1 and 2, an instruction's words; -, a free slot; ~, any slot; W and
 * S, the comparisons; J, a fetch that is thrown away; j, l and L, loading the PC in any, a free or a taken slot; H. */
static bool copper_slot(PlainAmiga *plain, bool free)
{
    bool short_line = plain->line_slots == 227, wasted = short_line && plain->hpos == 0xE0;
    bool has_turn = plain->hpos < plain->line_slots - 1 &&
                    (plain->hpos % 2 == 0 || (short_line && plain->hpos == 0xE1 && plain->copper.from < 0xE1));
    if (!has_turn || plain->hpos < plain->copper.from || !dma_on(plain, DMACON_COPEN))
        return false;
    char step = *plain->copper.steps;
    bool usable = free && !wasted, fetches = strchr("12JL", step);
    if (step == 'W' && beam_has_passed(plain) && copper_sees_blitter(plain))
        plain->copper.held_by_blitter = true;
    if (step == 'H' || (!usable && step != '~' && step != 'j'))
        return fetches && wasted;
    if (step == 'W' ? !beam_has_passed(plain) || copper_sees_blitter(plain)
                    : step == 'S' && plain->hpos >= plain->line_slots - 2)
        return false;
    plain->copper.held_by_blitter = false;
    plain->copper.steps = plain->copper.steps[1] ? plain->copper.steps + 1 : "12";
    if (step == 'S')
        plain->copper.skips = beam_has_passed(plain) && !copper_sees_blitter(plain);
    if (strchr("jlL", step) || (step == 'J' && plain->hpos == plain->line_slots - 2)) {
        plain->copper.pc = pointer(plain, plain->copper.list ? COP2LCH : COP1LCH);
        plain->copper.steps = "12";
    } else if (step == '1' || step == '2') {
        *(step == '1' ? &plain->copper.first : &plain->copper.second) = chip_word(plain, plain->copper.pc);
        plain->copper.pc += 2;
        if (step == '2')
            copper_act(plain);
    }
    return fetches || (step == 'j' && usable);
}

static int blitter_slot(PlainAmiga *plain, int owner, bool cpu_asks)
{
    PlainBlitter *blitter = &plain->blitter;
    if (!blitter->active || plain->now < plain->blitter_from)
        return owner;
    char step = plain_blitter_next(blitter);
    if (step != '~' && !dma_on(plain, DMACON_BLTEN))
        return owner;
    bool wants = g_ascii_isalpha(step), was_busy = blitter->busy;
    if (step != '~' && owner == NOBODY && cpu_asks && plain->cpu_held >= 3 && !(*at(plain, DMACON) & DMACON_BLTPRI))
        return THE_CPU;
    plain->cpu_held += wants || (blitter->line && owner != NOBODY);
    if (owner != NOBODY && step != '~')
        return owner;
    plain_blitter_step(blitter);
    if (was_busy && !blitter->busy)
        plain->request_at[6] = plain->now + 4;
    if (!blitter->active && plain->copper.held_by_blitter)
        plain->copper.from = plain->hpos + (blitter->line ? 2 : 0);
    return wants ? DMA_BLITTER : owner;
}

static void start_line(PlainAmiga *plain)
{
    plain->may_start = !plain->has_fetched;
    plain->has_fetched = plain->copper.held_by_blitter = false;
    plain->copper.from = 0;
    control_fetch(plain, 0);
    for (unsigned n = 0; n < 8; n++)
        compare_sprite(plain, n);
    plain->audio_requests = paula_is_quiet(&plain->paula) ? (AudioRequests){0} : paula_take_requests(&plain->paula);
    if (!plain->line) {
        plain->request_at[5] = plain->now + 1;
        jump(plain, 0, "L");
    }
}

static void end_line(PlainAmiga *plain)
{
    for (int slot = plain->hpos; plain->fetching; slot++)
        plane_slot(plain, slot);
    int row = plain->line - (plain->config.ntsc ? SCREEN_NTSC_FIRST_LINE : SCREEN_FIRST_LINE);
    denise_end_line(&plain->denise, (unsigned)plain->line_slots, row, &plain->screen);
    plain->hpos = 0;
    plain->line_slots = plain->config.ntsc ? 455 - plain->line_slots : 227;
    plain->line = on_last_line(plain) ? 0 : plain->line + 1;
    if (!plain->line) {
        denise_end_field(&plain->denise, &plain->screen);
        plain->long_frame ^= (*at(plain, BPLCON0) & BPLCON0_LACE) != 0;
        plain->frame++;
    }
    start_line(plain);
}

/* Returns the DmaKind that has the slot, or less than 0 if the CPU may have it. */
static int begin_slot(PlainAmiga *plain, bool cpu_asks)
{
    plain->levels[(plain->now + 4) % PLAIN_LEVEL_HISTORY] = plain->levels[(plain->now + 3) % PLAIN_LEVEL_HISTORY];
    int owner = plain->hpos == plain->line_slots - 1 || (plain->hpos < 6 && plain->hpos % 2) ? DMA_REFRESH : NOBODY;
    owner = audio_slot(plain) ? DMA_AUDIO : owner;
    owner = plane_slot(plain, plain->hpos) ? DMA_BITPLANES : owner;
    owner = sprite_slot(plain) ? DMA_SPRITES : owner;
    owner = copper_slot(plain, owner == NOBODY) && owner == NOBODY ? DMA_COPPER : owner;
    bool was_active = plain->blitter.active;
    owner = blitter_slot(plain, owner, cpu_asks);
    /* A copper that waits for the blitter sees its end in the same slot. */
    if (was_active && !plain->blitter.active && plain->copper.held_by_blitter)
        copper_slot(plain, owner != DMA_BITPLANES);
    run_paula(plain, plain->now + 1);
    for (int bit = 0; bit < 16; bit++) {
        if (plain->request_at[bit] == plain->now + 1) {
            *at(plain, INTREQ) |= (uint16_t)(1 << bit);
            set_level(plain, plain->now + 1);
        }
    }
    return owner;
}

static void end_slot(PlainAmiga *plain)
{
    plain->flat.clock = ++plain->now;
    if (++plain->hpos == plain->line_slots)
        end_line(plain);
}

static void pass_slots(PlainAmiga *plain, uint64_t count)
{
    for (; count; count--) {
        begin_slot(plain, false);
        end_slot(plain);
    }
}

static uint16_t read_custom(PlainAmiga *plain, unsigned reg)
{
    bool turned = plain->hpos >= plain->line_slots - 3, wraps = turned && on_last_line(plain);
    int line = wraps ? 0 : plain->line + turned;
    bool long_frame = plain->long_frame ^ (wraps && *at(plain, BPLCON0) & BPLCON0_LACE);
    switch (reg) {
    case DMACONR: return (uint16_t)(*at(plain, DMACON) | plain->blitter.busy << 14 | !plain->blitter.not_zero << 13);
    case VPOSR: return (uint16_t)(long_frame << 15 | plain->config.ntsc << 12 | line >> 8);
    case VHPOSR: return (uint16_t)(line << 8 | (plain->hpos + 5) % plain->line_slots);
    case CLXDAT: return denise_read_clxdat(&plain->denise, (unsigned)plain->hpos + 1);
    case SERDATR: return paula_serdatr(&plain->paula);
    case INTENAR: return *at(plain, INTENA);
    case INTREQR: return *at(plain, INTREQ);
    case COPJMP1:
    case COPJMP2: write_custom(plain, reg, 0, false); return 0xFFFF;
    default: return 0xFFFF;
    }
}

static uint16_t transfer(PlainAmiga *plain, BusCycle cycle)
{
    if (cycle.address >= CUSTOM_BASE && cycle.address < CUSTOM_BASE + CUSTOM_SIZE) {
        unsigned reg = cycle.address & 0x1FE;
        if (cycle.kind == 'r')
            return (uint16_t)(read_custom(plain, reg) >> (cycle.size == 1 && cycle.address % 2 == 0 ? 8 : 0));
        write_custom(plain, reg, (uint16_t)(cycle.size == 1 ? cycle.value * 0x101 : cycle.value), false);
        run_paula(plain, plain->now + 1);
        return 0;
    }
    uint8_t *bytes =
        plain->flat.ram + (cycle.address < 0x200000 ? cycle.address % plain->config.chip_size : cycle.address);
    if (cycle.kind == 'w') {
        bytes[0] = (uint8_t)(cycle.value >> 8 * (cycle.size - 1));
        bytes[cycle.size - 1] = (uint8_t)cycle.value;
    }
    return cycle.size == 1 ? bytes[0] : (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static uint16_t run_cycle(Flat68000 *flat, BusCycle cycle)
{
    PlainAmiga *plain = (PlainAmiga *)flat;
    if (cycle.kind == 'n' || cycle.kind == 'i') {
        pass_slots(plain, cycle.kind == 'n' ? cycle.size / 2 : 2);
        return 0;
    }
    if (cycle.address >= 0xA00000 && cycle.address < 0xC00000) {
        while (plain->now % 5)
            pass_slots(plain, 1);
        pass_slots(plain, 5);
        return 0xFFFF;
    }
    bool fast = cycle.address >= 0x200000 && cycle.address < 0xA00000;
    plain->cpu_held = 0;
    for (int owner; (owner = begin_slot(plain, !fast)) >= 0 && !fast; end_slot(plain))
        plain->waited[owner]++;
    uint16_t value = transfer(plain, cycle);
    end_slot(plain);
    pass_slots(plain, 1);
    return value;
}

PlainAmiga *plain_amiga_new(AmigaConfig config)
{
    PlainAmiga *plain = g_new0(PlainAmiga, 1);
    plain->flat.machine = run_cycle;
    plain->config = config;
    plain->line_slots = 227;
    plain->long_frame = true;
    plain->blitter.chip = plain->flat.ram;
    plain->blitter.chip_size = config.chip_size;
    start_line(plain);
    return plain;
}

void plain_amiga_run_frame(PlainAmiga *plain)
{
    for (unsigned frame = plain->frame; plain->frame == frame;) {
        const M68k *cpu = &plain->flat.cpu;
        plain->flat.level =
            plain->levels[(cpu->activity == M68K_STOPPED ? plain->now : cpu->sampled_at) % PLAIN_LEVEL_HISTORY];
        flat_run(&plain->flat);
    }
}
