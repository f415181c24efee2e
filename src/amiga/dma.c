/* The DMA whose work is put off: audio, sprites, bitplanes and the blitter's data.
 *
 * Their slots are accounted for as they pass. The words move at the end of the line, or sooner if the CPU, the copper
 * or one of them could tell the difference. */
#include "amiga/chips.h"

#include "base/bits.h"

static uint64_t slots_before(int hpos)
{
    return hpos < EARLY_SLOTS_END ? ((uint64_t)1 << hpos) - 1 : UINT64_MAX;
}

static unsigned audio_channel_of_slot(int slot)
{
    return (unsigned)(slot - FIRST_AUDIO_SLOT) / 2;
}

void dma_run_paula(Board *board, Clock clock)
{
    Amiga *amiga = &board->amiga;
    uint16_t requests = paula_run(&amiga->paula, clock, amiga->interrupts.intreq, board->output);
    if (requests)
        chips_request(amiga, requests, clock);
    chips_set_alarm(amiga, ALARM_PAULA, MAX(amiga->paula.next_interrupt, clock + 1));
}

static void fetch_audio(Board *board, int slot)
{
    Amiga *amiga = &board->amiga;
    AudioDma *audio = &amiga->audio;
    unsigned channel = audio_channel_of_slot(slot);
    uint16_t word = chip_read(amiga_chip_ram(amiga), audio->pointers[channel]);
    bool restarts = audio->requests.restart >> channel & 1;
    audio->pointers[channel] = restarts ? audio->locations[channel] : audio->pointers[channel] + 2;
    Clock clock = beam_clock(&amiga->beam, slot);
    dma_run_paula(board, clock);
    paula_write(&amiga->paula, AUD0DAT + channel * (AUD1DAT - AUD0DAT), word);
    dma_run_paula(board, clock);
}

static void fetch_early_to(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    uint64_t slots = amiga->early_to_do & slots_before(hpos);
    amiga->early_to_do ^= slots;
    for (; slots; slots &= slots - 1) {
        int slot = __builtin_ctzll(slots);
        if (slot < FIRST_SPRITE_SLOT)
            fetch_audio(board, slot);
        else
            sprites_fetch(&amiga->sprites, &amiga->beam, amiga_chip_ram(amiga), &amiga->denise, slot);
    }
}

static void fetch_to(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    if (amiga->early_to_do)
        fetch_early_to(board, hpos);
    if (bitplanes_pending(&amiga->bitplanes))
        bitplanes_fetch_to(&amiga->bitplanes, &amiga->slots, amiga_chip_ram(amiga), &amiga->denise, hpos);
}

/* Holds each word in `among` that is still to be fetched in this line. */
static Span fetches_among(Amiga *amiga, Span among)
{
    ChipRam ram = amiga_chip_ram(amiga);
    Span hull = bitplanes_fetches_among(&amiga->bitplanes, ram, among);
    for (uint64_t slots = amiga->early_to_do; slots; slots &= slots - 1) {
        int slot = __builtin_ctzll(slots);
        uint32_t pointer = slot < FIRST_SPRITE_SLOT ? amiga->audio.pointers[audio_channel_of_slot(slot)]
                                                    : amiga->sprites.pointers[sprite_of_slot(slot)];
        Span words = chip_span(ram, pointer, 4);
        if (spans_overlap(words, among))
            hull = spans_hull(hull, words);
    }
    return hull;
}

static void mark_blitter_slots(const Amiga *amiga, bool *marks)
{
    const Blitter *blitter = &amiga->blitter;
    uint32_t step = blitter->steps_done;
    for (int slot = blitter->done_to; slot < blitter->due_to && step < blitter->steps_due; slot++)
        if (!amiga->slots.owners[slot] && !slots_is_denied(&amiga->slots, slot))
            marks[slot] = blit_bus_steps(&blitter->sequence, step++) & 1;
}

static void settle_blitter(Board *board)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    if (marks_slots(board))
        mark_blitter_slots(amiga, board->watch->blitter_slots);
    ChipRam ram = amiga_chip_ram(amiga);
    Span raced = fetches_among(amiga, blitter->spans[CHANNEL_D]);
    if (!raced.size || !spans_overlap(raced, blitter_due_writes(blitter, ram))) {
        blitter_work_to(blitter, ram, blitter->steps_due);
        return;
    }
    /* The blitter races the beam, so the order of the slots matters. */
    for (int slot = blitter->done_to; slot < blitter->due_to; slot++) {
        if (amiga->slots.owners[slot] || slots_is_denied(&amiga->slots, slot))
            continue;
        if (span_holds(raced, blitter->path.pointers[CHANNEL_D] & ram.mask))
            fetch_to(board, slot);
        blitter_work_to(blitter, ram, blitter->steps_done + 1);
    }
}

