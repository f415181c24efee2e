/* What graphics.library and intuition.library do for a program that takes the display and gives it back. */
#include "amiga/os/rom.h"

enum { BACKGROUND_BLUE = 0x05A, BPLCON0_COLOR = 0x0200, COPPER_END = -2 };

static uint32_t gfx_base(const System *system)
{
    return library_base(system->state, LIBRARY_GRAPHICS);
}

static uint32_t system_view(const System *system)
{
    return library_base(system->state, LIBRARY_INTUITION) + IB_VIEWLORD;
}

static void set_copper_move(const System *system, unsigned index, unsigned reg, uint32_t value)
{
    guest_set_long(system, OS_COPPER_LIST + 4 * index, reg << 16 | (uint16_t)value);
}

static void show_blank_screen(const System *system)
{
    set_copper_move(system, 0, BPLCON0, BPLCON0_COLOR);
    set_copper_move(system, 1, COLOR00, BACKGROUND_BLUE);
    guest_set_long(system, OS_COPPER_LIST + 8, (uint32_t)COPPER_END);
}

void graphics_init(System *system)
{
    uint32_t base = gfx_base(system);
    bool ntsc = system->os->config.ntsc;
    show_blank_screen(system);
    guest_set_long(system, base + GB_ACTIVIEW, system_view(system));
    guest_set_long(system, base + GB_COPINIT, OS_COPPER_LIST);
    guest_set_long(system, base + GB_LOFLIST, OS_COPPER_LIST);
    guest_set_long(system, base + GB_SHFLIST, OS_COPPER_LIST);
    guest_set_word(system, base + GB_DISPLAYFLAGS, ntsc ? DISPLAY_NTSC : DISPLAY_PAL);
    guest_set_word(system, base + GB_NORMALDISPLAYROWS, ntsc ? 200 : 256);
    guest_set_word(system, base + GB_NORMALDISPLAYCOLUMNS, 640);
}

/* The system's list goes on to LOFlist, and some programs show their own by putting it there. */
void graphics_vertical_blank(System *system)
{
    uint32_t list = guest_long(system, gfx_base(system) + GB_LOFLIST);
    bool is_own = list != OS_COPPER_LIST && list && list < system->os->config.chip_size;
    if (is_own) {
        set_copper_move(system, 0, COP2LCH, list >> 16);
        set_copper_move(system, 1, COP2LCL, list);
        set_copper_move(system, 2, COPJMP2, 0);
    } else if (guest_word(system, OS_COPPER_LIST + 8) == COPJMP2) {
        show_blank_screen(system);
    }
    system->state->shows_own_list = is_own;
}

static void load_view(System *system)
{
    guest_set_long(system, gfx_base(system) + GB_ACTIVIEW, system->a[1]);
    guest_set_long(system, gfx_base(system) + GB_LOFLIST, OS_COPPER_LIST);
}

static uint32_t raster_size(const System *system)
{
    return ((uint16_t)system->d[0] + 15U) / 16 * 2 * (uint16_t)system->d[1];
}

static void alloc_raster(System *system)
{
    set_result(system, memory_allocate(system, raster_size(system), MEMF_CHIP));
}

static void free_raster(System *system)
{
    memory_free(system, system->a[0], raster_size(system));
}

static void view_address(System *system)
{
    set_result(system, system_view(system));
}

static void give_time(System *system)
{
    guest_set_long(system, system->a[0], (uint32_t)(microseconds_run(system) / G_USEC_PER_SEC));
    guest_set_long(system, system->a[1], (uint32_t)(microseconds_run(system) % G_USEC_PER_SEC));
}

// clang-format off
static const uint16_t current_time[] = {READ_FRAME_COUNT, SERVE, OPCODE_RTS};
static const uint16_t wait_tof[] = {AWAIT_TOP_OF_FRAME, OPCODE_RTS};
static const uint16_t wait_blit[] = {BTST_CUSTOM(6, DMACONR), BRANCH(NE, -5), OPCODE_RTS};
static const uint16_t only_return[] = {OPCODE_RTS};
static const uint16_t v_beam_pos[] = {
    0x2039, CUSTOM(VPOSR),    /* move.l VPOSR,d0 */
    0xE088,                   /* lsr.l #8,d0 */
    0x0280, LONG_WORD(0x1FF), /* andi.l #$1FF,d0 */
    OPCODE_RTS,
};

const CallTable graphics_calls = {
    [SLOT(222)] = {load_view, NO_CODE},
    [SLOT(228)] = {NULL, CODE(wait_blit)},
    [SLOT(270)] = {NULL, CODE(wait_tof)},
    [SLOT(384)] = {NULL, CODE(v_beam_pos)},
    /* Start-up code blacks out the system's screen, which is never shown. */
    [SLOT(192)] = {serve_nothing, NO_CODE}, /* LoadRGB4 */
    [SLOT(288)] = {serve_nothing, NO_CODE}, /* SetRGB4 */
    [SLOT(582)] = {serve_zero, NO_CODE},    /* GetRGB4 */
    [SLOT(456)] = {NULL, CODE(only_return)}, /* OwnBlitter */
    [SLOT(462)] = {NULL, CODE(only_return)}, /* DisownBlitter */
    [SLOT(492)] = {alloc_raster, NO_CODE},
    [SLOT(498)] = {free_raster, NO_CODE},
};

const CallTable intuition_calls = {
    [SLOT(78)] = {serve_true, NO_CODE},     /* CloseWorkBench */
    [SLOT(84)] = {give_time, CODE(current_time)},
    [SLOT(96)] = {serve_nothing, NO_CODE},  /* DisplayBeep */
    [SLOT(210)] = {serve_true, NO_CODE},    /* OpenWorkBench */
    [SLOT(294)] = {view_address, NO_CODE},
    [SLOT(336)] = {serve_true, NO_CODE},    /* WBenchToBack */
    [SLOT(342)] = {serve_true, NO_CODE},    /* WBenchToFront */
    [SLOT(384)] = {serve_zero, NO_CODE},    /* RemakeDisplay */
    [SLOT(390)] = {serve_zero, NO_CODE},    /* RethinkDisplay */
    [SLOT(414)] = {serve_zero, NO_CODE},    /* LockIBase */
    [SLOT(420)] = {serve_nothing, NO_CODE}, /* UnlockIBase */
};
// clang-format on
