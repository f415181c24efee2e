#include "amiga/poll.h"

#include "amiga/chips.h"
#include "base/bits.h"

#include <xxhash.h>

static void stop_timing(Board *board)
{
    board->sees_every_access = false;
}

void poll_forget(Board *board)
{
    stop_timing(board);
    board->polls->last = NULL;
}

void poll_note_read(Board *board, uint32_t address, Clock start, Clock end)
{
    PollCache *cache = board->polls;
    PassPattern *pattern = &cache->last->pattern;
    if (pattern->count == MAX_POLL_ACCESSES) {
        stop_timing(board);
        return;
    }
    Lane lane = page_lane(page_of(&board->amiga, address));
    Device device = lane == LANE_OTHER ? device_at(address) : DEVICE_NONE;
    PollPath path = lane == LANE_CHIP_BUS || device == DEVICE_CUSTOM ? VIA_CHIP_BUS
                    : device == DEVICE_CIAS                          ? VIA_CIA
                                                                     : VIA_FREE_BUS;
    pattern->uses_cia |= path == VIA_CIA;
    pattern->accesses[pattern->count++] = (PollAccess){(uint8_t)(start - cache->last_access_end), (uint8_t)path};
    cache->last_access_end = end;
}

static bool still_holds(const Poll *poll, const Amiga *amiga, uint32_t from, uint32_t target)
{
    if (poll->loop.from != from || poll->loop.target != target || !poll->loop.size)
        return false;
    FOR_EACH_IN(number, poll->loop.relies_on)
        if (poll->registers[number] != amiga->cpu.registers[number])
            return false;
    return !memcmp(poll->code, amiga->memory + poll->code_span.start, poll->code_span.size);
}

static bool learn(Poll *poll, const Amiga *amiga, uint32_t from, uint32_t target)
{
    PollLoop loop;
    bool in_ram = amiga_is_ram(amiga, target);
    bool in_one_page = target / PAGE_BYTES == (target + MAX_POLL_BYTES) / PAGE_BYTES;
    if ((!in_ram && device_at(target) != DEVICE_ROM) || !in_one_page || !poll_loop_analyse(&loop, amiga, from, target))
        return false;
    *poll = (Poll){.loop = loop};
    if (in_ram)
        poll->code_span = (Span){memory_offset(page_of(amiga, target), target), loop.size};
    amiga_peek(amiga, target, poll->code, loop.size);
    memcpy(poll->registers, amiga->cpu.registers, sizeof poll->registers);
    return true;
}

/* Whether a pass that began now would read what the last one read. Notes the words in RAM for the next time. */
static bool reads_the_same(Board *board, const Poll *poll)
{
    const Amiga *amiga = &board->amiga;
    const PollLoop *loop = &poll->loop;
    PollCache *cache = board->polls;
    Span written = amiga->blitter.spans[CHANNEL_D];
    bool same = true, undisturbed = !spans_overlap(written, poll->code_span);
    for (unsigned i = 0; i < loop->ram_read_count; i++) {
        uint16_t word = load_word(amiga->memory + loop->ram_reads[i]);
        undisturbed &= !span_holds(written, loop->ram_reads[i]);
        same &= word == cache->ram_words[i];
        cache->ram_words[i] = word;
    }
    cache->undisturbed = undisturbed;
    FOR_EACH_IN(reg, loop->registers)
        same &= !((custom_peek(amiga, reg) ^ cache->heard[reg / 2]) & ~restless_bits(reg));
    return same && undisturbed && (!loop->reads_buttons || cia_pins(&amiga->cias[0], 0) == cache->heard_buttons);
}

static void start_timing(Board *board, Poll *poll, int hpos)
{
    board->sees_every_access = true;
    board->amiga.horizon = 0;
    poll->pattern.count = 0;
    poll->pattern.uses_cia = false;
    board->polls->last_access_end = beam_clock(&board->amiga.beam, hpos);
}

int poll_close_loop(Board *board, int hpos, uint32_t from, uint32_t target)
{
    Amiga *amiga = &board->amiga;
    PollCache *cache = board->polls;
    Poll *poll = &cache->polls[from / 2 % POLL_CACHE_SIZE];
    bool was_timing = board->sees_every_access;
    stop_timing(board);
    /* After one whole pass and nothing else, the code and the registers that it relies on are as they were. */
    bool whole_pass = poll == cache->last && board->trail - cache->trail == poll->loop.trail &&
                      from == poll->loop.from && cache->undisturbed;
    if (!whole_pass && !still_holds(poll, amiga, from, target) && !learn(poll, amiga, from, target)) {
        *busy_loop_entry(board, from) = from;
        return hpos;
    }
    cache->last = poll;
    cache->trail = board->trail;
    PassPattern *pattern = &poll->pattern;
    if (was_timing && whole_pass)
        pattern->hash = XXH3_64bits(pattern->accesses, pattern->count * sizeof *pattern->accesses) | 1;
    hpos = chips_catch_up(board, hpos);
    bool repeats = reads_the_same(board, poll) && whole_pass;
    if (board->runs_every_poll || counts_waits(board) || amiga->cpu.trace_pending)
        return hpos;
    if (!pattern->hash)
        start_timing(board, poll, hpos);
    if (!pattern->hash || !repeats || hpos >= amiga->due)
        return hpos;
    int limit = amiga->next_fixed_event;
    if (poll->loop.registers & (1 << VPOSR | 1 << VHPOSR))
        limit = MIN(limit, beam_turning_slot(&amiga->beam));
    /* A real pass puts the residue right, and shows the watch where the loop last stayed. */
    return poll_skip_passes(board, pattern, hpos, limit, poll->loop.leaves_residue || board->watch);
}
