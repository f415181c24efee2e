/* The order of events on the chip bus.
 *
 * In a slot, the table of owners comes first, then the copper, the blitter and the CPU, and then the alarms that are
 * set for its end. */
#include "amiga/contest.h"

enum {
    VERTB_DELAY_SLOTS = 1,
    BLIT_REQUEST_DELAY_SLOTS = 3, /* after BBUSY clears */
    LINE_DRAW_TAIL_SLOTS = 2,     /* after BBUSY clears, until the copper sees the end */
};

void chips_set_alarm(Amiga *amiga, Alarm alarm, Clock clock)
{
    if (amiga->alarms[alarm] == clock)
        return;
    amiga->alarms[alarm] = clock;
    amiga->next_alarm = CLOCK_NEVER;
    for (int i = 0; i < ALARM_COUNT; i++)
        amiga->next_alarm = MIN(amiga->next_alarm, amiga->alarms[i]);
}

void chips_request(Amiga *amiga, uint16_t bits, Clock clock)
{
    interrupts_set(&amiga->interrupts, amiga->interrupts.intena, amiga->interrupts.intreq | bits, clock);
}

/* HPOS_NEVER if none falls in this line or at its end. */
static int alarm_hpos(const Amiga *amiga)
{
    const Beam *beam = &amiga->beam;
    if (amiga->next_alarm > beam_clock(beam, beam->line_slots))
        return HPOS_NEVER;
    return (int)(MAX(amiga->next_alarm, chips_now(amiga)) - beam->line_start);
}

static void ring_alarms(Board *board)
{
    Amiga *amiga = &board->amiga;
    Clock now = chips_now(amiga);
    for (Alarm alarm = 0; alarm < ALARM_COUNT; alarm++) {
        if (amiga->alarms[alarm] > now)
            continue;
        chips_set_alarm(amiga, alarm, CLOCK_NEVER);
        switch (alarm) {
        case ALARM_VERTB: chips_request(amiga, INT_VERTB, now); break;
        case ALARM_BLIT: chips_request(amiga, INT_BLIT, now); break;
        case ALARM_CIAA_REQUEST:
        case ALARM_CIAB_REQUEST: cias_request(amiga, alarm - ALARM_CIAA_REQUEST); break;
        case ALARM_CIAS: cias_run(board); break;
        default: dma_settle(board); dma_run_paula(board, now);
        }
    }
}

void chips_schedule(Board *board)
{
    Amiga *amiga = &board->amiga;
    const Blitter *blitter = &amiga->blitter;
    int event = MIN(MIN(amiga->beam.line_slots, alarm_hpos(amiga)) - 1, amiga->copper.next_slot);
    amiga->next_fixed_event = event;
    if (blitter_runs(amiga))
        event = MIN(event, blitter_earliest_milestone(blitter, blitter_cursor(blitter)));
    amiga->next_event = event;
    amiga->horizon =
        blitter->active || board->sees_every_access || counts_waits(board) ? 0 : (unsigned)(event - 1 + ACCESS_SLOTS);

    const Interrupts *interrupts = &amiga->interrupts;
    Clock sampled_at = amiga->cpu.activity == M68K_STOPPED ? chips_now(amiga) : amiga->cpu.sampled_at;
    bool interrupt_nears = interrupts->levels[interrupts->latest] > m68k_interrupt_mask(&amiga->cpu) ||
                           interrupts->changed_at[interrupts->latest] > sampled_at;
    bool must_return = amiga->beam.frame != amiga->frames_run ||
                       (amiga->cpu.activity != M68K_HALTED && (interrupt_nears || amiga->aga.seen));
    amiga->due = must_return ? 0 : event + 1;
}

