#include "check/amiga/poll_search.h"

#include "amiga/cia.h"
#include "amiga/m68k/m68k.h"
#include "amiga/registers.h"
#include "base/bits.h"
#include "check/amiga/values.h"

#include <glib.h>

enum { MAX_PATH = 40, MAX_STEPS = 600, MAX_CALLS = 3, GETTER_STEPS = 8, NEXT_TEST_STEPS = 8 };
enum { CIA_SPACE = 0xBF0000, CIA_B_SELECT = 0x2000, WHOLE_WAIT_BYTES = 48 };

typedef struct {
    uint32_t pc;
    bool holds, backward;
    Value flags;
    unsigned compared_size;
    bool partial, in_caller;
    bool leaves_inner_loop; /* one that begins after the read, and so has a read of its own */
} Decision;

/* One way through the code. */
typedef struct {
    Values values;
    uint32_t returns[MAX_CALLS];
    int calls;
    unsigned length;
    bool returned, stops, crosses_wait, leaves_loop;
    Decision decisions[MAX_POLL_BRANCHES]; /* the branches that depended on the read */
    unsigned decision_count;
} Path;

typedef struct {
    const CodeView *view;
    Polled polled;
    uint32_t address;
    unsigned size, steps, longest;
    uint32_t visited[MAX_PATH];
    unsigned lengths[MAX_POLL_BRANCHES];
    PollSearch found;
    bool cut_short, idles;
} Search;

Polled polled_at(uint32_t address, unsigned size)
{
    if ((address & ~(uint32_t)UINT16_MAX) == CIA_SPACE) {
        CiaRegister reg = address >> 8 & CIA_CRB;
        bool is_a = address & CIA_B_SELECT;
        return is_a && reg == CIA_TODLO                                       ? POLLS_FIELDS
               : is_a && (reg <= CIA_PRB || reg == CIA_SDR || reg == CIA_ICR) ? POLLS_INPUT
                                                                              : POLLS_OTHER;
    }
    if (address - CUSTOM_BASE >= CUSTOM_SIZE)
        return POLLS_VARIABLE;
    switch ((address - CUSTOM_BASE) & ~1U) {
    case VPOSR: return POLLS_BEAM;
    case VHPOSR: return address % 2 && size == 1 ? POLLS_OTHER : POLLS_BEAM;
    case INTREQR: return POLLS_REQUEST;
    case DMACONR: return POLLS_BLITTER;
    case JOY0DAT:
    case JOY1DAT:
    case POTGOR: return POLLS_INPUT;
    default: return POLLS_OTHER;
    }
}

Effects effects_at(const CodeView *view, uint32_t address)
{
    Decoded *slot = &view->decoded[address / 2 % DECODED_SLOTS];
    bool holds = slot->address == address && slot->effects.length;
    for (uint32_t i = 0; holds && i < MIN(slot->effects.length / 2, M68K_MAX_WORDS); i++)
        holds = slot->words[i] == view->peek(view->memory, address + 2 * i);
    if (holds)
        return slot->effects;
    for (uint32_t i = 0; i < M68K_MAX_WORDS; i++)
        slot->words[i] = view->peek(view->memory, address + 2 * i);
    slot->address = address;
    return slot->effects = effects_of(address, slot->words);
}

/* Whether the code from here goes straight to another test of the time, which can jump back to before the read. */
static bool tests_again(const Search *search, Path path)
{
    for (unsigned i = 0; i < NEXT_TEST_STEPS; i++) {
        Effects effects = effects_at(search->view, path.values.pc);
        if (effects.flow == FLOW_BRANCH)
            return path.values.flags.origins &
                       (search->polled == POLLS_BEAM ? FROM_READ | FROM_OTHER_CLOCK : FROM_READ) &&
                   search->view->pc - effects.source.value <= WHOLE_WAIT_BYTES;
        path.values.stores = false;
        values_execute(&path.values, &effects);
        if (effects.flow != FLOW_NEXT || path.values.stores)
            break;
    }
    return false;
}

/* The registers that differ from one round of the loop to the next. */
static uint32_t carried_registers(const Search *search, const Path *path)
{
    uint32_t changed = 0, carried = 0;
    FOR_EACH_IN(number, path->values.written)
        if (!path->values.registers[number].known ||
            path->values.registers[number].number != search->view->registers[number])
            changed |= 1U << number;
    FOR_EACH_IN(number, changed)
        if (path->values.registers[number].origins & changed)
            carried |= 1U << number;
    return carried;
}

