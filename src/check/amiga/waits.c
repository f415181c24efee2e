#include "amiga/m68k/alu.h"
#include "base/bits.h"
#include "check/amiga/runner.h"

/* Only a crashed program reaches these. */
enum { MAX_POLLS = 4096, MAX_WAITS = 1024, MAX_SEARCHED = 16384, MAX_SEARCHES = 1 << 18 };
/* The two halves of the beam's position are read within this time, and an undisturbed loop goes round in the next. */
enum { READ_PAIR_CLOCKS = 128, ROUND_CLOCKS = LINE_CLOCKS };
enum { OPCODE_BRANCH_TO_SELF = 0x60FE, V8 = 0x100 };

WaitMap *wait_map_new(void)
{
    WaitMap *map = g_new0(WaitMap, 1);
    /* In one piece these are so large that malloc always maps fresh pages, and never clears old ones. */
    map->quiet_opcodes = g_new0(uint16_t, ADDRESS_SPACE);
    map->no_opcodes = map->quiet_opcodes + ADDRESS_SPACE / 2;
    map->polls = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    map->waits = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    map->handlers_stores = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    map->searched = g_hash_table_new(NULL, NULL);
    map->studied = g_array_new(false, false, sizeof(Studied));
    return map;
}

void wait_map_free(WaitMap *map)
{
    g_free(map->quiet_opcodes);
    g_hash_table_unref(map->polls);
    g_hash_table_unref(map->waits);
    g_hash_table_unref(map->handlers_stores);
    g_hash_table_unref(map->searched);
    g_array_unref(map->studied);
    g_free(map);
}

bool wait_map_has_run(const WaitMap *map, uint32_t address)
{
    return map->quiet_opcodes[address / 2] || g_hash_table_contains(map->polls, GUINT_TO_POINTER(address));
}

const Variable *wait_map_variable(const WaitMap *map, const Poll *poll)
{
    for (uint64_t rest = poll->variables; rest; rest &= rest - 1)
        if (map->variables[__builtin_ctzll(rest)].ticks)
            return &map->variables[__builtin_ctzll(rest)];
    return NULL;
}

static uint64_t add_variable(WaitMap *map, const PollBranch *test)
{
    unsigned index = 0;
    while (index < map->variable_count &&
           (map->variables[index].address != test->address || map->variables[index].size != test->size))
        index++;
    if (index == MAX_VARIABLES)
        return 0;
    if (index == map->variable_count) {
        const Variable *stored = g_hash_table_lookup(map->handlers_stores, GUINT_TO_POINTER(test->address));
        map->variables[map->variable_count++] = stored ? *stored : (Variable){test->address, .line = NO_LINE};
        map->variables[index].size = test->size;
    }
    return (uint64_t)1 << index;
}

/* Some bits of the beam's registers do not count lines. */
static Polled refined(const PollBranch *test)
{
    if (test->polled != POLLS_BEAM || !test->bits)
        return test->polled;
    uint64_t in_position = (uint64_t)test->bits << 8 * (CUSTOM_BASE + VHPOSR + 4 - test->address - test->size) >> 16;
    return in_position == (uint32_t)VPOSR_LOF << 16 ? POLLS_FIELDS
           : in_position <= UINT8_MAX               ? POLLS_OTHER
                                                    : POLLS_BEAM;
}

/* A branch may depend on several reads, as on the beam and on a variable that holds the line to wait for. */
static Poll *add_poll(WaitMap *map, const PollBranch *test)
{
    Poll *poll = g_hash_table_lookup(map->polls, GUINT_TO_POINTER(test->branch));
    if (!poll && g_hash_table_size(map->polls) == MAX_POLLS)
        return NULL;
    bool is_new = !poll;
    if (is_new)
        g_hash_table_insert(map->polls, GUINT_TO_POINTER(test->branch), poll = g_new0(Poll, 1));
    if (is_new || (poll->test.polled == POLLS_VARIABLE && test->polled != POLLS_VARIABLE)) {
        poll->test = *test;
        poll->test.polled = refined(test);
    }
    if (test->polled == POLLS_VARIABLE)
        poll->variables |= add_variable(map, test);
    map->quiet_opcodes[test->branch / 2] = 0;
    return poll;
}

