#include "support/random_amiga.h"

#include "amiga/registers.h"

#include <stdarg.h>

enum { LIST_INSTRUCTIONS = 400, CPU_ACTIONS = 150 };

/* A program does only some kinds of thing, so that quiet stretches and rare meetings both occur. */
typedef enum { PLANES, EXTENT, SPRITES, AUDIO, BLITS, INTERRUPTS, SWITCHES, COLOURS, TOPIC_COUNT } Topic;

typedef struct {
    GRand *rand;
    GString *text;
    unsigned topics, labels;
    gboolean in_list, list_blits;
} Author;

static unsigned below(Author *author, unsigned limit)
{
    return (unsigned)g_rand_int_range(author->rand, 0, (gint32)limit);
}

static gboolean one_in(Author *author, unsigned odds)
{
    return !below(author, odds);
}

static unsigned any_word(Author *author)
{
    return below(author, 0x10000);
}

static unsigned arena_word(Author *author)
{
    return RANDOM_ARENA + 2 * below(author, RANDOM_ARENA_SIZE / 2);
}

/* Instructions are separated by " / ", and "@" is a label of this call's own. */
static G_GNUC_PRINTF(2, 3) void say(Author *author, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_vprintf(lines, format, arguments);
    va_end(arguments);
    g_autofree char *label = g_strdup_printf("l%u", author->labels++);
    g_string_replace(lines, " / ", "\n ", 0);
    g_string_replace(lines, "@", label, 0);
    g_string_append_printf(author->text, " %s\n", lines->str);
}

static void write_register(Author *author, unsigned reg, unsigned value)
{
    if (author->in_list)
        say(author, "dc.w %u,%u", reg, value & 0xFFFF);
    else
        say(author, "move.w #%u,%u(a5)", value & 0xFFFF, reg);
}

static void write_pointer(Author *author, unsigned reg, unsigned address)
{
    write_register(author, reg, address >> 16);
    write_register(author, reg + 2, address);
}

static void wait_for_blitter(Author *author)
{
    if (author->in_list)
        say(author, "dc.w 1,0");
    else if (one_in(author, 3))
        say(author, "@: move.w %u(a5),d0 / and.w #$4000,d0 / bne @", DMACONR);
    else
        say(author, "@: btst #6,%u(a5) / bne.s @", DMACONR);
}

static void start_blit(Author *author)
{
    static const unsigned minterms[] = {0x00, 0xF0, 0xCA, 0xFC, 0x4A};
    gboolean line = one_in(author, 4), wide = one_in(author, 4);
    if (!one_in(author, 12))
        wait_for_blitter(author);
    unsigned con0 = any_word(author) & (one_in(author, 2) ? 0xFFFF : 0x0FFF);
    con0 = one_in(author, 2) ? (con0 & 0xFF00) | minterms[below(author, G_N_ELEMENTS(minterms))] : con0;
    unsigned con1 = any_word(author) & (line ? 0xF05C : one_in(author, 4) ? 0xF01E : 0xF002);
    /* Which dots are left out is settled at the start, so nothing may disturb such a line. */
    gboolean single_dots = line && !author->list_blits && one_in(author, 2);
    if (single_dots)
        wait_for_blitter(author);
    write_register(author, BLTCON0, con0 | (one_in(author, 4) ? 0 : line ? 0x0B00 : BLTCON0_USED));
    write_register(author, BLTCON1, con1 | (line ? BLTCON1_LINE : 0) | (single_dots ? BLTCON1_SING : 0));
    unsigned near = arena_word(author);
    for (unsigned channel = 0; channel < 4; channel++) {
        gboolean edits_list = channel == 3 && !line && one_in(author, 60);
        write_pointer(author, BLTCPTH + 4 * channel,
                      edits_list          ? RANDOM_LIST + 2 * below(author, LIST_INSTRUCTIONS)
                      : one_in(author, 2) ? near + 2 * below(author, 4)
                                          : arena_word(author));
        write_register(author, BLTCMOD + 2 * channel, below(author, 60) - 40);
        if (one_in(author, 2))
            write_register(author, channel < 3 ? BLTCDAT + 2 * channel : BLTAFWM + 2 * below(author, 2),
                           any_word(author));
    }
    if (line)
        write_register(author, BLTAPTL, below(author, 64) - 32);
    write_register(author, BLTSIZE, (1 + below(author, line ? 150 : 40)) << 6 | (1 + below(author, wide ? 63 : 5)));
    if (single_dots)
        wait_for_blitter(author);
}

