/* Loads a program, and lays out the system as a command line would leave it. */
#include "amiga/os/rom.h"

#include <string.h>

/* Before each hunk lie its size and a pointer to the next. */
enum { SEGMENT_HEADER = 8, SEGMENT_ALIGNMENT = 8 };
enum { PAL_ECLOCK_HZ = 709379, NTSC_ECLOCK_HZ = 715909, KICKSTART_1_3_REVISION = 5 };
enum { SYSTEM_SIGNALS = 0xFFFF, SIGB_DOS = 8, INTB_BLIT = 6 };

static uint64_t segment_size(const Hunk *hunk)
{
    return ((uint64_t)hunk->size + SEGMENT_HEADER + SEGMENT_ALIGNMENT - 1) / SEGMENT_ALIGNMENT * SEGMENT_ALIGNMENT;
}

static uint32_t requirements_of(const Hunk *hunk)
{
    return hunk->memory == MEMORY_CHIP ? MEMF_CHIP : hunk->memory == MEMORY_FAST ? MEMF_FAST : 0;
}

/* The bytes of each kind of RAM that the hunks ask for. */
typedef struct {
    uint64_t chip, fast;
    bool overflowed; /* some hunk went to chip RAM for want of other */
    bool fits;
} Demand;

static Demand place_hunks(System *system, const Executable *executable, uint32_t *addresses, uint32_t manner)
{
    Demand demand = {.fits = true};
    system->state->block_count = 0;
    for (size_t i = 0; i < executable->hunk_count; i++) {
        const Hunk *hunk = &executable->hunks[i];
        uint64_t size = segment_size(hunk);
        uint32_t segment = memory_allocate(system, (uint32_t)MIN(size, UINT32_MAX), requirements_of(hunk) | manner);
        addresses[i] = segment + SEGMENT_HEADER;
        demand.fits &= segment != 0;
        if (hunk->memory == MEMORY_FAST || segment >= OS_FAST_START) {
            demand.fast += size;
        } else {
            demand.chip += size;
            demand.overflowed |= hunk->memory != MEMORY_CHIP;
        }
    }
    return demand;
}

static bool refuse(System *system, Demand demand, GError **error)
{
    system->state->block_count = 0;
    uint64_t chip = memory_available(system, MEMF_CHIP), fast = memory_available(system, MEMF_FAST);
    bool lacks_chip = demand.chip > chip;
    uint64_t needed = lacks_chip ? demand.chip : demand.fast, room = lacks_chip ? chip : fast;
    if (needed <= room)
        return fail(error, "the program does not fit in memory: no piece of RAM is large enough for one of its hunks");
    return fail(error,
                "the program is too big for %s RAM by %" G_GUINT64_FORMAT " bytes: it needs %" G_GUINT64_FORMAT
                "%s, and %" G_GUINT64_FORMAT " are free",
                lacks_chip ? "chip" : "fast", needed - room, needed,
                lacks_chip && demand.overflowed ? " with the hunks that fit nowhere else" : "", room);
}

static bool load_hunk(const System *system, const Executable *executable, const uint32_t *addresses, size_t index,
                      GError **error)
{
    const Hunk *hunk = &executable->hunks[index];
    uint32_t start = addresses[index];
    guest_set_long(system, start - SEGMENT_HEADER, hunk->size + SEGMENT_HEADER);
    guest_set_long(system, start - 4, index + 1 < executable->hunk_count ? to_bptr(addresses[index + 1] - 4) : 0);
    guest_write(system, start, hunk->bytes, MIN(hunk->stored, hunk->size));
    for (size_t i = 0; i < hunk->relocation_count; i++) {
        Relocation relocation = hunk->relocations[i];
        if (relocation.target >= executable->hunk_count || (uint64_t)relocation.at + 4 > hunk->size)
            return fail(error, "a relocation of hunk %zu lies outside the program", index);
        uint32_t at = start + relocation.at;
        guest_set_long(system, at, guest_long(system, at) + addresses[relocation.target]);
    }
    return true;
}