void chips_pass_milestone(Board *board)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    const BlitSequence *sequence = &blitter->sequence;
    dma_settle(board);
    if (blitter->busy)
        chips_set_alarm(amiga, ALARM_BLIT, chips_now(amiga) + BLIT_REQUEST_DELAY_SLOTS);
    blitter->busy = false;
    if (blitter->steps_due == sequence->end) {
        blitter->active = false;
        memset(blitter->spans, 0, sizeof blitter->spans);
        if (amiga->copper.next_slot == COPPER_HELD)
            copper_wake(board, amiga->chips_hpos - 1 + (sequence->line ? LINE_DRAW_TAIL_SLOTS : 0));
    } else if (!sequence->idles_after_write) {
        /* The idle step before the last write needs no slot. */
        blitter->steps_done = ++blitter->steps_due;
        blitter->done_to = ++blitter->due_to;
    }
}

/* Counts the blitter's steps in the slots before `hpos`. Returns true if it stopped short, at a milestone. */
static bool count_blitter_steps(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    uint32_t milestone = blitter_milestone(blitter);
    dma_count_steps(amiga, MIN(hpos, blitter_earliest_milestone(blitter, blitter_cursor(blitter))));
    while (blitter->due_to < hpos) {
        blitter->steps_due += !amiga->slots.owners[blitter->due_to++];
        if (blitter->steps_due == milestone) {
            amiga->chips_hpos = blitter->due_to;
            chips_pass_milestone(board);
            return true;
        }
    }
    return false;
}

void chips_start_line(Board *board)
{
    Amiga *amiga = &board->amiga;
    amiga->chips_hpos = 0;
    if (!amiga->beam.line)
        chips_set_alarm(amiga, ALARM_VERTB, chips_now(amiga) + VERTB_DELAY_SLOTS);
    dma_start_line(board);
    copper_start_line(board);
    cias_start_line(board);
}

/* An instruction that waits for the bus can last into the next field. Those rows are kept aside until it is run. */
static Screen *screen_for_row(Board *board, int row)
{
    if (board->amiga.beam.frame == board->amiga.frames_run)
        return board->screen;
    if (row < 0)
        return NULL;
    if (!board->next_field)
        board->next_field = g_new0(Screen, 1);
    board->next_field_rows = MAX(board->next_field_rows, MIN(row + 1, SCREEN_ROWS));
    return board->next_field;
}

static void end_line(Board *board)
{
    Amiga *amiga = &board->amiga;
    Beam *beam = &amiga->beam;
    dma_end_line(board);
    int row = beam->line - (beam->ntsc ? SCREEN_NTSC_FIRST_LINE : SCREEN_FIRST_LINE);
    Screen *screen = screen_for_row(board, row);
    denise_end_line(&amiga->denise, (unsigned)beam->line_slots, row, screen);
    bool interlaced = amiga->bitplanes.bplcon0 & BPLCON0_LACE, long_frame = beam->long_frame;
    if (beam_next_line(beam, interlaced)) {
        amiga->ended_long = long_frame;
        amiga->ended_interlaced = interlaced;
        denise_end_field(&amiga->denise, screen);
        dma_run_paula(board, beam->line_start);
    }
    chips_start_line(board);
}

static void run_within_line(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    for (;;) {
        int alarm = alarm_hpos(amiga), next = MIN(MIN(hpos, alarm), amiga->copper.next_slot);
        if (blitter_runs(amiga) && count_blitter_steps(board, next))
            continue;
        amiga->chips_hpos = MAX(amiga->chips_hpos, next);
        if (next == alarm)
            ring_alarms(board);
        else if (next < hpos)
            copper_step(board);
        else
            return;
    }
}

int chips_run_to(Board *board, int hpos)
{
    const Beam *beam = &board->amiga.beam;
    while (hpos >= beam->line_slots) {
        run_within_line(board, beam->line_slots);
        hpos -= beam->line_slots;
        end_line(board);
    }
    run_within_line(board, hpos);
    chips_schedule(board);
    return hpos;
}

static void count_wait(AmigaWatch *watch, SlotOwner owner)
{
    static const DmaKind kinds[] = {[SLOT_REFRESH] = DMA_REFRESH,
                                    [SLOT_AUDIO] = DMA_AUDIO,
                                    [SLOT_SPRITE] = DMA_SPRITES,
                                    [SLOT_COPPER] = DMA_COPPER,
                                    [SLOT_BLITTER] = DMA_BLITTER};
    watch->waited_clocks[slot_is_plane(owner) ? DMA_BITPLANES : kinds[owner]] += CPU_CLOCKS_PER_SLOT;
}