static void write_about(Author *author, Topic topic)
{
    switch (topic) {
    case PLANES:
        if (one_in(author, 4))
            write_register(author, BPLCON0, any_word(author) & (one_in(author, 4) ? 0xFE04 : 0x7200));
        else if (one_in(author, 4))
            write_register(author, BPL1MOD + 2 * below(author, 2), below(author, 16) - 48);
        else
            write_pointer(author, BPL1PTH + 4 * below(author, 6), arena_word(author));
        break;
    case EXTENT:
        if (one_in(author, 4))
            write_register(author, DIWSTRT + 2 * below(author, 2), any_word(author));
        else if (one_in(author, 2))
            write_register(author, DDFSTRT, below(author, one_in(author, 4) ? 256 : 0x50));
        else
            write_register(author, DDFSTOP, 255 - below(author, one_in(author, 4) ? 256 : 0x60));
        break;
    case SPRITES:
        if (one_in(author, 2))
            write_pointer(author, SPR0PTH + 4 * below(author, 8), arena_word(author));
        else
            write_register(author, SPR0POS + 2 * below(author, 32), any_word(author) & 0xFFF9);
        break;
    case AUDIO: {
        unsigned channel = 16 * below(author, 4);
        write_pointer(author, AUD0LCH + channel, arena_word(author));
        write_register(author, AUD0LEN + channel, 1 + below(author, 12));
        write_register(author, AUD0PER + channel, 100 + below(author, 300));
        write_register(author, DMACON, (one_in(author, 4) ? 0 : SETCLR) | 1U << channel / 16);
        break;
    }
    case BLITS:
        if (!author->in_list || (author->list_blits && one_in(author, 6)))
            start_blit(author);
        break;
    case INTERRUPTS:
        write_register(author, one_in(author, 3) ? INTENA : INTREQ,
                       (one_in(author, 4) ? 0 : SETCLR) | 1U << below(author, 15));
        break;
    case SWITCHES: {
        unsigned bit = 1U << (5 + below(author, 6));
        write_register(author, DMACON, bit);
        if (bit != DMACON_BLTPRI || one_in(author, 2))
            write_register(author, DMACON, SETCLR | bit);
        break;
    }
    default: write_register(author, one_in(author, 8) ? BPL1DAT : COLOR00 + 2 * below(author, 32), any_word(author));
    }
}

static void write_something(Author *author)
{
    Topic topic = below(author, TOPIC_COUNT);
    if (author->topics >> topic & 1)
        write_about(author, topic);
}

static void poll_something(Author *author)
{
    switch (below(author, 10)) {
    case 0:
        say(author, "move.b 6(a5),d1 / addq.b #3,d1 / @: cmp.b 6(a5),d1 / beq @ / @x: cmp.b 6(a5),d1 / bhi @x");
        break;
    case 1: say(author, "@: move.l 4(a5),d0 / and.l #$300,d0 / cmp.l #%u,d0 / bne @", below(author, 4) << 8); break;
    case 2: say(author, "@: move.l 4(a5),d0 / lsr.l #8,d0 / btst #%u,d0 / beq @", below(author, 3)); break;
    case 3: say(author, "@: move.w 6(a5),d2 / btst #%u,d2 / bne @", 4 + below(author, 7)); break;
    case 4: say(author, "@: addq.l #1,d6 / btst #1,6(a5) / bne @"); break;
    case 5: say(author, "@: btst #6,$bfe001 / beq.s @x / btst #2,6(a5) / bne @ / @x:"); break;
    case 6:
        say(author, "move.w %u,d3 / @: cmp.w %u,d3 / bne.s @x / btst #3,6(a5) / bne @ / @x:", RANDOM_FLAG, RANDOM_FLAG);
        break;
    case 8:
        say(author, "move.l #%u,d1 / @: move.l 4(a5),d0 / and.l d1,d0 / bne @", 0x300 | (any_word(author) & 0x40));
        break;
    case 7:
        say(author, "lea %u,a0 / move.w (a0),d3 / @: btst #2,6(a5) / beq.s @x / cmp.w (a0),d3 / beq @ / @x:",
            arena_word(author));
        break;
    default:
        if (one_in(author, 8))
            say(author, one_in(author, 2) ? "stop #$2000" : "clr.w $400 / @: tst.w $400 / beq @");
    }
}

