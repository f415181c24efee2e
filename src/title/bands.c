#include "title/bands.h"

#include "title/kernel.h"

#include <string.h>

/* A frame of the art, shown for so many of the television's. */
typedef struct {
    unsigned frame, ticks;
} Step;

typedef struct {
    Draft *draft;
    const TitleSpec *spec;
    const Band *band;
    char name[sizeof "TitleBand4294967295"];
    unsigned number;
    Step steps[MAX_TITLE_STEPS];
    unsigned step_count;
    GHashTable *kernels; /* from what a kernel draws to its label */
} BandWriter;

static bool frames_match(const Art *art, unsigned one, unsigned other)
{
    return memcmp(art_row(art, one, 0), art_row(art, other, 0), (size_t)art->width * art->height) == 0 &&
           memcmp(art->colours + one * art->height, art->colours + other * art->height, art->height) == 0;
}

/* Times are rounded from the start, so that the errors do not add up. Both halves of a wide frame must be shown. */
static bool find_steps(BandWriter *writer, unsigned most_frames, GError **error)
{
    const Art *art = writer->band->art;
    unsigned rate_hz = writer->spec->tv == TV_PAL ? 50 : 60, centiseconds = 0, shown = 0;
    bool moves = false;
    for (unsigned frame = 0; frame < MIN(art->frame_count, most_frames); frame++)
        moves = moves || !frames_match(art, 0, frame);
    writer->step_count = !moves;
    for (unsigned frame = 0; moves && frame < MIN(art->frame_count, most_frames); frame++) {
        centiseconds += art->centiseconds[frame];
        unsigned end = MAX((unsigned)(((uint64_t)centiseconds * rate_hz + 50) / 100), shown + writer->band->strips);
        while (shown < end) {
            Step *last = writer->step_count ? &writer->steps[writer->step_count - 1] : NULL;
            if (!last || last->ticks == UINT8_MAX || !frames_match(art, last->frame, frame)) {
                if (writer->step_count == MAX_TITLE_STEPS)
                    return fail(error, "%s: it lasts too long; a title holds %d steps of up to %d seconds",
                                writer->band->item->name, MAX_TITLE_STEPS, UINT8_MAX / 60);
                last = &writer->steps[writer->step_count++];
                *last = (Step){frame, 0};
            }
            last->ticks++;
            shown++;
        }
    }
    return true;
}

/* A picture whose rows all have one colour needs no table. */
static char *add_colours(const BandWriter *writer, const char *name, unsigned frame, Strip *strip)
{
    const Art *art = writer->band->art;
    if (strip->colouring != COLOUR_LINES)
        return g_strdup_printf("$%02X", writer->band->item->colour);
    uint8_t colours[MAX_TITLE_HEIGHT];
    int lit_colour = -1;
    bool varies = false;
    for (unsigned y = 0; y < art->height; y++) {
        uint8_t colour = colours[art->height - 1 - y] = art->colours[frame * art->height + y];
        if (memchr(art_row(art, frame, y), 1, art->width)) {
            varies = varies || (lit_colour >= 0 && lit_colour != colour);
            lit_colour = colour;
        }
    }
    strip->colouring = varies ? COLOUR_LINES : COLOUR_FIXED;
    if (!varies)
        return g_strdup_printf("$%02X", MAX(lit_colour, 0));
    g_autofree char *label = g_strconcat(name, "Colours", NULL);
    return g_strdup(
        draft_table(writer->draft, label, "A colour a row, from the bottom.", TABLE_NUMBERS, colours, art->height));
}

/* Returns the label of a kernel that draws this. */
static const char *add_strip(BandWriter *writer, unsigned frame, unsigned half)
{
    const Band *band = writer->band;
    g_autoptr(GString) name = g_string_new(writer->name);
    if (writer->step_count > 1)
        g_string_append_printf(name, "Frame%u", frame + 1);
    if (band->strips > 1)
        g_string_append(name, half ? "Right" : "Left");
    Strip strip = {.left = band->strip_left + half * STRIP_PIXELS,
                   .height = band->art->height,
                   .colouring = band->colouring,
                   .background = writer->spec->background};
    g_autofree char *colour = add_colours(writer, name->str, frame, &strip);
    strip.colour = colour;
    g_autoptr(GString) drawn = g_string_new(NULL);
    g_string_printf(drawn, "%u %s", half, colour);
    for (unsigned column = 0; column < STRIP_COLUMNS; column++) {
        uint8_t bytes[MAX_TITLE_HEIGHT];
        art_column(band->art, frame, (int)(strip.left + 8 * column) - (int)band->left, bytes);
        g_autofree char *label = g_strdup_printf("%sColumn%u", name->str, column);
        strip.columns[column] =
            draft_table(writer->draft, label, "Rows from the bottom.", TABLE_PIXELS, bytes, strip.height);
        g_string_append_printf(drawn, " %s", strip.columns[column]);
    }
    if (!g_hash_table_contains(writer->kernels, drawn->str)) {
        g_autofree char *comment = g_strdup_printf("Draws %u rows of pixels %u to %u.", strip.height, strip.left,
                                                   strip.left + STRIP_PIXELS - 1);
        kernel_strip(writer->draft, name->str, comment, &strip);
        g_hash_table_insert(writer->kernels, g_strdup(drawn->str), g_strdup(name->str));
    }
    return g_hash_table_lookup(writer->kernels, drawn->str);
}

