/* The time that the passes of a poll loop take, and what they take from the blitter. */
#include "amiga/contest.h"
#include "amiga/poll.h"

/* A pass that ends by here is the same on a long line as on a short one. */
enum { LAST_PASS_END = SHORT_LINE_SLOTS - 1, STOLEN_BITS = 64 };

static NEVER_INLINE PassTime time_pass(const Amiga *amiga, const PassPattern *pattern, BlitCursor start, bool blits)
{
    const PassTime too_long = {.end = NO_GRANT};
    PassTime time = {0};
    BlitCursor blitter = start;
    int hpos = start.slot, limit = blits ? MIN(LAST_PASS_END, start.slot + STOLEN_BITS) : LAST_PASS_END;
    for (unsigned i = 0; i < pattern->count; i++) {
        PollPath path = pattern->accesses[i].path;
        hpos += pattern->accesses[i].idle_slots;
        if (hpos >= limit)
            return too_long;
        if (path == VIA_CHIP_BUS && blits) {
            Contest contest = {.slot = hpos};
            ContestEnd end = contest_run(amiga, &contest, &blitter, limit);
            if (end == CONTEST_OPEN)
                return too_long;
            hpos = contest.slot;
            time.stolen |= (uint64_t)(end == CONTEST_STOLEN) << (hpos - start.slot);
        } else if (path == VIA_CHIP_BUS) {
            hpos = slots_grant(&amiga->slots, hpos);
        }
        hpos = path == VIA_CIA ? cia_access_end(&amiga->beam, hpos) : hpos + ACCESS_SLOTS;
    }
    if (hpos > limit)
        return too_long;
    uint32_t steps = blits ? blitter.step + slots_free_between(&amiga->slots, blitter.slot, hpos) - start.step : 0;
    time.end = (uint8_t)hpos;
    time.blitter_steps = (uint8_t)steps;
    return steps < BLIT_FORESEEN_STEPS ? time : too_long;
}

static uint64_t mix(uint64_t bits)
{
    return bits * UINT64_C(0x9E3779B97F4A7C15);
}

/* `setting` stands for all that is the same for each pass of a run. */
ALWAYS_INLINE PassTime recall_pass(Board *board, const PassPattern *pattern, uint64_t setting, BlitCursor at,
                                   bool blits)
{
    const Amiga *amiga = &board->amiga;
    uint64_t ahead = blits ? blit_bus_steps(&amiga->blitter.sequence, at.step) << (64 - BLIT_FORESEEN_STEPS) : 0;
    uint64_t early = at.slot < EARLY_SLOTS_END ? mix(GUINT64_SWAP_LE_BE(mix(amiga->slots.early))) : 0;
    uint64_t key = mix(setting ^ early ^ (ahead >> 8 | (uint64_t)at.slot));
    PassTime *known = &board->polls->passes[key >> (64 - PASS_CACHE_BITS)];
    if (LIKELY(known->key == key))
        return *known;
    PassTime time = time_pass(amiga, pattern, at, blits);
    time.key = key;
    /* The steps that follow the milestone are not in the key. */
    if (!blits || at.step + BLIT_FORESEEN_STEPS < blitter_milestone(&amiga->blitter))
        *known = time;
    return time;
}

ALWAYS_INLINE BlitCursor skip(Board *board, const PassPattern *pattern, BlitCursor at, int limit, bool spares_last,
                              bool blits)
{
    Amiga *amiga = &board->amiga;
    uint64_t manner = blits ? 1U + 2U * amiga->blitter.sequence.line + (amiga->dmacon & DMACON_BLTPRI) : 0;
    uint64_t e_phase = pattern->uses_cia ? amiga->beam.line_start % E_CLOCK_SLOTS : 0;
    uint64_t setting = (pattern->hash + mix(manner * E_CLOCK_SLOTS + e_phase)) ^ amiga->slots.plan_hash;
    BlitCursor before = at;
    uint64_t last_stolen = 0;
    for (;;) {
        PassTime time = recall_pass(board, pattern, setting, at, blits);
        bool fits = time.end <= limit && (!blits || at.step + time.blitter_steps < blitter_milestone(&amiga->blitter));
        if (blits && (fits || !spares_last))
            slots_deny(&amiga->slots, before.slot, last_stolen);
        if (!fits)
            return spares_last ? before : at;
        before = at;
        last_stolen = time.stolen;
        at = (BlitCursor){at.step + time.blitter_steps, time.end};
    }
}

int poll_skip_passes(Board *board, const PassPattern *pattern, int hpos, int limit, bool spares_last)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    if (!blitter_runs(amiga))
        return skip(board, pattern, (BlitCursor){.slot = hpos}, limit, spares_last, false).slot;
    if (blitter->due_to > hpos || !blitter->busy)
        return hpos;
    dma_count_steps(amiga, hpos);
    BlitCursor end = skip(board, pattern, blitter_cursor(blitter), limit, spares_last, true);
    blitter->steps_due = end.step;
    blitter->due_to = amiga->chips_hpos = end.slot;
    chips_schedule(board);
    return end.slot;
}
