/* Reads and writes of the custom registers. */
#include "amiga/chips.h"
#include "amiga/inherited.h"

enum {
    INT_AUDIO = INT_AUD0 | INT_AUD1 | INT_AUD2 | INT_AUD3,
    BLIT_START_SLOTS = 1,
};

/* The copper's word is taken at the start of its slot, and the CPU's at the end. */
static int write_hpos(const Amiga *amiga, Writer writer)
{
    return amiga->chips_hpos - (writer == WRITER_COPPER);
}

static int planes_feel_from(const Amiga *amiga, Writer writer)
{
    return write_hpos(amiga, writer) + PLANE_PIPELINE_SLOTS;
}

static Clock write_clock(const Amiga *amiga, Writer writer)
{
    return beam_clock(&amiga->beam, write_hpos(amiga, writer));
}

static void write_denise(Amiga *amiga, unsigned reg, uint16_t value, Writer writer)
{
    denise_write(&amiga->denise, (unsigned)write_hpos(amiga, writer), reg, value);
}

static void write_paula(Board *board, unsigned reg, uint16_t value)
{
    dma_settle(board);
    dma_run_paula(board, chips_now(&board->amiga));
    paula_write(&board->amiga.paula, reg, value);
    dma_hasten_audio(&board->amiga, DMACON_AUDIO);
    dma_run_paula(board, chips_now(&board->amiga));
}

static unsigned channels_on(uint16_t dmacon)
{
    return dmacon & DMACON_DMAEN ? dmacon : 0;
}

static void write_dmacon(Board *board, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    dma_settle(board);
    unsigned were_on = channels_on(amiga->dmacon);
    inherited_follow_dmacon(amiga, value);
    amiga->dmacon = set_or_clear(amiga->dmacon, value) & DMACON_WRITABLE;
    unsigned switched = were_on ^ channels_on(amiga->dmacon);
    if (switched & DMACON_AUDIO) {
        dma_run_paula(board, chips_now(amiga));
        paula_set_audio_dma(&amiga->paula, channels_on(amiga->dmacon) & DMACON_AUDIO);
        dma_hasten_audio(amiga, DMACON_AUDIO);
        dma_run_paula(board, chips_now(amiga));
    }
    if (switched & DMACON_COPEN)
        copper_wake(board, write_hpos(amiga, writer) + 1);
    if (switched & DMACON_BPLEN)
        dma_replan_planes(amiga, planes_feel_from(amiga, writer));
    else if (switched & DMACON_SPREN)
        dma_replan_early(amiga);
}

static void write_intreq(Board *board, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    const Interrupts *interrupts = &amiga->interrupts;
    Clock clock = write_clock(amiga, writer);
    if (value & INT_AUDIO) {
        dma_settle(board);
        dma_run_paula(board, clock);
    }
    interrupts_set(&amiga->interrupts, interrupts->intena,
                   set_or_clear(interrupts->intreq, value) | amiga->cia_requests, clock);
    if (value & INT_AUDIO)
        dma_run_paula(board, clock);
}

static void write_extent(Board *board, uint16_t *field, uint16_t value, Writer writer)
{
    if (*field == value)
        return;
    dma_settle(board);
    *field = value;
    dma_replan_planes(&board->amiga, planes_feel_from(&board->amiga, writer));
}

static void write_bplcon0(Board *board, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    bool replans = (amiga->bitplanes.bplcon0 ^ value) & (BPLCON0_HIRES | BPLCON0_BPU);
    amiga->bitplanes.bplcon0 = value;
    if (replans) {
        dma_settle(board);
        dma_replan_planes(amiga, amiga->chips_hpos - 1 + PLANE_PIPELINE_SLOTS);
    }
    write_denise(amiga, BPLCON0, value, writer);
}

static void write_plane_pointer(Board *board, unsigned reg, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    unsigned plane = (reg - BPL1PTH) / 4;
    /* A fetch in the very next slot has already read the pointer, and writes it back. */
    if (writer == WRITER_COPPER && amiga->slots.owners[amiga->chips_hpos] == SLOT_PLANE1 + plane)
        return;
    dma_settle(board);
    write_pointer(&amiga->bitplanes.pointers[plane], reg, value);
    amiga->guard = whole_span(amiga_chip_ram(amiga));
}

