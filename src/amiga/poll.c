#include "amiga/poll.h"

#include "amiga/bus.h"
#include "amiga/contest.h"
#include "base/bits.h"

static void stop_timing(Board *board)
{
    board->sees_every_access = false;
}

void poll_forget(Board *board)
{
    stop_timing(board);
    board->polls->last = NULL;
    for (int i = 0; i < POLL_CACHE_SIZE; i++)
        board->polls->polls[i].edition = board->amiga.slots.edition - 1;
}

void poll_note_read(Board *board, uint32_t address, Clock start, Clock end)
{
    PollCache *cache = board->polls;
    Poll *poll = cache->last;
    if (poll->access_count == MAX_POLL_ACCESSES) {
        stop_timing(board);
        return;
    }
    Lane lane = page_lane(page_of(&board->amiga, address));
    Device device = lane == LANE_OTHER ? device_at(address) : DEVICE_NONE;
    PollPath path = lane == LANE_CHIP_BUS || device == DEVICE_CUSTOM ? VIA_CHIP_BUS
                    : device == DEVICE_CIAS                          ? VIA_CIA
                                                                     : VIA_FREE_BUS;
    poll->accesses[poll->access_count++] = (PollAccess){(uint8_t)(start - cache->last_access_end), (uint8_t)path};
    cache->last_access_end = end;
}

static bool still_holds(const Poll *poll, const Amiga *amiga, uint32_t from, uint32_t target)
{
    if (poll->loop.from != from || poll->loop.target != target || !poll->loop.size)
        return false;
    FOR_EACH_IN(number, poll->loop.base_registers)
        if (poll->bases[number] != amiga->cpu.a[number])
            return false;
    return !poll->in_ram ||
           !memcmp(poll->code, amiga->memory + memory_offset(page_of(amiga, target), target), poll->loop.size);
}

static bool learn(Poll *poll, const Amiga *amiga, uint32_t from, uint32_t target)
{
    PollLoop loop;
    bool in_ram = amiga_is_ram(amiga, target);
    bool in_one_page = target / PAGE_BYTES == (target + MAX_POLL_BYTES) / PAGE_BYTES;
    if ((!in_ram && device_at(target) != DEVICE_ROM) || !in_one_page || !poll_loop_analyse(&loop, amiga, from, target))
        return false;
    *poll = (Poll){.loop = loop, .in_ram = in_ram, .edition = amiga->slots.edition};
    amiga_peek(amiga, target, poll->code, loop.size);
    memcpy(poll->bases, amiga->cpu.a, sizeof poll->bases);
    for (unsigned i = 0; i < loop.read_count; i++) {
        unsigned reg = amiga_is_ram(amiga, loop.reads[i]) ? 0 : custom_register_at(loop.reads[i]);
        poll->reads_beam |= reg == VPOSR || reg == VHPOSR;
        poll->reads_cia |= loop.reads[i] == CIAA_PRA_WORD;
    }
    return true;
}

static bool blitter_may_write(const Amiga *amiga, uint32_t address, uint32_t size)
{
    return spans_overlap(amiga->blitter.spans[CHANNEL_D],
                         (Span){memory_offset(page_of(amiga, address), address), size});
}

/* Whether a pass that began now would read what the last one read. Notes the words in RAM for the next time. */
static bool reads_the_same(Board *board, const Poll *poll)
{
    Amiga *amiga = &board->amiga;
    PollCache *cache = board->polls;
    bool same = cache->undisturbed;
    cache->undisturbed = !poll->in_ram || !blitter_may_write(amiga, poll->loop.target, poll->loop.size);
    for (unsigned i = 0; i < poll->loop.read_count; i++) {
        uint32_t address = poll->loop.reads[i];
        unsigned reg = custom_register_at(address);
        if (amiga_is_ram(amiga, address)) {
            uint16_t word = load_word(amiga->memory + memory_offset(page_of(amiga, address), address));
            cache->undisturbed &= !blitter_may_write(amiga, address, 2);
            same &= word == cache->ram_words[i];
            cache->ram_words[i] = word;
        } else if (address == CIAA_PRA_WORD) {
            same &= cia_pins(&amiga->cias[0], 0) == cache->heard_buttons;
        } else {
            same &= !((custom_peek(amiga, reg) ^ cache->heard[reg / 2]) & ~restless_bits(reg));
        }
    }
    return same && cache->undisturbed;
}

/* The time of a pass with the blitter out of the way. It ends at NO_GRANT or later if it leaves the line. */
static int time_pass(const Amiga *amiga, const Poll *poll, int hpos)
{
    for (unsigned i = 0; i < poll->access_count && hpos < NO_GRANT; i++) {
        hpos += poll->accesses[i].idle_slots;
        if (poll->accesses[i].path == VIA_CIA)
            hpos = cia_access_end(&amiga->beam, hpos);
        else
            hpos = (poll->accesses[i].path == VIA_CHIP_BUS ? amiga->slots.grants[hpos] : hpos) + ACCESS_SLOTS;
    }
    return hpos;
}