static void init_exec(System *system)
{
    const OsConfig *config = &system->os->config;
    uint32_t base = library_base(system->state, LIBRARY_EXEC);
    guest_set_long(system, ABS_EXEC_BASE, base);
    for (unsigned vector = VECTOR_BUS_ERROR; os_default_vector(vector); vector++)
        guest_set_long(system, 4 * vector, os_default_vector(vector));
    for (uint32_t list = EXEC_MEM_LIST; list <= EXEC_TASK_WAIT; list += EXEC_LIST_SIZE)
        list_init(system, base + list);
    /* Old programs know that graphics.library is the third in the list, and the blitter interrupt's data. */
    static const char *const names[LIBRARY_FIRST_OTHER] = {"exec.library", "intuition.library", "graphics.library",
                                                           "dos.library",  "ciaa.resource",     "ciab.resource"};
    for (OsLibrary library = 0; library < LIBRARY_FIRST_OTHER; library++) {
        library_create(system, library, names[library]);
        if (library <= LIBRARY_DOS)
            list_add_tail(system, base + EXEC_LIB_LIST, library_base(system->state, library));
    }
    guest_set_long(system, base + EXEC_INT_VECTS + INTB_BLIT * IV_SIZE, library_base(system->state, LIBRARY_GRAPHICS));
    guest_set_word(system, base + EXEC_SOFT_VER, KICKSTART_1_3_REVISION);
    guest_set_long(system, base + EXEC_CHK_BASE, ~base);
    guest_set_long(system, base + EXEC_SYS_STK_UPPER, system->state->stack + STACK_SIZE);
    guest_set_long(system, base + EXEC_SYS_STK_LOWER, system->state->stack);
    guest_set_long(system, base + EXEC_MAX_LOC_MEM, config->chip_size);
    guest_set_long(system, base + EXEC_MAX_EXT_MEM, config->slow_size ? OS_SLOW_START + config->slow_size : 0);
    guest_set_long(system, base + EXEC_THIS_TASK, this_task(system));
    guest_set_byte(system, base + EXEC_ID_NEST_CNT, UINT8_MAX);
    guest_set_byte(system, base + EXEC_TD_NEST_CNT, UINT8_MAX);
    guest_set_byte(system, base + EXEC_VBLANK_FREQUENCY, config->ntsc ? 60 : 50);
    guest_set_byte(system, base + EXEC_POWER_SUPPLY_FREQUENCY, config->ntsc ? 60 : 50);
    guest_set_long(system, base + EXEC_ECLOCK_FREQUENCY, config->ntsc ? NTSC_ECLOCK_HZ : PAL_ECLOCK_HZ);
}

static void init_process(System *system, uint32_t first_hunk)
{
    static const char command_name[] = "\7program"; /* its length comes first */
    uint32_t task = this_task(system), area = system->state->area, stack = system->state->stack;
    guest_set_byte(system, task + LN_TYPE, NT_PROCESS);
    guest_set_long(system, task + LN_NAME, area + AREA_COMMAND_NAME + 1);
    guest_set_long(system, task + TC_SIGALLOC, SYSTEM_SIGNALS);
    guest_set_long(system, task + TC_SPLOWER, stack - STACK_SIZE);
    guest_set_long(system, task + TC_SPUPPER, stack);
    port_init(system, task + PR_MSGPORT, SIGB_DOS);
    guest_set_long(system, task + PR_STACKSIZE, STACK_SIZE);
    guest_set_long(system, task + PR_CLI, to_bptr(area + AREA_CLI));
    guest_set_long(system, task + PR_RETURNADDR, stack);
    guest_set_long(system, stack, STACK_SIZE);
    guest_set_long(system, area + AREA_CLI + CLI_COMMANDNAME, to_bptr(area + AREA_COMMAND_NAME));
    guest_set_long(system, area + AREA_CLI + CLI_MODULE, to_bptr(first_hunk - 4));
    guest_write(system, area + AREA_COMMAND_NAME, command_name, sizeof command_name);
    guest_set_byte(system, area + AREA_ARGUMENTS, '\n');
}

static void init_cpu(System *system, uint32_t first_hunk)
{
    uint32_t start = routine_address(ROUTINE_START);
    M68k *cpu = system->cpu;
    *cpu = (M68k){.pc = start, .ir = os_rom_word(start), .irc = os_rom_word(start + 2)};
    m68k_set_sr(cpu, SR_SUPERVISOR | SR_MASK);
    cpu->a[7] = system->state->stack + STACK_SIZE;
    cpu->other_sp = system->state->stack;
    cpu->a[0] = system->state->area + AREA_ARGUMENTS;
    cpu->d[0] = 1; /* their length */
    /* The shell is BCPL, whose calls leave this. Packers such as Shrinkler find their other hunks through it. */
    cpu->a[3] = first_hunk - 4;
    cpu->a[4] = first_hunk;
}

bool os_boot(Os *os, const OsHost *host, OsConfig config, const Executable *executable, uint32_t *addresses,
             GError **error)
{
    memset(os, 0, sizeof *os);
    os->config = config;
    System system = {os, &os->state, host, host->cpu, host->cpu->d, host->cpu->a, 0};
    /* The system keeps out of chip RAM if it can. */
    uint32_t other_start = config.slow_size ? OS_SLOW_START : OS_FAST_START;
    uint32_t other_size = config.slow_size ? config.slow_size : config.fast_size;
    bool has_other = other_size >= AREA_SIZE + 2 * STACK_SIZE;
    os->state.area = has_other ? other_start : CHIP_RESERVED;
    os->state.stack = has_other ? other_start + other_size - STACK_SIZE : CHIP_RESERVED + AREA_SIZE + STACK_SIZE;

    if (!executable->hunk_count)
        return fail(error, "the program is empty");
    Demand demand = place_hunks(&system, executable, addresses, 0);
    if (!demand.fits || demand.overflowed)
        demand = place_hunks(&system, executable, addresses, MEMF_PACKED);
    if (os->stop.kind != OS_RUNNING)
        return fail(error, "%s", os->stop.text);
    if (!demand.fits)
        return refuse(&system, demand, error);
    for (size_t i = 0; i < executable->hunk_count; i++)
        if (!load_hunk(&system, executable, addresses, i, error))
            return false;
    os->shortage = (OsShortage){0};
    init_exec(&system);
    init_process(&system, addresses[0]);
    graphics_init(&system);
    dos_init(&system);
    init_cpu(&system, addresses[0]);
    return true;
}
