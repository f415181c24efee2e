/* A watched Amiga that plays the input script, a frame at a time. */
#pragma once

#include "amiga/amiga.h"
#include "amiga/watch.h"
#include "check/amiga/waits.h"
#include "machine/input_script.h"
#include "target/amiga_target.h"

/* What the observer remembers. It belongs to a snapshot, with the machine. */
typedef struct {
    CallStack stack;
    Waiting waiting;
    /* The last write to each register that is heard, by offset / 2. */
    uint16_t values[CUSTOM_SIZE / 2];
    Writer writers[CUSTOM_SIZE / 2];
    /* The last write that changed each bit. */
    Writer dmacon_writers[16], intena_writers[16];
} Trail;

/* The input script, and controls that are held on top of it for some frames. */
typedef struct {
    const InputScript *script;
    Controls extra;
    unsigned extra_first, extra_last;
} Playing;

struct Runner {
    AmigaWatch watch;
    Board *board;
    WaitMap *map;
    const Playing *playing;
    Trail trail;
    Listener *listener; /* may be NULL */
    void *context;
    uint32_t busy_test;       /* an instruction that reads DMACONR, and not for BZERO */
    uint64_t whole_beam_from; /* a bend: from this time, the second half of the beam's position agrees with the first */
};

/* At power-on. */
Runner *runner_new(const Target *target, WaitMap *map, const Playing *playing);
void runner_free(Runner *runner);
void runner_run_frame(Runner *runner);
void runner_listen(Runner *runner, Listener *listener, void *context);
void runner_trace(Runner *runner, bool on);
void runner_trace_copper(Runner *runner, bool on);

size_t runner_snapshot_size(const Runner *runner);
void runner_save(const Runner *runner, void *snapshot);
/* These also take away the listener, the tracing and the bends. */
void runner_restore(Runner *runner, const void *snapshot);
void runner_copy(Runner *runner, const Runner *original);

/* The program has exited, crashed or asked for what the machine lacks. */
bool runner_has_ended(const Runner *runner);
/* As of the instruction that is about to run. */
CodeView runner_view(const Runner *runner);

static inline Runner *runner_of(AmigaWatch *watch)
{
    return (Runner *)watch;
}

/* Lines are counted as a program sees them: its counters turn a few slots before the line ends. */
static inline Instant runner_instant(const Runner *runner, uint64_t now)
{
    const Beam *beam = &runner->board->amiga.beam;
    Clock clock = now / CPU_CLOCKS_PER_SLOT + (Clock)(beam->line_slots - beam_turning_slot(beam));
    if (clock - beam->line_start < (Clock)beam->line_slots)
        return (Instant){now, beam->frame + 1, beam->line, (int)(clock - beam->line_start) * CPU_CLOCKS_PER_SLOT};
    BeamPosition position = beam_position(beam, MAX(clock, beam->frame_start));
    bool wraps = position.line >= beam_frame_lines(beam);
    return (Instant){now, beam->frame + 1 + wraps, position.line - (wraps ? beam_frame_lines(beam) : 0),
                     position.hpos * CPU_CLOCKS_PER_SLOT};
}

static inline unsigned runner_frames_run(const Runner *runner)
{
    return runner->board->amiga.frames_run;
}

static inline uint64_t runner_now(const Runner *runner)
{
    return amiga_now(&runner->board->amiga) * CPU_CLOCKS_PER_SLOT;
}

/* Between frames: the one that has ended, with no place in it. */
static inline Instant runner_last_instant(const Runner *runner)
{
    return (Instant){runner_now(runner), runner_frames_run(runner), NO_LINE, NO_LINE};
}

/* The value last written to the pointer whose high half is at `reg`. */
static inline uint32_t trail_pointer(const Trail *trail, unsigned reg)
{
    return (uint32_t)trail->values[reg / 2] << 16 | (trail->values[reg / 2 + 1] & ~1U);
}

static inline unsigned trail_planes(const Trail *trail)
{
    return (unsigned)(trail->values[BPLCON0 / 2] & BPLCON0_BPU) >> BPLCON0_BPU_SHIFT;
}

static inline void runner_tell(Runner *runner, uint64_t now, Heard *heard)
{
    if (!runner->listener)
        return;
    heard->at = runner_instant(runner, now);
    heard->pc = runner->watch.pc & M68K_ADDRESS_MASK;
    runner->listener(runner, heard, runner->context);
}
