/* Padding for one span moves all that follows it, which may mend other spans or break them. So this is a search, in
 * which each step pads the first span at fault, and each version is assembled, checked and run. */
#include "fix/realign.h"

#include "fix/film.h"
#include "fix/padding.h"

#include <string.h>

enum {
    PAGE_BYTES = 256,
    MOST_GAPS = 6, /* that are tried for one span */
    MOST_TRIALS = 150,
    POLISH_TRIALS = 16, /* spent on looking for a cheaper cure, once there is one */
    FAULT_BYTES = 96,   /* what a fault is guessed to cost, in choosing what to try next */
};

/* A version that works as the original was meant to. */
typedef struct {
    Version *version;
    Survey *survey;
    GArray *faults, *risks;    /* of Span */
    unsigned errors, warnings; /* of page crossings */
    unsigned paddings, bytes;
    bool is_asserted; /* its assertions hold */
} Stage;

typedef struct {
    const Stage *from;
    Padding padding;
    const Span *spans;
    unsigned span_count, rank;
} Move;

typedef struct {
    Version *original;
    Mentions *mentions;
    GPtrArray *film;
    GPtrArray *stages;
    GArray *moves;
    const Stage *best;
    char *reason; /* why the first move to fail did so */
} Search;

static void stage_free(void *data)
{
    Stage *stage = data;
    survey_free(stage->survey);
    g_array_unref(stage->faults);
    g_array_unref(stage->risks);
    g_free(stage);
}

static void object(Search *search, char *reason)
{
    if (search->reason)
        g_free(reason);
    else
        search->reason = reason;
}

static void count_crossings(Stage *stage)
{
    const GPtrArray *findings = stage->version->report->findings;
    for (unsigned i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->sites)
            ++*(finding->severity == SEVERITY_ERROR ? &stage->errors : &stage->warnings);
    }
}

static Stage *add_stage(Search *search, Version *version, unsigned paddings, unsigned bytes)
{
    bool is_original = version == search->original;
    Survey *survey = survey_code(version->target, version->brief->plays, is_original);
    if (!is_original)
        survey_borrow_visits(survey, version->target, ((const Stage *)search->stages->pdata[0])->survey,
                             search->original->target);
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){version,
                     survey,
                     spans_at_fault(version, survey),
                     spans_at_risk(version, search->original, survey, search->mentions),
                     .paddings = paddings,
                     .bytes = bytes,
                     .is_asserted = version_meets_assertions(version, NULL)};
    count_crossings(stage);
    g_ptr_array_add(search->stages, stage);
    return stage;
}

static bool is_cured(const Stage *stage)
{
    return stage->is_asserted && !stage->errors && !stage->warnings && !stage->risks->len;
}

static bool is_better(const Stage *stage, const Stage *best)
{
    const unsigned one[] = {!stage->is_asserted, stage->errors, stage->warnings,
                            stage->risks->len,   stage->bytes,  stage->paddings};
    const unsigned other[] = {!best->is_asserted, best->errors, best->warnings,
                              best->risks->len,   best->bytes,  best->paddings};
    for (size_t i = 0; i < G_N_ELEMENTS(one); i++)
        if (one[i] != other[i])
            return one[i] < other[i];
    return false;
}

static void add_move(Search *search, Move move)
{
    const Span *span = move.spans;
    unsigned bytes = move.padding.bytes;
    if (bytes == 0 || (span->first + bytes) / PAGE_BYTES != (span->last + bytes) / PAGE_BYTES)
        return;
    /* Of the spans across this boundary, those that it brings into a page are asserted. */
    unsigned count = 1;
    while (count < move.span_count &&
           (span[count].first + bytes) / PAGE_BYTES == (span[count].last + bytes) / PAGE_BYTES &&
           span[count].offset >= move.padding.gap.next->offset)
        count++;
    move.span_count = count;
    unsigned faults = move.from->errors + move.from->warnings + move.from->risks->len;
    move.rank += move.from->bytes + bytes + move.padding.later_bytes + FAULT_BYTES * faults;
    g_array_append_val(search->moves, move);
}

