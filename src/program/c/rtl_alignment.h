/* What gcc knows of the alignment of one insn's memory operands, from the RTL that -dP prints above it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_RTL_MEMORIES = 8 };

typedef struct {
    unsigned registers; /* those that its address is made of */
    bool is_aligned, is_volatile;
} RtlMemory;

typedef struct {
    RtlMemory memories[MAX_RTL_MEMORIES];
    unsigned count;
} RtlInsn;

RtlInsn rtl_read(const char *text);

/* A bit for each register that the text names: d0 is bit 0 and sp bit 15. */
unsigned registers_in(const char *text, size_t length);

/* An insn may become several instructions, so an operand of one is matched to a memory by its registers. */
RtlMemory rtl_memory_of(const RtlInsn *insn, unsigned registers);
