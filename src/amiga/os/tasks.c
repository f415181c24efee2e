/* exec's lists, signals and messages, for a system whose one task is the program. */
#include "amiga/os/rom.h"

#include <string.h>

/* A list that the program has tied in a loop must not hang us. */
enum { MAX_NODES = 4096, CLOCKS_PER_NODE = 60, SIGNAL_COUNT = 32 };

void list_init(const System *system, uint32_t list)
{
    guest_set_long(system, list + LH_HEAD, list + LH_TAIL);
    guest_set_long(system, list + LH_TAIL, 0);
    guest_set_long(system, list + LH_TAILPRED, list);
}

static void insert_after(const System *system, uint32_t before, uint32_t node)
{
    uint32_t after = guest_long(system, before + LN_SUCC);
    guest_set_long(system, node + LN_SUCC, after);
    guest_set_long(system, node + LN_PRED, before);
    guest_set_long(system, before + LN_SUCC, node);
    guest_set_long(system, after + LN_PRED, node);
}

void list_add_tail(const System *system, uint32_t list, uint32_t node)
{
    insert_after(system, guest_long(system, list + LH_TAILPRED), node);
}

void list_remove(const System *system, uint32_t node)
{
    uint32_t before = guest_long(system, node + LN_PRED), after = guest_long(system, node + LN_SUCC);
    guest_set_long(system, before + LN_SUCC, after);
    guest_set_long(system, after + LN_PRED, before);
}

/* The node after a node or a list's head, or 0. */
static uint32_t next_node(const System *system, uint32_t node)
{
    uint32_t next = guest_long(system, node + LN_SUCC);
    return guest_long(system, next + LN_SUCC) ? next : 0;
}

static void take_node(System *system, uint32_t node)
{
    if (node)
        list_remove(system, node);
    set_result(system, node);
}

static void insert(System *system)
{
    insert_after(system, system->a[2] ? system->a[2] : system->a[0], system->a[1]);
}

static void add_head(System *system)
{
    insert_after(system, system->a[0], system->a[1]);
}

static void add_tail(System *system)
{
    list_add_tail(system, system->a[0], system->a[1]);
}

static void remove_node(System *system)
{
    list_remove(system, system->a[1]);
}

static void rem_head(System *system)
{
    take_node(system, next_node(system, system->a[0]));
}

static void rem_tail(System *system)
{
    take_node(system, next_node(system, system->a[0]) ? guest_long(system, system->a[0] + LH_TAILPRED) : 0);
}

static void enqueue(System *system)
{
    uint32_t before = system->a[0];
    int8_t priority = (int8_t)guest_byte(system, system->a[1] + LN_PRI);
    for (unsigned i = 0; i < MAX_NODES; i++, system->clocks += CLOCKS_PER_NODE) {
        uint32_t next = next_node(system, before);
        if (!next || (int8_t)guest_byte(system, next + LN_PRI) < priority)
            break;
        before = next;
    }
    insert_after(system, before, system->a[1]);
}

static void find_name(System *system)
{
    char wanted[OS_PATH_SIZE], name[OS_PATH_SIZE];
    guest_string(system, system->a[1], wanted, sizeof wanted);
    uint32_t node = next_node(system, system->a[0]);
    for (unsigned i = 0; node; node = ++i < MAX_NODES ? next_node(system, node) : 0) {
        system->clocks += CLOCKS_PER_NODE;
        guest_string(system, guest_long(system, node + LN_NAME), name, sizeof name);
        if (!strcmp(name, wanted))
            break;
    }
    set_result(system, node);
}

static void find_task(System *system)
{
    set_result(system, system->a[1] ? 0 : this_task(system));
}

static void set_task_pri(System *system)
{
    int8_t old = (int8_t)guest_byte(system, system->a[1] + LN_PRI);
    guest_set_byte(system, system->a[1] + LN_PRI, system->d[0]);
    set_result(system, (uint32_t)old);
}

/* Returns the old value. */
static uint32_t change_bits(const System *system, uint32_t address, uint32_t mask, uint32_t bits)
{
    uint32_t old = guest_long(system, address);
    guest_set_long(system, address, (old & ~mask) | (bits & mask));
    return old;
}

static void set_signal(System *system)
{
    set_result(system, change_bits(system, this_task(system) + TC_SIGRECVD, system->d[1], system->d[0]));
}

static void signal_task(System *system)
{
    change_bits(system, system->a[1] + TC_SIGRECVD, system->d[0], UINT32_MAX);
}

/* A negative number asks for any signal, or says that none is left. */
static int allocate_signal(const System *system, int wanted)
{
    uint32_t task = this_task(system), taken = guest_long(system, task + TC_SIGALLOC);
    for (int bit = SIGNAL_COUNT - 1; bit >= 0; bit--) {
        if (!(taken >> bit & 1) && (wanted < 0 || wanted == bit)) {
            change_bits(system, task + TC_SIGALLOC, 1U << bit, UINT32_MAX);
            change_bits(system, task + TC_SIGRECVD, 1U << bit, 0);
            return bit;
        }
    }
    return -1;
}

static void release_signal(const System *system, uint8_t bit)
{
    if (bit < SIGNAL_COUNT)
        change_bits(system, this_task(system) + TC_SIGALLOC, 1U << bit, 0);
}

static void alloc_signal(System *system)
{
    set_result(system, (uint32_t)allocate_signal(system, (int8_t)system->d[0]));
}

static void free_signal(System *system)
{
    release_signal(system, (uint8_t)system->d[0]);
}

