#include "loop.h"

#include "system.h"

enum { SPRITES = 8, AUDIO_CHANNELS = 4, DRIVES = 4 };
enum { AUTOVECTORS = 24, LAST_LEVEL = 6, VERTB_LEVEL = 3 };
enum { MOST_NTSC_LINES = 288, TOD_MASK = 0xFFFFFF, LONGEST_CLICK_FRAMES = 50 };
enum { USUAL_DIWSTRT = 0x2C81, USUAL_DIWSTOP = 0xF4C1 };
enum { BAR_WORKING = 0x05C, BAR_LATE = 0xF00, BAR_WAITING = 0x040 };

uint16_t loop_hz;
uint32_t loop_frames, loop_late_frames;
InterruptHandler volatile *loop_vectors;
void (*loop_background)(void);

static struct {
    GfxBase *gfx;
    void *view;
    uint16_t dmacon, intena, intreq, adkcon;
    InterruptHandler vectors[LAST_LEVEL + 1];
} saved;

static uint16_t frame_lines;
static uint32_t clock_at_pass;
static bool has_waited;
static volatile uint16_t blanks;

/* Every frame starts here. It empties all eight sprites, and jumps to the game's list through one of two slots. The
 * CPU fills the slot that is not in use and then turns the points with one write, so the copper never meets half of an
 * address. */
static __chip struct {
    CopperStep sprites[2 * SPRITES];
    CopperStep first_slot[2], points, second_slot[2], jump;
    CopperStep blank[5];
    uint32_t empty_sprite[2];
} head;

/* Agnus raises this request on line 0 whether or not its interrupt is on, and it stays until it is cleared. So, unlike
 * a test of the beam, it cannot be missed, seen twice or read in halves. */
static void poll_for_blank(void)
{
    custom.intreq = INT_VERTB;
    while (!(custom.intreqr & INT_VERTB))
        continue;
}

/* The copper and the blitter share this level: tell them apart here if you turn on their interrupts. */
__attribute__((interrupt)) static void on_blank(void)
{
    blanks++;
    custom.intreq = INT_VERTB;
    custom.intreq = INT_VERTB; /* a 68040 can return before one write has reached Paula */
}

/* CIA-B counts lines on every model, where CIA-A may count the mains. It holds still from the high byte to the low. */
static uint32_t read_line_clock(void)
{
    uint32_t lines = ciab.todhi;
    lines = lines << 8 | ciab.todmid;
    return lines << 8 | ciab.todlow;
}

static uint16_t wait_by_polling(void)
{
    poll_for_blank();
    uint32_t now = read_line_clock(), lines = (now - clock_at_pass) & TOD_MASK;
    clock_at_pass = now;
    uint16_t frames = 1;
    for (; lines > frame_lines + frame_lines / 2U; lines -= frame_lines)
        frames++;
    return frames;
}

static uint16_t wait_by_interrupt(void)
{
    uint16_t before = blanks, now;
    while ((now = blanks) == before)
        if (loop_background)
            loop_background();
    uint16_t frames = (uint16_t)(now - clock_at_pass);
    clock_at_pass = now;
    return frames;
}

unsigned loop_wait(void)
{
    if (LOOP_RASTER_BAR)
        custom.color[0] = BAR_WAITING;
    dma_barrier();
    unsigned frames = LOOP_INTERRUPT ? wait_by_interrupt() : wait_by_polling();
    dma_barrier();
    if (!has_waited)
        frames = 1; /* setting up is not being late */
    has_waited = true;
    loop_frames += frames;
    loop_late_frames += frames - 1;
    if (LOOP_RASTER_BAR)
        custom.color[0] = frames == 1 ? BAR_WORKING : BAR_LATE;
    return frames;
}

void loop_show(const CopperStep *list)
{
    bool first_is_in_use = head.points.target == REGISTER(copjmp2);
    copper_point(first_is_in_use ? head.second_slot : head.first_slot, REGISTER(cop2lc), list);
    dma_barrier();
    head.points.target = first_is_in_use ? REGISTER(noop) : REGISTER(copjmp2);
    dma_barrier();
}

unsigned loop_read_input(void)
{
    /* The joystick arrives as a mouse's two counters would: two bits of each, in Gray code. */
    static const uint8_t LOW[4] = {0, INPUT_DOWN, INPUT_DOWN | INPUT_RIGHT, INPUT_RIGHT};
    static const uint8_t HIGH[4] = {0, INPUT_UP, INPUT_UP | INPUT_LEFT, INPUT_LEFT};
    unsigned stick = custom.joy1dat, buttons = ciaa.pra;
    return LOW[stick & 3] | HIGH[stick >> 8 & 3] | (buttons & CIAA_PRA_FIRE ? 0 : INPUT_FIRE) |
           (buttons & CIAA_PRA_LEFT_MOUSE ? 0 : INPUT_QUIT);
}

unsigned loop_beam_line(void)
{
    /* Bit 8 is in another register than the rest, and the beam may move on between two reads. */
    unsigned high, low;
    do {
        high = custom.vposr & 1;
        low = custom.vhposr >> 8;
    } while (high != (custom.vposr & 1U));
    return high << 8 | low;
}

