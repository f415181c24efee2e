/* uninitialised: behaviour depends on what RAM, the CPU or the TIA hold at power-on. A suspect is a read of RAM that
 * nothing has written; the registers are tried by starting again with other values. */
#include "check/atari/code.h"
#include "check/atari/power_on.h"

#include <string.h>

enum { RAM_FIELDS = 60, REGISTER_FIELDS = 30, MAX_NAMED = 3 };

/* Between them these set and clear every bit, and give small and large values. */
static const uint8_t PATTERNS[] = {0xFF, 0x2A};

/* The parts of the power-on state. One for each of the TIA's registers follows. */
typedef enum { PART_A, PART_X, PART_Y, PART_S, PART_DECIMAL, PART_FLAGS, PART_CART_RAM, PART_TIA } Part;
enum { PART_COUNT = PART_TIA + TIA_WRITE_COUNT };

typedef struct {
    Suspects suspects;
    bool read[RAM_SIZE];
    Finding *ram_finding, *part_finding;
} State;

static void observe(Checker *checker, void *data, const Event *read)
{
    State *state = data;
    /* A loop that mixes all of RAM into one byte is making a seed. */
    Instruction reader = event_instruction(checker, read);
    bool mixes = (reader.operation == OP_EOR || reader.operation == OP_ADC) && reader.mode != MODE_ZP &&
                 checker->actual->frame == 1;
    if (!state->read[read->address - RAM_BASE] && !mixes)
        sight(checker, &state->suspects, read, read->address, 0, 1);
    state->read[read->address - RAM_BASE] |= !mixes;
}

/* Replays with other values in the bytes that these suspects read. */
static Damage try_ram(Checker *checker, Suspect *const *suspects, unsigned count)
{
    Damage damage = {0};
    const Example *first = suspects[0]->examples;
    for (size_t pattern = 0; pattern < sizeof PATTERNS && !damage.frame; pattern++) {
        replay_begin(checker, first->moment);
        for (unsigned i = 0; i < count; i++) {
            checker->bent->console.riot.ram[suspects[i]->key - RAM_BASE] = PATTERNS[pattern];
            checker->actual->watch.ram.use[suspects[i]->key - RAM_BASE] = RAM_STORED;
        }
        damage = replay_compare(checker, RAM_FIELDS, first->frame);
    }
    return damage;
}

static void report_ram(Checker *checker, State *state, const Suspect *suspect, const Damage *damage)
{
    uint16_t address = (uint16_t)suspect->key;
    const Symbol *variable = program_variable_at(checker->target->program, address);
    const char *name = variable_name(checker, address);
    /* Leaving a random number generator's seed as it comes is the usual way to make each game differ. */
    bool seed = variable && g_regex_match_simple("seed|rand|rnd|rng|lfsr", variable->name, G_REGEX_CASELESS, 0);
    if (state->ram_finding && !seed) {
        report_note(checker->report, state->ram_finding, event_place(checker, &suspect->examples->event),
                    "so is %s, here", name);
        state->ram_finding->count++;
        return;
    }
    Finding *finding = accuse(checker, &UNINITIALISED_RULE, error_if(!seed), suspect->examples, 1,
                              "%s is read before anything has written it", name);
    report_note(checker->report, finding, symbol_place(variable, finding->place),
                "with another value there at power-on, %s", bent_damage_text(checker, damage));
    state->ram_finding = seed ? state->ram_finding : finding;
}

/* Halves the suspects, which share a frame, until those that matter stand alone. */
static void judge_ram(Checker *checker, State *state, Suspect *const *suspects, unsigned count)
{
    if (state->ram_finding && state->ram_finding->count >= MAX_NAMED)
        return;
    Damage damage = try_ram(checker, suspects, count);
    if (damage.frame && count == 1) {
        report_ram(checker, state, suspects[0], &damage);
    } else if (damage.frame) {
        judge_ram(checker, state, suspects, count / 2);
        judge_ram(checker, state, suspects + count / 2, count - count / 2);
    }
}

static void disturb(const Checker *checker, Console *console, unsigned part, uint8_t pattern)
{
    Cpu *cpu = &console->cpu;
    unsigned address = part - PART_TIA;
    switch (part) {
    case PART_A: cpu->a = pattern; break;
    case PART_X: cpu->x = pattern; break;
    case PART_Y: cpu->y = pattern; break;
    case PART_S: cpu->s = (uint8_t)(pattern ^ 0x7A); break;
    case PART_DECIMAL: cpu->decimal = true; break;
    case PART_FLAGS: cpu_set_status(cpu, (uint8_t)((pattern & ~FLAG_D) | (cpu->decimal ? FLAG_D : 0))); break;
    case PART_CART_RAM: memset(console->cart.ram, pattern, checker->target->cart.type->ram_size); break;
    default:
        /* The strobes hold nothing, and VSYNC would only shift the count of frames. */
        if (address == VBLANK || (address >= NUSIZ0 && address < RESP0) || (address > RESBL && address < HMOVE))
            tia_write(&console->tia, NULL, 0, address, pattern);
    }
}