void port_init(const System *system, uint32_t port, unsigned signal)
{
    guest_set_byte(system, port + LN_TYPE, NT_MSGPORT);
    guest_set_byte(system, port + MP_SIGBIT, signal);
    guest_set_long(system, port + MP_SIGTASK, this_task(system));
    list_init(system, port + MP_MSGLIST);
}

static void create_msg_port(System *system)
{
    int signal = allocate_signal(system, -1);
    uint32_t port = signal < 0 ? 0 : memory_allocate(system, MP_SIZE, MEMF_CLEAR);
    if (port)
        port_init(system, port, (unsigned)signal);
    set_result(system, port);
}

static void delete_msg_port(System *system)
{
    if (system->a[0])
        release_signal(system, guest_byte(system, system->a[0] + MP_SIGBIT));
    memory_free(system, system->a[0], MP_SIZE);
}

static void add_port(System *system)
{
    list_init(system, system->a[1] + MP_MSGLIST);
}

static void deliver(const System *system, uint32_t port, uint32_t message, unsigned type)
{
    guest_set_byte(system, message + LN_TYPE, type);
    /* Programs often give a device a port that is only zeros, which does for requests that are done at once. */
    if (!port || !guest_long(system, port + MP_MSGLIST + LH_TAILPRED))
        return;
    list_add_tail(system, port + MP_MSGLIST, message);
    uint32_t task = guest_long(system, port + MP_SIGTASK);
    if (task && guest_byte(system, port + MP_FLAGS) == PA_SIGNAL)
        change_bits(system, task + TC_SIGRECVD, 1U << guest_byte(system, port + MP_SIGBIT) % SIGNAL_COUNT, UINT32_MAX);
}

void message_reply(const System *system, uint32_t message)
{
    if (message)
        deliver(system, guest_long(system, message + MN_REPLYPORT), message, NT_REPLYMSG);
}

static void put_msg(System *system)
{
    deliver(system, system->a[0], system->a[1], NT_MESSAGE);
}

static void get_msg(System *system)
{
    take_node(system, next_node(system, system->a[0] + MP_MSGLIST));
}

static void reply_msg(System *system)
{
    message_reply(system, system->a[1]);
}

// clang-format off
static const uint16_t forbid[] = {0x522E, EXEC_TD_NEST_CNT, OPCODE_RTS}; /* addq.b #1,TDNestCnt(a6) */
static const uint16_t permit[] = {0x532E, EXEC_TD_NEST_CNT, OPCODE_RTS}; /* subq.b #1,TDNestCnt(a6) */

static const uint16_t wait_for_signal[] = {
    0x206E, EXEC_THIS_TASK, /* movea.l ThisTask(a6),a0 */
    0x2228, TC_SIGRECVD,    /* move.l TC_SIGRECVD(a0),d1 */
    0xC280, BRANCH(EQ, -4), /* and.l d0,d1 */
    0xB3A8, TC_SIGRECVD,    /* eor.l d1,TC_SIGRECVD(a0) */
    0x2001, OPCODE_RTS,     /* move.l d1,d0 */
};

static const uint16_t wait_port[] = {
    0x2268, MP_MSGLIST,     /* movea.l MP_MSGLIST(a0),a1 */
    0x4A91, BRANCH(EQ, -4), /* tst.l (a1) */
    0x2009, OPCODE_RTS,     /* move.l a1,d0 */
};

const CallTable exec_task_calls = {
    [SLOT(96)] = {serve_zero, NO_CODE},     /* FindResident */
    [SLOT(132)] = {NULL, CODE(forbid)},
    [SLOT(138)] = {NULL, CODE(permit)},
    [SLOT(234)] = {insert, NO_CODE},
    [SLOT(240)] = {add_head, NO_CODE},
    [SLOT(246)] = {add_tail, NO_CODE},
    [SLOT(252)] = {remove_node, NO_CODE},
    [SLOT(258)] = {rem_head, NO_CODE},
    [SLOT(264)] = {rem_tail, NO_CODE},
    [SLOT(270)] = {enqueue, NO_CODE},
    [SLOT(276)] = {find_name, NO_CODE},
    [SLOT(294)] = {find_task, NO_CODE},
    [SLOT(300)] = {set_task_pri, NO_CODE},
    [SLOT(306)] = {set_signal, NO_CODE},
    [SLOT(318)] = {NULL, CODE(wait_for_signal)},
    [SLOT(324)] = {signal_task, NO_CODE},
    [SLOT(330)] = {alloc_signal, NO_CODE},
    [SLOT(336)] = {free_signal, NO_CODE},
    [SLOT(354)] = {add_port, NO_CODE},
    [SLOT(360)] = {serve_nothing, NO_CODE}, /* RemPort */
    [SLOT(366)] = {put_msg, NO_CODE},
    [SLOT(372)] = {get_msg, NO_CODE},
    [SLOT(378)] = {reply_msg, NO_CODE},
    [SLOT(384)] = {NULL, CODE(wait_port)},
    [SLOT(390)] = {serve_zero, NO_CODE},    /* FindPort */
    [SLOT(558)] = {serve_nothing, NO_CODE}, /* InitSemaphore */
    [SLOT(564)] = {serve_nothing, NO_CODE}, /* ObtainSemaphore */
    [SLOT(570)] = {serve_nothing, NO_CODE}, /* ReleaseSemaphore */
    [SLOT(576)] = {serve_true, NO_CODE},    /* AttemptSemaphore */
    [SLOT(666)] = {create_msg_port, NO_CODE},
    [SLOT(672)] = {delete_msg_port, NO_CODE},
};
// clang-format on
