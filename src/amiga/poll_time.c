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

/* The hpos is added last, so that the next pass's look-up need not wait for a multiplication. */
ALWAYS_INLINE PassTime *find_time(Board *board, uint64_t situation, int hpos, uint64_t *key)
{
    situation = mix(situation);
    *key = situation + (unsigned)hpos;
    return &board->polls->passes[((situation >> (64 - PASS_CACHE_BITS)) + (unsigned)hpos) % (1U << PASS_CACHE_BITS)];
}

/* A run of passes. Each setting is a hash of what is the same for all of them. */
typedef struct {
    const PassPattern *pattern;
    uint64_t setting, early_setting; /* the second adds the slots of audio and sprites */
    int limit;
    bool spares_last;
} Run;

ALWAYS_INLINE PassTime recall_pass(Board *board, const Run *run, BlitCursor at, bool blits)
{
    const Blitter *blitter = &board->amiga.blitter;
    uint64_t ahead = blits ? blit_bus_steps(&blitter->sequence, at.step) % (UINT64_C(1) << BLIT_FORESEEN_STEPS) : 0,
             key;
    PassTime *known =
        find_time(board, (at.slot < EARLY_SLOTS_END ? run->early_setting : run->setting) ^ ahead, at.slot, &key);
    if (LIKELY(known->key == key))
        return *known;
    PassTime time = time_pass(&board->amiga, run->pattern, at, blits);
    time.key = key;
    /* The steps that follow the milestone are not in the key. */
    if (!blits || at.step + BLIT_FORESEEN_STEPS < blitter_milestone(blitter))
        *known = time;
    return time;
}

ALWAYS_INLINE BlitCursor skip(Board *board, const Run *run, BlitCursor at, bool blits)
{
    Amiga *amiga = &board->amiga;
    BlitCursor before = at;
    uint64_t last_stolen = 0;
    for (;;) {
        PassTime time = recall_pass(board, run, at, blits);
        bool fits =
            time.end <= run->limit && (!blits || at.step + time.blitter_steps < blitter_milestone(&amiga->blitter));
        if (blits && (fits || !run->spares_last))
            slots_deny(&amiga->slots, before.slot, last_stolen);
        if (!fits)
            return run->spares_last ? before : at;
        before = at;
        last_stolen = time.stolen;
        at = (BlitCursor){at.step + time.blitter_steps, time.end};
    }
}

/* Without the blitter, a whole run is worth remembering. */
static int skip_alone(Board *board, const Run *run, int hpos)
{
    uint64_t key, ending = mix(2U * (unsigned)run->limit + run->spares_last);
    PassTime *known = find_time(board, run->early_setting ^ GUINT64_SWAP_LE_BE(ending), hpos, &key);
    if (known->key != key) {
        int end = skip(board, run, (BlitCursor){.slot = hpos}, false).slot;
        *known = (PassTime){.key = key, .end = (uint8_t)end};
    }
    return known->end;
}

int poll_skip_passes(Board *board, const PassPattern *pattern, int hpos, int limit, bool spares_last)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    bool blits = blitter_runs(amiga);
    if (limit - hpos < (int)pattern->count * ACCESS_SLOTS * (1 + spares_last) ||
        (blits && (blitter->due_to > hpos || !blitter->busy)))
        return hpos;
    uint64_t manner = blits ? 1U + 2U * blitter->sequence.line + (amiga->dmacon & DMACON_BLTPRI) : 0;
    uint64_t e_phase = pattern->uses_cia ? amiga->beam.line_start % E_CLOCK_SLOTS : 0;
    uint64_t setting = (pattern->hash + mix(manner * E_CLOCK_SLOTS + e_phase)) ^ amiga->slots.plan_hash;
    Run run = {pattern, setting, setting ^ mix(GUINT64_SWAP_LE_BE(mix(amiga->slots.early))), limit, spares_last};
    if (!blits)
        return skip_alone(board, &run, hpos);
    dma_count_steps(amiga, hpos);
    BlitCursor end = skip(board, &run, blitter_cursor(blitter), true);
    blitter->steps_due = end.step;
    blitter->due_to = amiga->chips_hpos = end.slot;
    chips_schedule(board);
    return end.slot;
}