/* The drive that loaded us is still turning, and would be until we quit. Asking also lets its last transfer finish. */
static void stop_drives(void)
{
    static MsgPort port;
    static IOStdReq request;
    port.task = exec_base->this_task;
    long signal = port.task ? (int8_t)CALL(exec_base, EXEC_ALLOC_SIGNAL, d0 = -1) : -1; /* a test ROM has no tasks */
    if (signal < 0)
        return;
    port.node.type = NT_MSGPORT;
    port.signal = (uint8_t)signal;
    port.head = &port.tail;
    port.tail_pred = &port.head;
    request.reply_port = &port;
    request.size = sizeof request;
    for (long unit = 0; unit < DRIVES; unit++) {
        if ((int8_t)CALL(exec_base, EXEC_OPEN_DEVICE, a0 = (long)"trackdisk.device", d0 = unit, a1 = (long)&request,
                         d1 = 0))
            continue;
        request.command = TD_MOTOR;
        request.length = 0;
        CALL(exec_base, EXEC_DO_IO, a1 = (long)&request);
        CALL(exec_base, EXEC_CLOSE_DEVICE, a1 = (long)&request);
    }
    CALL(exec_base, EXEC_FREE_SIGNAL, d0 = signal);
}

/* An interlaced view has a list for each field, so it takes two frames to go. */
static void load_view(void *view)
{
    CALL(saved.gfx, GFX_LOAD_VIEW, a1 = (long)view);
    CALL(saved.gfx, GFX_WAIT_TOF);
    CALL(saved.gfx, GFX_WAIT_TOF);
}

/* Interrupts must be off. DMA stops in the blank, since a sprite that loses it halfway leaves a stripe. */
static void stop_chips(void)
{
    poll_for_blank();
    custom.dmacon = ALL_BITS;
    custom.adkcon = ALL_BITS;
    custom.intreq = ALL_BITS;
    for (unsigned i = 0; i < SPRITES; i++)
        custom.spr[i].ctl = 0;
    for (unsigned i = 0; i < AUDIO_CHANNELS; i++)
        custom.aud[i].vol = 0;
}

/* The system's own idea of PAL or NTSC can be wrong, so this watches one frame. It returns in the blank. */
static void measure_frame(void)
{
    unsigned last = 0;
    for (unsigned line; (line = loop_beam_line()) >= last || last < UINT8_MAX;)
        last = line;
    frame_lines = (uint16_t)(last + 1);
    loop_hz = frame_lines > MOST_NTSC_LINES ? 50 : 60;
}

static void build_head(void)
{
    for (unsigned i = 0; i < SPRITES; i++)
        copper_point(&head.sprites[2 * i], REGISTER(sprpt) + 4 * i, head.empty_sprite);
    head.jump.target = REGISTER(copjmp2);
    head.blank[0] = (CopperStep)COPPER_MOVE(bplcon0, BPLCON0_COLOR);
    head.blank[1] = (CopperStep)COPPER_MOVE(color[0], 0);
    /* The window that the system leaves may open before a game's first list has set its own. */
    head.blank[2] = (CopperStep)COPPER_MOVE(diwstrt, USUAL_DIWSTRT);
    head.blank[3] = (CopperStep)COPPER_MOVE(diwstop, USUAL_DIWSTOP);
    head.blank[4] = (CopperStep)COPPER_END;
    loop_show(head.blank);
}

bool loop_open(unsigned dma)
{
    saved.gfx = (GfxBase *)CALL(exec_base, EXEC_OPEN_LIBRARY, a1 = (long)"graphics.library", d0 = 0);
    if (!saved.gfx)
        return false;
    stop_drives();
    build_head();
    loop_vectors = (InterruptHandler *)vector_base() + AUTOVECTORS;

    /* With no view, ECS and AGA go back to what the first chip set does, and a graphics card lets the picture by. */
    CALL(exec_base, EXEC_FORBID);
    saved.view = saved.gfx->acti_view;
    load_view(NULL);
    CALL(saved.gfx, GFX_OWN_BLITTER);
    CALL(saved.gfx, GFX_WAIT_BLIT);

    saved.intena = custom.intenar;
    custom.intena = ALL_BITS;
    saved.intreq = custom.intreqr;
    saved.dmacon = custom.dmaconr;
    saved.adkcon = custom.adkconr;
    for (unsigned level = 1; level <= LAST_LEVEL; level++)
        saved.vectors[level] = loop_vectors[level];
    stop_chips();
    measure_frame();

    custom.cop1lc = &head;
    custom.copjmp1 = 0;
    custom.dmacon = (uint16_t)(SET | DMA_MASTER | DMA_COPPER | dma);
    has_waited = false;
    if (LOOP_INTERRUPT) {
        loop_vectors[VERTB_LEVEL] = on_blank;
        custom.intena = SET | INT_MASTER | INT_VERTB;
    } else {
        ciab.crb &= (uint8_t)~CIA_CRB_ALARM;
        ciab.todlow = 0; /* starts the line clock, if nothing has yet */
        clock_at_pass = read_line_clock();
    }
    return true;
}

void loop_close(void)
{
    blitter_wait();
    custom.intena = ALL_BITS;
    stop_chips();
    /* The system would take a button that is still down for a click on whatever lies under the pointer. */
    for (unsigned i = 0; i < LONGEST_CLICK_FRAMES && !(ciaa.pra & CIAA_PRA_LEFT_MOUSE); i++)
        poll_for_blank();
    for (unsigned level = 1; level <= LAST_LEVEL; level++)
        loop_vectors[level] = saved.vectors[level];

    /* The system's first list jumps to its second. */
    custom.cop1lc = saved.gfx->copinit;
    custom.cop2lc = saved.gfx->lof_list;
    custom.copjmp1 = 0;
    custom.adkcon = SET | saved.adkcon;
    custom.dmacon = SET | saved.dmacon;
    custom.intreq = SET | saved.intreq;
    custom.intena = SET | saved.intena;

    CALL(saved.gfx, GFX_DISOWN_BLITTER);
    load_view(saved.view);
    CALL(exec_base, EXEC_PERMIT);
    CALL(exec_base, EXEC_CLOSE_LIBRARY, a1 = (long)saved.gfx);
}
