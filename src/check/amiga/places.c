#include "check/amiga/places.h"

enum { MAX_STACK_NOTES = 8 };

static const Symbol *routine_at(const AmigaChecker *checker, uint32_t address, uint32_t *distance)
{
    uint32_t offset = 0;
    const Symbol *routine = target_offset_of(checker->target, address, &offset)
                                ? program_routine_at(checker->target->program, offset)
                                : NULL;
    *distance = routine ? offset - routine->offset : 0;
    return routine;
}

const Symbol *label_at(const AmigaChecker *checker, uint32_t address)
{
    uint32_t distance = 0;
    const Symbol *label = routine_at(checker, address, &distance);
    return distance ? NULL : label;
}

int hunk_at(const AmigaChecker *checker, uint32_t address)
{
    const Executable *executable = program_executable(checker->target->program);
    for (size_t i = 0; i < executable->hunk_count; i++)
        if (address - checker->target->hunk_addresses[i] < executable->hunks[i].size)
            return (int)i;
    return -1;
}

const char *address_name(const AmigaChecker *checker, uint32_t address)
{
    uint32_t distance = 0;
    const Symbol *label = routine_at(checker, address, &distance);
    return !label     ? report_format(checker->report, "$%06X", address)
           : distance ? report_format(checker->report, "%s+%u", label->name, distance)
                      : label->name;
}

const char *routine_name(const AmigaChecker *checker, uint32_t address)
{
    const SourceLine *line = target_line_at(checker->target, address);
    const char *system = os_routine_name(&checker->actual->board->amiga.os, address);
    uint32_t distance = 0;
    const Symbol *label = routine_at(checker, address, &distance);
    return line && line->function   ? line->function
           : label                  ? label->name
           : system                 ? system
           : address > OS_ROM_START ? "the system"
                                    : address_name(checker, address);
}

Place data_place(const AmigaChecker *checker, uint32_t address)
{
    uint32_t distance = 0;
    return (Place){target_line_at(checker->target, address), (int)(address & M68K_ADDRESS_MASK), NO_BANK,
                   .symbol = routine_at(checker, address, &distance) ? address_name(checker, address) : NULL};
}

const char *disassembly_at(const AmigaChecker *checker, uint32_t address)
{
    uint16_t words[M68K_MAX_WORDS];
    for (uint32_t i = 0; i < M68K_MAX_WORDS; i++)
        words[i] = amiga_peek_word(&checker->actual->board->amiga, (address & ~1U) + 2 * i);
    char text[M68K_TEXT_SIZE];
    m68k_disassemble(address, words, text);
    return report_format(checker->report, "%s", text);
}

Place code_place(const AmigaChecker *checker, uint32_t address)
{
    Place place = data_place(checker, address);
    if (!place.line || !*place.line->text)
        place.disassembly = disassembly_at(checker, address);
    return place;
}

Place writer_place(const AmigaChecker *checker, Writer writer)
{
    return writer.by_copper ? data_place(checker, writer.address) : code_place(checker, writer.address);
}

bool is_c_source(Place place)
{
    return place.line && (g_str_has_suffix(place.line->file, ".c") || g_str_has_suffix(place.line->file, ".h"));
}

bool is_authors_code(const AmigaChecker *checker, uint32_t address)
{
    if (address >= OS_ROM_START || os_routine_name(&checker->actual->board->amiga.os, address))
        return false;
    const SourceLine *line = target_line_at(checker->target, address);
    while (line && line->shipped && line->caller)
        line = line->caller;
    return !line || !line->shipped;
}

uint32_t authors_address(const AmigaChecker *checker, const CallStack *stack, uint32_t pc)
{
    uint32_t address = pc;
    for (unsigned depth = stack->depth; !is_authors_code(checker, address); address = stack->calls[depth].from)
        if (!depth--)
            return pc;
    return address;
}

/* The first of the wait's read and its callers that the author wrote; -1 stands for the read. */
static int authors_step(const AmigaChecker *checker, const Wait *wait)
{
    if (is_authors_code(checker, wait->poll->test.read))
        return -1;
    for (unsigned i = 0; i < wait->caller_count; i++)
        if (is_authors_code(checker, wait->callers[i]))
            return (int)i;
    return -1;
}

Place wait_place(const AmigaChecker *checker, const Wait *wait)
{
    int step = authors_step(checker, wait);
    return code_place(checker, step < 0 ? wait->poll->test.read : wait->callers[step]);
}

void remark_wait_caller(AmigaChecker *checker, Finding *finding, const Wait *wait)
{
    unsigned next = (unsigned)(authors_step(checker, wait) + 1);
    if (!wait->is_inline && next < wait->caller_count && is_authors_code(checker, wait->callers[next]))
        report_note(checker->report, finding, code_place(checker, wait->callers[next]), "the wait is called here");
}

void remark_call_stack(AmigaChecker *checker, Finding *finding, const CallStack *stack, uint32_t pc)
{
    unsigned notes = 0;
    for (unsigned depth = stack->depth; depth-- > 0 && notes < MAX_STACK_NOTES;) {
        const Call *call = &stack->calls[depth];
        if (call->from == pc || !is_authors_code(checker, call->from))
            continue;
        notes++;
        if (call->level)
            report_note(checker->report, finding, code_place(checker, call->from),
                        "in %s, a level %u interrupt of this code", routine_name(checker, call->target), call->level);
        else
            report_note(checker->report, finding, code_place(checker, call->from), "in %s, called here",
                        routine_name(checker, call->target));
    }
}

void remark_shortage(AmigaChecker *checker, Finding *finding, const Os *os)
{
    if (os->shortage.bytes)
        report_note(checker->report, finding, finding->place,
                    "before that, there was no room to allocate %s bytes; if it is for a larger machine, give %s",
                    report_number(checker->report, os->shortage.bytes),
                    os->shortage.of_chip_ram ? "--chip-ram" : "--fast-ram");
}