static Wait *wait_here(Runner *runner, Poll *poll)
{
    const CallStack *stack = &runner->trail.stack;
    GHashTable *waits = runner->map->waits;
    /* GLib's hash of 64 bits may use the lower half alone. */
    uint64_t key = (uint64_t)poll->test.branch << 32 | (calls_context(stack) ^ poll->test.branch);
    Wait *wait = g_hash_table_lookup(waits, &key);
    if (wait || g_hash_table_size(waits) == MAX_WAITS)
        return wait;
    wait = g_new(Wait, 1);
    *wait =
        (Wait){key, poll, .caller_count = MIN(stack->depth, MAX_WAIT_CALLERS), .depth = stack->depth, .line = NO_LINE};
    for (unsigned i = 0; i < wait->caller_count; i++)
        wait->callers[i] = stack->calls[stack->depth - 1 - i].from;
    g_hash_table_add(waits, wait);
    return wait;
}

static void hold(Runner *runner, Poll *poll, uint64_t now)
{
    Waiting *waiting = &runner->trail.waiting;
    if (!waiting->held_by) {
        waiting->arrived = runner_instant(runner, now);
        waiting->interrupt_clocks_at_arrival = runner->trail.stack.interrupt_clocks;
    }
    /* A loop that polls the frame may look at a button as well. */
    if (!waiting->held_by || !waiting->held_by->is_idle_time)
        waiting->held_by = poll;
    waiting->last_held = now;
    waiting->read_when_held = waiting->last_read;
    waiting->requests_when_held = waiting->requests;
}

/* The line on which the thing came about that has ended a poll. */
static int line_of_cause(const Runner *runner, const Poll *poll, uint64_t now)
{
    const Waiting *waiting = &runner->trail.waiting;
    const PollBranch *test = &poll->test;
    uint64_t last_look = test->polled == POLLS_BEAM ? waiting->read_when_held : waiting->last_held;
    bool prompt = waiting->held_by && now - last_look < ROUND_CLOCKS;
    switch (test->polled) {
    case POLLS_BEAM: return prompt ? waiting->read_line : NO_LINE;
    case POLLS_FIELDS: return prompt ? runner_instant(runner, now).line : NO_LINE;
    case POLLS_VARIABLE: return wait_map_variable(runner->map, poll)->line;
    case POLLS_REQUEST: {
        uint32_t bits = poll_request_bits(test);
        if (!bits)
            bits = waiting->held_by ? waiting->requests & ~waiting->requests_when_held : 0;
        return bits & INT_VERTB                             ? 0
               : bits & runner->trail.stack.copper_requests ? runner->trail.stack.copper_request_line
                                                            : NO_LINE;
    }
    default: return NO_LINE;
    }
}

static uint32_t target_of(const Runner *runner, const PollBranch *test)
{
    uint32_t target = 0, mask = UINT32_MAX >> (32 - 8 * MAX(test->target_size, 1));
    FOR_EACH_IN(number, test->target_registers & UINT8_MAX)
        target = target * 31 + (runner->board->amiga.cpu.d[number] & mask);
    return target;
}

static void release(Runner *runner, Poll *poll, uint64_t now, int line)
{
    Waiting *waiting = &runner->trail.waiting;
    Heard heard = {HEARD_RELEASE,
                   .release = {wait_here(runner, poll), waiting->held_by, .line = line,
                               .target = target_of(runner, &poll->test), .torn_line = waiting->torn_line}};
    heard.release.arrived = waiting->held_by ? waiting->arrived : runner_instant(runner, now);
    if (waiting->held_by) {
        uint64_t in_handlers = runner->trail.stack.interrupt_clocks - waiting->interrupt_clocks_at_arrival;
        heard.release.idle_clocks = now - waiting->arrived.clock - in_handlers;
        heard.release.held_clocks = waiting->last_held - waiting->arrived.clock;
    }
    heard.release.is_news = waiting->changed & poll->variables;
    waiting->changed &= ~poll->variables;
    waiting->held_by = NULL;
    if (heard.release.wait)
        runner_tell(runner, now, &heard);
}