void dma_settle(Board *board)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    if (blitter_runs(amiga))
        dma_count_steps(amiga, amiga->chips_hpos);
    if (blitter->steps_done != blitter->steps_due)
        settle_blitter(board);
    blitter->done_to = blitter->due_to = MAX(blitter->due_to, amiga->chips_hpos);
    fetch_to(board, amiga->chips_hpos);
}

void dma_prepare_write(Board *board, uint32_t offset)
{
    Amiga *amiga = &board->amiga;
    bool matters = false;
    for (BlitChannel channel = 0; channel < CHANNEL_COUNT; channel++)
        matters |= span_holds(amiga->blitter.spans[channel], offset);
    if (!matters && !span_holds(amiga->guard, offset))
        return;
    /* Once a fetch is overdue in full, it costs no more to make it now, and that narrows the guard. */
    bool early_over = amiga->early_to_do && !(amiga->early_to_do & ~slots_before(amiga->chips_hpos));
    bool planes_over = bitplanes_pending(&amiga->bitplanes) && amiga->chips_hpos >= amiga->bitplanes.end;
    ChipRam ram = amiga_chip_ram(amiga);
    bool settles = matters || early_over || planes_over ||
                   ((amiga->early_to_do || bitplanes_are_near(&amiga->bitplanes, ram, offset)) &&
                    fetches_among(amiga, (Span){offset, 2}).size);
    if (settles)
        dma_settle(board);
    if (!amiga->early_to_do && (settles || amiga->guard.size == whole_span(ram).size))
        amiga->guard = bitplanes_fetches_among(&amiga->bitplanes, ram, whole_span(ram));
}

/* Audio has the slots that Paula asked for. Sprites lose theirs to bitplanes, and need a slot to spare. */
void dma_replan_early(Amiga *amiga)
{
    uint64_t wanted = 0, past = slots_before(amiga->chips_hpos);
    FOR_EACH_IN(channel, amiga->audio.requests.fetch)
        wanted |= (uint64_t)1 << (FIRST_AUDIO_SLOT + 2 * channel);
    if (amiga_dma_on(amiga, DMACON_SPREN))
        wanted |= sprites_slots(&amiga->sprites) & slots_before(MAX(amiga->bitplanes.first - 1, 0));
    uint64_t early = (amiga->slots.early & past) | (wanted & ~past);
    if (early != amiga->slots.early)
        slots_set_early(&amiga->slots, early);
    amiga->early_to_do = (amiga->early_to_do & past) | (wanted & ~past);
    bool fetches = amiga->early_to_do || bitplanes_pending(&amiga->bitplanes);
    amiga->guard = fetches ? whole_span(amiga_chip_ram(amiga)) : (Span){0};
}

void dma_replan_planes(Amiga *amiga, int from)
{
    bitplanes_replan(&amiga->bitplanes, &amiga->slots, &amiga->beam, amiga_dma_on(amiga, DMACON_BPLEN), from);
    dma_replan_early(amiga);
}

void dma_hasten_audio(Amiga *amiga, unsigned channels)
{
    FOR_EACH_IN(channel, channels & amiga->audio.requests.fetch) {
        int slot = FIRST_AUDIO_SLOT + 2 * (int)channel;
        if (slot >= amiga->chips_hpos)
            chips_set_alarm(amiga, ALARM_AUDIO0 + channel, beam_clock(&amiga->beam, slot + 1));
    }
}

static void take_audio_requests(Board *board)
{
    Amiga *amiga = &board->amiga;
    dma_run_paula(board, amiga->beam.line_start);
    amiga->audio.requests = paula_take_requests(&amiga->paula);
    /* A word that starts or ends a sample may raise an interrupt, or bring one nearer. */
    FOR_EACH_IN(number, amiga->audio.requests.fetch) {
        const AudioChannel *channel = &amiga->paula.audio.channels[number];
        if (channel->words_left == 1 || channel->state < AUDIO_HIGH_BYTE)
            dma_hasten_audio(amiga, 1U << number);
    }
}

void dma_start_line(Board *board)
{
    Amiga *amiga = &board->amiga;
    if (amiga->beam.ntsc)
        slots_set_line_length(&amiga->slots, amiga->beam.line_slots);
    bitplanes_start_line(&amiga->bitplanes, &amiga->slots, &amiga->beam, amiga_dma_on(amiga, DMACON_BPLEN));
    sprites_start_line(&amiga->sprites, &amiga->beam);
    amiga->audio.requests = (AudioRequests){0};
    if (!paula_is_quiet(&amiga->paula))
        take_audio_requests(board);
    dma_replan_early(amiga);
}

void dma_end_line(Board *board)
{
    Amiga *amiga = &board->amiga;
    dma_settle(board);
    /* The widest fetch runs a slot past the line's end. */
    fetch_to(board, SLOT_TABLE_SIZE);
    if (marks_slots(board))
        board->watch->line_ends(board->watch);
    amiga->blitter.done_to = amiga->blitter.due_to -= amiga->beam.line_slots;
    memset(amiga->slots.denied, 0, sizeof amiga->slots.denied);
}
