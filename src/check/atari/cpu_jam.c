/* cpu-jam: the CPU meets one of the twelve opcodes that halt it. */
#include "check/atari/code.h"
#include "check/atari/replay.h"

static void observe(Checker *checker, void *state, const Event *jam)
{
    Suspect *suspect = suspects_get(state, jam->site, 0);
    Example example = example_now(checker, jam, 1);
    example.moment = checker->previous_start;
    suspect_sighted(suspect, &example, 0);
}

static void report_jam(Checker *checker, const Example *jam, const Event *written, const Event *jump)
{
    if (written && written->site != jam->event.site) {
        Example from = {jam->moment, *written, jam->frame, 1};
        Finding *finding = accuse(checker, &CPU_JAM_RULE, SEVERITY_ERROR, &from, 1,
                                  "after this the CPU runs into data, and halts in frame %u", jam->frame);
        report_note(checker->report, finding, event_place(checker, &jam->event), "the opcode that halts it is at $%04X",
                    jam->event.pc);
        return;
    }
    Finding *finding =
        accuse(checker, &CPU_JAM_RULE, SEVERITY_ERROR, jam, 1, "this opcode halts the CPU, in frame %u", jam->frame);
    if (jump)
        report_note(checker->report, finding, event_place(checker, jump), "the last jump before it is here");
}

static void judge(Checker *checker, void *state)
{
    FOR_EACH_SUSPECT(jam, (Suspects *)state) {
        const Player *player = replay_field(checker, jam->examples, true);
        if (!player->console.jammed)
            continue;
        /* The last instruction that the author wrote or, without source, the last that jumped. */
        const Event *written = NULL, *jump = NULL, *previous = NULL;
        FOR_EACH_EVENT(step, player) {
            if (step->kind != EVENT_STEP)
                continue;
            if (previous && step->pc != previous->pc + mode_length(event_instruction(checker, previous).mode))
                jump = previous;
            written = site_is_instruction(checker->target, step->site) ? step : written;
            previous = step;
        }
        report_jam(checker, jam->examples, written, jump);
    }
}

const Rule CPU_JAM_RULE = {"cpu-jam", sizeof(Suspects), KIND(JAM), observe, NULL, .judge = judge};