static Damage try_parts(Checker *checker, unsigned first, unsigned count)
{
    const Cartridge *cart = &checker->target->cart;
    g_autofree Console *console = g_new(Console, 1);
    Damage damage = {0};
    for (size_t pattern = 0; pattern < sizeof PATTERNS && !damage.frame; pattern++) {
        memcpy(console, checker->power_on->console, console_size(cart));
        for (unsigned part = first; part < first + count; part++)
            disturb(checker, console, part, PATTERNS[pattern]);
        damage = replay_power_on(checker, console, REGISTER_FIELDS);
    }
    return damage;
}

/* The first instruction that depends on the part, where that is plain; else the program's first. */
static Example first_use(Checker *checker, unsigned part)
{
    replay_begin(checker, checker->power_on);
    Example start = first_instruction(checker, &checker->actual->console), use = start;
    for (use.frame = 1; (part == PART_DECIMAL || part == PART_S) && use.frame <= 3; use.frame++) {
        const Player *player = replay_field(checker, &use, true);
        FOR_EACH_EVENT(step, player) {
            Operation operation = event_instruction(checker, step).operation;
            use.event = *step;
            if (step->kind == EVENT_STEP &&
                (part == PART_S ? operation_uses_stack(operation) : operation == OP_ADC || operation == OP_SBC))
                return use;
        }
    }
    return start;
}

static void report_part(Checker *checker, State *state, unsigned part, const Damage *damage)
{
    static const struct {
        const char *name, *fix;
    } PARTS[] = {
        [PART_A] = {"A", "load A before it is used"},
        [PART_X] = {"X", "load X before it is used"},
        [PART_Y] = {"Y", "load Y before it is used"},
        [PART_S] = {"the stack pointer", "begin with `ldx #$FF` and `txs`"},
        [PART_DECIMAL] = {"the decimal flag", "begin with `cld`"},
        [PART_FLAGS] = {"the carry or another flag", "set or clear it before it is used"},
        [PART_CART_RAM] = {"the cartridge's RAM", "clear it at the start"},
        [PART_TIA] = {NULL, "clear the TIA at the start, as CLEAN_START does"},
    };
    const char *name = part < PART_TIA ? PARTS[part].name : tia_write_name(part - PART_TIA);
    const char *fix = PARTS[MIN(part, PART_TIA)].fix;
    Example use = first_use(checker, part);
    Finding *finding = state->part_finding;
    if (finding) {
        report_note(checker->report, finding, event_place(checker, &use.event), "and on %s; fix: %s", name, fix);
        finding->count++;
        return;
    }
    finding = state->part_finding =
        accuse(checker, &UNINITIALISED_RULE, SEVERITY_ERROR, &use, 1, "the program depends on %s at power-on", name);
    report_note(checker->report, finding, finding->place, "with another value there, %s",
                damage->bent.lost ? "it makes no frames" : bent_damage_text(checker, damage));
    report_note(checker->report, finding, finding->place, "fix: %s", fix);
}

static void judge_parts(Checker *checker, State *state, unsigned first, unsigned count)
{
    if (state->part_finding && state->part_finding->count >= MAX_NAMED)
        return;
    Damage damage = try_parts(checker, first, count);
    if (damage.frame && count == 1) {
        report_part(checker, state, first, &damage);
    } else if (damage.frame) {
        judge_parts(checker, state, first, count / 2);
        judge_parts(checker, state, first + count / 2, count - count / 2);
    }
}

static void judge(Checker *checker, void *data)
{
    State *state = data;
    Suspect *const *suspects = (Suspect *const *)state->suspects.all->pdata;
    for (unsigned first = 0, end = 0, count = state->suspects.all->len; first < count; first = end) {
        while (end < count && suspects[end]->examples->frame == suspects[first]->examples->frame)
            end++;
        judge_ram(checker, state, suspects + first, end - first);
    }
    judge_parts(checker, state, 0, PART_COUNT);
}

const Rule UNINITIALISED_RULE = {"uninitialised", sizeof(State), KIND(UNSET_READ), observe, NULL, .judge = judge};
