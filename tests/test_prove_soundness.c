/* No run may leave a range that is proved. RASTERTIME_PROVE_SEEDS runs more random programs, and RASTERTIME_PROVE_ROMS
 * names a folder of ROMs to play for long, as they are and with faults planted. */
#include "prove/analysis.h"
#include "prove/prove.h"
#include "support/random_games.h"
#include "support/sources.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned programs, proved_programs, claims, claims_met, registers;
} Tally;

static InputScript *random_input(GRand *random, unsigned frames)
{
    static const char *const CONTROLS[] = {"up",    "down", "left",  "right", "fire",   "fire",  "up2",    "left2",
                                           "fire2", "hard", "hard2", "bw",    "right2", "down2", "select", "reset"};
    g_autoptr(GString) spec = g_string_new("none");
    for (size_t i = 0; i < G_N_ELEMENTS(CONTROLS); i++) {
        bool restarts = i + 2 >= G_N_ELEMENTS(CONTROLS);
        for (int frame = g_rand_int_range(random, 1, 20); frame < (int)frames;) {
            int held = g_rand_int_range(random, 0, restarts ? 5 : 1 << g_rand_int_range(random, 1, 8));
            g_string_append_printf(spec, ",%s@%d-%d", CONTROLS[i], frame, frame + held);
            frame += held + g_rand_int_range(random, 2, restarts ? 1500 : 2 << g_rand_int_range(random, 1, 7));
        }
    }
    g_string_append_printf(spec, ",paddle0=%d@%u-", g_rand_int_range(random, 0, 256), frames / 2 + 1);
    return input_script_new(spec->str, NULL);
}

static void power_on_at_random(Console *console, const Target *target, GRand *random)
{
    const Cartridge *cart = &target->cart;
    console_power_on(console, cart, target->tv, g_rand_int(random) % cart_bank_count(cart));
    uint8_t *registers[] = {&console->cpu.a, &console->cpu.x, &console->cpu.y, &console->cpu.s};
    for (size_t i = 0; i < G_N_ELEMENTS(registers); i++)
        *registers[i] = (uint8_t)g_rand_int(random);
    cpu_set_status(&console->cpu, (uint8_t)g_rand_int(random));
    for (size_t i = 0; i < RAM_SIZE; i++)
        console->riot.ram[i] = (uint8_t)g_rand_int(random);
    for (size_t i = 0; i < cart->type->ram_size; i++)
        console->cart.ram[i] = (uint8_t)g_rand_int(random);
}

static void assert_within(const char *name, const Proof *proof, const Survey *survey, Tally *tally)
{
    for (unsigned i = 0; i < proof->claims->len; i++) {
        const Claim *claim = &g_array_index(proof->claims, Claim, i);
        if (claim->kind == CLAIM_EXPECTATION || (claim->verdict != VERDICT_PROVED && !proof->ranges_hold))
            continue;
        Range seen = claim->kind == CLAIM_FRAME
                         ? survey->frame_lines
                         : survey_measured(claim->kind == CLAIM_TIMER ? survey->windows : survey->stretches,
                                           claim->from_site, claim->to_site);
        tally->claims++;
        tally->claims_met += !range_is_empty(seen);
        if (!range_covers(claim->range, seen))
            fail_msg("%s: $%04X to $%04X (kind %d) took %d-%d, outside %d-%d", name, claim->from.address,
                     claim->to.address, claim->kind, seen.least, seen.most, claim->range.least, claim->range.most);
    }
}

typedef struct {
    ByteSet registers[REGISTER_COUNT];
} Possible;

static void note_possible(void *possibles, const Analysis *analysis, const Node *node, const State *state)
{
    for (Cell reg = CELL_A; reg < REGISTER_COUNT; reg++) {
        ByteSet *set = &((Possible *)possibles)[node->site].registers[reg];
        *set = set_join(*set, value_set(&analysis->values, state->cells[reg]));
    }
}

