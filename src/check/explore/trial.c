#include "check/explore/trial.h"

#include "check/explore/search.h"

#include <string.h>

/* A run goes on this long after the frame of interest, so that what follows from it is seen. */
enum { AFTERMATH_FRAMES = 20, TAP_FRAMES = 4, LONG_PRESS_FRAMES = 60 };

Verdict verdict_new(const Target *target, const CheckOptions *options, Route *route, unsigned last_frame)
{
    unsigned frames = last_frame + AFTERMATH_FRAMES;
    InputScript *input = route_script(route, frames > options->frames ? frames : 0);
    return (Verdict){route, input,
                     check_target(target, &(CheckOptions){.frames = MAX(frames, options->frames),
                                                          .input = input,
                                                          .last_rule = options->last_rule})};
}

void verdict_clear(Verdict *verdict)
{
    g_clear_pointer(&verdict->report, report_free);
    g_clear_pointer(&verdict->input, input_script_free);
    g_clear_pointer(&verdict->route, g_array_unref);
}

static bool mentions(const Finding *finding, Place place)
{
    bool found = same_place(finding->place, place);
    for (unsigned i = 0; i < finding->notes->len; i++)
        found |= same_place(g_array_index(finding->notes, Note, i).place, place);
    return found;
}

/* What is said of a whole frame can be laid at several doors. */
static bool tells_of_same_frame(const Finding *one, const Finding *other)
{
    return one->frame == other->frame && g_str_has_prefix(one->message, "frame ") &&
           strcmp(one->message, other->message) == 0;
}

/* Of several places with one cause, which heads the finding depends on which a run came to first. */
Finding *find_twin(const Report *report, const Finding *finding)
{
    for (unsigned i = 0; i < report->findings->len; i++) {
        Finding *other = report->findings->pdata[i];
        if (strcmp(other->rule, finding->rule) == 0 &&
            (mentions(other, finding->place) || mentions(finding, other->place) || tells_of_same_frame(other, finding)))
            return other;
    }
    return NULL;
}

typedef struct {
    Route *route;
    unsigned frame;
    unsigned shown_at; /* the frame in which it showed the finding, or 0 */
} Attempt;

/* Each attempt depends on the outcome of those before, but most fail. So `simplify` goes over the outcomes that are
 * known, and then on as if all else failed; the attempts that it plans there run side by side. Those after a success
 * are thrown away, so the number of cores changes nothing. */
typedef struct {
    const Target *target;
    const Finding *finding;
    GArray *attempts;
    unsigned settled, made, planning_to; /* counts of them */
    Route *route;                        /* the simplest so far */
    unsigned frame;                      /* at which it shows the finding */
    int64_t budget_frames;
} Minimiser;

static const Finding *reproduced(const Verdict *verdict, const Finding *finding)
{
    const Finding *twin = find_twin(verdict->report, finding);
    return twin && twin->severity >= finding->severity ? twin : NULL;
}

static Attempt *attempt_at(const Minimiser *minimiser, unsigned index)
{
    return &g_array_index(minimiser->attempts, Attempt, index);
}

static void run_attempt(void *context, G_GNUC_UNUSED unsigned thread, unsigned index)
{
    const Minimiser *minimiser = context;
    Attempt *attempt = attempt_at(minimiser, minimiser->settled + index);
    g_auto(Verdict) verdict = verdict_new(minimiser->target, &(CheckOptions){.last_rule = minimiser->finding->rule},
                                          g_steal_pointer(&attempt->route), attempt->frame + AFTERMATH_FRAMES);
    const Finding *twin = reproduced(&verdict, minimiser->finding);
    attempt->shown_at = twin ? MAX(twin->frame, FIRST_MOVE_FRAME) : 0;
}

/* Takes the route, and keeps it if the finding is known to show by about `frame`. */
static bool attempt(Minimiser *minimiser, Route *taken, unsigned frame)
{
    g_autoptr(GArray) route = taken;
    if (minimiser->budget_frames <= 0)
        return false;
    minimiser->budget_frames -= frame + 4 * AFTERMATH_FRAMES;
    if (minimiser->made >= minimiser->settled)
        g_array_append_vals(minimiser->attempts, &(Attempt){g_array_ref(route), frame, 0}, 1);
    unsigned shown_at = attempt_at(minimiser, minimiser->made)->shown_at;
    if (++minimiser->made == minimiser->planning_to)
        minimiser->budget_frames = 0;
    if (!shown_at)
        return false;
    minimiser->frame = shown_at;
    g_array_unref(minimiser->route);
    minimiser->route = route_until(route, shown_at + 1);
    return true;
}

/* Most faults need one button, at no particular time. */
static bool try_one_press(Minimiser *minimiser)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < minimiser->route->len; i++) {
        Hold hold = *route_hold(minimiser->route, i);
        if (!g_hash_table_add(tried, (void *)hold.control))
            continue;
        Route *route = route_new();
        route_add(route, (Hold){hold.control, hold.position, FIRST_MOVE_FRAME, FIRST_MOVE_FRAME + TAP_FRAMES - 1});
        if (attempt(minimiser, route, FIRST_MOVE_FRAME + LONG_PRESS_FRAMES))
            return true;
    }
    return false;
}

/* Without the holds from `first` up to `end`, or those of them that are of one control. */
static bool try_without(Minimiser *minimiser, unsigned first, unsigned end, const char *control)
{
    Route *route = route_new();
    for (unsigned i = 0; i < minimiser->route->len; i++) {
        const Hold *hold = route_hold(minimiser->route, i);
        if (i < first || i >= end || (control && strcmp(hold->control, control) != 0))
            g_array_append_val(route, *hold);
    }
    return attempt(minimiser, route, minimiser->frame);
}