static void write_sprite(Board *board, unsigned reg, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    bool is_data = (reg - SPR0POS) % (SPR1POS - SPR0POS) >= SPR0DATA - SPR0POS;
    if (amiga->early_to_do)
        dma_settle(board);
    if (reg < SPR0POS) {
        write_pointer(&amiga->sprites.pointers[(reg - SPR0PTH) / 4], reg, value);
        if (inherited_sprite_dma_is_due(amiga))
            write_dmacon(board, SETCLR | DMACON_SPREN, writer);
        return;
    }
    write_denise(amiga, reg, value, writer);
    if (is_data)
        return;
    sprites_write(&amiga->sprites, &amiga->beam, reg, value);
    if (amiga->chips_hpos < EARLY_SLOTS_END) {
        dma_settle(board);
        dma_replan_early(amiga);
    }
}

static void write_audio(Board *board, unsigned reg, uint16_t value)
{
    const unsigned channel_bytes = AUD1LCH - AUD0LCH;
    if ((reg - AUD0LCH) % channel_bytes >= AUD0LEN - AUD0LCH) {
        write_paula(board, reg, value);
    } else {
        dma_settle(board);
        write_pointer(&board->amiga.audio.locations[(reg - AUD0LCH) / channel_bytes], reg, value);
    }
}

static void write_blitter(Board *board, unsigned reg, uint16_t value)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    if (blitter->active)
        dma_settle(board);
    if (reg == BLTSIZE) {
        blitter_start(blitter, amiga_chip_ram(amiga), value);
        blitter->done_to = blitter->due_to = amiga->chips_hpos + BLIT_START_SLOTS;
    } else {
        blitter_write(blitter, amiga_chip_ram(amiga), reg, value);
    }
}

static void note_aga_write(Amiga *amiga, unsigned reg, uint16_t value, Writer writer)
{
    /* A copper that has run off its list asks for nothing. No MOVE that was meant has the bits above the register. */
    bool is_stray = writer == WRITER_COPPER && amiga->copper.first != reg;
    if (!amiga->aga.seen && !is_stray && custom_write_needs_aga(reg, value))
        amiga->aga = (AgaWrite){true, writer == WRITER_COPPER, (uint16_t)reg, value, amiga->copper.pc - 4};
}

static void write_copper_location(Amiga *amiga, unsigned reg, uint16_t value, Writer writer)
{
    uint32_t first_list = amiga->copper.locations[0];
    write_pointer(&amiga->copper.locations[reg >= COP2LCH], reg, value);
    if (writer == WRITER_CPU)
        inherited_follow_copper_location(amiga, reg, first_list);
}

static void write_single(Board *board, unsigned reg, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    Bitplanes *bitplanes = &amiga->bitplanes;
    Interrupts *interrupts = &amiga->interrupts;
    switch (reg) {
    case VPOSW: amiga->beam.long_frame = value & VPOSR_LOF; break;
    case COPCON: amiga->copper.dangerous = value & COPCON_CDANG; break;
    case SERDAT:
    case SERPER:
    case ADKCON: write_paula(board, reg, value); break;
    case POTGO: amiga->ports.potgo = value; break;
    case JOYTEST: ports_write_joytest(&amiga->ports, value); break;
    case COP1LCH:
    case COP1LCL:
    case COP2LCH:
    case COP2LCL: write_copper_location(amiga, reg, value, writer); break;
    case COPJMP1:
    case COPJMP2: copper_jump(board, reg == COPJMP2, amiga->chips_hpos); break;
    case DIWSTRT:
    case DIWSTOP:
        write_extent(board, reg == DIWSTRT ? &bitplanes->diwstrt : &bitplanes->diwstop, value, writer);
        write_denise(amiga, reg, value, writer);
        break;
    case DDFSTRT: write_extent(board, &bitplanes->ddfstrt, value, writer); break;
    case DDFSTOP: write_extent(board, &bitplanes->ddfstop, value, writer); break;
    case DMACON: write_dmacon(board, value, writer); break;
    case INTENA:
        interrupts_set(interrupts, set_or_clear(interrupts->intena, value), interrupts->intreq,
                       write_clock(amiga, writer));
        break;
    case INTREQ: write_intreq(board, value, writer); break;
    case BPLCON0: write_bplcon0(board, value, writer); break;
    case CLXCON:
    case BPLCON1:
    case BPLCON2: write_denise(amiga, reg, value, writer); break;
    case BPL1MOD:
    case BPL2MOD:
        if (amiga->chips_hpos > bitplanes->end - UNIT_SLOTS)
            dma_settle(board);
        bitplanes->modulos[reg == BPL2MOD] = (int16_t)(value & ~1);
        break;
    default: break;
    }
}

