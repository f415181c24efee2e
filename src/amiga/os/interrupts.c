/* The system's interrupt handlers, and the calls that hook a program into them. */
#include "amiga/os/rom.h"

#include <string.h>

/* A source is a bit of INTREQ or, from FIRST_CIA_SOURCE on, a bit of one CIA's ICR and then of the other's. */
enum { FIRST_CIA_SOURCE = 16, CIA_SOURCES = 8, ICR_SET = 0x80 };
/* These have a chain of servers. The others have one handler, which clears the request itself. */
enum { CHAINED = INT_PORTS | INT_COPER | INT_VERTB | INT_EXTER };
enum {
    LEVEL_1 = INT_TBE | INT_DSKBLK | INT_SOFT,
    LEVEL_3 = INT_COPER | INT_VERTB | INT_BLIT,
    LEVEL_4 = INT_AUD0 | INT_AUD1 | INT_AUD2 | INT_AUD3,
    LEVEL_5 = INT_RBF | INT_DSKSYN,
};
enum { CLOCKS_PER_HANDLER = 60 };

static uint32_t hooked_sources(const OsState *state)
{
    uint32_t sources = 0;
    for (unsigned i = 0; i < state->handler_count; i++)
        sources |= 1U << state->handlers[i].source;
    return sources;
}

static void add_handler(System *system, unsigned source, uint32_t node)
{
    OsState *state = system->state;
    if (state->handler_count == OS_MAX_HANDLERS) {
        stop_in_call(system, OS_UNSERVED_CALL, "the program adds more than %d interrupt servers", OS_MAX_HANDLERS);
        return;
    }
    OsHandler handler = {node, (uint8_t)source, (int8_t)guest_byte(system, node + LN_PRI)};
    unsigned at = state->handler_count++;
    for (; at && state->handlers[at - 1].priority < handler.priority; at--)
        state->handlers[at] = state->handlers[at - 1];
    state->handlers[at] = handler;
}

/* A node of 0 stands for any. Returns the node that it found, or 0. */
static uint32_t find_handler(OsState *state, unsigned source, uint32_t node, bool removes)
{
    for (unsigned i = 0; i < state->handler_count; i++) {
        OsHandler handler = state->handlers[i];
        if (handler.source != source || (node && handler.node != node))
            continue;
        if (removes)
            memmove(&state->handlers[i], &state->handlers[i + 1], (--state->handler_count - i) * sizeof handler);
        return handler.node;
    }
    return 0;
}

/* The dispatcher keeps its state in registers, so interrupts can nest: in d2 the requests to clear, in d3 the
 * sources to serve, and in d4 the number of the next handler to consider. */
static void next_handler(System *system)
{
    const OsState *state = system->state;
    uint32_t *d = system->d, *a = system->a;
    /* A server that returns with Z clear has claimed the interrupt. */
    if (d[4] - 1 < state->handler_count && !(m68k_sr(system->cpu) & SR_ZERO))
        d[3] &= ~(1U << state->handlers[d[4] - 1].source);
    bool found = false;
    while (!found && d[4] < state->handler_count) {
        OsHandler handler = state->handlers[d[4]++];
        uint32_t source = 1U << handler.source;
        found = d[3] & source;
        if (!found)
            continue;
        d[1] = (uint16_t)d[3];
        d[2] &= CHAINED | ~source;
        a[0] = CUSTOM_BASE;
        a[1] = guest_long(system, handler.node + IS_DATA);
        a[5] = guest_long(system, handler.node + IS_CODE);
        a[6] = library_base(state, LIBRARY_EXEC);
        system->clocks += CLOCKS_PER_HANDLER;
    }
    m68k_set_nz(system->cpu, false, !found);
}

// clang-format off
static const uint16_t dispatch[] = {
    0xC479, CUSTOM(INTENAR), /*       and.w INTENAR,d2 */
    0xC479, CUSTOM(INTREQR), /*       and.w INTREQR,d2 */
    0x4843, 0x3602,          /*       swap d3; move.w d2,d3 */
    0x7800,                  /*       moveq #0,d4 */
    SERVE, BRANCH(EQ, 2),    /* next: */
    0x4E95, BRANCH(T, -4),   /*       jsr (a5); bra next */
    MOVE_DATA_TO_CUSTOM(2, INTREQ),
    0x4CDF, 0x631F,          /*       movem.l (sp)+,d0-d4/a0-a1/a5-a6 */
    OPCODE_RTE,
};

