#include "program/c/rtl_alignment.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define MEMORY_START "(mem"

enum { FIRST_ADDRESS_REGISTER = 8, FRAME_POINTER = 14, STACK_POINTER = 15, WORD_BITS = 16 };

unsigned registers_in(const char *text, size_t length)
{
    unsigned registers = 0;
    for (const char *at = text; at + 2 < text + length; at++) {
        if (*at != '%')
            continue;
        if ((at[1] == 'd' || at[1] == 'a') && at[2] >= '0' && at[2] <= '7')
            registers |= 1U << (at[2] - '0' + (at[1] == 'a' ? FIRST_ADDRESS_REGISTER : 0));
        else if ((at[1] == 'f' || at[1] == 's') && at[2] == 'p')
            registers |= 1U << (at[1] == 'f' ? FRAME_POINTER : STACK_POINTER);
    }
    return registers;
}

/* memory: "(mem" flags ":" mode address "[" alias-set expression "S" bytes "A" bits "])"
 * A 68000 has no address that is itself in memory, so one memory lasts at most until the next. */
static RtlMemory read_memory(const char *start, const char *end)
{
    RtlMemory memory = {.is_volatile = g_strstr_len(start, (gssize)strcspn(start, ": "), "/v")};
    for (const char *at = start; at < end; at++) {
        char *after;
        if (at[0] != ' ' || at[1] != 'A' || !g_ascii_isdigit(at[2]))
            continue;
        unsigned long bits = strtoul(at + 2, &after, 10);
        if (g_str_has_prefix(after, "])")) {
            memory.is_aligned = bits >= WORD_BITS;
            end = at;
        }
    }
    memory.registers = registers_in(start, (size_t)(end - start));
    return memory;
}

/* The text also quotes the source's own names, as in "MEM[(member *)p]". */
static const char *find_memory(const char *text)
{
    const char *at = strstr(text, MEMORY_START);
    while (at && at[strlen(MEMORY_START)] != ':' && at[strlen(MEMORY_START)] != '/')
        at = strstr(at + 1, MEMORY_START);
    return at;
}

RtlInsn rtl_read(const char *text)
{
    RtlInsn insn = {0};
    /* The notes that follow the pattern describe values, not accesses. */
    const char *notes = strstr(text, "|     (expr_list"), *end = notes ? notes : text + strlen(text);
    for (const char *at = find_memory(text), *next; at && at < end; at = next) {
        next = find_memory(at + 1);
        RtlMemory memory = read_memory(at, next && next < end ? next : end);
        if (insn.count < MAX_RTL_MEMORIES)
            insn.memories[insn.count++] = memory;
    }
    return insn;
}

RtlMemory rtl_memory_of(const RtlInsn *insn, unsigned registers)
{
    bool is_matched = false;
    for (unsigned i = 0; i < insn->count; i++)
        is_matched |= insn->memories[i].registers == registers;
    RtlMemory worst = {.registers = registers, .is_aligned = true};
    for (const RtlMemory *memory = insn->memories; memory < insn->memories + insn->count; memory++)
        if (!memory->is_aligned && (!is_matched || memory->registers == registers)) {
            worst.is_aligned = false;
            worst.is_volatile |= memory->is_volatile;
        }
    return worst;
}
