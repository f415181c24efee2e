/* What the parts of the system share. */
#pragma once

#include "amiga/os/os.h"
#include "amiga/os/structures.h"

typedef struct {
    Os *os;
    OsState *state;
    const OsHost *host;
    M68k *cpu;
    uint32_t *d, *a;
    uint64_t clocks; /* that the call takes. They are estimates, of the order of Kickstart's */
} System;

/* The system's area: each library's jump table and base, then the process. */
enum {
    LIBRARY_VECTORS = 180,
    LIBRARY_BASE_OFFSET = LIBRARY_VECTORS * LIB_VECTSIZE,
    LIBRARY_NAME_OFFSET = 1984,
    LIBRARY_SPACE = 2048,
    AREA_PROCESS = LIBRARY_COUNT * LIBRARY_SPACE,
    AREA_CLI = AREA_PROCESS + 256,
    AREA_ARGUMENTS = AREA_CLI + 64,
    AREA_COMMAND_NAME = AREA_ARGUMENTS + 4,
    AREA_FILES = AREA_COMMAND_NAME + 28,
    FILE_SPACE = 64,
    AREA_SIZE = 0x8000,
    STACK_SIZE = 0x2000, /* each */
    CHIP_RESERVED = 0x1000,
};

static inline uint32_t library_base(const OsState *state, OsLibrary library)
{
    return state->area + library * LIBRARY_SPACE + LIBRARY_BASE_OFFSET;
}

static inline uint32_t this_task(const System *system)
{
    return system->state->area + AREA_PROCESS;
}

/* AmigaDOS counts addresses in long words. */
static inline uint32_t to_bptr(uint32_t address)
{
    return address / 4;
}

/* guest.c: the Amiga's RAM. Whatever else a program points us at reads as 0 and is not written. */
uint32_t ram_from(const OsConfig *config, uint32_t address); /* the bytes to the end of its kind of RAM */
void guest_read(const System *system, uint32_t address, uint8_t *bytes, uint32_t size);
void guest_write(const System *system, uint32_t address, const void *bytes, uint32_t size);
void guest_clear(const System *system, uint32_t address, uint32_t size);
uint8_t guest_byte(const System *system, uint32_t address);
uint16_t guest_word(const System *system, uint32_t address);
uint32_t guest_long(const System *system, uint32_t address);
void guest_set_byte(const System *system, uint32_t address, uint32_t value);
void guest_set_word(const System *system, uint32_t address, uint32_t value);
void guest_set_long(const System *system, uint32_t address, uint32_t value);
void guest_push(const System *system, uint32_t value);
/* Cuts a longer string to fit. */
void guest_string(const System *system, uint32_t address, char *text, uint32_t size);
void console_print(System *system, const void *text, uint32_t size);
/* A call's result. The flags follow it, as they happen to in Kickstart, and programs rely on that. */
void set_result(System *system, uint32_t value);

/* stop.c */
void stop_in_call(System *system, OsStopKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
void stop_in_rom(System *system, uint32_t address);
void stop_at_exit(System *system);
void stop_at_exception(System *system, unsigned vector);

/* memory.c. The first two return 0 if there is no room. */
uint32_t memory_allocate(System *system, uint32_t size, uint32_t requirements);
uint32_t memory_allocate_vector(System *system, uint32_t size, uint32_t requirements);
void memory_free(System *system, uint32_t address, uint32_t size);
void memory_free_vector(System *system, uint32_t address);
uint32_t memory_available(const System *system, uint32_t requirements);
/* For the loader: makes the next allocations start as low as they can. */
enum { MEMF_PACKED = 1 << 30 };

/* libraries.c */
void library_create(System *system, OsLibrary library, const char *name);
/* The base of the library, resource or device with that name, or 0. Those of the system's that we do not provide get
 * one too, so that a call to them can be named. */
uint32_t library_open(System *system, uint32_t name_address);
/* LIBRARY_COUNT if the address is in none's jump table or base. */
OsLibrary library_at(const OsState *state, uint32_t address);

/* tasks.c */
void list_init(const System *system, uint32_t list);
void list_add_tail(const System *system, uint32_t list, uint32_t node);
void list_remove(const System *system, uint32_t node);
void port_init(const System *system, uint32_t port, unsigned signal);
void message_reply(const System *system, uint32_t message);

/* format.c: exec's kind of printf. Returns the address after the last argument. */
enum { FORMAT_SIZE = 512 };
uint32_t format_text(const System *system, uint32_t format, uint32_t arguments, char text[FORMAT_SIZE]);

/* graphics.c */
void graphics_init(System *system);
void graphics_vertical_blank(System *system);

/* dos.c */
/* The time since the start, from the frames that READ_FRAME_COUNT has left in d0. */
uint64_t microseconds_run(const System *system);
void dos_init(System *system);