/* movem.l d0-d4/a0-a1/a5-a6,-(sp); move.w #requests,d2; moveq #0,d3 */
#define PREPARE_DISPATCH(requests) 0x48E7, 0xF8C6, 0x343C, (requests), 0x7600
#define JUMP_TO_DISPATCH OPCODE_JMP_LONG, LONG_WORD(ROM_ROUTINES + ROUTINE_DISPATCH * ROUTINE_SPACE)

/* While the program has hooked nothing to a level, its enabled requests are only cleared. */
#define LEVEL_CODE(requests) {                                                      \
    SERVE,                                                                          \
    0x3F39, CUSTOM(INTENAR), /* move.w INTENAR,-(sp) */                             \
    0x0257, (requests),      /* andi.w #requests,(sp) */                            \
    0x33DF, CUSTOM(INTREQ),  /* move.w (sp)+,INTREQ */                              \
    OPCODE_RTE,                                                                     \
    PREPARE_DISPATCH(requests), JUMP_TO_DISPATCH}
enum { CLEARING_WORDS = 9 };

static const uint16_t level_1[] = LEVEL_CODE(LEVEL_1), level_3[] = LEVEL_CODE(LEVEL_3);
static const uint16_t level_4[] = LEVEL_CODE(LEVEL_4), level_5[] = LEVEL_CODE(LEVEL_5);
static const uint16_t level_2[] = {
    PREPARE_DISPATCH(INT_PORTS),
    0x1639, CIA(CIAA_BASE, CIA_ICR), /* move.b ICR,d3 */
    JUMP_TO_DISPATCH,
};
static const uint16_t level_6[] = {
    PREPARE_DISPATCH(INT_EXTER),
    0x1639, CIA(CIAB_BASE, CIA_ICR), /* move.b ICR,d3 */
    0xE14B,                          /* lsl.w #8,d3 */
    JUMP_TO_DISPATCH,
};
static const uint16_t level_7[] = {OPCODE_RTE};
// clang-format on

static void choose_path(System *system)
{
    uint32_t pc = system->cpu->pc;
    unsigned requests = os_rom_word(pc + 8); /* the operand of the ANDI */
    if (requests & INT_VERTB)
        graphics_vertical_blank(system);
    if (hooked_sources(system->state) & requests)
        system->cpu->pc = pc + 2 * CLEARING_WORDS;
}

const Routine dispatch_routine = {next_handler, CODE(dispatch)};
const Routine level_routines[7] = {
    {choose_path, CODE(level_1)}, {NULL, CODE(level_2)}, {choose_path, CODE(level_3)}, {choose_path, CODE(level_4)},
    {choose_path, CODE(level_5)}, {NULL, CODE(level_6)}, {NULL, CODE(level_7)},
};

static unsigned paula_source(const System *system)
{
    return system->d[0] % FIRST_CIA_SOURCE;
}

static void set_int_vector(System *system)
{
    unsigned source = paula_source(system);
    uint32_t node = system->a[1], old = find_handler(system->state, source, 0, true);
    uint32_t vector = library_base(system->state, LIBRARY_EXEC) + EXEC_INT_VECTS + source * IV_SIZE;
    if (node) {
        add_handler(system, source, node);
        guest_set_long(system, vector + IV_DATA, guest_long(system, node + IS_DATA));
        guest_set_long(system, vector + IV_CODE, guest_long(system, node + IS_CODE));
    }
    guest_set_long(system, vector + IV_NODE, node);
    set_result(system, old);
}

/* Leaves in d1 what to write to INTENA: a chain is enabled while it has a server. */
static void switch_chain(System *system, uint32_t request)
{
    uint32_t hooked = hooked_sources(system->state);
    hooked |= (uint8_t)(hooked >> FIRST_CIA_SOURCE) ? INT_PORTS : 0;
    hooked |= hooked >> (FIRST_CIA_SOURCE + CIA_SOURCES) ? INT_EXTER : 0;
    system->d[1] = (request & CHAINED) | ((hooked | OS_INTENA) & request ? SETCLR : 0U);
}

static void add_int_server(System *system)
{
    add_handler(system, paula_source(system), system->a[1]);
    switch_chain(system, 1U << paula_source(system));
}

static void rem_int_server(System *system)
{
    find_handler(system->state, paula_source(system), system->a[1], true);
    switch_chain(system, 1U << paula_source(system));
}

static void prepare_soft_interrupt(System *system)
{
    system->a[5] = guest_long(system, system->a[1] + IS_CODE);
    system->a[1] = guest_long(system, system->a[1] + IS_DATA);
}