bool poll_stays(const Poll *poll, const Runner *runner)
{
    return condition_holds(&runner->board->amiga.cpu, poll->test.condition) == poll->test.stays_if_holds;
}

static void decide(Runner *runner, Poll *poll, uint64_t now)
{
    Waiting *waiting = &runner->trail.waiting;
    Polled polled = poll->test.polled;
    calls_unwind(runner, now);
    if (runner->trail.stack.interrupts)
        return;
    bool holds = polled == POLLS_NOTHING || poll_stays(poll, runner);
    poll = poll->original ? poll->original : poll;
    poll->is_guard |= waiting->passed_first_test;
    waiting->passed_first_test = !holds && poll->test.partial;
    if (holds)
        hold(runner, poll, now);
    else if (poll->test.partial)
        return;
    else
        release(runner, poll, now, line_of_cause(runner, poll, now));
    waiting->first_read.clock = 0;
    waiting->torn_line = NO_LINE;
}

/* A flag that is never cleared never changes either, so the store itself has to be seen. */
static void note_store(Runner *runner, const CodeView *view, const Effects *effects)
{
    const Call *handler = calls_interrupt(&runner->trail.stack);
    if (!handler || handler->line == NO_LINE || !effects_store(effects))
        return;
    Variable stored = {operand_address(&effects->destination, 0, view->registers), 0, true, handler->line,
                       handler->target};
    g_hash_table_insert(runner->map->handlers_stores, GUINT_TO_POINTER(stored.address),
                        g_memdup2(&stored, sizeof stored));
}

static void note_input(WaitMap *map, const CodeView *view, const Effects *effects)
{
    uint32_t address = address_read(view, effects);
    if (polled_at(address, effects->size) != POLLS_INPUT)
        return;
    bool is_cia = address < CUSTOM_BASE;
    map->reads_buttons |= is_cia && (address >> 8 & CIA_CRB) == CIA_PRA;
    map->reads_keys |= is_cia && (address >> 8 & CIA_CRB) > CIA_PRB;
    map->reads_right_button |= (address & ~1U) == CUSTOM_BASE + POTGOR;
}

/* A compiler may put a copy of a wait's test at the foot of the main loop, and enter the wait only if that fails. */
static bool add_copied_test(WaitMap *map, const CodeView *view)
{
    GHashTableIter polls;
    g_hash_table_iter_init(&polls, map->polls);
    for (Poll *original = NULL; g_hash_table_iter_next(&polls, NULL, (void **)&original);) {
        PollBranch copy = original->test;
        if (copy.polled == POLLS_BEAM && !original->original && is_copy_of_test(view, &copy)) {
            Poll *poll = add_poll(map, &copy);
            if (poll)
                poll->original = original;
            return true;
        }
    }
    return false;
}

/* Many routines return a value from RAM, and few of those values are clocks. */
static bool is_worth_hearing(Runner *runner, uint32_t pc)
{
    enum { PATIENCE = 2000 };
    GHashTable *searched = runner->map->searched;
    unsigned calls = GPOINTER_TO_UINT(g_hash_table_lookup(searched, GUINT_TO_POINTER(pc)));
    g_hash_table_insert(searched, GUINT_TO_POINTER(pc), GUINT_TO_POINTER(calls % PATIENCE + 1));
    if (calls != PATIENCE)
        return true;
    CodeView view = runner_view(runner);
    Effects effects = effects_at(&view, pc);
    uint32_t address = address_read(&view, &effects);
    Polled polled = polled_at(address, effects.size);
    return polled == POLLS_BEAM || g_hash_table_contains(runner->map->handlers_stores, GUINT_TO_POINTER(address));
}