static void add_moves_for(Search *search, const Stage *stage, const Terrain *terrain, const Span *spans, unsigned count)
{
    g_autoptr(GArray) gaps = gaps_before(terrain, spans->offset, MOST_GAPS);
    unsigned least = -(unsigned)spans->first % PAGE_BYTES;
    if (spans->last - spans->first >= PAGE_BYTES)
        object(search, g_strdup("what it reads is spread over more than a page"));
    else if (gaps->len == 0)
        object(search,
               g_strdup(
                   "there is no place above for padding that execution cannot fall into and that no data runs across"));
    Gap later;
    bool has_later =
        gap_after(terrain, spans->offset + (uint32_t)(spans->last - spans->address) - spans->is_branch, &later);
    for (unsigned i = 0; i < gaps->len; i++) {
        Gap gap = g_array_index(gaps, Gap, i);
        /* Tables that belong together may have to share the page. */
        unsigned whole = -(unsigned)gap.next->address % PAGE_BYTES;
        for (unsigned bytes = least, tries = 0; tries < 1U + (whole != least); bytes = whole, tries++) {
            add_move(search, (Move){stage, {.gap = gap, .bytes = bytes}, spans, count, i});
            if (has_later && i < MOST_GAPS / 2)
                add_move(search, (Move){stage, {gap, bytes, later, PAGE_BYTES - bytes}, spans, count, i});
        }
    }
}

static bool share_boundary(const Span *one, const Span *other)
{
    return one->last / PAGE_BYTES == other->last / PAGE_BYTES &&
           one->offset - one->address == other->offset - other->address;
}

/* Those for the first boundary at fault; and for the later ones if the first has none, or at the start, as the
 * first may prove incurable. */
static void add_moves(Search *search, const Stage *stage)
{
    const GArray *array = stage->faults->len ? stage->faults : stage->risks;
    if (array->len == 0 || (is_cured(search->best) && stage->bytes >= search->best->bytes))
        return;
    Terrain terrain = {stage->version, search->mentions, stage->survey->visits};
    const Span *spans = (const Span *)array->data;
    for (unsigned first = 0, end, skipped = 0; first < array->len; first = end) {
        for (end = first + 1; end < array->len && share_boundary(&spans[first], &spans[end]);)
            end++;
        unsigned known = search->moves->len;
        /* Of spans across one boundary, the lower ones may be harmless. */
        for (unsigned i = first; i < end; i++)
            if (i == first || spans[i].first != spans[i - 1].first)
                add_moves_for(search, stage, &terrain, spans + i, end - i);
        for (unsigned i = known; i < search->moves->len; i++)
            g_array_index(search->moves, Move, i).rank += skipped * 2 * PAGE_BYTES;
        skipped += search->moves->len > known;
    }
}

static char *assembly_objection(const GError *error, unsigned bytes)
{
    g_autofree char *first_line = g_strndup(error->message, strcspn(error->message, "\n"));
    const char *what = strstr(first_line, "error: ");
    if (strstr(first_line, "Reverse-indexed") || strstr(first_line, "as assembled"))
        return g_strdup_printf("with %u more byte%s the program no longer fits", bytes, plural(bytes));
    return g_strdup_printf("with %u more byte%s the program does not assemble: %s", bytes, plural(bytes),
                           what ? what + strlen("error: ") : first_line);
}

static char *run_objection(const Search *search, Version *version)
{
    version_check(version);
    const Finding *finding = version_new_error(version, search->original);
    if (finding)
        return g_strdup_printf("there would be a new error: %s [%s]", finding->message, finding->rule);
    if (!film_matches(search->film, version, search->original))
        return g_strdup(
            "the picture or the sound would change in other ways, so something depends on where these bytes lie");
    return NULL;
}

/* A `ds` or an ALIGN between the padding and the span may take the padding up. */
static bool stays_put(const Version *version, const Move *move)
{
    const SourceLine *was = program_line_at(move->from->version->target->program, move->spans->offset);
    const SourceLine *now = program_line_at(version->target->program, move->spans->offset);
    const SourceLine *culprit = program_line_at(version->target->program, move->spans->culprit->offset);
    bool is_same = was && now && now->offset == was->offset && g_str_equal(now->text, was->text);
    if (!is_same || !move->spans->table)
        return is_same && culprit && g_str_equal(culprit->text, move->spans->culprit->text);
    const Symbol *table = program_label_at(version->target->program, move->spans->offset);
    return table && table->offset == move->spans->table->offset;
}