static bool is_ciab(const System *system)
{
    return library_at(system->state, system->a[6]) == LIBRARY_CIAB;
}

static void point_at_icr(System *system)
{
    system->a[0] = (is_ciab(system) ? CIAB_BASE : CIAA_BASE) + CIA_ICR * CIA_STRIDE;
}

/* Leaves in a1 what to pass to AbleICR. */
static void change_icr_vector(System *system, bool adds)
{
    unsigned bit = system->d[0] % CIA_SOURCES, source = FIRST_CIA_SOURCE + bit + (is_ciab(system) ? CIA_SOURCES : 0U);
    uint32_t owner = find_handler(system->state, source, 0, !adds);
    if (adds && !owner)
        add_handler(system, source, system->a[1]);
    switch_chain(system, is_ciab(system) ? INT_EXTER : INT_PORTS);
    system->a[1] = (adds ? ICR_SET : 0U) | 1U << bit;
    system->d[0] = owner;
}

static void add_icr_vector(System *system)
{
    change_icr_vector(system, true);
}

static void rem_icr_vector(System *system)
{
    change_icr_vector(system, false);
}

/* The chip does not tell which of its interrupts are enabled, so the resource keeps a copy in its base. */
static void able_icr(System *system)
{
    enum { ENABLED_COPY = 40 };
    uint8_t old = guest_byte(system, system->a[6] + ENABLED_COPY), change = (uint8_t)system->d[0];
    guest_set_byte(system, system->a[6] + ENABLED_COPY,
                   (change & ICR_SET ? old | change : old & ~change) & (ICR_SET - 1));
    point_at_icr(system);
    system->d[1] = change;
    system->d[0] = old;
}

// clang-format off
static const uint16_t disable[] = {
    MOVE_TO_CUSTOM(INT_INTEN, INTENA),
    0x522E, EXEC_ID_NEST_CNT, /* addq.b #1,IDNestCnt(a6) */
    OPCODE_RTS,
};

static const uint16_t enable[] = {
    0x532E, EXEC_ID_NEST_CNT, /* subq.b #1,IDNestCnt(a6) */
    BRANCH(GE, 4),
    MOVE_TO_CUSTOM(SETCLR | INT_INTEN, INTENA),
    OPCODE_RTS,
};

static const uint16_t then_set_intena[] = {SERVE, MOVE_DATA_TO_CUSTOM(1, INTENA), OPCODE_RTS};

/* The software interrupt runs at once, where the real one would wait for any other interrupt to end. */
static const uint16_t cause[] = {
    0x48E7, 0x0006, /* movem.l a5-a6,-(sp) */
    SERVE, 0x4E95,  /* jsr (a5) */
    0x4CDF, 0x6000, /* movem.l (sp)+,a5-a6 */
    OPCODE_RTS,
};

const CallTable exec_interrupt_calls = {
    [SLOT(120)] = {NULL, CODE(disable)},
    [SLOT(126)] = {NULL, CODE(enable)},
    [SLOT(162)] = {set_int_vector, NO_CODE},
    [SLOT(168)] = {add_int_server, CODE(then_set_intena)},
    [SLOT(174)] = {rem_int_server, CODE(then_set_intena)},
    [SLOT(180)] = {prepare_soft_interrupt, CODE(cause)},
};

static const uint16_t then_set_icr_and_intena[] = {
    SERVE,
    MOVE_DATA_TO_CUSTOM(1, INTENA),
    0x2F00, 0x3009,     /* move.l d0,-(sp); move.w a1,d0 */
    0x4EAE, (uint16_t)-18, /* jsr AbleICR(a6) */
    0x201F, OPCODE_RTS, /* move.l (sp)+,d0 */
};
static const uint16_t then_set_icr[] = {SERVE, 0x1081, 0x4A80, OPCODE_RTS}; /* move.b d1,(a0); tst.l d0 */
/* SetICR can clear requests here, but not raise them. */
static const uint16_t read_icr[] = {SERVE, 0x7000, 0x1010, OPCODE_RTS};     /* moveq #0,d0; move.b (a0),d0 */

const CallTable cia_calls = {
    [SLOT(6)] = {add_icr_vector, CODE(then_set_icr_and_intena)},
    [SLOT(12)] = {rem_icr_vector, CODE(then_set_icr_and_intena)},
    [SLOT(18)] = {able_icr, CODE(then_set_icr)},
    [SLOT(24)] = {point_at_icr, CODE(read_icr)},
};
// clang-format on
