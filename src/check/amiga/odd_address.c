/* odd-address: an address error, or another exception that the program has no handler for. What the stand-in for the
 * system cannot do ends the run too, and is reported here. */
#include "base/big_endian.h"
#include "check/amiga/places.h"
#include "check/amiga/replay.h"

/* Long enough for the CPU to slide through all the zeros in its address space. */
enum { LEAD_FRAMES = 512, OPCODE_RTS = 0x4E75, OPCODE_RTE = 0x4E73 };

/* The program's last moments. */
typedef struct {
    AmigaChecker *checker;
    uint32_t last_good, strayed_to; /* the last instruction in the author's code, and what came next if that was not */
    CallStack stack;
    Instant at;
} Crash;

typedef struct {
    Tally tally;
    M68kFault fault;
    uint32_t pc;
    CallStack stack;
} Suspect;

typedef struct {
    GPtrArray *suspects;
} State;

static bool is_code(const AmigaChecker *checker, uint32_t address)
{
    const SourceLine *line = target_line_at(checker->target, address);
    int hunk = hunk_at(checker, address);
    /* Opcodes that the assembler lacks are written as data. */
    uint16_t opcode = amiga_peek_word(&checker->actual->board->amiga, address & ~1U);
    if (line)
        return line->kind == LINE_INSTRUCTION ||
               (line->kind == LINE_DATA && (line->size == 2 || (line->size <= 8 && m68k_later_instruction(opcode))));
    /* The linker pads a section to a long word with a NOP. */
    if (hunk >= 0 && hunk_at(checker, address + 2) != hunk && target_line_at(checker->target, address - 2))
        return false;
    return hunk >= 0 && program_executable(checker->target->program)->hunks[hunk].kind == HUNK_CODE;
}

static void follow(Runner *runner, const Heard *heard, void *context)
{
    Crash *crash = context;
    if (runner_has_ended(runner))
        return;
    if (heard->kind == HEARD_EXCEPTION && heard->pc < OS_ROM_START)
        crash->at = heard->at;
    if (heard->kind != HEARD_STEP || heard->pc >= OS_ROM_START || os_routine_name(&runner->board->amiga.os, heard->pc))
        return;
    const Call *interrupt = calls_interrupt(&runner->trail.stack);
    if (interrupt && interrupt->from < OS_ROM_START && !is_code(crash->checker, interrupt->from))
        return;
    if (!is_code(crash->checker, heard->pc)) {
        crash->strayed_to = crash->strayed_to ? crash->strayed_to : heard->pc;
    } else if (!runner->trail.stack.interrupts || !crash->strayed_to) {
        crash->last_good = heard->pc;
        crash->strayed_to = 0;
        crash->at = heard->at;
        crash->stack.depth = runner->trail.stack.depth;
        memcpy(crash->stack.calls, runner->trail.stack.calls, crash->stack.depth * sizeof(Call));
    }
}

static void replay_crash(Crash *crash, const Runner *ended, unsigned lead)
{
    Runner *runner = crash->checker->plain;
    unsigned last = runner_frames_run(ended);
    timeline_seek(crash->checker->timeline, runner, last > lead ? last - lead : 1);
    runner_listen(runner, follow, crash);
    runner_trace(runner, true);
    while (runner_frames_run(runner) < last)
        runner_run_frame(runner);
}

static const char *describe(AmigaChecker *checker, const M68kFault *fault)
{
    char text[OS_STOP_TEXT_SIZE];
    os_describe_fault(fault, text);
    const char *name = fault->vector == VECTOR_ADDRESS_ERROR ? data_place(checker, fault->access).symbol : NULL;
    return name ? report_format(checker->report, "%s (%s)", text, name) : report_format(checker->report, "%s", text);
}

