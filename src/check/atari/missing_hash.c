/* missing-hash: a constant of $80 or more has lost its #, and so reads RAM. The machine sees nothing odd in that, so
 * the suspects come from the source: a read of a bare number, or of a name that is otherwise a constant, in a program
 * that names its variables. */
#include "check/atari/code.h"
#include "check/atari/replay.h"

#include <string.h>

/* A program with more such reads than this, or more writes to a bare number, spells addresses that way on purpose. */
enum { MAX_CANDIDATES = 8, MAX_FIELDS = 300 };

/* The ways in which the source uses one name or number. */
enum { AS_CONSTANT = 1, AS_WRITTEN = 2 };

/* The first name or number in the operand. */
static char *first_word(const SourceLine *line)
{
    g_autofree char *operand = line_operand(line);
    const char *word = operand + strspn(operand, "#<>([ ");
    return g_strndup(word, strcspn(word, "+-*/|&,)] \t"));
}

static bool reads_ram_plainly(Instruction instruction)
{
    return instruction.mode == MODE_ZP && instruction.operand >= RAM_BASE && has_immediate_form(instruction.operation);
}

static bool is_upper_case(const char *name)
{
    return !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

static bool is_number(const char *word)
{
    return *word == '$' || *word == '%' || g_ascii_isdigit(*word);
}

/* How the program spells its variables where it writes them. */
typedef struct {
    bool upper_case;
    unsigned numbers; /* bare ones */
} Spelling;

static GHashTable *survey_uses(const Checker *checker, Spelling *spelling)
{
    GHashTable *uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Site site = 0; site < checker->target->cart.size; site++) {
        Instruction instruction = site_instruction(checker->target, site, 0);
        bool writes = operation_stores(instruction.operation) || operation_modifies(instruction.operation);
        if ((!writes && instruction.mode != MODE_IMM) || !site_is_instruction(checker->target, site))
            continue;
        char *word = first_word(site_line(checker->target, site));
        unsigned use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, word)) | (writes ? AS_WRITTEN : AS_CONSTANT);
        if (writes && selects_ram(instruction.operand)) {
            spelling->upper_case |= g_ascii_isalpha(*word) && is_upper_case(word);
            spelling->numbers += is_number(word);
        }
        g_hash_table_insert(uses, word, GUINT_TO_POINTER(use));
    }
    return uses;
}

/* A number, a byte of an address, or the name of a constant. */
static bool is_candidate(const Checker *checker, GHashTable *uses, Spelling spelling, Site site)
{
    const SourceLine *line = site_line(checker->target, site);
    g_autofree char *operand = line_operand(line);
    g_autofree char *word = first_word(line);
    unsigned use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, word));
    if (*operand == '>')
        return true;
    if (use & AS_WRITTEN || strchr(operand, '{'))
        return false;
    if (*operand == '<')
        return true;
    if (is_number(word))
        return spelling.numbers <= MAX_CANDIDATES;
    /* Constants are upper case by custom, which means something if variables are not. */
    return is_upper_case(word) && (use & AS_CONSTANT || !spelling.upper_case);
}

static void report_candidate(Checker *checker, Site site, const Damage *damage)
{
    Example example = {
        checker->power_on, {.site = site, .pc = site_line(checker->target, site)->address}, damage->frame, 1};
    uint16_t address = site_instruction(checker->target, site, 0).operand;
    Finding *finding =
        accuse(checker, &MISSING_HASH_RULE, SEVERITY_ERROR, &example, 1,
               "this reads RAM at %s, but the operand looks like a constant", variable_name(checker, address));
    finding->scanline = finding->cycle = NO_BEAM;
    report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    report_note(checker->report, finding, finding->place,
                "fix: put # before it or, if RAM is meant, use the variable's name");
    repair(checker, site, BEND_IMMEDIATE);
}

/* Most are reads that are there to take three cycles, so they are tried together first. */
static void try_candidates(Checker *checker, const Site *sites, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        bend(checker, sites[i], BEND_IMMEDIATE);
    replay_begin(checker, checker->power_on);
    Damage damage = replay_compare(checker, MIN(checker->frames, MAX_FIELDS), UINT_MAX);
    for (unsigned i = 0; i < count; i++)
        unbend(checker, sites[i]);
    if (damage.frame && count > 1) {
        try_candidates(checker, sites, count / 2);
        try_candidates(checker, sites + count / 2, count - count / 2);
    } else if (damage.frame && (!damage.bent.lost || damage.actual.lost)) {
        report_candidate(checker, sites[0], &damage);
    }
}

static void judge(Checker *checker, G_GNUC_UNUSED void *state)
{
    Spelling spelling = {0};
    g_autoptr(GHashTable) uses = survey_uses(checker, &spelling);
    Site candidates[MAX_CANDIDATES];
    unsigned count = 0;
    for (Site site = 0; site < checker->target->cart.size; site++) {
        if (!reads_ram_plainly(site_instruction(checker->target, site, 0)) ||
            !site_is_instruction(checker->target, site) || !is_candidate(checker, uses, spelling, site))
            continue;
        if (count == MAX_CANDIDATES)
            return;
        candidates[count++] = site;
    }
    if (count)
        try_candidates(checker, candidates, count);
}

const Rule MISSING_HASH_RULE = {"missing-hash", sizeof(Suspects), 0, NULL, NULL, .judge = judge};