/* A small main loop is a short way back too, but it passes through its wait. */
static bool is_poll(const Search *search, const Path *path, const Decision *decision)
{
    if (decision->flags.origins & (carried_registers(search, path) | FROM_UNKNOWN) ||
        (path->stops && path->values.stores))
        return false;
    if (search->polled == POLLS_VARIABLE && (path->values.overwrites_read || decision->leaves_inner_loop))
        return false;
    bool second_test = search->polled == POLLS_BEAM && decision->holds && decision->backward && !path->values.stores;
    return second_test || !(path->crosses_wait || path->leaves_loop);
}

static M68kCondition condition_at(const Search *search, uint32_t pc)
{
    return condition_field(search->view->peek(search->view->memory, pc));
}

/* A poll that is left on the way round another is part of it, as when a routine reads the beam until two reads agree.
 */
static void mark_inner_tests(Search *search, const Path *path, unsigned outer)
{
    for (PollBranch *test = search->found.branches; test < search->found.branches + search->found.count; test++)
        for (unsigned i = 0; i < outer; i++)
            test->partial |= test->branch == path->decisions[i].pc && test->stays_if_holds != path->decisions[i].holds;
}

static void close_loop(Search *search, const Path *path)
{
    search->idles |= !path->values.stores && !path->crosses_wait && !path->leaves_loop;
    for (unsigned i = 0; i < path->decision_count; i++) {
        const Decision *decision = &path->decisions[i];
        size_t at = 0;
        while (at < search->found.count && search->found.branches[at].branch != decision->pc)
            at++;
        if (at == MAX_POLL_BRANCHES || (at < search->found.count && search->lengths[at] <= path->length) ||
            !is_poll(search, path, decision))
            continue;
        search->found.depends_on_caller |= decision->in_caller;
        mark_inner_tests(search, path, i);
        search->found.count = MAX(search->found.count, at + 1);
        search->lengths[at] = path->length;
        search->found.branches[at] = (PollBranch){decision->pc,
                                                  search->view->pc,
                                                  search->polled,
                                                  search->address,
                                                  search->size,
                                                  decision->flags.bits,
                                                  (uint16_t)(decision->flags.origins & ~(uint32_t)path->values.written),
                                                  decision->compared_size,
                                                  condition_at(search, decision->pc),
                                                  decision->holds,
                                                  decision->partial};
    }
}

static void follow(Search *search, Path *path);

static void follow_both(Search *search, const Path *before, const Effects *effects)
{
    bool counts = effects->flow == FLOW_COUNT, backward = effects->source.value <= before->values.pc;
    uint32_t origins = condition_at(search, before->values.pc) == CONDITION_F ? 0 : before->values.flags.origins;
    for (int round = 0; round < 2; round++) {
        bool jumps = backward == !round;
        uint32_t after = before->values.pc + effects->length;
        Path path = *before;
        if (counts)
            values_set(&path.values, effects->destination.base,
                       (Value){1U << effects->destination.base, .known = false});
        if (origins & FROM_READ && path.decision_count < MAX_POLL_BRANCHES) {
            path.values.pc = jumps ? after : effects->source.value;
            path.decisions[path.decision_count++] =
                (Decision){before->values.pc,
                           jumps != counts,
                           backward,
                           path.values.flags,
                           path.values.compared_size,
                           tests_again(search, path),
                           path.returned,
                           backward && !jumps && effects->source.value > search->view->pc};
        } else {
            path.crosses_wait |= origins & FROM_OTHER_CLOCK && (search->polled != POLLS_BEAM || !jumps);
            path.leaves_loop |= backward && !jumps && effects->source.value != search->view->pc;
        }
        path.values.pc = jumps ? effects->source.value : after;
        follow(search, &path);
    }
}

/* False if the way on is not known. */
static bool transfer(Search *search, Path *path, const Effects *effects)
{
    const Value *sp = &path->values.registers[REGISTER_SP];
    if (effects->flow == FLOW_RETURN) {
        if (!sp->known || sp->number % 2)
            return false;
        search->found.depends_on_caller |=
            path->calls <= 0 && !path->decision_count && path->length <= GETTER_STEPS &&
            (path->values.registers[0].origins | path->values.registers[1].origins | path->values.flags.origins) &
                FROM_READ;
        path->values.pc = path->calls > 0 ? path->returns[path->calls - 1] : view_long(search->view, sp->number);
        path->returned |= !path->calls;
        path->calls = MAX(path->calls - 1, 0);
        values_add(&path->values, REGISTER_SP, POINTER_BYTES);
        return true;
    }
    if (effects->flow == FLOW_UNKNOWN || !operand_is_memory(&effects->source))
        return false;
    Value target = values_locate(&path->values, &effects->source, 0);
    if (effects->flow == FLOW_CALL) {
        if (path->calls == MAX_CALLS)
            return false;
        path->returns[path->calls++] = path->values.pc + effects->length;
        values_add(&path->values, REGISTER_SP, (uint32_t)-POINTER_BYTES);
    }
    path->values.pc = target.number;
    return target.known;
}

