#include "title/screen.h"

#include "atari/console.h"
#include "title/bands.h"
#include "title/kernel.h"
#include "title/menu.h"

/* For a wait that is to end so many lines after the one in which the timer is set. It reaches 0 early in the line
 * before, which leaves the loop time to notice. */
static unsigned timer_ticks(unsigned set_cycle, unsigned lines)
{
    enum { TICK_CYCLES = 64 };
    return 1 + ((lines - 1) * LINE_CYCLES - set_cycle + TICK_CYCLES - 1) / TICK_CYCLES;
}

/* Lines count from the one in which VSYNC ends. The cycles are those of frame.inc. */
static void add_frame(Draft *draft, const TitleSpec *spec)
{
    enum { SYNC_LINES = 3, CLOSING_LINES = 2, BLANK_TIMER_CYCLE = 23, OVERSCAN_TIMER_CYCLE = 39 };
    unsigned first_row_line = spec->tv == TV_PAL ? 45 : 37;
    unsigned overscan_line = first_row_line + title_screen_lines(spec->tv) + CLOSING_LINES;
    unsigned last_line = (unsigned)standard_lines(spec->tv) - SYNC_LINES - 1;
    draft_variable(draft, "TitleRow", 1, "the row being drawn");
    draft_variable(draft, "TitleSpare", 1, "a column that waits for a free register");
    draft_variable(draft, "TitleAtRest", 2, "controls that were not held, one and two frames ago");
    draft_variable(draft, "TitleChosen", 1, "what TitleFrame returns");
    draft_constant(draft, "TITLE_FRAME_LINES", NULL, "%d", standard_lines(spec->tv));
    draft_constant(draft, "TITLE_BACKGROUND", NULL, "$%02X", spec->background);
    draft_constant(draft, "TITLE_BLANK_TICKS", NULL, "%u",
                   timer_ticks(BLANK_TIMER_CYCLE, first_row_line - KERNEL_LEAD_LINES));
    draft_constant(draft, "TITLE_OVERSCAN_TICKS", NULL, "%u",
                   timer_ticks(OVERSCAN_TIMER_CYCLE, last_line - overscan_line));
    draft_constant(draft, "TITLE_FIRE", "bits of what TitleReadControls returns", "$01");
    draft_constant(draft, "TITLE_SELECT", NULL, "$02");
    draft_routines(draft, "frame.inc", NULL);
}

static void skip_lines(GString *text, int lines)
{
    g_assert(lines >= 0);
    if (lines) {
        put_code(text, NULL, "ldx #%d", lines);
        put_code(text, NULL, "jsr TitleSkip");
    }
}

/* Here lines count from the first that a picture can have. */
static void add_screen(Draft *draft, const Layout *layout)
{
    GString *text = draft_code(draft, BLOCK_ROUTINE, "TitleScreen", "Draws the screen, from the top.")->text;
    if (layout->password_entry != NO_ENTRY) {
        put_code(text, NULL, "lda TitleMode");
        put_code(text, NULL, "beq .title");
        put_code(text, NULL, "jmp TitlePasswordScreen");
        g_string_append(text, ".title\n");
    }
    int line = -KERNEL_LEAD_LINES;
    for (unsigned i = 0; i < layout->band_count; i++) {
        const Band *band = &layout->bands[i];
        skip_lines(text, (int)band->top - KERNEL_LEAD_LINES - line);
        put_code(text, NULL, "jsr TitleBand%u", i + 1);
        line = (int)(band->top + band->art->height);
    }
    if (layout->entry_count) {
        skip_lines(text, (int)layout->menu_top - MENU_LEAD_LINES - line);
        put_code(text, NULL, "jsr TitleDrawMenu");
        line = (int)(layout->menu_top + layout->entry_count * MENU_PITCH_LINES) - MENU_LEAD_LINES;
    }
    skip_lines(text, (int)title_screen_lines(layout->spec->tv) - line);
    put_code(text, NULL, "rts");
}

Draft *screen_write(const Layout *layout, unsigned most_frames, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    add_frame(draft, layout->spec);
    add_screen(draft, layout);
    if (!bands_write(draft, layout, most_frames, error))
        return NULL;
    menu_write(draft, layout);
    draft_constant(draft, "TITLE_RAM_BYTES", NULL, "%u", draft->ram_bytes);
    return g_steal_pointer(&draft);
}

/* TitleFrame, TitleScreen, a kernel and its placing; a menu puts TitleDrawMenu between. */
unsigned screen_stack_bytes(const Layout *layout)
{
    return layout->entry_count ? 10 : 8;
}
