/* What the 68000 asks of its bus.
 *
 * The core is compiled once for each bus. A file defines the type `Bus`, includes "amiga/m68k/core.h", defines the
 * functions declared here and calls `static void m68k_run(Bus *bus)`. That takes a pending exception or runs
 * instructions, one at least, until bus_is_due() or until SR's upper byte changes. Call it in a loop.
 *
 * `Bus` travels by value from one instruction's handler to the next. Keep it to 16 bytes, such as a pointer to the
 * machine and the clock, so that it stays in registers, and never give its address to a function that is not inlined.
 * The functions are inlined some thousands of times: each should be a short fast path and a call to a cold function.
 *
 * Addresses have all 32 bits, of which the bus ignores the top 8. A word's address is even. An access takes 4 clocks
 * and its wait states, all counted by the bus. */
#pragma once

#include "amiga/m68k/m68k.h"
#include "base/compiler.h"

ALWAYS_INLINE M68k *bus_cpu(Bus *bus);
/* The time, in any unit. The core only hands it back to bus_interrupt_level. */
ALWAYS_INLINE uint64_t bus_time(Bus *bus);
/* An even number of CPU clocks without an access. It may be 0. */
ALWAYS_INLINE void bus_idle(Bus *bus, unsigned clocks);
/* A word of the instruction stream. */
ALWAYS_INLINE uint16_t bus_fetch(Bus *bus, uint32_t address);
/* The same, if it needs no call and changes nothing but `*bus`. Otherwise returns false. A bus that has this
 * defines BUS_FETCHES_QUICKLY. */
#ifdef BUS_FETCHES_QUICKLY
ALWAYS_INLINE bool bus_fetch_quickly(Bus *bus, uint32_t address, uint16_t *word);
#else
ALWAYS_INLINE bool bus_fetch_quickly(Bus *bus, uint32_t address, uint16_t *word)
{
    (void)bus, (void)address, (void)word;
    return false;
}
#endif
ALWAYS_INLINE uint16_t bus_read_word(Bus *bus, uint32_t address);
ALWAYS_INLINE uint8_t bus_read_byte(Bus *bus, uint32_t address);
ALWAYS_INLINE void bus_write_word(Bus *bus, uint32_t address, uint16_t value);
ALWAYS_INLINE void bus_write_byte(Bus *bus, uint32_t address, uint8_t value);

/* Asked after each instruction: whether m68k_run must return. Interrupts are looked at only on entering m68k_run, so
 * this has to be true from when the level rises above the mask until the CPU has taken the interrupt. */
ALWAYS_INLINE bool bus_is_due(Bus *bus);
/* The level, 0 to 7, that was on the interrupt lines at `time`, which lies within the last instruction. */
ALWAYS_INLINE unsigned bus_interrupt_level(Bus *bus, uint64_t time);
/* The interrupt acknowledge cycle: 4 clocks or more. Returns the vector's number. */
ALWAYS_INLINE unsigned bus_acknowledge(Bus *bus, unsigned level);
/* The CPU is stopped or halted: pass the time until something may happen. m68k_run then returns. */
ALWAYS_INLINE void bus_wait(Bus *bus);
/* The RESET instruction drives the reset line. The core counts its clocks. */
ALWAYS_INLINE void bus_reset(Bus *bus);
/* A line A opcode was met at `address`. If the host serves it, it may change any register and returns true; the CPU
 * then goes on at its `pc`, which is preset to the next word. Otherwise the exception is taken. */
ALWAYS_INLINE bool bus_host_trap(Bus *bus, uint32_t address);

/* Hooks for observers. They take no time on the bus, and cost nothing when empty. */
ALWAYS_INLINE void bus_on_instruction(Bus *bus, uint32_t address, uint16_t opcode);
/* The end of a JSR or BSR at `from`: the return address is on the stack. */
ALWAYS_INLINE void bus_on_call(Bus *bus, uint32_t from, uint32_t target);
/* The end of an RTS or RTR at `from`. */
ALWAYS_INLINE void bus_on_return(Bus *bus, uint32_t from, uint32_t target);
/* The frame of an exception or interrupt is stacked and `handler` is next. `from` is the instruction that caused it
 * or, for an interrupt, that was put off. */
ALWAYS_INLINE void bus_on_exception(Bus *bus, unsigned vector, uint32_t from, uint32_t handler);
ALWAYS_INLINE void bus_on_rte(Bus *bus, uint32_t from, uint32_t target);
/* The end of a taken Bcc or BRA at `from` that went back to `target`, or to itself. The prefetch is done and the
 * registers and flags are current, so the bus may add the time of whole passes of a poll loop, if they end before it
 * is due. */
ALWAYS_INLINE void bus_on_loop(Bus *bus, uint32_t from, uint32_t target);
