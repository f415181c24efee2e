/* What the machine tells an observer, and the ways in which an observer can bend it to ask "what if".
 *
 * The observer is called at once, and may change the machine: that is how a replay is bent. `now` is in CPU clocks
 * since power-on. The CPU's registers are current in every call, but its `pc` is not. */
#pragma once

#include "amiga/registers.h"

typedef enum { DMA_REFRESH, DMA_AUDIO, DMA_SPRITES, DMA_BITPLANES, DMA_COPPER, DMA_BLITTER, DMA_KINDS } DmaKind;

typedef struct AmigaWatch AmigaWatch;
struct AmigaWatch {
    /* For each word of the address space, the opcode that may run there without a call to `instruction`. The observer
     * fills it in, so it hears of new or changed code, and of the instructions that it leaves out. */
    const uint16_t *quiet_opcodes;
    uint32_t pc;                                                           /* of the instruction that is running */
    void (*instruction)(AmigaWatch *watch, uint64_t now, uint16_t opcode); /* before it runs */

    /* As in m68k/bus_contract.h. */
    void (*call)(AmigaWatch *watch, uint64_t now, uint32_t target);
    void (*back)(AmigaWatch *watch, uint64_t now, uint32_t target); /* RTS, RTR or RTE */
    void (*exception)(AmigaWatch *watch, uint64_t now, unsigned vector, uint32_t from, uint32_t handler);

    /* Before the CPU reads or writes data in chip RAM at `range_start` or the `range_size` - 1 bytes after it.
     * `size` is 1 or 2, and `value` is what it writes. */
    uint32_t range_start, range_size;
    void (*access)(AmigaWatch *watch, uint64_t now, uint32_t address, unsigned size, bool writes, uint16_t value);

    /* The CPU reads a custom register, and gets what this returns. The chips have caught up. */
    uint16_t (*custom_read)(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value);
    /* Before the CPU writes any custom register, when the chips have caught up. */
    void (*custom_write)(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value);
    /* Likewise for the copper, for the registers chosen here by offset / 2. `address` is that of the MOVE. */
    bool hears_copper[CUSTOM_SIZE / 2];
    void (*copper_write)(AmigaWatch *watch, uint64_t now, unsigned reg, uint16_t value, uint32_t address);
    /* If not NULL, called for each instruction that the copper has fetched, before it acts on it. */
    void (*copper_instruction)(AmigaWatch *watch, uint32_t address, uint16_t first, uint16_t second);

    /* While this is set, the CPU clocks that the CPU spends waiting for the bus are added up by who had it. */
    bool counts_waits;
    uint64_t waited_clocks[DMA_KINDS];
    /* If this is set as well, it is called as each line ends, with the slots that the CPU and the blitter used marked
     * for it to clear. The machine's Slots tell the rest. */
    void (*line_ends)(AmigaWatch *watch);
    bool cpu_slots[UINT8_MAX + 1], blitter_slots[UINT8_MAX + 1];
};
