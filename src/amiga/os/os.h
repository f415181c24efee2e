/* What stands in for Kickstart: a loader, a small ROM, and the library calls that take-over programs make.
 *
 * Its code runs on the 68000 like any other, so the chips see it through the bus. Work that needs no chip is done by
 * the host, at line A opcodes in the ROM. */
#pragma once

#include "amiga/m68k/m68k.h"
#include "amiga/os/state.h"
#include "base/failure.h"
#include "machine/executable.h"
#include "machine/volume.h"

enum { OS_ROM_START = 0xF80000, OS_ROM_END = 0x1000000, OS_SLOW_START = 0xC00000, OS_FAST_START = 0x200000 };
/* The system's copper list, and what the system leaves switched on. */
enum { OS_COPPER_LIST = 0x420, OS_DMACON = 0x03D0, OS_INTENA = 0x4020 };

typedef enum {
    OS_RUNNING,
    OS_EXITED,        /* the program returned; the system goes on, with whatever was left to it */
    OS_UNSERVED_CALL, /* from here on, the CPU is halted */
    OS_EXCEPTION,     /* one that the program has no handler for */
    OS_ALERT,         /* a call that would crash the real system, such as freeing memory twice */
    OS_ROM_JUMP,      /* a jump into Kickstart, as for a reset */
} OsStopKind;

enum { OS_STOP_TEXT_SIZE = 160 };

typedef struct {
    OsStopKind kind;
    uint32_t address;             /* in the instruction to blame: the call, or the one that faulted; else 0 */
    int32_t exit_code;            /* OS_EXITED */
    M68kFault fault;              /* OS_EXCEPTION */
    char text[OS_STOP_TEXT_SIZE]; /* "the program calls graphics.library's Text (-60), which is not served" */
} OsStop;

typedef struct {
    uint32_t chip_size, slow_size, fast_size;
    bool ntsc;
} OsConfig;

/* The last of the program's requests for memory that found no room, or zeros. */
typedef struct {
    uint32_t bytes;
    bool of_chip_ram;
} OsShortage;

typedef struct {
    OsStop stop;
    OsConfig config;
    OsShortage shortage;
    OsState state; /* private */
} Os;

/* The world outside the snapshot. Build one for each call. */
typedef struct {
    M68k *cpu;
    void *machine;
    /* RAM, in the 68000's byte order and in no time. The range lies within one kind of RAM. */
    void (*read)(void *machine, uint32_t address, uint8_t *bytes, uint32_t size);
    void (*write)(void *machine, uint32_t address, const uint8_t *bytes, uint32_t size);
    void (*print)(void *machine, const uint8_t *text, uint32_t size); /* the console; may be NULL */
    Volume *volume;                                                   /* may be NULL */
} OsHost;

/* Loads the program into zeroed RAM and points the CPU at the ROM's start-up code, which sets up the chips in about
 * two lines and calls the program. The chips are as after a reset, but with the overlay off and long frames.
 * `addresses` receives where each hunk lies. Fails if the program does not fit. */
bool os_boot(Os *os, const OsHost *host, OsConfig config, const Executable *executable, uint32_t *addresses,
             GError **error);

/* The word at an even address from OS_ROM_START to OS_ROM_END. */
uint16_t os_rom_word(uint32_t address);

/* Serves bus_host_trap for an address in the ROM. Returns the CPU clocks that it took, an even number. */
unsigned os_trap(Os *os, const OsHost *host, uint32_t address);

/* The name of the routine at an address in the ROM or a library's jump table, such as "WaitTOF", or NULL. */
const char *os_routine_name(const Os *os, uint32_t address);

/* What the system puts in an exception vector. */
uint32_t os_default_vector(unsigned vector);

/* Whether an address lies in memory that the program got, as a hunk or from exec, without asking for chip RAM. */
bool os_allocated_anywhere(const Os *os, uint32_t address);

/* The sentence that OsStop gives for an exception. */
void os_describe_fault(const M68kFault *fault, char text[OS_STOP_TEXT_SIZE]);
