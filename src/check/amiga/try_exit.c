/* Many faults lie on the way out, which a run without input never takes. */
#include "check/amiga/places.h"

enum { HELD_FRAMES = 8, NOTICE_FRAMES = 12, LEAVING_FRAMES = 300, QUIET_FRAMES = 120, KEY_ESCAPE = 0x45 };

typedef struct {
    const char *names[2];
    Controls controls;
} Way;

static const Way WAYS[] = {
    {{"lmb"}, {.buttons = 1U << BUTTON_LMB}},
    {{"rmb"}, {.buttons = 1U << BUTTON_RMB}},
    {{"lmb", "rmb"}, {.buttons = 1U << BUTTON_LMB | 1U << BUTTON_RMB}},
    {{"key=esc"}, {.keys = {0, (uint64_t)1 << (KEY_ESCAPE - 64)}}},
    {{"fire"}, {.buttons = 1U << BUTTON_FIRE}},
};

/* A keyboard handler does not run until a key is pressed. */
static bool is_heeded(const AmigaChecker *checker, const Way *way, bool has_key_interrupt)
{
    const WaitMap *map = checker->map;
    if (!way->controls.buttons)
        return map->reads_keys || has_key_interrupt;
    if (way->controls.buttons == 1U << BUTTON_RMB)
        return map->reads_right_button;
    return map->reads_buttons && (!way->names[1] || map->reads_right_button);
}

/* Runs on for as long as the program keeps reaching code that is new. */
static void run_way(AmigaChecker *checker, Runner *runner, unsigned first)
{
    unsigned until = first + NOTICE_FRAMES;
    for (unsigned frame = first; frame < until && !runner_has_ended(runner); frame++) {
        uint64_t seen = checker->map->studied->len;
        runner_run_frame(runner);
        if (checker->map->studied->len > seen)
            until = MIN(frame + QUIET_FRAMES, first + LEAVING_FRAMES);
    }
}

static const char *input_of(const AmigaChecker *checker, const Way *way, unsigned first)
{
    const char *before = input_script_spec(checker->playing.script);
    g_autoptr(GString) spec = g_string_new(strcmp(before, "none") == 0 ? "" : before);
    for (size_t i = 0; i < G_N_ELEMENTS(way->names) && way->names[i]; i++)
        g_string_append_printf(spec, "%s%s@%u-%u", spec->len ? "," : "", way->names[i], first, first + HELD_FRAMES - 1);
    return report_format(checker->report, "%s", spec->str);
}

void try_to_exit(AmigaChecker *checker)
{
    Runner *runner = checker->actual;
    GPtrArray *findings = checker->report->findings;
    unsigned frames = runner_frames_run(runner), known = findings->len;
    unsigned first = timeline_snapshot_before(checker->timeline, frames > NOTICE_FRAMES ? frames - NOTICE_FRAMES : 1);
    first = first > 1 ? first : MAX(frames, 2 * NOTICE_FRAMES) - NOTICE_FRAMES;
    bool has_key_interrupt = runner->board->amiga.interrupts.intena & INT_PORTS;
    if (checker->havoc)
        return;
    timeline_cut(checker->timeline, first);
    for (const Way *way = WAYS; way < WAYS + G_N_ELEMENTS(WAYS); way++) {
        if (!is_heeded(checker, way, has_key_interrupt))
            continue;
        checker->playing = (Playing){checker->playing.script, way->controls, first, first + HELD_FRAMES - 1};
        timeline_seek(checker->timeline, runner, first);
        run_way(checker, runner, first);
        if (!runner_has_ended(runner))
            continue;
        judge_crash(checker, runner);
        judge_exit(checker, runner);
        for (unsigned i = known; i < findings->len; i++) {
            Finding *finding = findings->pdata[i];
            finding->input = input_of(checker, way, first);
            report_note(checker->report, finding, finding->place, "this happens with --input %s", finding->input);
        }
        return;
    }
}