static void remark_remedy(AmigaChecker *checker, Finding *finding, const M68kFault *fault)
{
    uint32_t offset = 0;
    const Symbol *label =
        fault->vector == VECTOR_ADDRESS_ERROR && target_offset_of(checker->target, fault->access, &offset)
            ? program_routine_at(checker->target->program, offset)
            : NULL;
    if (label && label->offset % 2)
        report_note(checker->report, finding, data_place(checker, fault->access - (offset - label->offset)),
                    "fix: put `even` before %s", label->name);
    else if (fault->vector == VECTOR_ADDRESS_ERROR && fault->opcode != OPCODE_RTS && fault->opcode != OPCODE_RTE)
        report_note(checker->report, finding, label ? data_place(checker, fault->access) : finding->place,
                    "fix: keep words and longs at even addresses, or move them a byte at a time");
    else if (fault->vector == VECTOR_PRIVILEGE)
        report_note(checker->report, finding, finding->place,
                    "fix: programs start in user mode; run this through exec's Supervisor or a TRAP");
}

static void remark_overwriting(AmigaChecker *checker, Finding *finding, uint32_t address, uint16_t opcode)
{
    int index = hunk_at(checker, address);
    if (index < 0)
        return;
    const Hunk *hunk = &program_executable(checker->target->program)->hunks[index];
    uint32_t at = address - checker->target->hunk_addresses[index];
    if (target_line_at(checker->target, address) && at + 2 <= hunk->stored &&
        big_endian_get(hunk->bytes + at, 2) != opcode)
        report_note(checker->report, finding, finding->place,
                    "something has overwritten this instruction: it began with $%04X, and now has $%04X",
                    (unsigned)big_endian_get(hunk->bytes + at, 2), opcode);
}

static void report_overflow(AmigaChecker *checker, Crash *crash)
{
    const Call *call = &crash->stack.calls[crash->stack.depth - 1];
    Finding *finding =
        add_finding(checker, ODD_ADDRESS_RULE.name, SEVERITY_ERROR, code_place(checker, call->from), crash->at, 1,
                    "%s is entered again and again without returning, until the stack overflows",
                    routine_name(checker, call->target));
    crash->stack.depth = MIN(crash->stack.depth, 4);
    remark_call_stack(checker, finding, &crash->stack, call->from);
}

static void report_exception(AmigaChecker *checker, const Runner *ended, const M68kFault *fault)
{
    Crash crash = {checker, .at = runner_last_instant(ended)};
    for (unsigned lead = 1; lead <= LEAD_FRAMES && !crash.last_good; lead *= 8)
        replay_crash(&crash, ended, lead);
    if (crash.stack.depth == MAX_CALL_DEPTH) {
        report_overflow(checker, &crash);
        return;
    }
    uint32_t instruction = fault->instruction & M68K_ADDRESS_MASK;
    uint32_t address = authors_address(checker, &crash.stack, crash.last_good ? crash.last_good : instruction);
    uint16_t opcode = amiga_peek_word(&ended->board->amiga, address);
    bool strayed = crash.last_good && crash.last_good != instruction && instruction < OS_ROM_START &&
                   !is_code(checker, instruction);
    Finding *finding =
        strayed ? add_finding(checker, ODD_ADDRESS_RULE.name, SEVERITY_ERROR, code_place(checker, address), crash.at, 1,
                              "from here the CPU goes to %s, which is not code, and crashes: %s",
                              address_name(checker, crash.strayed_to ? crash.strayed_to : instruction),
                              m68k_vector_name(fault->vector))
                : add_finding(checker, ODD_ADDRESS_RULE.name, SEVERITY_ERROR, code_place(checker, address), crash.at, 1,
                              "%s", describe(checker, fault));
    remark_overwriting(checker, finding, address, opcode);
    if (opcode == OPCODE_RTS || opcode == OPCODE_RTE)
        report_note(checker->report, finding, finding->place,
                    "the return address is not on top of the stack: see that pushes and pops match");
    if (!crash.last_good && runner_frames_run(ended) <= LEAD_FRAMES)
        report_note(checker->report, finding, data_place(checker, checker->target->hunk_addresses[0]),
                    "none of the program's code ran: it starts at the first byte of its first section");
    else if (!strayed)
        remark_remedy(checker, finding, fault);
    remark_shortage(checker, finding, &ended->board->amiga.os);
    remark_call_stack(checker, finding, &crash.stack, address);
}