/* Takes the revision. `move` is what made it, or NULL. */
static void try_revision(Search *search, Revision *revision, const Move *move, unsigned paddings, unsigned bytes)
{
    g_autoptr(GError) error = NULL;
    Version *version = version_assemble(revision, search->original->brief, &error);
    if (!version) {
        object(search, assembly_objection(error, bytes));
        return;
    }
    g_autofree char *objection = move && stays_put(version, move)
                                     ? g_strdup("it would stay where it is")
                                     : layout_objection(version, search->original, search->mentions);
    objection = objection ? objection : run_objection(search, version);
    if (objection) {
        object(search, g_strdup_printf("with %u byte%s of padding, %s", bytes, plural(bytes), objection));
        version_free(version);
        return;
    }
    const Stage *stage = add_stage(search, version, paddings, bytes);
    search->best = is_better(stage, search->best) ? stage : search->best;
    add_moves(search, stage);
}

/* False when no move is left that could beat the best. */
static bool take_move(Search *search, Move *move)
{
    unsigned choice = UINT_MAX;
    for (unsigned i = 0; i < search->moves->len; i++) {
        const Move *each = &g_array_index(search->moves, Move, i);
        if (is_cured(search->best) &&
            each->from->bytes + each->padding.bytes + each->padding.later_bytes >= search->best->bytes)
            continue;
        if (choice == UINT_MAX || each->rank < g_array_index(search->moves, Move, choice).rank)
            choice = i;
    }
    if (choice == UINT_MAX)
        return false;
    *move = g_array_index(search->moves, Move, choice);
    g_array_remove_index(search->moves, choice);
    return true;
}

static void explore(Search *search)
{
    Move move;
    for (unsigned trials = 0, polished = 0;
         trials < MOST_TRIALS && polished < POLISH_TRIALS && take_move(search, &move); trials++) {
        const Stage *from = move.from;
        polished += is_cured(search->best);
        Revision *revision = revision_copy(from->version->revision);
        padding_write(revision, from->version->target->program, &move.padding, move.spans, move.span_count);
        try_revision(search, revision, &move, from->paddings + 1 + (move.padding.later_bytes > 0),
                     from->bytes + move.padding.bytes + move.padding.later_bytes);
    }
}

static void explain(const Search *search, Fix *fix)
{
    const Stage *best = search->best;
    const GPtrArray *findings = best->version->report->findings;
    const char *reason = search->reason ? search->reason : "no padding that was tried leaves fewer crossings";
    for (unsigned i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->sites)
            fix_refuse(fix, finding->place.line, "this still crosses a page: %s",
                       best->faults->len ? reason : "it is not in the source's own code and tables");
    }
    for (unsigned i = 0; i < best->risks->len; i++) {
        const Span *span = &g_array_index(best->risks, Span, i);
        fix_refuse(fix, span->culprit, "the padding moves this %s across a page; the run shows no harm in that",
                   span->is_branch ? "branch" : "table");
    }
}

Version *realign(Version *original, Fix *fix)
{
    Stage given = {.version = original};
    count_crossings(&given);
    if (!given.errors && !given.warnings && version_meets_assertions(original, NULL))
        return NULL;
    g_autoptr(Mentions) mentions = mentions_read(original);
    g_autoptr(GPtrArray) stages = g_ptr_array_new_with_free_func(stage_free);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Move));
    g_autoptr(GPtrArray) film = film_new(original);
    Search search = {original, mentions, film, stages, .moves = moves};
    search.best = add_stage(&search, original, 0, 0);
    /* Padding that no longer does its job is better replaced than added to. */
    Revision *bare = revision_copy(original->revision);
    if (padding_remove_all(bare))
        try_revision(&search, bare, NULL, 0, 0);
    else
        revision_free(bare);
    if (stages->len > 1)
        explore(&search);
    if (!is_cured(search.best)) {
        add_moves(&search, stages->pdata[0]);
        explore(&search);
    }
    explain(&search, fix);
    g_free(search.reason);
    fix->paddings += search.best->paddings;
    fix->padding_bytes += search.best->bytes;
    for (unsigned i = 1; i < stages->len; i++)
        if (stages->pdata[i] != search.best)
            version_free(((Stage *)stages->pdata[i])->version);
    return search.best->version == original ? NULL : search.best->version;
}
