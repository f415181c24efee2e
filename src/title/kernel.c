/* A row takes exactly one line's 76 cycles and has no WSYNC, so the loop can begin at any cycle, and the picture can
 * stand at any pixel. Each comment gives an instruction's cycles, and the cycle of the line at which it ends. */
#include "title/kernel.h"

#include "atari/console.h"

enum {
    RETURN_CYCLES = 6,
    /* An HMOVE that ends here leaves no black bar, and moves an object left by its motion value plus 8. */
    EARLY_HMOVE_CYCLE = 74,
    FIRST_VISIBLE_RESET_CYCLE = 23,
    /* From the top of a row's loop to the end of the first of its four mid-line writes. */
    CYCLES_TO_FIRST_WRITE = 60,
    COLOUR_CYCLES = 13,
};

typedef struct {
    GString *text;
    unsigned cycle; /* from the start of some line */
} Timed;

G_GNUC_PRINTF(4, 5) static void put(Timed *timed, unsigned cycles, const char *why, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *code = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    timed->cycle += cycles;
    g_autofree char *comment =
        g_strdup_printf("%u @%02u%s%s", cycles, (timed->cycle - 1) % LINE_CYCLES + 1, why ? "  " : "", why ? why : "");
    put_code(timed->text, comment, "%s", code);
}

/* Any count but 1. A long wait changes X. */
static void wait_until(Timed *timed, unsigned cycle, const char *label)
{
    enum { PASS_CYCLES = 5, LEAST_FOR_LOOP = 13 };
    unsigned cycles = cycle - timed->cycle;
    g_assert(cycle >= timed->cycle && cycles != 1);
    if (cycles >= LEAST_FOR_LOOP) {
        unsigned passes = (cycles - 1) / PASS_CYCLES - ((cycles - 1) % PASS_CYCLES == 1);
        put(timed, 2, NULL, "ldx #%u", passes);
        g_string_append_printf(timed->text, "%s\n", label);
        put_code(timed->text, "2", "dex");
        put_code(timed->text, "2/3", "bne %s", label);
        timed->cycle += passes * PASS_CYCLES - 1;
    }
    if ((cycle - timed->cycle) % 2)
        put(timed, 3, NULL, "bit TitleRow");
    while (timed->cycle < cycle)
        put(timed, 2, NULL, "nop");
}

/* The four writes are 9 pixels apart and the copies 8, so all land between copies if the first lands 8 to 13 pixels
 * into the strip. A write that ends at cycle c shows from pixel 3c - 67. */
static unsigned first_write_cycle(unsigned left)
{
    return (left + 11 + 67) / 3;
}

/* Counted from the start of the line in which the players are placed. */
static unsigned loop_cycle(unsigned left)
{
    return 2 * LINE_CYCLES + first_write_cycle(left) - CYCLES_TO_FIRST_WRITE;
}

static void add_placing(Draft *draft, const char *name, unsigned left)
{
    g_autofree char *comment = g_strdup_printf(
        "Places the players at pixels %u and %u, and returns at the cycle that their rows begin.", left, left + 8);
    Timed timed = {draft_code(draft, BLOCK_KERNEL, name, comment)->text, 0};
    /* A reset that ends at cycle c puts a player at pixel 3c - 63. */
    unsigned reset_cycle = MAX((left + 63 + 2) / 3, FIRST_VISIBLE_RESET_CYCLE), shift = 3 * reset_cycle - 63 - left;
    put_code(timed.text, NULL, "sta WSYNC");
    for (unsigned player = 0; player < 2; player++) {
        put(&timed, 2, NULL, "lda #$%X0", (shift + player + 8) % 16);
        put(&timed, 3, NULL, "sta HMP%u", player);
    }
    wait_until(&timed, reset_cycle - 3, ".reset");
    put(&timed, 3, NULL, "sta RESP0");
    put(&timed, 3, NULL, "sta RESP1");
    wait_until(&timed, EARLY_HMOVE_CYCLE - 3, ".move");
    put(&timed, 3, "this late, it leaves no black bar", "sta HMOVE");
    wait_until(&timed, loop_cycle(left) - 2 - RETURN_CYCLES - 2, ".start");
    put(&timed, 2, NULL, "clc");
    put(&timed, RETURN_CYCLES, NULL, "rts");
}