/* Back at the read, having come from the same caller. */
static bool is_at_start(const Search *search, const Path *path)
{
    uint32_t sp = search->view->registers[REGISTER_SP];
    if (path->values.pc != search->view->pc || path->values.registers[REGISTER_SP].number != sp)
        return false;
    if (!path->calls)
        return true;
    enum { FRAME_WORDS = 32 };
    for (uint32_t word = 0; word < FRAME_WORDS; word++)
        if (view_long(search->view, sp + 2 * word) == path->returns[path->calls - 1])
            return true;
    return false;
}

static bool holds_read(const Path *path)
{
    uint32_t origins = path->values.flags.origins;
    FOR_EACH_IN(number, path->values.written)
        origins |= path->values.registers[number].origins;
    for (unsigned i = 0; i < MIN(path->values.slot_count, MAX_SLOTS); i++)
        origins |= path->values.slots[i].value.origins;
    return origins & FROM_READ;
}

static void follow(Search *search, Path *path)
{
    while (search->steps++ < MAX_STEPS && path->values.pc % 2 == 0) {
        if (path->length && is_at_start(search, path)) {
            close_loop(search, path);
            return;
        }
        for (unsigned i = 0; i < path->length; i++)
            if (search->visited[i] == path->values.pc)
                return;
        if (path->length && search->polled && !path->decision_count && !holds_read(path))
            return;
        if (path->length == search->longest) {
            search->cut_short = true;
            return;
        }
        search->visited[path->length] = path->values.pc;
        Effects effects = effects_at(search->view, path->values.pc);
        if (effects.flow == FLOW_BRANCH || effects.flow == FLOW_COUNT) {
            path->length++;
            follow_both(search, path, &effects);
            return;
        }
        path->stops |= effects.flow == FLOW_STOP;
        if (effects.flow == FLOW_NEXT || effects.flow == FLOW_STOP)
            values_execute(&path->values, &effects);
        else if (!transfer(search, path, &effects))
            return;
        path->length++;
    }
}

/* Short ways are tried first, so that the budget of steps is not spent on the rest of the program. */
static void search_from_start(Search *search)
{
    search->cut_short = true;
    for (search->longest = MAX_PATH / 4;
         search->longest <= MAX_PATH && search->cut_short && (!search->found.count || search->polled == POLLS_BEAM);
         search->longest *= 2) {
        Path path = {.values = values_at_start(search->view, search->address)};
        search->cut_short = false;
        follow(search, &path);
    }
}

PollSearch poll_search(const CodeView *view)
{
    Effects effects = effects_at(view, view->pc);
    const Operand *read = effects_memory_read(&effects);
    if (!read || read->kind != OPERAND_MEMORY || effects.operation == OPERATION_RESTORE)
        return (PollSearch){0};
    uint32_t address = operand_address(read, effects.size, view->registers);
    Search search = {view, polled_at(address, effects.size), address, effects.size, .steps = 0};
    search_from_start(&search);
    return search.found;
}

bool is_copy_of_test(const CodeView *view, PollBranch *test)
{
    uint32_t size = test->branch - test->read, branch = view->pc + size;
    if (size > WHOLE_WAIT_BYTES || view->pc == test->read)
        return false;
    for (uint32_t at = 0; at < size; at += 2)
        if (view->peek(view->memory, test->read + at) != view->peek(view->memory, view->pc + at))
            return false;
    Effects effects = effects_at(view, branch);
    M68kCondition condition = condition_field(view->peek(view->memory, branch));
    bool holds = (condition == test->condition) == test->stays_if_holds;
    uint32_t next = holds ? effects.source.value : branch + effects.length;
    /* Straight after the wait, it would be a second look. */
    bool follows = view->pc - test->branch <= POINTER_BYTES;
    if (effects.flow != FLOW_BRANCH || condition / 2 != test->condition / 2 || next != test->read || follows)
        return false;
    test->read = view->pc;
    test->branch = branch;
    test->condition = condition;
    test->stays_if_holds = holds;
    return true;
}

bool is_idle_loop(const CodeView *view)
{
    Search search = {view, POLLS_NOTHING, UINT32_MAX, .steps = 0};
    search_from_start(&search);
    return search.idles;
}
