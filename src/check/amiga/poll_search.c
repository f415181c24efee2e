#include "check/amiga/poll_search.h"

#include "amiga/cia.h"
#include "amiga/m68k/m68k.h"
#include "amiga/registers.h"
#include "base/bits.h"

#include <glib.h>

enum { MAX_PATH = 40, MAX_STEPS = 600, MAX_SLOTS = 8, MAX_CALLS = 3, GETTER_STEPS = 8, NEXT_TEST_STEPS = 8 };
enum { CIA_SPACE = 0xBF0000, CIA_B_SELECT = 0x2000, WHOLE_WAIT_BYTES = 48, POINTER_BYTES = 4 };

/* What a value was made from: a bit for each register as it was at the start, and these. */
enum { FROM_REGISTERS = 0xFFFF, FROM_READ = 1 << 16, FROM_OTHER_CLOCK = 1 << 17, FROM_UNKNOWN = 1 << 18 };

typedef struct {
    uint32_t origins;
    bool known;
    uint32_t number; /* if known */
    uint32_t bits;   /* the bits of the read that it holds, still in their places; else 0 */
} Value;

typedef struct {
    uint32_t address;
    Value value;
} Slot;

typedef struct {
    uint32_t pc;
    bool holds, backward;
    Value flags;
    unsigned compared_size;
    bool partial, in_caller;
} Decision;

/* One way through the code. */
typedef struct {
    uint32_t pc;
    Value registers[REGISTER_COUNT], flags;
    unsigned compared_size;
    Slot slots[MAX_SLOTS]; /* the latest stores */
    unsigned slot_count;
    uint32_t returns[MAX_CALLS];
    int calls;
    unsigned length;
    uint16_t written; /* registers */
    bool returned, stores, overwrites_read, stops, crosses_wait, leaves_loop;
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
    uint16_t words[M68K_MAX_WORDS];
    for (uint32_t i = 0; i < M68K_MAX_WORDS; i++)
        words[i] = view->peek(view->memory, address + 2 * i);
    return effects_of(address, words);
}

static uint32_t peek_long(const CodeView *view, uint32_t address)
{
    return (uint32_t)view->peek(view->memory, address) << 16 | view->peek(view->memory, address + 2);
}

static void set_register(Path *path, int number, Value value)
{
    path->registers[number] = value;
    path->written |= (uint16_t)(1U << number);
}

static void move_register(Path *path, int number, uint32_t distance)
{
    path->registers[number].number += distance;
    path->written |= (uint16_t)(1U << number);
}

/* Where a memory operand lies. It steps its register. */
static Value locate(Path *path, const Operand *operand, unsigned size)
{
    Value place = {.known = true};
    uint32_t numbers[REGISTER_COUNT] = {0};
    const int parts[] = {operand->base, operand->index};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i] != NO_REGISTER) {
            const Value *part = &path->registers[parts[i]];
            place.origins |= part->origins;
            place.known &= part->known;
            numbers[parts[i]] = part->number;
        }
    uint32_t step = operand->base == REGISTER_SP ? MAX(size, 2) : size;
    place.number = operand_address(operand, step, numbers);
    if (operand->kind != OPERAND_MEMORY && operand->base != NO_REGISTER)
        move_register(path, operand->base, operand->kind == OPERAND_POSTINCREMENT ? step : -step);
    return place;
}

static Value load(const Search *search, const Path *path, Value place, unsigned size)
{
    if (!place.known)
        return (Value){place.origins | FROM_UNKNOWN, .known = false};
    if (path->length == 0 && place.number == search->address)
        return (Value){place.origins | FROM_READ, .bits = UINT32_MAX >> (32 - 8 * size)};
    for (unsigned age = 1; age <= MIN(path->slot_count, MAX_SLOTS); age++) {
        const Slot *slot = &path->slots[(path->slot_count - age) % MAX_SLOTS];
        if (place.number - slot->address < POINTER_BYTES && (place.number == slot->address || !slot->value.known))
            return slot->value;
    }
    Polled polled = polled_at(place.number, size);
    if (polled == POLLS_BEAM || polled == POLLS_REQUEST)
        return (Value){place.origins | FROM_OTHER_CLOCK, .known = false};
    bool is_pointer = polled == POLLS_VARIABLE && size == POINTER_BYTES && place.number % 2 == 0;
    return (Value){place.origins, is_pointer, is_pointer ? peek_long(search->view, place.number) : 0, 0};
}