/* Without these frames: all that comes after them happens sooner. */
static bool try_sooner(Minimiser *minimiser, unsigned first, unsigned frames)
{
    Route *route = route_new();
    for (unsigned i = 0; i < minimiser->route->len; i++) {
        Hold hold = *route_hold(minimiser->route, i);
        hold.first -= hold.first > first ? MIN(hold.first - first, frames) : 0;
        hold.last -= hold.last >= first ? MIN(hold.last - first + 1, frames) : 0;
        if (hold.first <= hold.last)
            route_add(route, hold);
    }
    return attempt(minimiser, route, minimiser->frame - frames);
}

static void drop_wait(Minimiser *minimiser)
{
    unsigned first = minimiser->frame;
    for (unsigned i = 0; i < minimiser->route->len; i++)
        first = MIN(first, route_hold(minimiser->route, i)->first);
    if (first > FIRST_MOVE_FRAME + LONG_PRESS_FRAMES)
        try_sooner(minimiser, FIRST_MOVE_FRAME, first - FIRST_MOVE_FRAME);
}

/* With one long hold of the control in place of all its short ones. */
static bool try_steady(Minimiser *minimiser, const char *control)
{
    Route *route = route_new();
    unsigned joined = UINT_MAX;
    for (unsigned i = 0; i < minimiser->route->len; i++) {
        const Hold *hold = route_hold(minimiser->route, i);
        bool its = strcmp(hold->control, control) == 0;
        if (its && joined < route->len) {
            route_hold(route, joined)->last = hold->last;
        } else {
            joined = its ? route->len : joined;
            g_array_append_val(route, *hold);
        }
    }
    return attempt(minimiser, route, minimiser->frame);
}

/* The control with most holds, of those not yet tried; NULL if there is none. */
static const char *busiest_control(const Route *route, GHashTable *tried, unsigned *holds)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const char *busiest = NULL;
    *holds = 0;
    for (unsigned i = 0; i < route->len; i++) {
        const char *control = route_hold(route, i)->control;
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, control)) + 1;
        g_hash_table_insert(counts, (void *)control, GUINT_TO_POINTER(count));
        if (count > *holds && !g_hash_table_contains(tried, control)) {
            busiest = control;
            *holds = count;
        }
    }
    return busiest;
}

static void simplify_controls(Minimiser *minimiser)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned holds = 0;
    for (const char *control; (control = busiest_control(minimiser->route, tried, &holds));) {
        g_hash_table_add(tried, (void *)control);
        if (!try_without(minimiser, 0, UINT_MAX, control) && holds > 1)
            try_steady(minimiser, control);
    }
}

static void drop_frames(Minimiser *minimiser, unsigned shortest)
{
    for (unsigned frames = (minimiser->frame - FIRST_MOVE_FRAME) / 2; frames >= shortest; frames /= 2)
        for (unsigned first = FIRST_MOVE_FRAME; first + frames <= minimiser->frame && minimiser->budget_frames > 0;)
            first += try_sooner(minimiser, first, frames) ? 0 : frames;
}

static void drop_holds(Minimiser *minimiser)
{
    for (unsigned size = (minimiser->route->len + 1) / 2; size > 0; size /= 2)
        for (unsigned first = 0; first < minimiser->route->len && minimiser->budget_frames > 0;)
            first += try_without(minimiser, first, first + size, NULL) ? 0 : size;
}

static void simplify(Minimiser *minimiser)
{
    if (try_one_press(minimiser))
        return;
    drop_wait(minimiser);
    simplify_controls(minimiser);
    drop_frames(minimiser, MAX(minimiser->frame / 4, LONG_PRESS_FRAMES));
    drop_holds(minimiser);
    drop_frames(minimiser, TAP_FRAMES);
}

/* Runs the planned attempts, and keeps them up to the first success. */
static void settle_attempts(Minimiser *minimiser, Cores *cores)
{
    parallel_for(cores, minimiser->made - minimiser->settled, run_attempt, minimiser);
    unsigned kept = minimiser->settled + 1;
    while (kept < minimiser->made && !attempt_at(minimiser, kept - 1)->shown_at)
        kept++;
    g_array_set_size(minimiser->attempts, kept);
}

Verdict minimise(const Target *target, const CheckOptions *options, const Route *route, const Finding *finding,
                 unsigned budget_frames, Cores *cores)
{
    unsigned frame = MAX(finding->frame, FIRST_MOVE_FRAME);
    g_autoptr(GArray) attempts = g_array_new(false, false, sizeof(Attempt));
    Minimiser minimiser;
    for (;;) {
        minimiser = (Minimiser){target,
                                finding,
                                attempts,
                                .settled = attempts->len,
                                .planning_to = attempts->len + parallel_width(cores),
                                route_until(route, frame + 1),
                                frame,
                                budget_frames};
        simplify(&minimiser);
        if (minimiser.made == minimiser.settled)
            break;
        settle_attempts(&minimiser, cores);
        g_array_unref(minimiser.route);
    }
    /* The trials were shorter than the run that the user will make. */
    Verdict verdict = verdict_new(target, options, minimiser.route, minimiser.frame);
    if (!reproduced(&verdict, finding))
        verdict_clear(&verdict);
    return verdict;
}