/* Looks at an instruction for the first time. Returns whether it need not be heard of again. */
static bool study(Runner *runner, uint32_t pc, uint16_t opcode)
{
    WaitMap *map = runner->map;
    bool is_getter = g_hash_table_contains(map->searched, GUINT_TO_POINTER(pc));
    if (g_hash_table_size(map->searched) >= MAX_SEARCHED || map->studied->len >= MAX_SEARCHES)
        return true;
    if (is_getter && !g_hash_table_add(map->searched, GUINT_TO_POINTER((calls_context(&runner->trail.stack) ^ pc) | 1)))
        return !is_worth_hearing(runner, pc);
    g_array_append_vals(map->studied, &(Studied){pc, false}, 1);
    CodeView view = runner_view(runner);
    Effects effects = effects_at(&view, pc);
    note_store(runner, &view, &effects);
    note_input(map, &view, &effects);
    if (opcode == OPCODE_BRANCH_TO_SELF || effects.flow == FLOW_STOP) {
        Poll *poll = add_poll(map, &(PollBranch){pc, pc, .polled = POLLS_NOTHING});
        if (poll)
            poll->idles = is_idle_loop(&view);
        return !poll;
    }
    Polled polled = polled_at(address_read(&view, &effects), effects.size);
    if (polled == POLLS_BEAM && add_copied_test(map, &view))
        return true;
    PollSearch search = poll_search(&view);
    for (size_t i = 0; i < search.count; i++)
        add_poll(map, &search.branches[i]);
    if (search.depends_on_caller)
        g_hash_table_insert(map->searched, GUINT_TO_POINTER(pc), NULL);
    bool is_settled = !is_getter && !search.depends_on_caller;
    bool is_handlers_store = runner->trail.stack.interrupts && effects.destination.kind == OPERAND_MEMORY;
    g_array_index(map->studied, Studied, map->studied->len - 1).is_irrelevant =
        is_settled && !search.count && !is_handlers_store &&
        (polled == POLLS_VARIABLE || !effects_memory_read(&effects));
    return is_settled;
}

static bool is_breakpoint(const WaitMap *map, uint32_t pc)
{
    return map->breakpoints && g_hash_table_contains(map->breakpoints, GUINT_TO_POINTER(pc));
}

/* A loop on a variable is no wait until a handler is seen to write that. */
static bool is_followed(const WaitMap *map, const Poll *poll)
{
    Polled polled = poll->test.polled;
    return polled != POLLS_BLITTER && polled != POLLS_OTHER &&
           (polled != POLLS_VARIABLE || wait_map_variable(map, poll));
}

static void on_instruction(AmigaWatch *watch, uint64_t now, uint16_t opcode)
{
    Runner *runner = runner_of(watch);
    WaitMap *map = runner->map;
    uint32_t pc = watch->pc & M68K_ADDRESS_MASK;
    if (watch->quiet_opcodes == map->no_opcodes || is_breakpoint(map, pc))
        runner_tell(runner, now, &(Heard){.kind = HEARD_STEP});
    if (map->quiet_opcodes[pc / 2] == opcode)
        return;
    Poll *poll = runner->trail.waiting.held_by;
    if (!poll || poll->test.branch != pc)
        poll = g_hash_table_lookup(map->polls, GUINT_TO_POINTER(pc));
    if (!poll && !study(runner, pc, opcode) && !(poll = g_hash_table_lookup(map->polls, GUINT_TO_POINTER(pc))))
        return;
    if (poll && is_followed(map, poll))
        decide(runner, poll, now);
    else if (!is_breakpoint(map, pc))
        map->quiet_opcodes[pc / 2] = opcode;
}