static void store(const Search *search, Path *path, Value place, Value value)
{
    enum { FRAME_BYTES = 256 };
    uint32_t sp = path->registers[REGISTER_SP].number & M68K_ADDRESS_MASK;
    path->stores |= !place.known || !place.origins || place.number - sp >= FRAME_BYTES;
    if (!place.known)
        return;
    path->overwrites_read |= place.number == search->address;
    path->slots[path->slot_count++ % MAX_SLOTS] = (Slot){place.number, value};
}

static Value combine(const Effects *effects, Value source, Value destination)
{
    Value result = {source.origins | destination.origins, .known = false};
    bool adds = effects->operation == OPERATION_ADD;
    switch (effects->operation) {
    case OPERATION_ADD:
    case OPERATION_SUBTRACT:
        result.known = source.known && destination.known;
        result.number = adds ? destination.number + source.number : destination.number - source.number;
        break;
    case OPERATION_AND:
        result.bits = source.known        ? destination.bits & source.number
                      : destination.known ? source.bits & destination.number
                                          : 0;
        break;
    case OPERATION_BIT_TEST:
    case OPERATION_BIT_CHANGE:
        result.bits = destination.bits & (uint32_t)source.known
                                             << source.number % (operand_is_memory(&effects->destination) ? 8 : 32);
        break;
    case OPERATION_COMPARE:
        result.bits = (source.bits | destination.bits) & UINT32_MAX >> (32 - 8 * effects->size);
        break;
    default: break;
    }
    return result;
}

/* Registers that a routine saves and restores are taken to come back as they were at the start. */
static void move_multiple(const Search *search, Path *path, const Effects *effects)
{
    Value place =
        locate(path, &effects->destination, effects->size * (unsigned)__builtin_popcount(effects->register_list));
    if (effects->operation == OPERATION_SAVE)
        store(search, path, place, (Value){FROM_UNKNOWN, .known = false});
    else
        FOR_EACH_IN(number, effects->register_list)
            set_register(path, (int)number, (Value){0, true, search->view->registers[number], 0});
}

static void change_frame(const Search *search, Path *path, const Effects *effects)
{
    static const Operand PUSH = {OPERAND_PREDECREMENT, REGISTER_SP, NO_REGISTER, false, 0},
                         POP = {OPERAND_POSTINCREMENT, REGISTER_SP, NO_REGISTER, false, 0};
    int frame = effects->destination.base;
    if (effects->operation == OPERATION_LINK) {
        store(search, path, locate(path, &PUSH, POINTER_BYTES), path->registers[frame]);
        set_register(path, frame, path->registers[REGISTER_SP]);
        move_register(path, REGISTER_SP, effects->source.value);
    } else {
        set_register(path, REGISTER_SP, path->registers[frame]);
        set_register(path, frame, load(search, path, locate(path, &POP, POINTER_BYTES), POINTER_BYTES));
    }
}

static Value fetch(const Search *search, Path *path, const Operand *operand, unsigned size, Value *place)
{
    if (operand->kind == OPERAND_REGISTER)
        return path->registers[operand->base];
    if (operand->kind == OPERAND_IMMEDIATE)
        return (Value){0, true, operand->value, 0};
    *place = locate(path, operand, size);
    return load(search, path, *place, size);
}

