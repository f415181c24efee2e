/* Libraries' bases and jump tables, and exec's functions that have no file of their own. */
#include "amiga/m68k/alu.h"
#include "amiga/os/rom.h"

#include <string.h>

enum { OPEN_CLOCKS = 1500 };

void library_create(System *system, OsLibrary library, const char *name)
{
    uint32_t base = library_base(system->state, library), start = base - LIBRARY_BASE_OFFSET;
    uint16_t table[LIBRARY_VECTORS][LIB_VECTSIZE / 2];
    for (unsigned i = 0; i < LIBRARY_VECTORS; i++) {
        uint32_t target = call_address(library, LIBRARY_BASE_OFFSET - i * LIB_VECTSIZE);
        table[i][0] = GUINT16_TO_BE(OPCODE_JMP_LONG);
        table[i][1] = GUINT16_TO_BE((uint16_t)(target >> 16));
        table[i][2] = GUINT16_TO_BE((uint16_t)target);
    }
    guest_write(system, start, table, sizeof table);
    g_strlcpy(system->state->library_names[library], name, OS_NAME_SIZE);
    guest_write(system, start + LIBRARY_NAME_OFFSET, system->state->library_names[library], OS_NAME_SIZE);
    guest_set_byte(system, base + LN_TYPE, NT_LIBRARY);
    guest_set_long(system, base + LN_NAME, start + LIBRARY_NAME_OFFSET);
    guest_set_word(system, base + LIB_NEGSIZE, LIBRARY_BASE_OFFSET);
    guest_set_word(system, base + LIB_VERSION, KICKSTART_1_3);
}

/* What comes with the system. A program that looks for anything else must be told that it is not there. */
static bool comes_with_system(const char *name)
{
    // clang-format off
    static const char *const names[] = {
        "exec.library", "graphics.library", "intuition.library", "dos.library", "layers.library", "expansion.library",
        "diskfont.library", "icon.library", "translator.library", "utility.library", "asl.library", "gadtools.library",
        "iffparse.library", "keymap.library", "workbench.library", "mathffp.library", "mathtrans.library",
        "mathieeesingbas.library", "mathieeesingtrans.library", "mathieeedoubbas.library", "mathieeedoubtrans.library",
        "ciaa.resource", "ciab.resource", "disk.resource", "misc.resource", "potgo.resource",
        "audio.device", "console.device", "gameport.device", "input.device", "keyboard.device", "narrator.device",
        "parallel.device", "printer.device", "serial.device", "timer.device", "trackdisk.device", NULL,
    };
    // clang-format on
    return g_strv_contains(names, name);
}

uint32_t library_open(System *system, uint32_t name_address)
{
    char name[OS_NAME_SIZE];
    guest_string(system, name_address, name, sizeof name);
    system->clocks += OPEN_CLOCKS;
    for (OsLibrary library = 0; library < LIBRARY_COUNT && comes_with_system(name); library++) {
        if (!*system->state->library_names[library])
            library_create(system, library, name);
        if (!strcmp(system->state->library_names[library], name))
            return library_base(system->state, library);
    }
    g_strlcpy(system->state->missing_file, name, OS_PATH_SIZE);
    return 0;
}

OsLibrary library_at(const OsState *state, uint32_t address)
{
    return MIN((address - state->area) / LIBRARY_SPACE, (uint32_t)LIBRARY_COUNT);
}

/* Any version will do: a function that we lack is named when it is called. */
static void open_library(System *system)
{
    set_result(system, library_open(system, system->a[1]));
}

static void set_function(System *system)
{
    uint32_t vector = system->a[1] + sign_extend(system->a[0], SIZE_WORD), old = guest_long(system, vector + 2);
    guest_set_word(system, vector, OPCODE_JMP_LONG);
    guest_set_long(system, vector + 2, system->d[0]);
    set_result(system, old);
}

/* The function at a5 ends with RTE. */
static void supervisor(System *system)
{
    unsigned sr = m68k_sr(system->cpu);
    m68k_set_sr(system->cpu, sr | SR_SUPERVISOR);
    guest_push(system, system->cpu->pc);
    system->a[7] -= 2;
    guest_set_word(system, system->a[7], sr);
    system->cpu->pc = system->a[5];
}

/* The program keeps its own stack. */
static void super_state(System *system)
{
    M68k *cpu = system->cpu;
    set_result(system, m68k_is_supervisor(cpu) ? 0 : cpu->other_sp);
    if (!m68k_is_supervisor(cpu))
        cpu->other_sp = cpu->a[7];
    cpu->system |= SR_SUPERVISOR;
}