/* Time hides most wrong values, so the registers are compared too, at every instruction that ran. */
static void assert_registers_foreseen(const char *name, const Survey *survey, Tally *tally)
{
    enum { BUDGET = 4000000 };
    const Target *target = survey->target;
    g_autofree Possible *possibles = g_new0(Possible, site_count(&target->cart));
    Intents intents;
    intents_read(&intents, target, survey->report);
    g_autoptr(Analysis) analysis = analysis_new(target, &intents, NULL, BUDGET);
    analysis->observe = note_possible;
    analysis->observer = possibles;
    if (target->cart.type->scheme != SCHEME_FE)
        analysis_run(analysis);
    for (Site site = 0; analysis->frames && !analysis->lost && !analysis->exhausted && site < site_count(&target->cart);
         site++)
        for (Cell reg = CELL_A; survey->by_site[site] && reg < REGISTER_COUNT; reg++) {
            Range seen = survey->by_site[site]->registers[reg];
            const ByteSet *possible = &possibles[site].registers[reg];
            tally->registers++;
            if (!set_has(possible, (unsigned)seen.least) || !set_has(possible, (unsigned)seen.most))
                fail_msg("%s: at offset $%X, %s was %d and %d", name, site, assumed_word((Assumed)reg), seen.least,
                         seen.most);
        }
    intents_clear(&intents);
}

/* `check` replays what it suspects, so it is a second opinion on lines, timers and page penalties. */
static void assert_check_agrees(const char *name, const Target *target, const InputScript *input, unsigned frames)
{
    static const char *const RULES[] = {"page-cross", "line-overrun", "timer-overrun", "frame-length", "cpu-jam", NULL};
    g_autoptr(Report) report = check_target(target, &(CheckOptions){frames, .input = input});
    for (unsigned i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        if (finding->severity == SEVERITY_ERROR && g_strv_contains(RULES, finding->rule))
            fail_msg("%s is proved, but at $%04X %s", name, finding->place.address, finding->message);
    }
}

static void assert_sound(const char *name, const Target *target, GRand *random, unsigned frames, Tally *tally)
{
    enum { RUNS = 3 };
    g_autoptr(Proof) proof = prove_target(target, &(ProveOptions){.check.frames = 1});
    Survey survey;
    survey_init(&survey, target, proof->report, NULL);
    g_autofree Console *console = g_new(Console, 1);
    for (int run = 0; run < RUNS; run++) {
        g_autoptr(InputScript) input = random_input(random, frames);
        power_on_at_random(console, target, random);
        survey_run(&survey, console, input, frames);
        if (proof->verdict == VERDICT_PROVED && run == 0)
            assert_check_agrees(name, target, input, frames);
    }
    assert_within(name, proof, &survey, tally);
    assert_registers_foreseen(name, &survey, tally);
    survey_clear(&survey);
    tally->programs++;
    tally->proved_programs += proof->verdict == VERDICT_PROVED;
}

static void print_tally(const Tally *tally)
{
    print_message("%u programs, %u proved; %u ranges, %u met with on the machine; %u registers\n", tally->programs,
                  tally->proved_programs, tally->claims, tally->claims_met, tally->registers);
}

static unsigned setting(const char *name, unsigned usual)
{
    const char *text = getenv(name);
    return text ? (unsigned)strtoul(text, NULL, 10) : usual;
}

static bool outcome_covers(const Alu *alu, Operation operation, const Outcome *outcome, const Cpu *before, Cpu *after,
                           uint8_t operand)
{
    *after = *before;
    uint8_t result = operation_modifies(operation) ? cpu_modify(after, operation, operand) : 0;
    if (operation_reads(operation)) {
        cpu_consume(after, operation, operand);
        result = operation == OP_LDX || operation == OP_SBX ? after->x : operation == OP_LDY ? after->y : after->a;
    }
    uint8_t kept = (uint8_t)~alu->writes[operation], status = cpu_status(after);
    uint8_t may_set = outcome->flags.may_set | (cpu_status(before) & kept);
    uint8_t may_clear = outcome->flags.may_clear | (~cpu_status(before) & kept);
    return value_covers(alu->values, outcome->left, before->a) && value_covers(alu->values, outcome->right, operand) &&
           value_covers(alu->values, outcome->result, result) && !(status & ~may_set) &&
           !(uint8_t)(~status & ~may_clear);
}

static void operations_on_sets_cover_the_cpu(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Values values;
    Alu alu;
    values_init(&values);
    alu_init(&alu, &values);
    for (int trial = 0; trial < 20000; trial++) {
        Operation operation = (Operation)g_rand_int_range(random, OP_ADC, OP_BCC);
        uint8_t left = (uint8_t)g_rand_int(random), right = (uint8_t)g_rand_int(random);
        uint8_t status = (uint8_t)g_rand_int(random), open = (uint8_t)g_rand_int(random);
        open &= (uint8_t)g_rand_int(random);
        if (operation_stores(operation))
            continue;
        Cpu before = {.a = left, .x = left, .y = left, .s = left}, after;
        cpu_set_status(&before, status);
        Sum sum = {value_of(&values, set_between(left - trial % 3, left + trial % 2)),
                   value_of(&values, set_between(right - trial % 5, right)), (uint8_t)operation,
                   (uint8_t)g_rand_int(random), .flags = {status | open, (uint8_t)(~status | open)}};
        Outcomes outcomes = alu_run(&alu, sum);
        bool covered = false;
        for (unsigned i = 0; i < outcomes.count; i++)
            covered |= outcome_covers(&alu, operation, &outcomes.each[i], &before, &after, right);
        if (!covered)
            fail_msg("operation %d on $%02X and $%02X, with status $%02X", operation, left, right, status);
    }
    alu_clear(&alu);
    values_clear(&values);
}

