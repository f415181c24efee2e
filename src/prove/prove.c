/* The analysis runs first in hope: see Analysis.hopes. If no doubt came up, that is the proof. If one did, what it
 * proved holds only if the doubt is groundless, and two ways remain to prove it outright. The analysis may get
 * through the whole program without hope. Or a stretch may hold whatever RAM and the registers have in them. */
#include "prove/confirm.h"

enum {
    SURVEY_FRAMES = 120,
    /* In steps, of which a core does ten million or so in a second. */
    BASE_BUDGET = 5500000,
    BUDGET_PER_4K = 1000000,
    MAX_BUDGET = 16000000,
    STRETCH_BUDGET = 20000,
};

static const char LIMIT_MESSAGE[] = "the analysis met its limit before it had followed every path";

const char *verdict_name(Verdict verdict)
{
    return verdict == VERDICT_PROVED ? "proved" : verdict == VERDICT_UNKNOWN ? "unknown" : "violated";
}

void proof_free(Proof *proof)
{
    g_array_unref(proof->claims);
    report_free(proof->report);
    g_free(proof);
}

static void time_expected(Intents *intents, const GArray *expectations, const Target *target)
{
    for (unsigned i = 0; i < expectations->len; i++) {
        const SourceLine *instruction = g_array_index(expectations, Expectation, i).instruction;
        if (instruction)
            intents_at(intents, instruction->offset + target->lead)->timed = true;
    }
}

static uint64_t budget_for(const Cartridge *cart)
{
    return MIN(BASE_BUDGET + (uint64_t)MAX(cart->size / CART_WINDOW, 1) * BUDGET_PER_4K, MAX_BUDGET);
}

static void mark_conditional(GArray *claims)
{
    for (unsigned i = 0; i < claims->len; i++) {
        Claim *claim = &g_array_index(claims, Claim, i);
        claim->conditional = claim->verdict == VERDICT_PROVED;
        claim->verdict = VERDICT_UNKNOWN;
    }
}

/* Replaces each unknown claim that is proved among these. */
static void adopt_proved(GArray *claims, GArray *outright)
{
    for (unsigned i = 0; i < outright->len; i++) {
        const Claim *proved = &g_array_index(outright, Claim, i);
        Claim *claim = claim_like(claims, proved);
        if (claim && claim->verdict == VERDICT_UNKNOWN && proved->verdict == VERDICT_PROVED)
            *claim = *proved;
    }
}

/* Returns whether the analysis got through. What it cannot prove of paths that hope had left out is added. */
static bool prove_without_hope(Judge *judge, Analysis *strict, GArray *claims)
{
    analysis_give_up_hope(strict);
    if (strict->lost || strict->exhausted)
        return false;
    g_autoptr(GArray) outright = judge_analysis(judge, strict);
    adopt_proved(claims, outright);
    for (unsigned i = 0; i < outright->len; i++) {
        const Claim *claim = &g_array_index(outright, Claim, i);
        if (claim->verdict != VERDICT_PROVED && !claim_like(claims, claim))
            g_array_append_vals(claims, claim, 1);
    }
    return true;
}

/* Returns whether there are any. */
static bool explain_conditional(GArray *claims, bool exhausted)
{
    bool any = false;
    for (unsigned i = 0; i < claims->len; i++) {
        Claim *claim = &g_array_index(claims, Claim, i);
        if (!claim->conditional)
            continue;
        any = true;
        claim->conditional = !exhausted;
        claim->reason =
            exhausted ? LIMIT_MESSAGE : "it holds unless the program goes astray where a finding says it may";
    }
    return any;
}

static bool has_conditional_from(GArray *claims, Site site)
{
    for (unsigned i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        if (claim->conditional && claim->kind == CLAIM_STRETCH && claim->from_site == site)
            return true;
    }
    return false;
}

static void prove_stretches_alone(Judge *judge, const Intents *intents, const Analysis *hopeful, GArray *claims)
{
    g_autoptr(Analysis) alone = analysis_new(judge->target, intents, NULL, 0);
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < hopeful->syncs->len && analysis_work(alone) < hopeful->budget / 8; i++) {
        const Node *node = ((const Sync *)hopeful->syncs->pdata[i])->node;
        if (node->is_wait || !has_conditional_from(claims, node->site) ||
            !g_hash_table_add(tried, GUINT_TO_POINTER(node->site + 1)))
            continue;
        const Sync *sync = analysis_run_stretch(alone, hopeful, node, STRETCH_BUDGET);
        g_autoptr(GArray) outright = sync ? judge_sync(judge, alone, sync) : NULL;
        if (outright)
            adopt_proved(claims, outright);
    }
}

