/* pal-odd-lines: PAL inverts its colour on alternate lines, and a set shows grey if a frame has an odd number. */
#include "check/atari/replay.h"

static void observe(Checker *checker, void *state, const Event *vsync)
{
    int lines = checker->actual->lines;
    if (!vsync->value && checker->steady && checker->target->tv == TV_PAL && lines % 2)
        sight(checker, state, vsync, (uint32_t)lines, 0, 1);
}

/* An odd frame among even ones is a change of length, and reported as that. */
static void judge(Checker *checker, void *state)
{
    int lines = checker->usual_lines;
    FOR_EACH_SUSPECT(odd, (Suspects *)state) {
        if ((int)odd->key != lines || replay_field(checker, odd->examples, false)->lines != lines)
            continue;
        Finding *finding =
            accuse(checker, &PAL_ODD_LINES_RULE, SEVERITY_ERROR, odd->examples, odd->count,
                   "frames have %d lines, and a PAL television shows an odd number without colour", lines);
        report_note(checker->report, finding, finding->place, "fix: %s a line anywhere in the frame",
                    lines > standard_lines(TV_PAL) ? "take out" : "add");
        return;
    }
}

const Rule PAL_ODD_LINES_RULE = {"pal-odd-lines", sizeof(Suspects), KIND(VSYNC), observe, NULL, .judge = judge};