static void compute(const Search *search, Path *path, const Effects *effects)
{
    Operation operation = effects->operation;
    Value source_place = {0}, place = {0};
    Value source = fetch(search, path, &effects->source, effects->size, &source_place);
    Value destination = fetch(search, path, &effects->destination, effects->size, &place);
    Value result = operation == OPERATION_MOVE  ? source
                   : operation == OPERATION_LEA ? source_place
                   : operation == OPERATION_SET ? (Value){path->flags.origins, .known = false}
                                                : combine(effects, source, destination);
    if (effects->sets_flags) {
        path->flags = result;
        path->compared_size = effects->size;
    }
    if (operation == OPERATION_COMPARE || operation == OPERATION_BIT_TEST)
        return;
    if (effects->destination.kind == OPERAND_REGISTER)
        set_register(path, effects->destination.base, result);
    else if (operation != OPERATION_BIT_CHANGE || path->length) /* a poll may test a flag and clear it at once */
        store(search, path, place, result);
}

static void execute(const Search *search, Path *path, const Effects *effects)
{
    switch (effects->operation) {
    case OPERATION_NONE: break;
    case OPERATION_SAVE:
    case OPERATION_RESTORE: move_multiple(search, path, effects); break;
    case OPERATION_LINK:
    case OPERATION_UNLINK: change_frame(search, path, effects); break;
    default: compute(search, path, effects);
    }
    path->pc += effects->length;
}

/* Whether the code from here goes straight to another test of the time, which can jump back to before the read. */
static bool tests_again(const Search *search, Path path)
{
    for (unsigned i = 0; i < NEXT_TEST_STEPS; i++) {
        Effects effects = effects_at(search->view, path.pc);
        if (effects.flow == FLOW_BRANCH)
            return path.flags.origins & (search->polled == POLLS_BEAM ? FROM_READ | FROM_OTHER_CLOCK : FROM_READ) &&
                   search->view->pc - effects.source.value <= WHOLE_WAIT_BYTES;
        path.stores = false;
        execute(search, &path, &effects);
        if (effects.flow != FLOW_NEXT || path.stores)
            break;
    }
    return false;
}

/* The registers that differ from one round of the loop to the next. */
static uint32_t carried_registers(const Search *search, const Path *path)
{
    uint32_t changed = 0, carried = 0;
    FOR_EACH_IN(number, path->written)
        if (!path->registers[number].known || path->registers[number].number != search->view->registers[number])
            changed |= 1U << number;
    FOR_EACH_IN(number, changed)
        if (path->registers[number].origins & changed)
            carried |= 1U << number;
    return carried;
}

/* A small main loop is a short way back too, but it passes through its wait. */
static bool is_poll(const Search *search, const Path *path, const Decision *decision)
{
    if (decision->flags.origins & (carried_registers(search, path) | FROM_UNKNOWN) || (path->stops && path->stores))
        return false;
    if (search->polled == POLLS_VARIABLE && path->overwrites_read)
        return false;
    bool second_test = search->polled == POLLS_BEAM && decision->holds && decision->backward && !path->stores;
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
    search->idles |= !path->stores && !path->crosses_wait && !path->leaves_loop;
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
                                                  (uint16_t)(decision->flags.origins & ~(uint32_t)path->written),
                                                  decision->compared_size,
                                                  condition_at(search, decision->pc),
                                                  decision->holds,
                                                  decision->partial};
    }
}

static void follow(Search *search, Path *path);

static void follow_both(Search *search, const Path *before, const Effects *effects)
{
    bool counts = effects->flow == FLOW_COUNT, backward = effects->source.value <= before->pc;
    uint32_t origins = condition_at(search, before->pc) == CONDITION_F ? 0 : before->flags.origins;
    for (int round = 0; round < 2; round++) {
        bool jumps = backward == !round;
        uint32_t after = before->pc + effects->length;
        Path path = *before;
        if (counts)
            set_register(&path, effects->destination.base, (Value){1U << effects->destination.base, .known = false});
        if (origins & FROM_READ && path.decision_count < MAX_POLL_BRANCHES) {
            path.pc = jumps ? after : effects->source.value;
            path.decisions[path.decision_count++] =
                (Decision){before->pc,         jumps != counts,           backward,     path.flags,
                           path.compared_size, tests_again(search, path), path.returned};
        } else {
            path.crosses_wait |= origins & FROM_OTHER_CLOCK && (search->polled != POLLS_BEAM || !jumps);
            path.leaves_loop |= backward && !jumps && effects->source.value != search->view->pc;
        }
        path.pc = jumps ? effects->source.value : after;
        follow(search, &path);
    }
}