static void add_kernel_tables(BandWriter *writer)
{
    unsigned strips = writer->band->strips;
    for (unsigned high = 0; high < 2; high++) {
        Block *table = draft_block(writer->draft, BLOCK_TABLE, "%s%s", writer->name, high ? "High" : "Low");
        table->size = writer->step_count * strips;
        g_string_printf(table->text, "; The kernel for each step%s.\n%s\n", strips > 1 ? " and half" : "", table->name);
        for (unsigned i = 0; i < table->size; i++)
            put_code(table->text, NULL, ".byte %c%s", high ? '>' : '<',
                     add_strip(writer, writer->steps[i / strips].frame, i % strips));
    }
}

static void add_chooser(BandWriter *writer)
{
    add_kernel_tables(writer);
    GString *text = draft_code(writer->draft, BLOCK_ROUTINE, writer->name, "Goes to this frame's kernel.")->text;
    if (writer->band->strips > 1) {
        put_code(text, NULL, "lda TitleTick");
        if (writer->step_count > 1) {
            put_code(text, NULL, "lsr");
            put_code(text, NULL, "lda TitleStep%u", writer->number);
            put_code(text, NULL, "rol");
        } else {
            put_code(text, NULL, "and #1");
        }
        put_code(text, NULL, "tax");
    } else {
        put_code(text, NULL, "ldx TitleStep%u", writer->number);
    }
    put_code(text, NULL, "lda %sLow,x", writer->name);
    put_code(text, NULL, "sta TitleRow");
    put_code(text, NULL, "lda %sHigh,x", writer->name);
    put_code(text, NULL, "sta TitleSpare");
    put_code(text, NULL, "jmp (TitleRow)");
}

static void add_stepper(const BandWriter *writer, GString *animate)
{
    uint8_t ticks[MAX_TITLE_STEPS];
    for (unsigned i = 0; i < writer->step_count; i++)
        ticks[i] = (uint8_t)writer->steps[i].ticks;
    g_autofree char *label = g_strconcat(writer->name, "Times", NULL);
    const char *times =
        draft_table(writer->draft, label, "The frames that each step lasts.", TABLE_NUMBERS, ticks, writer->step_count);
    g_autofree char *step = g_strdup_printf("TitleStep%u", writer->number);
    g_autofree char *count = g_strdup_printf("%u", writer->step_count);
    draft_variable(writer->draft, step, 2, "an animation's step, and the frames it has been shown");
    draft_routines(writer->draft, "step.inc",
                   (const char *[]){"band", writer->name, "step", step, "times", times, "count", count, NULL});
    put_code(animate, NULL, "jsr %sStep", writer->name);
}

static void add_cycling(Draft *draft, GString *animate, int speed)
{
    draft_variable(draft, "TitleDrift", 2, "how far the colours have moved, in 256ths of a line");
    draft_variable(draft, "TitleHue", 1, "the colour that rows count from");
    draft_constant(draft, "TITLE_FIRST_HUE", "past the greys", "$20");
    draft_constant(draft, "TITLE_SPEED", "lines a frame that colours move down, in 256ths", "%d", speed);
    put_code(animate, NULL, "clc");
    put_code(animate, NULL, "lda TitleDrift");
    put_code(animate, NULL, "adc #<TITLE_SPEED");
    put_code(animate, NULL, "sta TitleDrift");
    put_code(animate, NULL, "lda TitleDrift + 1");
    put_code(animate, NULL, "adc #>TITLE_SPEED");
    put_code(animate, NULL, "sta TitleDrift + 1");
    put_code(animate, NULL, "clc");
    put_code(animate, NULL, "adc #TITLE_FIRST_HUE");
    put_code(animate, NULL, "sta TitleHue");
}

bool bands_write(Draft *draft, const Layout *layout, unsigned most_frames, GError **error)
{
    GString *animate = draft_code(draft, BLOCK_ROUTINE, "TitleAnimate", "Moves colours and animations on.")->text;
    bool cycles = false, alternates = false;
    for (unsigned i = 0; i < layout->band_count; i++) {
        g_autoptr(GHashTable) kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        const Band *band = &layout->bands[i];
        BandWriter writer = {.draft = draft, .spec = layout->spec, .band = band, .number = i + 1, .kernels = kernels};
        g_snprintf(writer.name, sizeof writer.name, "TitleBand%u", writer.number);
        if (!find_steps(&writer, most_frames, error))
            return false;
        if (writer.step_count > 1)
            add_stepper(&writer, animate);
        if (writer.step_count * band->strips > 1)
            add_chooser(&writer);
        else
            add_strip(&writer, 0, 0);
        cycles = cycles || band->colouring == COLOUR_CYCLE;
        alternates = alternates || band->strips > 1;
    }
    if (cycles)
        add_cycling(draft, animate, layout->spec->speed);
    if (alternates) {
        draft_variable(draft, "TitleTick", 1, "counts frames; bit 0 says which half of a wide picture to draw");
        put_code(animate, NULL, "inc TitleTick");
    }
    put_code(animate, NULL, "rts");
    return true;
}