static int skip_alone(const Amiga *amiga, Poll *poll, int hpos, int limit, bool spares_last)
{
    if (poll->edition != amiga->slots.edition)
        memset(poll->pass_ends, 0, sizeof poll->pass_ends);
    poll->edition = amiga->slots.edition;
    int remembered_from = poll->reads_cia ? HPOS_NEVER : amiga->slots.early ? EARLY_SLOTS_END : 0;
    for (int before = hpos;;) {
        int end = hpos >= remembered_from ? poll->pass_ends[hpos] : 0;
        if (!end) {
            end = MIN(time_pass(amiga, poll, hpos), NO_GRANT);
            if (hpos >= remembered_from)
                poll->pass_ends[hpos] = (uint8_t)end;
        }
        if (end > limit)
            return spares_last ? before : hpos;
        before = hpos;
        hpos = end;
    }
}

typedef struct {
    int hpos;
    BlitCursor blitter;
    unsigned steals;
} Rivalry;

/* Returns false if the pass would reach `limit` or the blitter's milestone. */
static bool time_contested_pass(const Amiga *amiga, const Poll *poll, Rivalry *at, int limit, uint8_t *stolen)
{
    for (unsigned i = 0; i < poll->access_count; i++) {
        at->hpos += poll->accesses[i].idle_slots;
        if (poll->accesses[i].path == VIA_CHIP_BUS) {
            int sure_to = MIN(limit, blitter_earliest_milestone(&amiga->blitter, at->blitter));
            if (at->hpos >= sure_to)
                return false;
            Contest contest = {.slot = at->hpos};
            ContestEnd end = contest_run(amiga, &contest, &at->blitter, sure_to);
            if (end == CONTEST_OPEN)
                return false;
            stolen[at->steals] = (uint8_t)contest.slot;
            at->steals += end == CONTEST_STOLEN;
            at->hpos = contest.slot;
        }
        at->hpos = poll->accesses[i].path == VIA_CIA ? cia_access_end(&amiga->beam, at->hpos) : at->hpos + ACCESS_SLOTS;
    }
    return at->hpos <= MIN(limit, blitter_earliest_milestone(&amiga->blitter, at->blitter));
}

static int skip_with_blitter(Amiga *amiga, const Poll *poll, int hpos, int limit, bool spares_last)
{
    uint8_t stolen[SLOT_TABLE_SIZE];
    Rivalry at = {hpos, blitter_cursor(&amiga->blitter), 0}, before = at;
    if (at.blitter.slot > hpos)
        return hpos;
    for (Rivalry next = at; time_contested_pass(amiga, poll, &next, limit, stolen); at = next)
        before = at;
    if (spares_last)
        at = before;
    for (unsigned i = 0; i < at.steals; i++)
        slots_deny(&amiga->slots, stolen[i], SLOT_CPU);
    amiga->blitter.steps_due = at.blitter.step;
    amiga->blitter.due_to = at.blitter.slot;
    return at.hpos;
}

static int skip_passes(Board *board, Poll *poll, int hpos)
{
    Amiga *amiga = &board->amiga;
    int limit = chips_next_fixed_event(amiga);
    if (poll->reads_beam)
        limit = MIN(limit, beam_turning_slot(&amiga->beam));
    /* A real pass puts the residue right, and shows the watch where the loop last stayed. */
    bool spares_last = poll->loop.leaves_residue || board->watch;
    if (!blitter_runs(amiga))
        return skip_alone(amiga, poll, hpos, limit, spares_last);
    amiga->chips_hpos = skip_with_blitter(amiga, poll, hpos, limit, spares_last);
    chips_schedule(board);
    return amiga->chips_hpos;
}

int poll_close_loop(Board *board, int hpos, uint32_t from, uint32_t target)
{
    Amiga *amiga = &board->amiga;
    PollCache *cache = board->polls;
    Poll *poll = &cache->polls[from / 2 % POLL_CACHE_SIZE];
    bool whole_pass = poll == cache->last && board->trail - cache->trail == poll->loop.trail;
    bool was_timing = board->sees_every_access;
    stop_timing(board);
    if (!still_holds(poll, amiga, from, target)) {
        whole_pass = false;
        if (!learn(poll, amiga, from, target)) {
            *busy_loop_entry(board, from) = from;
            return hpos;
        }
    }
    cache->last = poll;
    cache->trail = board->trail;
    if (board->runs_every_poll || counts_waits(board) || amiga->cpu.trace_pending)
        return hpos;
    poll->timed |= was_timing && whole_pass;
    hpos = chips_catch_up(board, hpos);
    if (reads_the_same(board, poll) && whole_pass && poll->timed && hpos < amiga->due)
        return skip_passes(board, poll, hpos);
    if (!poll->timed) {
        board->sees_every_access = true;
        amiga->horizon = 0;
        poll->access_count = 0;
        cache->last_access_end = beam_clock(&amiga->beam, hpos);
    }
    return hpos;
}