/* These return whether the CPU has got `contest->slot`. If not, they move it on, to `limit` at most. */

static bool wait_for_dma(const Amiga *amiga, Contest *contest, int limit)
{
    contest->slot = MIN(slots_grant(&amiga->slots, contest->slot), limit);
    return contest->slot < limit;
}

ALWAYS_INLINE bool contest_blitter(Amiga *amiga, Contest *contest, int limit)
{
    BlitCursor cursor = blitter_cursor(&amiga->blitter);
    ContestEnd end = contest_run(amiga, contest, &cursor, limit);
    amiga->blitter.steps_due = cursor.step;
    amiga->blitter.due_to = amiga->chips_hpos = cursor.slot;
    if (end == CONTEST_STOLEN)
        slots_deny(&amiga->slots, contest->slot, 1);
    return end != CONTEST_OPEN;
}

static bool wait_for_blitter(Board *board, Contest *contest, int limit)
{
    Amiga *amiga = &board->amiga;
    Blitter *blitter = &amiga->blitter;
    const BlitSequence *sequence = &blitter->sequence;
    bool never_idles =
        sequence->bus_pattern == UINT64_MAX && blitter->busy && blitter->steps_due >= sequence->steady_start;
    if (amiga->dmacon & DMACON_BLTPRI && never_idles && limit <= amiga->next_event) {
        contest->held += limit - contest->slot;
        contest->slot = limit;
        return false;
    }
    bool granted = contest_blitter(amiga, contest, limit);
    if (blitter->steps_due == blitter_milestone(blitter)) {
        chips_pass_milestone(board);
        chips_schedule(board);
    }
    return granted;
}

/* Returns whether the copper has taken the slot. */
static bool offer_to_copper(Board *board, Contest *contest)
{
    Amiga *amiga = &board->amiga;
    if (blitter_runs(amiga))
        dma_count_steps(amiga, contest->slot);
    bool blitter_started = amiga->blitter.due_to <= contest->slot;
    copper_step(board);
    chips_schedule(board);
    if (!slots_is_denied(&amiga->slots, contest->slot))
        return false;
    const BlitSequence *sequence = &amiga->blitter.sequence;
    if (blitter_started && blitter_runs(amiga) && amiga->blitter.due_to == contest->slot + 1)
        contest_note_lost_slot(contest, sequence, blit_bus_steps(sequence, amiga->blitter.steps_due));
    return true;
}

static NEVER_INLINE int wait_through_events(Board *board, Contest contest)
{
    Amiga *amiga = &board->amiga;
    for (;;) {
        int slot = contest.slot = chips_catch_up(board, contest.slot);
        SlotOwner owner = SLOT_COPPER;
        if (slot == amiga->copper.next_slot && offer_to_copper(board, &contest)) {
            contest.slot++;
        } else {
            bool blits = blitter_runs(amiga), starts = blits && amiga->blitter.due_to > slot;
            int limit = starts || counts_waits(board) ? slot + 1 : MAX(amiga->next_event, slot + 1);
            if (blits && !starts ? wait_for_blitter(board, &contest, limit) : wait_for_dma(amiga, &contest, limit)) {
                if (marks_slots(board))
                    board->watch->cpu_slots[contest.slot] = true;
                return chips_catch_up(board, contest.slot + 1) - 1;
            }
            owner = SLOT_BLITTER;
        }
        if (counts_waits(board))
            count_wait(board->watch, amiga->slots.owners[slot] ? amiga->slots.owners[slot] : owner);
    }
}

int chips_grant_slot(Board *board, int hpos)
{
    Amiga *amiga = &board->amiga;
    Contest contest = {.slot = hpos};
    bool blitter_alone = hpos < amiga->next_event && blitter_runs(amiga) && amiga->blitter.due_to <= hpos;
    if (blitter_alone && !counts_waits(board) && contest_blitter(amiga, &contest, amiga->next_event))
        return contest.slot;
    return wait_through_events(board, contest);
}