/* False if the way on is not known. */
static bool transfer(Search *search, Path *path, const Effects *effects)
{
    const Value *sp = &path->registers[REGISTER_SP];
    if (effects->flow == FLOW_RETURN) {
        if (!sp->known || sp->number % 2)
            return false;
        search->found.depends_on_caller |=
            path->calls <= 0 && !path->decision_count && path->length <= GETTER_STEPS &&
            (path->registers[0].origins | path->registers[1].origins | path->flags.origins) & FROM_READ;
        path->pc = path->calls > 0 ? path->returns[path->calls - 1] : peek_long(search->view, sp->number);
        path->returned |= !path->calls;
        path->calls = MAX(path->calls - 1, 0);
        move_register(path, REGISTER_SP, POINTER_BYTES);
        return true;
    }
    if (effects->flow == FLOW_UNKNOWN || !operand_is_memory(&effects->source))
        return false;
    Value target = locate(path, &effects->source, 0);
    if (effects->flow == FLOW_CALL) {
        if (path->calls == MAX_CALLS)
            return false;
        path->returns[path->calls++] = path->pc + effects->length;
        move_register(path, REGISTER_SP, (uint32_t)-POINTER_BYTES);
    }
    path->pc = target.number;
    return target.known;
}

/* Back at the read, having come from the same caller. */
static bool is_at_start(const Search *search, const Path *path)
{
    uint32_t sp = search->view->registers[REGISTER_SP];
    if (path->pc != search->view->pc || path->registers[REGISTER_SP].number != sp)
        return false;
    if (!path->calls)
        return true;
    enum { FRAME_WORDS = 32 };
    for (uint32_t word = 0; word < FRAME_WORDS; word++)
        if (peek_long(search->view, sp + 2 * word) == path->returns[path->calls - 1])
            return true;
    return false;
}

static bool holds_read(const Path *path)
{
    uint32_t origins = path->flags.origins;
    FOR_EACH_IN(number, path->written)
        origins |= path->registers[number].origins;
    for (unsigned i = 0; i < MIN(path->slot_count, MAX_SLOTS); i++)
        origins |= path->slots[i].value.origins;
    return origins & FROM_READ;
}

static void follow(Search *search, Path *path)
{
    while (search->steps++ < MAX_STEPS && path->pc % 2 == 0) {
        if (path->length && is_at_start(search, path)) {
            close_loop(search, path);
            return;
        }
        for (unsigned i = 0; i < path->length; i++)
            if (search->visited[i] == path->pc)
                return;
        if (path->length && search->polled && !path->decision_count && !holds_read(path))
            return;
        if (path->length == search->longest) {
            search->cut_short = true;
            return;
        }
        search->visited[path->length] = path->pc;
        Effects effects = effects_at(search->view, path->pc);
        if (effects.flow == FLOW_BRANCH || effects.flow == FLOW_COUNT) {
            path->length++;
            follow_both(search, path, &effects);
            return;
        }
        path->stops |= effects.flow == FLOW_STOP;
        if (effects.flow == FLOW_NEXT || effects.flow == FLOW_STOP)
            execute(search, path, &effects);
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
        Path path = {.pc = search->view->pc};
        for (unsigned number = 0; number < REGISTER_COUNT; number++)
            path.registers[number] = (Value){1U << number, true, search->view->registers[number], 0};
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