void custom_write(Board *board, unsigned reg, uint16_t value, Writer writer)
{
    Amiga *amiga = &board->amiga;
    if (reg >= COLOR00 && reg <= COLOR31) {
        write_denise(amiga, reg, value, writer);
        return;
    }
    RegisterAccess access = custom_register_access(reg);
    if (reg == BPLCON0 || access >= ACCESS_ECS)
        note_aga_write(amiga, reg, value, writer);
    if (access != ACCESS_WRITE && access != ACCESS_STROBE)
        return;
    if (reg >= BLTCON0 && reg <= BLTADAT) {
        write_blitter(board, reg, value);
    } else if (reg >= AUD0LCH && reg <= AUD3DAT) {
        write_audio(board, reg, value);
    } else if (reg >= BPL1PTH && reg <= BPL6PTL) {
        write_plane_pointer(board, reg, value, writer);
    } else if (reg >= BPL1DAT && reg <= BPL6DAT) {
        dma_settle(board);
        write_denise(amiga, reg, value, writer);
    } else if (reg >= SPR0PTH && reg <= SPR7DATB) {
        write_sprite(board, reg, value, writer);
    } else {
        write_single(board, reg, value, writer);
    }
}

uint16_t custom_peek(const Amiga *amiga, unsigned reg)
{
    const Blitter *blitter = &amiga->blitter;
    switch (reg) {
    case DMACONR:
        return (uint16_t)(amiga->dmacon | blitter->busy * DMACON_BBUSY | !blitter->path.not_zero * DMACON_BZERO);
    case VPOSR: return beam_vposr(&amiga->beam, amiga->chips_hpos - 1, amiga->bitplanes.bplcon0 & BPLCON0_LACE);
    case VHPOSR: return beam_vhposr(&amiga->beam, amiga->chips_hpos - 1);
    case JOY0DAT:
    case JOY1DAT: return amiga->ports.joydat[reg == JOY1DAT];
    case ADKCONR: return amiga->paula.adkcon;
    case POT0DAT:
    case POT1DAT:
    case DSKBYTR: return 0;
    case POTGOR: return ports_potgor(&amiga->ports);
    case INTENAR: return amiga->interrupts.intena;
    case INTREQR: return amiga->interrupts.intreq;
    default: return UINT16_MAX;
    }
}

uint16_t custom_read(Board *board, unsigned reg)
{
    Amiga *amiga = &board->amiga;
    switch (reg) {
    case DMACONR:
        /* BZERO needs the work done, but only until a word is not zero. */
        if (amiga->blitter.busy && !amiga->blitter.path.not_zero)
            dma_settle(board);
        break;
    case CLXDAT: dma_settle(board); return denise_read_clxdat(&amiga->denise, (unsigned)amiga->chips_hpos);
    case SERDATR:
        dma_settle(board);
        dma_run_paula(board, chips_now(amiga));
        return paula_serdatr(&amiga->paula);
    /* The chips cannot tell a read from a write, so a read strobes too. */
    case COPJMP1:
    case COPJMP2: copper_jump(board, reg == COPJMP2, amiga->chips_hpos); break;
    default: break;
    }
    return custom_peek(amiga, reg);
}
