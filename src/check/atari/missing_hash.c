/* missing-hash: a constant of $80 or more has lost its #, and so reads RAM. The machine sees nothing odd in that, so
 * the suspects come from the source: a read of a bare number, or of a name that is otherwise a constant, in a program
 * that names its variables. */
#include "check/atari/code.h"
#include "check/atari/replay.h"

#include <string.h>

/* A program with more such reads than this spells addresses that way on purpose. */
enum { MAX_CANDIDATES = 4, MAX_FIELDS = 600 };

/* The ways in which the source uses one name or number. */
enum { AS_CONSTANT = 1, AS_WRITTEN = 2 };

static bool has_immediate_form(Operation operation)
{
    return operation_reads(operation) && operation != OP_BIT && operation != OP_NOP && operation != OP_LAX;
}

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

static GHashTable *survey_uses(const Checker *checker)
{
    GHashTable *uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Site site = 0; site < checker->target->cart.size; site++) {
        Instruction instruction = site_instruction(checker, site, 0);
        bool writes = operation_stores(instruction.operation) || operation_modifies(instruction.operation);
        if ((!writes && instruction.mode != MODE_IMM) || !site_is_instruction(checker, site))
            continue;
        char *word = first_word(site_line(checker, site));
        unsigned use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, word)) | (writes ? AS_WRITTEN : AS_CONSTANT);
        g_hash_table_insert(uses, word, GUINT_TO_POINTER(use));
    }
    return uses;
}

/* A number, or a name that the program has nowhere given to that address as a variable. */
static bool is_candidate(const Checker *checker, GHashTable *uses, Site site)
{
    const SourceLine *line = site_line(checker, site);
    g_autofree char *word = first_word(line);
    unsigned use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, word));
    if (use & AS_WRITTEN || strchr(line->text, '{'))
        return false;
    if (*word == '$' || *word == '%' || g_ascii_isdigit(*word))
        return true;
    const Symbol *variable = program_variable_at(checker->target->program, site_instruction(checker, site, 0).operand);
    return use & AS_CONSTANT && (!variable || strcmp(variable->name, word) != 0);
}

static void try_candidate(Checker *checker, Site site)
{
    const SourceLine *line = site_line(checker, site);
    Example example = {checker->power_on, {.site = site, .pc = line->address}, 1, 1};
    bend(checker, site, BEND_IMMEDIATE);
    replay_begin(checker, checker->power_on);
    Damage damage = replay_compare(checker, MIN(checker->frames, MAX_FIELDS), UINT_MAX);
    unbend(checker, site);
    if (!damage.frame || (damage.bent.lost && !damage.actual.lost))
        return;
    example.frame = damage.frame;
    uint16_t address = site_instruction(checker, site, 0).operand;
    Finding *finding =
        accuse(checker, &MISSING_HASH_RULE, SEVERITY_ERROR, &example, 1,
               "this reads RAM at %s, but the operand looks like a constant", variable_name(checker, address));
    finding->scanline = finding->cycle = NO_BEAM;
    add_note(checker, finding, finding->place, "so %s", damage_text(checker, &damage));
    add_note(checker, finding, finding->place, "fix: put # before it or, if RAM is meant, use the variable's name");
    repair(checker, site, BEND_IMMEDIATE);
}

static void judge(Checker *checker, G_GNUC_UNUSED void *state)
{
    g_autoptr(GHashTable) uses = survey_uses(checker);
    g_autoptr(GArray) candidates = g_array_new(false, false, sizeof(Site));
    for (Site site = 0; site < checker->target->cart.size; site++)
        if (reads_ram_plainly(site_instruction(checker, site, 0)) && site_is_instruction(checker, site) &&
            is_candidate(checker, uses, site))
            g_array_append_val(candidates, site);
    for (unsigned i = 0; candidates->len <= MAX_CANDIDATES && i < candidates->len; i++)
        try_candidate(checker, g_array_index(candidates, Site, i));
}

const Rule MISSING_HASH_RULE = {"missing-hash", sizeof(Suspects), 0, NULL, NULL, judge};