uint32_t variable_value(const Runner *runner, const Variable *variable)
{
    uint32_t value = 0;
    amiga_peek(&runner->board->amiga, variable->address, (uint8_t *)&value, variable->size);
    return value;
}

static void hear_again(void *branch, void *poll, void *map)
{
    (void)poll;
    ((WaitMap *)map)->quiet_opcodes[GPOINTER_TO_UINT(branch) / 2] = 0;
}

/* `handler` has been running since the last call, or the main program if it is NULL. */
static void notice_ticks(Runner *runner, const Call *handler)
{
    Waiting *waiting = &runner->trail.waiting;
    WaitMap *map = runner->map;
    for (unsigned i = 0; i < map->variable_count; i++) {
        Variable *variable = &map->variables[i];
        uint32_t value = variable_value(runner, variable);
        if (handler && i < waiting->value_count && value != waiting->values[i]) {
            if (!variable->ticks)
                g_hash_table_foreach(map->polls, hear_again, map);
            variable->ticks = true;
            waiting->changed |= (uint64_t)1 << i;
            variable->handler = handler->target;
            variable->line = handler->line == NO_LINE ? variable->line : handler->line;
        }
        waiting->values[i] = value;
    }
    waiting->value_count = map->variable_count;
}

void waits_enter_handler(Runner *runner, uint64_t now)
{
    if (!runner->trail.stack.interrupts)
        runner_tell(runner, now, &(Heard){.kind = HEARD_INTERRUPT});
    notice_ticks(runner, calls_interrupt(&runner->trail.stack));
}

void waits_leave_handler(Runner *runner, const Call *call, uint64_t now)
{
    Poll *poll = runner->trail.waiting.held_by;
    notice_ticks(runner, call);
    if (!runner->trail.stack.interrupts && poll && poll->test.polled == POLLS_NOTHING && !poll->idles)
        release(runner, poll, now, call->line);
}

static bool is_near(int line, int other)
{
    return ABS(line - other) <= 1;
}

static uint16_t read_beam(Runner *runner, uint64_t now, unsigned reg, uint16_t value)
{
    Waiting *waiting = &runner->trail.waiting;
    BeamRead first = waiting->first_read;
    BeamRead read = {now, runner->trail.stack.interrupt_clocks, reg, value, runner_instant(runner, now).line};
    waiting->read_line = read.line;
    waiting->last_read = now;
    waiting->torn_line = NO_LINE;
    if (!first.clock || first.reg == reg ||
        now - first.clock - (read.interrupt_clocks - first.interrupt_clocks) > READ_PAIR_CLOCKS) {
        waiting->first_read = read;
        return value;
    }
    waiting->first_read.clock = 0;
    uint16_t high = reg == VPOSR ? value : first.value, low = reg == VPOSR ? first.value : value;
    int line = (high & 1) * V8 | low >> 8;
    bool at_wrap = line == 0 && (read.line > V8 + 1 || first.line > V8 + 1);
    if (is_near(line, read.line) || is_near(line, first.line) || at_wrap)
        return value;
    if (now < runner->whole_beam_from) {
        waiting->torn_line = line;
        return value;
    }
    int last_before_change = high & 1 ? beam_frame_lines(&runner->board->amiga.beam) - 1 : V8 - 1;
    return (uint16_t)(reg == VPOSR ? value ^ 1 : last_before_change << 8 | (value & UINT8_MAX));
}

uint16_t waits_read_register(Runner *runner, uint64_t now, unsigned reg, uint16_t value)
{
    if (runner->trail.stack.interrupts)
        return value;
    if (reg == INTREQR)
        runner->trail.waiting.requests = value;
    return reg == VPOSR || reg == VHPOSR ? read_beam(runner, now, reg, value) : value;
}

void waits_connect(Runner *runner)
{
    runner->watch.instruction = on_instruction;
    runner->watch.quiet_opcodes = runner->map->quiet_opcodes;
    runner->trail.waiting.torn_line = NO_LINE;
}
