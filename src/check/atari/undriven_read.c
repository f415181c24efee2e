/* undriven-read: a result depends on the six bits that the TIA does not drive. On most consoles they keep the last
 * value on the bus, which is the operand, so `lda 14` works like `lda #14` until it meets a console where it does not.
 */
#include "check/atari/code.h"
#include "check/atari/replay.h"

/* A value can sit in RAM for a while before it shows. */
enum { FIRST_EXAMPLE_FIELDS = 20, CONSTANT_FIELDS = 200 };

typedef struct {
    Suspects suspects;
    Finding *blank_finding;
    bool pointer_named[RAM_SIZE];
} State;

static const char ADD_A_HASH[] = "fix: if the number itself is meant, put # before it";

/* BIT takes N and V from the driven bits, and a branch on one of them is the usual way to test the TIA. */
static bool tests_driven_bits(const Checker *checker, const Event *read)
{
    Instruction instruction = event_instruction(checker, read);
    Instruction next = site_instruction(checker->target, read->site + mode_length(instruction.mode), 0);
    if (instruction.operation == OP_BIT)
        return next.operation != OP_BEQ && next.operation != OP_BNE;
    return instruction.operation == OP_LDA && next.operation == OP_AND && next.mode == MODE_IMM &&
           !(next.operand & TIA_UNDRIVEN_BITS);
}

/* Whether the source spells the operand as something other than a register that can be read. */
static bool looks_like_constant(const Checker *checker, const Event *read)
{
    const SourceLine *line = site_line(checker->target, read->site);
    const char *name = tia_read_name(read->address);
    Instruction instruction = event_instruction(checker, read);
    if (instruction.mode != MODE_ZP || !has_immediate_form(instruction.operation))
        return false;
    if (!line || !name)
        return !name;
    g_autofree char *operand = line_operand(line);
    return g_ascii_strncasecmp(operand, name, 2) != 0;
}

/* Through a pointer into page zero, whose high byte is the last thing on the bus: it reads as blank graphics. */
static bool reads_blank(const Checker *checker, const Event *read)
{
    return event_instruction(checker, read).mode == MODE_IZY && read->address < RAM_BASE;
}

static void observe(Checker *checker, void *data, const Event *read)
{
    Suspect *suspect = suspects_get(&((State *)data)->suspects, read->site, 0);
    if (!suspect)
        return;
    if (!suspect->count) {
        suspect->least = !tests_driven_bits(checker, read);
        suspect->marks = looks_like_constant(checker, read);
    }
    Example example = example_now(checker, read, suspect->least);
    suspect_sighted(suspect, &example, read->value + (suspect->marks ? example.frame : checker->steady));
}

static Fields fields(const Suspect *suspect, const Example *example)
{
    if (example != suspect->examples)
        return (Fields){0, TIMING_FIELDS};
    return suspect->marks ? (Fields){CONSTANT_FIELDS, CONSTANT_FIELDS} : (Fields){0, FIRST_EXAMPLE_FIELDS};
}

/* Released games leave a pointer at 0 to draw nothing, and a kernel reads each pointer in many places. */
static void report_blank(Checker *checker, State *state, const Suspect *suspect, const Example *example,
                         const Damage *damage)
{
    const Event *read = &example->event;
    uint16_t pointer = event_instruction(checker, read).operand;
    Finding *finding = state->blank_finding;
    if (!finding) {
        finding = state->blank_finding =
            accuse(checker, &UNDRIVEN_READ_RULE, SEVERITY_WARNING, example, 0,
                   "%s points into the TIA, which reads as blank on most consoles but not on all",
                   variable_name(checker, pointer));
        report_note(checker->report, finding, finding->place, "on the others, %s", bent_damage_text(checker, damage));
        report_note(checker->report, finding, finding->place, "fix: point it at data in the ROM before it is used");
    } else if (!state->pointer_named[pointer % RAM_SIZE]) {
        report_note(checker->report, finding, event_place(checker, read), "so does %s, here",
                    variable_name(checker, pointer));
    }
    state->pointer_named[pointer % RAM_SIZE] = true;
    finding->count += suspect->count;
}

