#include "fix/fix.h"

#include "check/explore/explore.h"
#include "fix/realign.h"
#include "fix/recount.h"

#include <string.h>

/* A corrected comment can change what its neighbours are taken for, so the work is repeated until it changes nothing.
 */
enum { MOST_PASSES = 6 };

enum { MOST_ATTEMPTS = 3, FRAMES_AFTER_FAULT = 4 };

static const char PLAIN_PLAY[] = "fire@20-24,reset@40-44,fire@70-74,fire@150-200,right@100-180,up@190-250,left@260-400,"
                                 "fire@330-340,down@410-480";

typedef unsigned Editor(Revision *revision, const Version *version);

void fix_refuse(Fix *fix, const SourceLine *line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Refusal refusal = {g_strdup(line ? line->file : NULL), line ? line->number : 0, g_steal_pointer(&text)};
    g_array_append_val(fix->refusals, refusal);
}

static void refusal_clear(void *refusal)
{
    g_free(((Refusal *)refusal)->file);
    g_free(((Refusal *)refusal)->text);
}

static bool have_same_rom(const Version *one, const Version *other)
{
    const Cartridge *first = &one->target->cart, *second = &other->target->cart;
    return first->size == second->size && memcmp(first->rom, second->rom, first->size) == 0;
}

/* Keeps an edit to comments if it leaves the ROM as it was. Returns the number of lines changed. */
static unsigned edit_comments(Version **version, Editor *edit, Fix *fix)
{
    g_autoptr(Revision) revision = revision_copy((*version)->revision);
    unsigned lines = edit(revision, *version);
    if (lines == 0)
        return 0;
    g_autoptr(Version) edited = version_assemble(g_steal_pointer(&revision), (*version)->brief, NULL);
    if (!edited || !have_same_rom(edited, *version)) {
        fix_refuse(fix, NULL, "the comments are left as they are, since editing them would change the program");
        return 0;
    }
    version_check(edited);
    version_free(*version);
    *version = g_steal_pointer(&edited);
    return lines;
}

static bool is_stale_count(const Finding *finding)
{
    return g_str_equal(finding->rule, CYCLE_COMMENT_RULE_NAME);
}

static unsigned correct_comments(Version **version, Fix *fix)
{
    const GPtrArray *findings = (*version)->report->findings;
    for (unsigned i = 0; i < findings->len; i++)
        if (is_stale_count(findings->pdata[i]))
            return edit_comments(version, recount, fix);
    return 0;
}

static void mend(Version **version, Fix *fix)
{
    for (unsigned pass = 0, changes = 1; changes > 0 && pass < MOST_PASSES; pass++) {
        g_array_set_size(fix->refusals, 0);
        Version *realigned = realign(*version, fix);
        if (realigned) {
            version_free(*version);
            *version = realigned;
        }
        unsigned errors = report_count((*version)->report, SEVERITY_ERROR);
        for (unsigned more = 1, rounds = 0; more > 0 && rounds < MOST_PASSES; rounds++) {
            unsigned corrections = correct_comments(version, fix);
            unsigned annotations =
                !corrections && (*version)->brief->options->annotate ? edit_comments(version, annotate, fix) : 0;
            fix->corrections += corrections;
            fix->annotations += annotations;
            more = corrections + annotations;
        }
        /* A second search may get further, and a comment that was untrue may have hidden a crossing. */
        changes = (realigned && fix->refusals->len > 0) || report_count((*version)->report, SEVERITY_ERROR) > errors;
    }
}

static void explain_counts(const Version *version, Fix *fix)
{
    for (unsigned i = 0; i < version->report->findings->len; i++) {
        const Finding *finding = version->report->findings->pdata[i];
        if (is_stale_count(finding))
            fix_refuse(fix, finding->place.line,
                       "%s. It is left, as the run does not show whether the comment or the code is at fault",
                       finding->message);
    }
}

static bool add_play(Brief *brief, const char *spec, unsigned frames)
{
    for (unsigned i = 0; i < brief->plays->len; i++)
        if (g_str_equal(input_script_spec(g_array_index(brief->plays, CheckOptions, i).input), spec))
            return false;
    CheckOptions play = brief->options->check;
    InputScript *script = input_script_new(spec, NULL);
    play.input = script;
    play.frames = MAX(play.frames, frames);
    if (script) {
        g_ptr_array_add(brief->scripts, script);
        g_array_append_val(brief->plays, play);
    }
    return script;
}