static void user_state(System *system)
{
    if (!system->d[0])
        return;
    system->cpu->other_sp = system->d[0];
    system->cpu->system &= (uint16_t)~SR_SUPERVISOR;
}

/* The program goes on in the mode that it had. */
static void set_sr(System *system)
{
    unsigned old = m68k_sr(system->cpu), mask = system->d[1] & ~(unsigned)SR_SUPERVISOR;
    m68k_set_sr(system->cpu, (old & ~mask) | (system->d[0] & mask));
    system->d[0] = old;
}

static void get_cc(System *system)
{
    system->d[0] = (uint8_t)m68k_sr(system->cpu);
}

static void swap_with(const System *system, uint32_t address, uint32_t *value)
{
    uint32_t old = guest_long(system, address);
    guest_set_long(system, address, *value);
    *value = old;
}

/* The structure at a0 holds the other stack's bounds and pointer. */
static void stack_swap(System *system)
{
    uint32_t back = guest_long(system, system->a[7]);
    for (uint32_t offset = 0; offset <= TC_SPUPPER - TC_SPLOWER; offset += 4) {
        uint32_t bound = guest_long(system, this_task(system) + TC_SPLOWER + offset);
        swap_with(system, system->a[0] + offset, &bound);
        guest_set_long(system, this_task(system) + TC_SPLOWER + offset, bound);
    }
    system->a[7] += 4;
    swap_with(system, system->a[0] + STK_POINTER, &system->a[7]);
    guest_push(system, back);
}

static void alert(System *system)
{
    stop_in_call(system, OS_ALERT, "the program calls Alert with the number $%08X", system->d[7]);
}

static void cold_reboot(System *system)
{
    stop_in_call(system, OS_ROM_JUMP, "the program calls ColdReboot");
}

static void raw_put_char(System *system)
{
    console_print(system, &(uint8_t){(uint8_t)system->d[0]}, (uint8_t)system->d[0] != 0);
}

static void format_on_stack(System *system)
{
    char text[FORMAT_SIZE];
    system->d[2] = format_text(system, system->a[0], system->a[1], text);
    system->a[4] = system->a[7];
    guest_write(system, system->a[4], text, (uint32_t)strlen(text) + 1);
}

// clang-format off
static const uint16_t raw_do_fmt[] = {
    0x48E7, 0x2018,                 /* movem.l d2/a3-a4,-(sp) */
    0x4FEF, (uint16_t)-FORMAT_SIZE, /* lea -size(sp),sp */
    SERVE,
    0x1014, 0x4E92,                 /* move.b (a4),d0; jsr (a2) */
    0x4A1C, BRANCH(NE, -4),         /* tst.b (a4)+ */
    0x4FEF, FORMAT_SIZE,            /* lea size(sp),sp */
    0x2002,                         /* move.l d2,d0 */
    0x4CDF, 0x1804,                 /* movem.l (sp)+,d2/a3-a4 */
    OPCODE_RTS,
};

const CallTable exec_calls = {
    [SLOT(30)] = {supervisor, NO_CODE},
    [SLOT(108)] = {alert, NO_CODE},
    [SLOT(144)] = {set_sr, NO_CODE},
    [SLOT(150)] = {super_state, NO_CODE},
    [SLOT(156)] = {user_state, NO_CODE},
    [SLOT(408)] = {open_library, NO_CODE},  /* OldOpenLibrary */
    [SLOT(414)] = {serve_nothing, NO_CODE}, /* CloseLibrary */
    [SLOT(420)] = {set_function, NO_CODE},
    [SLOT(498)] = {open_library, NO_CODE},  /* OpenResource */
    [SLOT(504)] = {serve_nothing, NO_CODE}, /* RawIOInit */
    [SLOT(516)] = {raw_put_char, NO_CODE},
    [SLOT(522)] = {format_on_stack, CODE(raw_do_fmt)},
    [SLOT(528)] = {get_cc, NO_CODE},
    [SLOT(552)] = {open_library, NO_CODE},
    [SLOT(636)] = {serve_nothing, NO_CODE}, /* CacheClearU */
    [SLOT(642)] = {serve_nothing, NO_CODE}, /* CacheClearE */
    [SLOT(648)] = {serve_zero, NO_CODE},    /* CacheControl */
    [SLOT(726)] = {cold_reboot, NO_CODE},
    [SLOT(732)] = {stack_swap, NO_CODE},
};
// clang-format on