static const char *advice_for(const Checker *checker, const Suspect *suspect, const Event *read)
{
    const SourceLine *line = site_line(checker->target, read->site);
    g_autofree char *operand = line ? line_operand(line) : NULL;
    if (read->address < TIA_WRITE_COUNT && g_strcmp0(operand, tia_write_name(read->address)) == 0 && suspect->marks)
        return report_format(checker->report, "fix: %s cannot be read back; keep a copy of it in RAM", operand);
    if (suspect->marks)
        return ADD_A_HASH;
    Instruction instruction = event_instruction(checker, read);
    bool indexed = instruction.mode == MODE_ZPX || instruction.mode == MODE_ZPY || instruction.mode == MODE_ABX ||
                   instruction.mode == MODE_ABY;
    if (instruction.mode == MODE_IZY)
        return report_format(checker->report, "fix: see that %s points at its data",
                             variable_name(checker, instruction.operand));
    if (indexed && !selects_tia(instruction.operand))
        return "fix: keep the index within the table";
    return operation_modifies(instruction.operation) ? "fix: it writes them back to the TIA; use a byte of RAM"
                                                     : "fix: use bits 7 and 6 alone, as with `and #$C0`";
}

static bool convict(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage, void *state)
{
    const Event *read = &example->event;
    /* What a crashed program reads is an effect of the crash. */
    if (checker->crashed && !suspect->marks)
        return false;
    if (reads_blank(checker, read) && !damage->bent.lost) {
        report_blank(checker, state, suspect, example, damage);
        return true;
    }
    const char *name = tia_read_name(read->address);
    Finding *finding = accuse(checker, &UNDRIVEN_READ_RULE, SEVERITY_ERROR, example, suspect->count,
                              "this reads $%02X in the TIA%s%s%s, and uses bits that nothing drives", read->address,
                              name ? " (" : "", name ? name : "", name ? ")" : "");
    report_note(checker->report, finding, finding->place, "on a console where they read otherwise, %s",
                bent_damage_text(checker, damage));
    report_note(checker->report, finding, finding->place, "%s", advice_for(checker, suspect, read));
    if (suspect->marks)
        repair(checker, suspect->site, BEND_IMMEDIATE);
    return true;
}

/* A comparison or a sum can come out the same for the bits that were tried, and still not be the one that was meant. */
static bool computes_with_constant(const Checker *checker, const Suspect *suspect)
{
    Operation operation = event_instruction(checker, &suspect->examples->event).operation;
    return operation == OP_CMP || operation == OP_CPX || operation == OP_CPY || operation == OP_ADC ||
           operation == OP_SBC || operation == OP_EOR;
}

static bool convict_of_lost_hash(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage,
                                 G_GNUC_UNUSED void *context)
{
    bool cures = damage->actual.lost && !damage->bent.lost;
    if (bending_breaks(checker, damage) || !(cures || computes_with_constant(checker, suspect)))
        return true;
    Finding *finding =
        accuse(checker, &UNDRIVEN_READ_RULE, SEVERITY_ERROR, example, suspect->count,
               "this reads $%02X in the TIA, but the operand looks like a constant", example->event.address);
    report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    report_note(checker->report, finding, finding->place, "%s", ADD_A_HASH);
    repair(checker, suspect->site, BEND_IMMEDIATE);
    return true;
}

static bool is_stored_at_once(const Checker *checker, const Event *read)
{
    Operation load = event_instruction(checker, read).operation,
              next = site_instruction(checker->target, read->site + 2, 0).operation;
    return (load == OP_LDA && next == OP_STA) || (load == OP_LDX && next == OP_STX) ||
           (load == OP_LDY && next == OP_STY);
}

static void judge(Checker *checker, void *state)
{
    try_suspects(checker, state, &(Trial){BEND_FLIP_UNDRIVEN, fields, convict, state});
    FOR_EACH_SUSPECT(suspect, (Suspects *)state) {
        const Event *read = &suspect->examples->event;
        if (suspect->example_count && suspect->marks && !(checker->repairs[suspect->site] & BEND_IMMEDIATE))
            try_suspect(checker, suspect, &(Trial){BEND_IMMEDIATE, fields, convict_of_lost_hash, NULL});
        if (!suspect->marks || !suspect->example_count || checker->repairs[suspect->site] & BEND_IMMEDIATE ||
            !is_stored_at_once(checker, read))
            continue;
        Finding *finding = accuse(checker, &UNDRIVEN_READ_RULE, SEVERITY_WARNING, suspect->examples, suspect->count,
                                  "this reads $%02X in the TIA, and stores bits that nothing drives", read->address);
        report_note(checker->report, finding, finding->place, "%s", ADD_A_HASH);
    }
}

const Rule UNDRIVEN_READ_RULE = {"undriven-read", sizeof(State), KIND(TIA_READ), observe, NULL, .judge = judge};