static void act(Author *author)
{
    static const unsigned readable[] = {DMACONR, VPOSR, VHPOSR, VHPOSR, INTREQR, CLXDAT};
    switch (below(author, 12)) {
    case 0: poll_something(author); break;
    case 1: say(author, "add.w %u(a5),d7 / rol.l #3,d7", readable[below(author, G_N_ELEMENTS(readable))]); break;
    case 2:
        say(author, "lea %u,a0 / moveq #%u,d0 / @: add.%c d7,(a0)+ / dbf d0,@", arena_word(author), below(author, 30),
            "bwl"[below(author, 3)]);
        break;
    case 3: say(author, "add.l %u,d7 / mulu d7,d5", arena_word(author)); break;
    case 4:
        if (one_in(author, 10))
            say(author, "tst.w %u(a5)", COPJMP1 + 2 * below(author, 2));
        else if (one_in(author, 2))
            say(author, "eori.w #2,%u", RANDOM_LIST + 2 + 4 * below(author, LIST_INSTRUCTIONS / 4));
        break;
    default: write_something(author);
    }
}

static void write_list(Author *author)
{
    author->in_list = TRUE;
    say(author, "list:");
    for (unsigned channel = 0; channel < 8; channel++) {
        write_pointer(author, BPL1PTH + 4 * (channel % 6), arena_word(author));
        write_pointer(author, SPR0PTH + 4 * channel, arena_word(author));
    }
    unsigned pace = 1 + below(author, 12);
    for (unsigned line = below(author, 40), i = 0; i < LIST_INSTRUCTIONS && line < 256; i++) {
        if (one_in(author, 4)) {
            line += below(author, pace);
            say(author, "dc.w %u,%u", (line & 255) << 8 | below(author, 256) | 1,
                one_in(author, 5) ? any_word(author) | 0x7F00 : 0xFFFE);
        }
        write_something(author);
    }
    if (one_in(author, 8))
        write_register(author, COPJMP2, 0);
    say(author, "dc.w $ffff,$fffe / list_end:");
}

char *random_amiga_program(GRand *rand)
{
    Author state = {.rand = rand, .text = g_string_new(NULL)}, *author = &state;
    state.topics = any_word(author) | (one_in(author, 2) ? 1U << BLITS : 0);
    state.list_blits = one_in(author, 3);
    say(author, "lea $dff000,a5 / lea handler(pc),a0 / lea $64,a1 / moveq #5,d0 / @: move.l a0,(a1)+ / dbf d0,@");
    say(author, "lea list(pc),a0 / lea %u,a1 / move.w #(list_end-list)/4-1,d0 / @: move.l (a0)+,(a1)+ / dbf d0,@",
        RANDOM_LIST);
    write_pointer(author, COP1LCH, RANDOM_LIST);
    write_pointer(author, COP2LCH, RANDOM_LIST + 4 * below(author, 32));
    write_pointer(author, DIWSTRT, 0x2C812CC1);
    write_pointer(author, DDFSTRT, 0x003800D0);
    write_pointer(author, BPL1MOD, 0xFFDAFFD8);
    for (unsigned colour = 0; colour < 32; colour++)
        write_register(author, COLOR00 + 2 * colour, any_word(author));
    write_register(author, BPLCON0, any_word(author) & (one_in(author, 4) ? 0xF200 : 0x7200));
    write_register(author, COPCON, COPCON_CDANG);
    write_register(author, INTENA, SETCLR | INT_INTEN | INT_VERTB | (any_word(author) & 0x3FFF));
    write_register(author, DMACON, 0x83C0 | (any_word(author) & (DMACON_SPREN | DMACON_BLTPRI)));
    say(author, "move.w #$2000,sr / again:");
    for (int i = 0; i < CPU_ACTIONS; i++)
        act(author);
    say(author, "bra again / handler: add.w 6(a5),d7 / add.w (sp),d7 / add.l d0,d7 / add.l d2,d7 / addq.w #1,%u",
        RANDOM_FLAG);
    say(author, "move.w #$7fff,%u(a5) / rte", INTREQ);
    write_list(author);
    return g_string_free(state.text, FALSE);
}
