/* The ROM is not stored: each word is looked up in the routine that its address belongs to. */
#include "amiga/os/rom.h"

#include "base/compiler.h"
#include "machine/library_names.h"

enum { CALL_CLOCKS = 40, BUSY_SLICE_CLOCKS = 200 };
enum { SERPER_115200_BAUD = 30, POTGO_BUTTONS_HIGH = 0xFF00, ICR_ENABLE_SERIAL = 0x88 };

// clang-format off
/* The loader has set the registers that the program gets, and its address in a4. */
static const uint16_t start_code[] = {
    MOVE_TO_CIA(CIAA_LED, CIAA_BASE, CIA_PRA),
    MOVE_TO_CIA(CIAA_LED | CIAA_OVERLAY, CIAA_BASE, CIA_DDRA),
    MOVE_TO_CIA(ICR_ENABLE_SERIAL, CIAA_BASE, CIA_ICR),
    MOVE_TO_CUSTOM(SERPER_115200_BAUD, SERPER),
    MOVE_TO_CUSTOM(POTGO_BUTTONS_HIGH, POTGO),
    0x23FC, LONG_WORD(OS_COPPER_LIST), CUSTOM(COP1LCH), /* move.l #list,COP1LC */
    MOVE_TO_CUSTOM(0, COPJMP1),
    MOVE_TO_CUSTOM(SETCLR | OS_DMACON, DMACON),
    MOVE_TO_CUSTOM(SETCLR - 1, INTREQ),
    MOVE_TO_CUSTOM(SETCLR | OS_INTENA, INTENA),
    0x46FC, 0,                                          /* move.w #0,sr */
    0x4E94,                                             /* jsr (a4) */
    OPCODE_JMP_LONG, LONG_WORD(ROM_ROUTINES + ROUTINE_EXIT * ROUTINE_SPACE),
};
// clang-format on

static const uint16_t exit_code[] = {SERVE, BRANCH(T, -1)};
static const uint16_t served_call[] = {SERVE, OPCODE_RTS};

/* A long call passes its time in slices, so that interrupts go on. What is left of it lies on the stack. */
static void serve_busy(System *system)
{
    uint32_t left = guest_long(system, system->a[7]);
    system->clocks = MIN(left, BUSY_SLICE_CLOCKS);
    system->a[7] += 4;
    if (left > BUSY_SLICE_CLOCKS && ram_from(&system->os->config, system->a[7] - 4) >= 4) {
        guest_push(system, left - BUSY_SLICE_CLOCKS);
        system->cpu->pc = routine_address(ROUTINE_BUSY);
    }
}

static const Routine *system_routine(SystemRoutine routine)
{
    static const Routine routines[] = {
        [ROUTINE_START] = {NULL, CODE(start_code)},
        [ROUTINE_EXIT] = {stop_at_exit, CODE(exit_code)},
        [ROUTINE_BUSY] = {serve_busy, NO_CODE},
    };
    if (routine < ROUTINE_DISPATCH)
        return &routines[routine];
    return routine == ROUTINE_DISPATCH ? &dispatch_routine : &level_routines[routine - ROUTINE_LEVEL_1];
}

static const Routine *library_routine(OsLibrary library, unsigned offset)
{
    static const Routine *const tables[LIBRARY_FIRST_OTHER + 1][6] = {
        [LIBRARY_EXEC] = {exec_task_calls, exec_memory_calls, exec_interrupt_calls, exec_calls, exec_device_calls},
        [LIBRARY_INTUITION] = {intuition_calls},
        [LIBRARY_GRAPHICS] = {graphics_calls},
        [LIBRARY_DOS] = {dos_calls},
        [LIBRARY_CIAA] = {cia_calls},
        [LIBRARY_CIAB] = {cia_calls},
        [LIBRARY_FIRST_OTHER] = {device_calls},
    };
    if (offset > LIBRARY_BASE_OFFSET)
        return NULL;
    for (const Routine *const *table = tables[MIN(library, LIBRARY_FIRST_OTHER)]; *table; table++) {
        const Routine *routine = &(*table)[SLOT(offset)];
        if (routine->code || routine->serve)
            return routine;
    }
    return NULL;
}

typedef struct {
    enum { IN_NOTHING, IN_EXCEPTION, IN_SYSTEM, IN_LIBRARY } kind;
    unsigned number; /* the vector, the SystemRoutine or the OsLibrary */
    unsigned offset; /* of a library's call */
    unsigned word;   /* within the routine */
    const Routine *routine;
} Place;