static void random_programs_stay_in_range(G_GNUC_UNUSED void **state)
{
    Tally tally = {0};
    unsigned first = setting("RASTERTIME_PROVE_FIRST_SEED", 1), count = setting("RASTERTIME_PROVE_SEEDS", 24);
    for (unsigned seed = first; seed < first + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const char *cart = NULL;
        g_autofree char *source = random_game(random, &cart), *name = g_strdup_printf("seed %u", seed);
        put("game.asm", source);
        g_autoptr(GError) error = NULL;
        g_autoptr(Target) target = target_load("game.asm", &(TargetOptions){.cart = cart}, &error);
        if (!target)
            fail_msg("%s: %s", name, error->message);
        assert_sound(name, target, random, 60, &tally);
    }
    print_tally(&tally);
    assert_true(tally.claims_met >= 5 * count && tally.registers >= 100 * count);
}

/* Changes an instruction that runs: its operand by a little, or either byte to anything. */
static void plant_fault(const Target *target, uint8_t *rom, GRand *random)
{
    g_autoptr(Report) report = report_new("", "", "", target->tv, 0);
    g_autoptr(InputScript) input = random_input(random, 20);
    g_autofree Console *console = g_new(Console, 1);
    Survey survey;
    survey_init(&survey, target, report, NULL);
    power_on_at_random(console, target, random);
    survey_run(&survey, console, input, 20);
    Site site = g_rand_int(random) % (target->cart.size - 1);
    for (uint32_t tries = 0; !survey.by_site[site] && tries < 100000; tries++)
        site = g_rand_int(random) % (target->cart.size - 1);
    survey_clear(&survey);
    if (g_rand_boolean(random))
        rom[site + 1] = (uint8_t)(rom[site + 1] + g_rand_int_range(random, 1, 3));
    else
        rom[site + g_rand_int(random) % 2] = (uint8_t)g_rand_int(random);
}

static void assert_sound_with_faults(const char *path, unsigned faults, unsigned frames, Tally *tally)
{
    g_autoptr(Target) target = target_load(path, &(TargetOptions){0}, NULL);
    if (!target)
        return;
    g_autofree char *base = g_path_get_basename(path);
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(base));
    assert_sound(path, target, random, frames, tally);
    for (unsigned fault = 0; fault < faults; fault++) {
        g_autofree uint8_t *rom = g_memdup2(target->cart.rom, target->cart.size);
        plant_fault(target, rom, random);
        put_bytes("faulty.bin", rom, target->cart.size);
        g_autoptr(Target) faulty = target_load("faulty.bin", &(TargetOptions){.cart = target->cart.type->name}, NULL);
        g_autofree char *name = g_strdup_printf("%s with fault %u", path, fault);
        if (faulty)
            assert_sound(name, faulty, random, MIN(frames, 200), tally);
    }
}

static void planted_faults_stay_in_range(G_GNUC_UNUSED void **state)
{
    Tally tally = {0};
    unsigned faults = setting("RASTERTIME_PROVE_FAULTS", 16);
    assert_sound_with_faults(SOURCE_FOLDER "/examples/rocket.asm", faults, 40, &tally);
    print_tally(&tally);
    assert_true(tally.claims_met > 3 * faults);
}

static void real_programs_stay_in_range(G_GNUC_UNUSED void **state)
{
    const char *folder = getenv("RASTERTIME_PROVE_ROMS");
    if (!folder)
        skip();
    g_autoptr(GDir) roms = g_dir_open(folder, 0, NULL);
    assert_non_null(roms);
    Tally tally = {0};
    for (const char *name; (name = g_dir_read_name(roms));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".bin"))
            assert_sound_with_faults(path, setting("RASTERTIME_PROVE_FAULTS", 1),
                                     setting("RASTERTIME_PROVE_FRAMES", 1000), &tally);
    }
    print_tally(&tally);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operations_on_sets_cover_the_cpu),
        source_test(random_programs_stay_in_range),
        source_test(planted_faults_stay_in_range),
        source_test(real_programs_stay_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
