/* torn-beam-read: the two halves of the beam's position come from different lines, and a wait ends early. */
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

enum { V8 = 256, LONG_READ = 4, STEADY_RELEASES = 10 };

typedef struct {
    Tally tally; /* of all its releases */
    const Wait *wait;
    uint64_t tears;
    Instant torn_at;
    int torn_line;
} Suspect;

typedef struct {
    GPtrArray *suspects;
} State;

static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    const Release *release = &heard->release;
    const Wait *wait = release->wait;
    if (wait->poll->test.polled != POLLS_BEAM || (!wait->paces && release->torn_line == NO_LINE))
        return;
    Suspect *suspect = tally_sighting(checker, ((State *)data)->suspects, wait->key, sizeof *suspect, heard->at);
    if (!suspect)
        return;
    suspect->wait = wait;
    /* The first time, the test that guards against it may not be known yet. */
    if (release->torn_line != NO_LINE && suspect->tears++ < 2) {
        suspect->torn_at = heard->at;
        suspect->torn_line = release->torn_line;
        timeline_want(checker->timeline, heard->at.frame);
    }
}

typedef struct {
    const Suspect *suspect;
    Instant released; /* the first time from the tear on */
} Trial;

static void note_release(Runner *runner, const Heard *heard, void *context)
{
    (void)runner;
    Trial *trial = context;
    if (heard->kind == HEARD_RELEASE && heard->release.wait == trial->suspect->wait && !trial->released.frame &&
        heard->at.clock >= trial->suspect->torn_at.clock)
        trial->released = heard->at;
}

static Instant release_in_replay(AmigaChecker *checker, const Suspect *suspect, bool whole)
{
    enum { FRAMES = 3 };
    Trial trial = {.suspect = suspect};
    Instant at = suspect->torn_at;
    if (!replay_from(checker, checker->bent, at.frame - (at.line == 0 && at.frame > 1), note_release, &trial))
        return trial.released;
    checker->bent->whole_beam_from = whole ? at.clock - LINE_CLOCKS : UINT64_MAX;
    for (unsigned i = 0; i < FRAMES && !trial.released.frame; i++)
        runner_run_frame(checker->bent);
    return trial.released;
}

static void remark_remedy(AmigaChecker *checker, Finding *finding)
{
    report_note(checker->report, finding, finding->place,
                "fix: when the test passes, read the position again, and go on only if it still passes");
}

static bool convict(AmigaChecker *checker, const Suspect *suspect)
{
    Instant torn = release_in_replay(checker, suspect, false), whole = release_in_replay(checker, suspect, true);
    if (torn.clock != suspect->torn_at.clock || !whole.frame || whole.clock - torn.clock < 2 * LINE_CLOCKS)
        return false;
    Finding *finding =
        add_finding(checker, TORN_BEAM_READ_RULE.name, error_if(suspect->tally.count >= STEADY_RELEASES),
                    wait_place(checker, suspect->wait), torn, suspect->tears,
                    "the beam moves on between the reads of VPOSR and VHPOSR, so line %d reads as line %d", torn.line,
                    suspect->torn_line);
    report_note(checker->report, finding, finding->place, "so the wait ends %.0f lines early, %s time%s in %u frames",
                (double)(whole.clock - torn.clock) / LINE_CLOCKS, report_number(checker->report, suspect->tears),
                plural(suspect->tears), suspect->tally.last_frame - suspect->tally.first.frame + 1);
    remark_wait_caller(checker, finding, suspect->wait);
    remark_remedy(checker, finding);
    return true;
}

/* A long read makes line 0 out of 256 and line 256 out of 0. Whether it does depends on the loop's phase. */
static bool is_fragile(const Suspect *suspect)
{
    const Wait *wait = suspect->wait;
    const PollBranch *test = &wait->poll->test;
    return test->size == LONG_READ && test->address == CUSTOM_BASE + VPOSR && wait->line == 0 && !wait->roves &&
           !wait->poll->is_guard && suspect->tally.count >= STEADY_RELEASES && (!test->bits || test->bits & 0xFF00) &&
           !wait->has_twin_line;
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(const Suspect, suspect, ((State *)data)->suspects) {
        if ((suspect->tears && convict(checker, suspect)) || !is_fragile(suspect))
            continue;
        Finding *finding =
            add_finding(checker, TORN_BEAM_READ_RULE.name, SEVERITY_WARNING, wait_place(checker, suspect->wait),
                        suspect->tally.first, 1,
                        "this takes two reads, and gives line 0 if the beam reaches line %d between them", V8);
        report_note(checker->report, finding, finding->place,
                    "it never did in this run, but any change to the loop's timing may bring that on");
        remark_remedy(checker, finding);
    }
}

const AmigaRule TORN_BEAM_READ_RULE = {"torn-beam-read", sizeof(State), HEARS(RELEASE), hear, judge};