static Timed begin_rows(Draft *draft, const char *name, const char *comment, unsigned left, const char *height)
{
    g_autofree char *placing = g_strdup_printf("TitleAt%u", left);
    if (!draft_find(draft, placing))
        add_placing(draft, placing, left);
    Timed timed = {draft_code(draft, BLOCK_KERNEL, name, comment)->text, loop_cycle(left) - 2};
    put_code(timed.text, NULL, "jsr %s", placing);
    put(&timed, 2, NULL, "ldy #%s", height);
    g_string_append(timed.text, ".row\n");
    put(&timed, 2, NULL, "dey");
    put(&timed, 3, NULL, "sty TitleRow");
    return timed;
}

/* Columns 3 to 5 are at TitleSpare, in X and in A. */
static void end_rows(Timed *timed, unsigned left)
{
    put(timed, 3, NULL, "ldy TitleSpare");
    g_assert(timed->cycle == loop_cycle(left) + CYCLES_TO_FIRST_WRITE - 3);
    put(timed, 3, "column 2 takes the place of 0", "sty GRP1");
    put(timed, 3, "column 3 that of 1", "stx GRP0");
    put(timed, 3, "column 4 that of 2", "sta GRP1");
    put(timed, 3, "column 5 that of 3", "sta GRP0");
    put(timed, 4, "the long form makes the line whole", "ldy.w TitleRow");
    put_code(timed->text, "2/3", "bne .row");
    timed->cycle += 2;
    bool line_is_over = timed->cycle + 3 + 3 > 3 * LINE_CYCLES;
    put(timed, 3, NULL, "jmp %s", line_is_over ? "TitleEndRowsLate" : "TitleEndRows");
}

/* Both players take it before the strip begins, so they always match. */
static void put_colour(Timed *timed, const Strip *strip)
{
    enum { BRIGHT_BIT = 0x08 };
    unsigned end = timed->cycle + COLOUR_CYCLES;
    if (strip->colouring == COLOUR_CYCLE) {
        put(timed, 2, NULL, "tya");
        put(timed, 3, NULL, "adc TitleHue");
        if (strip->background & BRIGHT_BIT)
            put(timed, 2, "always darker than the background", "and #$%02X", UINT8_MAX & ~BRIGHT_BIT);
        else
            put(timed, 2, "always brighter than the background", "ora #$%02X", BRIGHT_BIT);
    } else if (strip->colouring == COLOUR_LINES) {
        put(timed, 4, NULL, "lda %s,y", strip->colour);
    } else {
        put(timed, 2, NULL, "lda #%s", strip->colour);
    }
    put(timed, 3, NULL, "sta COLUP0");
    put(timed, 3, NULL, "sta COLUP1");
    wait_until(timed, end, NULL);
}

/* Where the first four columns wait. */
static const char *const HOLDERS[] = {"GRP0", "GRP1", "GRP0", "TitleSpare"};

void kernel_strip(Draft *draft, const char *name, const char *comment, const Strip *strip)
{
    g_autofree char *height = g_strdup_printf("%u", strip->height);
    Timed timed = begin_rows(draft, name, comment, strip->left, height);
    put_colour(&timed, strip);
    for (unsigned column = 0; column < G_N_ELEMENTS(HOLDERS); column++) {
        put(&timed, 4, NULL, "lda %s,y", strip->columns[column]);
        put(&timed, 3, NULL, "sta %s", HOLDERS[column]);
    }
    put(&timed, 4, NULL, "ldx %s,y", strip->columns[4]);
    put(&timed, 4, NULL, "lda %s,y", strip->columns[5]);
    end_rows(&timed, strip->left);
}

void kernel_cells(Draft *draft, unsigned left)
{
    enum { SPARE_CYCLES = 5 };
    Timed timed = begin_rows(draft, "TitleDrawCells", "Draws the six columns that TitleCells points at.", left,
                             "TITLE_TEXT_ROWS");
    wait_until(&timed, timed.cycle + SPARE_CYCLES, NULL);
    for (unsigned column = 0; column < STRIP_COLUMNS; column++) {
        put(&timed, 5, NULL, "lda (TitleCells + %u),y", 2 * column);
        if (column < G_N_ELEMENTS(HOLDERS))
            put(&timed, 3, NULL, "sta %s", HOLDERS[column]);
        else if (column + 1 < STRIP_COLUMNS)
            put(&timed, 2, NULL, "tax");
    }
    end_rows(&timed, left);
}
