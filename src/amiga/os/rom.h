/* The ROM's layout, and the words that its routines are written in. */
#pragma once

#include "amiga/cia.h"
#include "amiga/m68k/decode.h"
#include "amiga/os/system.h"
#include "amiga/registers.h"

/* Code, which may call `serve` with the word SERVE. Without code, `serve` is all there is to it. */
typedef struct {
    void (*serve)(System *system);
    const uint16_t *code;
    size_t words;
} Routine;

/* Indexed by SLOT of the offset below the library's base. */
typedef Routine CallTable[LIBRARY_VECTORS + 1];
#define SLOT(offset) ((offset) / LIB_VECTSIZE)

#define CODE(words) (words), G_N_ELEMENTS(words)
#define NO_CODE NULL, 0

extern const CallTable exec_calls, exec_memory_calls, exec_task_calls, exec_interrupt_calls, exec_device_calls,
    graphics_calls, intuition_calls, dos_calls, cia_calls, device_calls;

typedef enum {
    ROUTINE_START,
    ROUTINE_EXIT,
    ROUTINE_BUSY,
    ROUTINE_DISPATCH,
    ROUTINE_LEVEL_1,
    ROUTINE_LEVEL_7 = ROUTINE_LEVEL_1 + 6,
    ROUTINE_COUNT,
} SystemRoutine;

extern const Routine dispatch_routine, level_routines[7];

/* The addresses that programs jump to for a reset, $F800D2 and $FC0002 among them, are kept clear. */
enum {
    ROM_EXCEPTIONS = OS_ROM_START + 0x800, /* a word for each vector */
    ROM_ROUTINES = OS_ROM_START + 0x1000,
    ROUTINE_SPACE = 0x100,
    ROM_LIBRARIES = OS_ROM_START + 0x2000,
    CALL_SPACE = 0x40,
    CALLS_SPACE = 0x100 * CALL_SPACE,
};

static inline uint32_t routine_address(SystemRoutine routine)
{
    return ROM_ROUTINES + routine * ROUTINE_SPACE;
}

static inline uint32_t call_address(OsLibrary library, unsigned offset)
{
    return ROM_LIBRARIES + library * CALLS_SPACE + SLOT(offset) * CALL_SPACE;
}

void stop_unserved(System *system, OsLibrary library, unsigned offset);

/* For calls that have nothing to do on a machine with one task and a plain 68000. */
void serve_nothing(System *system);
void serve_zero(System *system);
void serve_true(System *system);

enum { SERVE = 0xA000, OPCODE_RTS = 0x4E75, OPCODE_RTE = 0x4E73, OPCODE_JMP_LONG = 0x4EF9 };
enum { CIAA_BASE = 0xBFE001, CIAB_BASE = 0xBFD000, CIA_STRIDE = 0x100 };

#define LONG_WORD(value) (uint16_t)((value) >> 16), (uint16_t)(value)
#define CUSTOM(reg) LONG_WORD(CUSTOM_BASE + (reg))
#define CIA(base, reg) LONG_WORD((base) + CIA_STRIDE * (reg))
/* A short branch, by so many words from the next instruction. */
#define BRANCH(condition, words) (0x6000 | CONDITION_##condition << 8 | (uint8_t)(2 * (words)))
#define MOVE_TO_CUSTOM(value, reg) 0x33FC, (value), CUSTOM(reg)
#define MOVE_DATA_TO_CUSTOM(number, reg) 0x33C0 | (number), CUSTOM(reg)
#define MOVE_TO_CIA(value, base, reg) 0x13FC, (value), CIA(base, reg)
#define BTST_CUSTOM(bit, byte_offset) 0x0839, (bit), CUSTOM(byte_offset)
/* Waits for the beam to pass line 255, and then for line 0. */
#define AWAIT_TOP_OF_FRAME BTST_CUSTOM(0, VPOSR + 1), BRANCH(EQ, -5), BTST_CUSTOM(0, VPOSR + 1), BRANCH(NE, -5)
enum { AWAIT_TOP_OF_FRAME_WORDS = 10 };
/* moveq #0,d0; then for each byte of CIA-A's clock, lsl.l #8,d0 and move.b TOD,d0 */
#define READ_FRAME_COUNT                                                                                               \
    0x7000, 0x1039, CIA(CIAA_BASE, CIA_TODHI), 0xE188, 0x1039, CIA(CIAA_BASE, CIA_TODMID), 0xE188, 0x1039,             \
        CIA(CIAA_BASE, CIA_TODLO)