static bool deserves_play(const Finding *finding)
{
    return finding->sites || finding->severity == SEVERITY_ERROR;
}

/* What `check` reports when it is given no input, and so plays the game. */
static Report *check_by_playing(const Version *version)
{
    const CheckOptions *options = &version->brief->options->check;
    Report *report = check_target(version->target, options);
    explore(version->target, options, &(ExploreOptions){.cores = version->brief->cores}, report);
    return report;
}

/* Keeps each input of that report which shows a fault that the version's plays do not. Returns whether there is any. */
static bool scout(Brief *brief, const Version *version, const Report *report)
{
    bool is_new = false, crosses = false;
    for (unsigned i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        crosses |= finding->sites != NULL;
        const Finding *known = findings_twin(version->report->findings, finding);
        if (deserves_play(finding) && (!known || known->severity < finding->severity))
            is_new |= add_play(brief, finding->input, finding->frame + FRAMES_AFTER_FAULT);
    }
    /* Padding is proved by the picture, so that should be more than a title screen. */
    if (crosses)
        add_play(brief, PLAIN_PLAY, 0);
    return is_new;
}

/* Why the source is not one to edit, or NULL. */
static const char *obstacle_in(const Target *target)
{
    if (program_caveat(target->program))
        return program_caveat(target->program);
    if (target->platform != PLATFORM_ATARI2600)
        return "fix is for Atari 2600 source, and this is for the Amiga";
    return program_is_generated(target->program) ? "a compiler wrote this file, and would write over any repair" : NULL;
}

static Version *open_version(const char *path, const Brief *brief, GError **error)
{
    Revision *revision = revision_new(path, error);
    g_autoptr(Version) version = revision ? version_assemble(revision, brief, error) : NULL;
    if (!version)
        return NULL;
    const char *obstacle = obstacle_in(version->target);
    if (!obstacle)
        return g_steal_pointer(&version);
    fail(error, "%s: %s", path, obstacle);
    return NULL;
}

static Fix *fix_version(Version **version)
{
    Fix *fix = g_new0(Fix, 1);
    fix->refusals = g_array_new(false, false, sizeof(Refusal));
    g_array_set_clear_func(fix->refusals, refusal_clear);
    version_check(*version);
    mend(version, fix);
    explain_counts(*version, fix);
    fix->revision = revision_copy((*version)->revision);
    return fix;
}

Fix *fix_source(const char *path, const FixOptions *options, GError **error)
{
    g_autoptr(GArray) plays = g_array_new(false, false, sizeof(CheckOptions));
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func((GDestroyNotify)input_script_free);
    g_array_append_val(plays, options->check);
    Brief brief = {options, plays, scripts, &(Cores){(int)g_get_num_processors() - 1}};
    for (unsigned attempt = 1;; attempt++) {
        g_autoptr(Version) version = open_version(path, &brief, error);
        if (!version)
            return NULL;
        version_check(version);
        g_autoptr(Report) played = options->explore && attempt == 1 ? check_by_playing(version) : NULL;
        if (played)
            scout(&brief, version, played);
        g_autoptr(Fix) fix = fix_version(&version);
        if (options->explore && (!played || revision_is_edited(fix->revision))) {
            g_clear_pointer(&played, report_free);
            played = check_by_playing(version);
        }
        /* If play finds a fault in the padded program, the work starts again with that play among the tests. */
        if (played && fix->paddings && attempt < MOST_ATTEMPTS && scout(&brief, version, played))
            continue;
        fix->errors = report_count(played ? played : version->report, SEVERITY_ERROR);
        fix->warnings = report_count(played ? played : version->report, SEVERITY_WARNING);
        return version_meets_assertions(version, error) ? g_steal_pointer(&fix) : NULL;
    }
}

void fix_free(Fix *fix)
{
    g_clear_pointer(&fix->revision, revision_free);
    g_array_unref(fix->refusals);
    g_free(fix);
}