static void report_stop(AmigaChecker *checker, const Runner *ended, const char *rule, Place place, const char *text)
{
    Finding *finding = add_finding(checker, rule, SEVERITY_ERROR, place, runner_last_instant(ended), 1, "%s", text);
    if (!ended->board->amiga.aga.by_copper)
        remark_call_stack(checker, finding, &ended->trail.stack, (uint32_t)place.address);
}

void judge_crash(AmigaChecker *checker, const Runner *ended)
{
    const Amiga *amiga = &ended->board->amiga;
    const OsStop *stop = &amiga->os.stop;
    Place caller =
        code_place(checker, authors_address(checker, &ended->trail.stack, ended->watch.pc & M68K_ADDRESS_MASK));
    bool is_beyond_us = amiga->aga.seen || stop->kind == OS_UNSERVED_CALL;
    /* What only the search for an exit runs into does not spoil the check. */
    if ((is_beyond_us || stop->kind == OS_ROM_JUMP) && checker->playing.extra_first)
        return;
    if (checker->havoc && stop->kind != OS_EXITED && stop->kind != OS_UNSERVED_CALL) {
        report_note(checker->report, checker->havoc, checker->havoc->place, "and then the program crashes, in frame %u",
                    runner_frames_run(ended));
        return;
    }
    checker->report->cut_short |= is_beyond_us;
    if (amiga->aga.seen)
        report_stop(checker, ended, "unsupported",
                    amiga->aga.by_copper ? data_place(checker, amiga->aga.address) : caller,
                    report_format(checker->report, "$%04X is written to %s, which needs the AGA chips",
                                  amiga->aga.value, custom_register_name(amiga->aga.reg)));
    else if (stop->kind == OS_UNSERVED_CALL)
        report_stop(checker, ended, "unsupported", caller, stop->text);
    else if (stop->kind == OS_ALERT || stop->kind == OS_ROM_JUMP)
        report_stop(checker, ended, "system-crash", caller, stop->text);
    else if (stop->kind != OS_EXITED)
        report_exception(checker, ended, stop->kind == OS_EXCEPTION ? &stop->fault : &amiga->cpu.fault);
}

/* An address error is a fault even if the program catches it. */
static void hear(AmigaChecker *checker, void *data, const Heard *heard)
{
    const Runner *runner = checker->actual;
    const Amiga *amiga = &runner->board->amiga;
    if (heard->vector != VECTOR_ADDRESS_ERROR ||
        amiga_peek_long(amiga, 4 * VECTOR_ADDRESS_ERROR) == os_default_vector(VECTOR_ADDRESS_ERROR))
        return;
    Suspect *suspect = tally_sighting(checker, ((State *)data)->suspects, 0, sizeof *suspect, heard->at);
    if (suspect->tally.count == 1)
        *suspect = (Suspect){suspect->tally, amiga->cpu.fault, heard->pc, runner->trail.stack};
}

static void judge(AmigaChecker *checker, void *data)
{
    FOR_EACH_TALLY(const Suspect, suspect, ((State *)data)->suspects) {
        uint32_t address = authors_address(checker, &suspect->stack, suspect->pc);
        Finding *finding =
            add_finding(checker, ODD_ADDRESS_RULE.name, SEVERITY_ERROR, code_place(checker, address),
                        suspect->tally.first, suspect->tally.count, "%s", describe(checker, &suspect->fault));
        remark_remedy(checker, finding, &suspect->fault);
        remark_call_stack(checker, finding, &suspect->stack, address);
        checker->crashed = true;
    }
}

const AmigaRule ODD_ADDRESS_RULE = {"odd-address", sizeof(State), HEARS(EXCEPTION), hear, judge};