ALWAYS_INLINE Place locate(uint32_t address)
{
    address &= M68K_ADDRESS_MASK;
    uint32_t in_libraries = address - ROM_LIBRARIES, in_routines = address - ROM_ROUTINES;
    if (in_libraries < LIBRARY_COUNT * CALLS_SPACE) {
        unsigned library = in_libraries / CALLS_SPACE, offset = in_libraries % CALLS_SPACE / CALL_SPACE * LIB_VECTSIZE;
        return (Place){IN_LIBRARY, library, offset, in_libraries % CALL_SPACE / 2, library_routine(library, offset)};
    }
    if (in_routines < ROUTINE_COUNT * ROUTINE_SPACE) {
        unsigned routine = in_routines / ROUTINE_SPACE;
        return (Place){IN_SYSTEM, routine, 0, in_routines % ROUTINE_SPACE / 2, system_routine(routine)};
    }
    if (address - ROM_EXCEPTIONS < 2 * VECTOR_COUNT)
        return (Place){.kind = IN_EXCEPTION, .number = (address - ROM_EXCEPTIONS) / 2};
    return (Place){.kind = IN_NOTHING};
}

ALWAYS_INLINE const uint16_t *word_at(Place place)
{
    if (!place.routine)
        return NULL;
    if (!place.routine->code)
        return place.word < G_N_ELEMENTS(served_call) ? &served_call[place.word] : NULL;
    return place.word < place.routine->words ? &place.routine->code[place.word] : NULL;
}

uint16_t os_rom_word(uint32_t address)
{
    enum { VERSION_OFFSET = 12, KICKSTART_SIZE = 0x40000 };
    if (address % KICKSTART_SIZE == VERSION_OFFSET)
        return KICKSTART_1_3;
    const uint16_t *word = word_at(locate(address));
    /* Every other word is a line A opcode too. They vary, for programs that read the ROM as noise. */
    return word ? *word : (uint16_t)(SERVE | (address & M68K_ADDRESS_MASK) * 0x9E3779B1U >> 20);
}

uint32_t os_default_vector(unsigned vector)
{
    enum { SYSTEM_VECTORS = 64 };
    if (vector > VECTOR_AUTOVECTOR && vector < VECTOR_TRAP)
        return routine_address(ROUTINE_LEVEL_1 + vector - VECTOR_AUTOVECTOR - 1);
    return vector >= VECTOR_BUS_ERROR && vector < SYSTEM_VECTORS ? ROM_EXCEPTIONS + 2 * vector : 0;
}

const char *os_routine_name(const Os *os, uint32_t address)
{
    Place place = locate(address);
    OsLibrary library = library_at(&os->state, address);
    if (library < LIBRARY_COUNT && address < library_base(&os->state, library))
        place = locate(call_address(library, library_base(&os->state, library) - address + LIB_VECTSIZE - 1));
    switch (place.kind) {
    case IN_LIBRARY: return library_function_name(os->state.library_names[place.number], place.offset);
    case IN_SYSTEM: return place.number >= ROUTINE_DISPATCH ? "the system's interrupt handler" : "the system";
    case IN_EXCEPTION: return "the system's exception handler";
    default: return NULL;
    }
}

void stop_unserved(System *system, OsLibrary library, unsigned offset)
{
    const char *name = system->state->library_names[library], *function = library_function_name(name, offset);
    stop_in_call(system, OS_UNSERVED_CALL, "the program calls %s's %s (-%u), which rastertime does not provide", name,
                 function ? function : "function", offset);
}

/* A task can have its own handler for all exceptions, which finds the vector's number on the stack. */
static void serve_exception(System *system, unsigned vector)
{
    uint32_t handler = guest_long(system, this_task(system) + TC_TRAPCODE);
    if (!handler) {
        stop_at_exception(system, vector);
        return;
    }
    guest_push(system, vector);
    system->cpu->pc = handler;
}

unsigned os_trap(Os *os, const OsHost *host, uint32_t address)
{
    System system = {os, &os->state, host, host->cpu, host->cpu->d, host->cpu->a, 0};
    Place place = locate(address);
    const uint16_t *word = word_at(place);
    if (word && *word == SERVE) {
        system.clocks = place.kind == IN_LIBRARY ? CALL_CLOCKS : 0;
        place.routine->serve(&system);
    } else if (place.kind == IN_EXCEPTION) {
        serve_exception(&system, place.number);
    } else if (place.kind == IN_LIBRARY && !place.word) {
        stop_unserved(&system, place.number, place.offset);
    } else {
        stop_in_rom(&system, address & M68K_ADDRESS_MASK);
    }
    if (system.clocks > BUSY_SLICE_CLOCKS && place.routine && !place.routine->code && host->cpu->pc == address + 2) {
        guest_push(&system, (uint32_t)MIN(system.clocks, UINT32_MAX));
        host->cpu->pc = routine_address(ROUTINE_BUSY);
        return 0;
    }
    return (unsigned)MIN(system.clocks, BUSY_SLICE_CLOCKS) & ~1U;
}

void serve_nothing(System *system)
{
    (void)system;
}

void serve_zero(System *system)
{
    set_result(system, 0);
}

void serve_true(System *system)
{
    set_result(system, UINT32_MAX);
}
