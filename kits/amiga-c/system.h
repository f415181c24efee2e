/* The few structures and calls of the operating system that loop.c needs. All are in Kickstart 1.2 and later. */
#pragma once

#include "custom.h"

typedef struct {
    uint8_t before_task[276];
    void *this_task;
    uint8_t before_flags[16];
    uint16_t attn_flags;
} ExecBase;

typedef struct {
    uint8_t library[34];
    void *acti_view;
    ChipPointer copinit;
    void *cia, *blitter;
    ChipPointer lof_list;
} GfxBase;

typedef struct {
    void *succ, *pred;
    uint8_t type;
    int8_t priority;
    const char *name;
} Node;

typedef struct {
    Node node;
    uint8_t flags, signal;
    void *task;
    void *head, *tail, *tail_pred;
    uint16_t list_type;
} MsgPort;

typedef struct {
    Node node;
    MsgPort *reply_port;
    uint16_t size;
    void *device, *unit;
    uint16_t command;
    uint8_t flags, error;
    uint32_t actual, length;
    void *data;
    uint32_t offset;
} IOStdReq;

enum { AFF_68010 = 1 << 0, NT_MSGPORT = 4, TD_MOTOR = 9 };

#define exec_base (*(ExecBase *const *)4)

enum {
    EXEC_SUPERVISOR = -30,
    EXEC_FORBID = -132,
    EXEC_PERMIT = -138,
    EXEC_ALLOC_SIGNAL = -330,
    EXEC_FREE_SIGNAL = -336,
    EXEC_CLOSE_LIBRARY = -414,
    EXEC_OPEN_DEVICE = -444,
    EXEC_CLOSE_DEVICE = -450,
    EXEC_DO_IO = -456,
    EXEC_OPEN_LIBRARY = -552,
    GFX_LOAD_VIEW = -222,
    GFX_WAIT_BLIT = -228,
    GFX_WAIT_TOF = -270,
    GFX_OWN_BLITTER = -456,
    GFX_DISOWN_BLITTER = -462,
};

/* Calls a library with arguments in registers, each named with its value, and gives what it returns in d0:
 *   CALL(exec_base, EXEC_OPEN_LIBRARY, a1 = (long)"dos.library", d0 = 0)
 * It knows d0, d1, a0 and a1. A value must not call a function, which would spoil the registers set before it.
 * a6 is only borrowed: GCC mistakes a variable in that register for its frame pointer. */
#define CALL(library, function, ...)                                                                                   \
    __extension__({                                                                                                    \
        const void *library_base = (library);                                                                          \
        register long d0 __asm__("d0"), d1 __asm__("d1"), a0 __asm__("a0"), a1 __asm__("a1");                          \
        __asm__ volatile("" : "=r"(d0), "=r"(d1), "=r"(a0), "=r"(a1));                                                 \
        __VA_ARGS__;                                                                                                   \
        __asm__ volatile("exg %4,%%a6\n jsr %c5(%%a6)\n exg %4,%%a6"                                                   \
                         : "+&r"(d0), "+&r"(d1), "+&r"(a0), "+&r"(a1)                                                  \
                         : "r"(library_base), "i"(function)                                                            \
                         : "cc", "memory");                                                                            \
        d0;                                                                                                            \
    })

/* A 68010 or later may have moved its vectors from address 0. Only the supervisor can ask where. */
static inline void *vector_base(void)
{
    if (!(exec_base->attn_flags & AFF_68010))
        return NULL;
    register void *d0 __asm__("d0");
    __asm__ volatile("movem.l %%a5-%%a6,-(%%sp)\n"
                     "move.l 4.w,%%a6\n"
                     "lea 1f(%%pc),%%a5\n"
                     "jsr %c1(%%a6)\n"
                     "bra.s 2f\n"
                     "1: .word 0x4E7A,0x0801\n" /* movec vbr,d0 */
                     "rte\n"
                     "2: movem.l (%%sp)+,%%a5-%%a6"
                     : "=r"(d0)
                     : "i"(EXEC_SUPERVISOR)
                     : "d1", "a0", "a1", "cc", "memory");
    return d0;
}
