#include "check/amiga/runner.h"

enum { INTERRUPT_LEVELS = 7 };

Call *calls_interrupt(CallStack *stack)
{
    for (unsigned i = stack->interrupts ? stack->depth : 0; i-- > 0;)
        if (stack->calls[i].level)
            return &stack->calls[i];
    return NULL;
}

static void end_interrupt(Runner *runner, const Call *call, uint64_t now)
{
    CallStack *stack = &runner->trail.stack;
    const Interrupts *interrupts = &runner->board->amiga.interrupts;
    if (--stack->interrupts == 0)
        stack->interrupt_clocks += now - call->began.clock;
    waits_leave_handler(runner, call, now);
    bool acknowledged = call->cleared & call->requests || !(interrupts->intreq & interrupts->intena & call->requests);
    runner_tell(runner, now,
                &(Heard){HEARD_HANDLED, .handled = {call->began, call->target, call->level, call->requests,
                                                    acknowledged, stack->interrupts > 0, call->line}});
}

/* `pushed` bytes have just gone on the stack in use. */
static void unwind(Runner *runner, uint64_t now, uint32_t pushed)
{
    CallStack *stack = &runner->trail.stack;
    const M68k *cpu = &runner->board->amiga.cpu;
    while (stack->depth) {
        const Call *call = &stack->calls[stack->depth - 1];
        if (call->sp >= (call->supervisor == m68k_is_supervisor(cpu) ? cpu->a[7] + pushed : cpu->other_sp))
            break;
        stack->depth--;
        stack->least_depth = MIN(stack->least_depth, stack->depth);
        if (call->level)
            end_interrupt(runner, call, now);
    }
}

void calls_unwind(Runner *runner, uint64_t now)
{
    unwind(runner, now, 0);
}

/* NULL past the greatest depth. */
static Call *push(Runner *runner, uint32_t from, uint32_t target)
{
    CallStack *stack = &runner->trail.stack;
    const M68k *cpu = &runner->board->amiga.cpu;
    if (stack->depth == MAX_CALL_DEPTH)
        return NULL;
    Call *call = &stack->calls[stack->depth];
    call->context = (calls_context(stack) + from) * 0x9E3779B1U;
    call->from = from & M68K_ADDRESS_MASK;
    call->target = target & M68K_ADDRESS_MASK;
    call->sp = cpu->a[7];
    call->supervisor = m68k_is_supervisor(cpu);
    call->level = 0;
    stack->depth++;
    return call;
}

static void on_call(AmigaWatch *watch, uint64_t now, uint32_t target)
{
    Runner *runner = runner_of(watch);
    unwind(runner, now, sizeof target);
    push(runner, watch->pc, target);
    runner->trail.stack.main_calls += !runner->trail.stack.interrupts;
}

static void on_back(AmigaWatch *watch, uint64_t now, uint32_t target)
{
    (void)target;
    Runner *runner = runner_of(watch);
    if (watch->pc < OS_ROM_START && !runner->trail.stack.interrupts)
        runner->trail.stack.last_return = watch->pc;
    unwind(runner, now, 0);
}

static uint16_t requests_of_level(const Interrupts *interrupts, unsigned level)
{
    static const uint16_t BITS[INTERRUPT_LEVELS + 1] = {
        [1] = INT_TBE | INT_DSKBLK | INT_SOFT,
        [2] = INT_PORTS,
        [3] = INT_COPER | INT_VERTB | INT_BLIT,
        [4] = INT_AUD0 | INT_AUD1 | INT_AUD2 | INT_AUD3,
        [5] = INT_RBF | INT_DSKSYN,
        [6] = INT_EXTER,
    };
    return interrupts->intreq & interrupts->intena & BITS[level];
}

static void on_exception(AmigaWatch *watch, uint64_t now, unsigned vector, uint32_t from, uint32_t handler)
{
    Runner *runner = runner_of(watch);
    CallStack *stack = &runner->trail.stack;
    unsigned level = vector - VECTOR_AUTOVECTOR;
    if (level < 1 || level > INTERRUPT_LEVELS) {
        runner_tell(runner, now, &(Heard){HEARD_EXCEPTION, .vector = vector});
        push(runner, from, handler);
        return;
    }
    waits_enter_handler(runner, now);
    Call *call = push(runner, from, handler);
    if (!call)
        return;
    stack->interrupts++;
    call->level = (uint8_t)level;
    call->began = runner_instant(runner, now);
    call->requests = requests_of_level(&runner->board->amiga.interrupts, level);
    call->cleared = 0;
    call->line = call->requests & INT_VERTB                ? 0
                 : call->requests & stack->copper_requests ? stack->copper_request_line
                                                           : NO_LINE;
}

void calls_connect(Runner *runner)
{
    runner->watch.call = on_call;
    runner->watch.back = on_back;
    runner->watch.exception = on_exception;
}