/* Following these wherever they lead is sure to lose the way. */
static bool has_fatal_doubt(const Analysis *hopeful)
{
    for (unsigned i = 0; i < hopeful->doubts->len; i++)
        if (((const Doubt *)hopeful->doubts->pdata[i])->kind >= DOUBT_CODE)
            return true;
    return hopeful->exhausted;
}

/* Returns whether every path is accounted for. */
static bool analyse(Judge *judge, const Intents *intents, uint64_t budget, Proof *proof)
{
    const Cartridge *cart = &judge->target->cart;
    if (cart->type->scheme == SCHEME_FE) {
        proof->claims = g_array_new(false, false, sizeof(Claim));
        report_limit(judge, "an FE board switches banks on the stack's traffic, which is not followed");
        return false;
    }
    g_autoptr(Analysis) hopeful =
        analysis_new(judge->target, intents, judge->survey, budget ? budget : budget_for(cart));
    analysis_run(hopeful);
    proof->claims = judge_analysis(judge, hopeful);
    proof->ranges_hold = !hopeful->doubts->len && !hopeful->exhausted;
    if (proof->ranges_hold)
        return true;
    mark_conditional(proof->claims);
    bool exhausted = hopeful->exhausted;
    bool got_through = !has_fatal_doubt(hopeful) && prove_without_hope(judge, hopeful, proof->claims);
    prove_stretches_alone(judge, intents, hopeful, proof->claims);
    if (explain_conditional(proof->claims, exhausted) || !got_through)
        report_doubts(judge, hopeful);
    if (exhausted)
        report_limit(judge, LIMIT_MESSAGE);
    return got_through;
}

static int in_program_order(const void *left, const void *right)
{
    const Claim *one = left, *other = right;
    if (one->from_site != other->from_site)
        return one->from_site < other->from_site ? -1 : 1;
    if (one->kind != other->kind)
        return (int)one->kind - (int)other->kind;
    return one->to_site < other->to_site ? -1 : one->to_site > other->to_site;
}

static bool has_open_claim(const Proof *proof)
{
    for (unsigned i = 0; i < proof->claims->len; i++)
        if (g_array_index(proof->claims, Claim, i).verdict == VERDICT_UNKNOWN)
            return true;
    return false;
}

typedef struct {
    Proof *proof;
    Intents intents;
    Survey survey;
    Judge judge;
    Trials trials;
} Proving;

static void survey_and_analyse(Proving *proving)
{
    const Target *target = proving->judge.target;
    const GPtrArray *inputs = proving->trials.inputs;
    Proof *proof = proving->proof;
    unsigned frames = proof->assumptions ? proving->trials.options->check.frames : SURVEY_FRAMES;
    g_autofree Console *console = g_new(Console, 1);
    for (unsigned i = 0; i < inputs->len; i++) {
        console_power_on(console, &target->cart, target->tv, target->cart.type->start_bank);
        survey_run(&proving->survey, console, inputs->pdata[i], frames);
    }
    uint64_t budget = proving->trials.options->step_budget;
    proof->verdict = analyse(&proving->judge, &proving->intents, budget, proof) ? VERDICT_PROVED : VERDICT_UNKNOWN;
    g_array_sort(proof->claims, in_program_order);
    proving->trials.needless =
        proof->verdict == VERDICT_PROVED && !has_open_claim(proof) && !proving->survey.contradictions->len;
}

/* Most programs need the trials, so a spare core begins on them before the analysis has said so. */
static void do_part(void *context, G_GNUC_UNUSED unsigned thread, unsigned part)
{
    Proving *proving = context;
    if (part == 0)
        survey_and_analyse(proving);
    else
        trials_run(&proving->trials, part - 1);
}

Proof *prove_target(const Target *target, const ProveOptions *options)
{
    Proof *proof = g_new0(Proof, 1);
    proof->report = report_new(program_path(target->program), "atari2600", "none", target->tv, options->check.frames);
    Proving proving = {.proof = proof};
    intents_read(&proving.intents, target, proof->report);
    proof->assumptions = proving.intents.assumptions;
    g_autoptr(GArray) expectations = expectations_of(target->program, proof->report);
    time_expected(&proving.intents, expectations, target);
    survey_init(&proving.survey, target, proof->report, &proving.intents);
    proving.judge = (Judge){target, proof->report, &proving.survey, .expectations = expectations};
    trials_init(&proving.trials, target, options);

    parallel_for(options->cores, 1 + proving.trials.inputs->len, do_part, &proving);
    trials_explore(&proving.trials);
    confirm(&proving.judge, &proving.trials, proof);

    trials_clear(&proving.trials);
    survey_clear(&proving.survey);
    intents_clear(&proving.intents);
    return proof;
}
