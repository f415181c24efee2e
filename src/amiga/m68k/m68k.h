/* The 68000's state. m68k/bus_contract.h says how to run it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SR_CARRY = 1 << 0,
    SR_OVERFLOW = 1 << 1,
    SR_ZERO = 1 << 2,
    SR_NEGATIVE = 1 << 3,
    SR_EXTEND = 1 << 4,
    SR_MASK_SHIFT = 8,
    SR_MASK = 7 << SR_MASK_SHIFT,
    SR_SUPERVISOR = 1 << 13,
    SR_TRACE = 1 << 15,
    SR_SYSTEM = SR_TRACE | SR_SUPERVISOR | SR_MASK,
};

enum {
    VECTOR_BUS_ERROR = 2,
    VECTOR_ADDRESS_ERROR,
    VECTOR_ILLEGAL,
    VECTOR_ZERO_DIVIDE,
    VECTOR_CHK,
    VECTOR_TRAPV,
    VECTOR_PRIVILEGE,
    VECTOR_TRACE,
    VECTOR_LINE_A,
    VECTOR_LINE_F,
    VECTOR_AUTOVECTOR = 24, /* plus the interrupt's level */
    VECTOR_TRAP = 32,       /* plus the trap's number */
    VECTOR_COUNT = 256,
};

enum { M68K_ADDRESS_MASK = 0xFFFFFF };

typedef enum {
    M68K_RUNNING,
    M68K_STOPPED, /* by STOP, until an interrupt */
    M68K_HALTED,  /* for good: an address error while it stacked an address error, or the host's wish */
} M68kActivity;

/* The last exception other than an interrupt. */
typedef struct {
    uint32_t instruction; /* the address of the instruction that caused it */
    uint32_t access;      /* for an address error, the odd address */
    uint16_t opcode;
    uint16_t access_status; /* for an address error, the first word of its frame */
    uint8_t vector;
} M68kFault;

enum {
    ACCESS_STATUS_DATA = 1 << 0,
    ACCESS_STATUS_PROGRAM = 1 << 1,
    ACCESS_STATUS_SUPERVISOR = 1 << 2,
    ACCESS_STATUS_IN_EXCEPTION = 1 << 3,
    ACCESS_STATUS_READ = 1 << 4,
    ACCESS_STATUS_ALL = 0x1F, /* the rest of the word is the opcode's */
};

typedef struct {
    union {
        uint32_t registers[16];
        struct {
            uint32_t d[8], a[8]; /* a[7] is the stack pointer in use */
        };
    };
    /* The condition codes, in the form that is cheapest to set. m68k_sr() gives the usual one. */
    int64_t result; /* N is its sign, and Z is set if its low 32 bits are 0 */
    bool overflow, carry, extend;
    uint8_t activity; /* an M68kActivity */
    uint32_t other_sp;
    uint16_t system; /* the upper byte of SR, in place */
    bool trace_pending;
    uint8_t last_level; /* level 7 interrupts on its edge */

    /* These four are current only outside m68k_run, and in bus_host_trap. */
    uint32_t pc;         /* the address of the next instruction */
    uint16_t ir, irc;    /* the prefetched words at pc and pc + 2 */
    uint64_t sampled_at; /* the bus's time when the interrupt lines were last sampled */

    M68kFault fault;
} M68k;

static inline uint16_t m68k_sr(const M68k *cpu)
{
    return (uint16_t)(cpu->system | cpu->extend * SR_EXTEND | (cpu->result < 0) * SR_NEGATIVE |
                      !(uint32_t)cpu->result * SR_ZERO | cpu->overflow * SR_OVERFLOW | cpu->carry * SR_CARRY);
}

static inline void m68k_set_nz(M68k *cpu, bool negative, bool zero)
{
    cpu->result = (negative ? INT64_MIN : 0) | !zero;
}

static inline void m68k_set_ccr(M68k *cpu, unsigned ccr)
{
    cpu->extend = ccr & SR_EXTEND;
    m68k_set_nz(cpu, ccr & SR_NEGATIVE, ccr & SR_ZERO);
    cpu->overflow = ccr & SR_OVERFLOW;
    cpu->carry = ccr & SR_CARRY;
}

/* Changes stacks if the supervisor bit changes. */
static inline void m68k_set_sr(M68k *cpu, unsigned sr)
{
    if ((cpu->system ^ sr) & SR_SUPERVISOR) {
        uint32_t sp = cpu->a[7];
        cpu->a[7] = cpu->other_sp;
        cpu->other_sp = sp;
    }
    cpu->system = sr & SR_SYSTEM;
    m68k_set_ccr(cpu, sr);
}

static inline bool m68k_is_supervisor(const M68k *cpu)
{
    return cpu->system & SR_SUPERVISOR;
}

static inline unsigned m68k_interrupt_mask(const M68k *cpu)
{
    return (cpu->system & SR_MASK) >> SR_MASK_SHIFT;
}
