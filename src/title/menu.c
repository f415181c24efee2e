#include "title/menu.h"

#include "title/colour.h"
#include "title/kernel.h"
#include "title/lettering.h"
#include "title/quote.h"

#include <string.h>

/* Without vowels a password spells no word, and none of these is easily taken for another or for a digit. A space and
 * the cursor's arrow follow them. */
static const char GLYPHS[] = "BCDFGHJKLMNPRSTW ^";

/* The lines that the routines in asm/ take. */
enum { WORD_LINES = 11, LETTERS_LINES = 16, CURSOR_LINES = 11 };

static const char *add_word(Draft *draft, const char *name, const char *text, Face face)
{
    g_autoptr(Art) art = lettering_line(text, face, STRIP_PIXELS);
    uint8_t bytes[STRIP_COLUMNS][FONT_ROWS];
    for (int column = 0; column < STRIP_COLUMNS; column++)
        art_column(art, 0, 8 * column, bytes[column]);
    g_autofree char *shown = quote(text);
    g_autofree char *comment = g_strdup_printf("%s, a column at a time.", shown);
    return draft_table(draft, name, comment, TABLE_NUMBERS, (const uint8_t *)bytes, sizeof bytes);
}

static void add_entries(Draft *draft, const Layout *layout)
{
    Block *tables[] = {draft_block(draft, BLOCK_TABLE, "TitleEntriesLow"),
                       draft_block(draft, BLOCK_TABLE, "TitleEntriesHigh")};
    for (unsigned high = 0; high < 2; high++) {
        tables[high]->size = layout->entry_count;
        g_string_printf(tables[high]->text, "%s\n", tables[high]->name);
        for (unsigned i = 0; i < layout->entry_count; i++) {
            g_autofree char *name = g_strdup_printf("TitleWord%u", i);
            put_code(tables[high]->text, NULL, ".byte %c%s", high ? '>' : '<',
                     add_word(draft, name, layout->spec->menu[i], layout->menu_face));
        }
    }
}

static void add_colours(Draft *draft, const Layout *layout)
{
    const TitleSpec *spec = layout->spec;
    Swatches swatches;
    swatches_fill(&swatches, spec->tv);
    uint8_t bright =
        spec->menu_colour == AUTOMATIC ? swatches_ink(&swatches, spec->background) : (uint8_t)spec->menu_colour;
    Lab from = swatches.labs[spec->background / 2], to = swatches.labs[bright / 2];
    Lab between = {(from.l + to.l) / 2, (from.a + to.a) / 2, (from.b + to.b) / 2};
    /* The other entries must stand out from the chosen one too, so it is taken off the palette. */
    for (unsigned i = 0; i < SWATCH_COUNT; i++)
        if (lab_distance(swatches.labs[i], to) == 0)
            swatches.labs[i] = from;
    draft_constant(draft, "TITLE_BRIGHT", "the chosen entry", "$%02X", bright);
    draft_constant(draft, "TITLE_DIM", "the others", "$%02X", swatches_nearest(&swatches, between, spec->background));
    if (layout->password_entry == NO_ENTRY)
        return;
    draft_constant(draft, "TITLE_RED", "a wrong password", "$%02X",
                   swatches_nearest(&swatches, swatches_lab(&swatches, (Rgba){224, 72, 72, 0}), spec->background));
    draft_constant(draft, "TITLE_GREEN", "a right one", "$%02X",
                   swatches_nearest(&swatches, swatches_lab(&swatches, (Rgba){80, 200, 80, 0}), spec->background));
}

static void add_glyphs(Draft *draft)
{
    enum { CELL_PIXELS = 8, STRIDE = 8 };
    uint8_t bytes[sizeof GLYPHS - 1][STRIDE] = {{0}};
    for (size_t i = 0; i < G_N_ELEMENTS(bytes); i++) {
        g_autoptr(Art) art = lettering_line((char[]){GLYPHS[i], '\0'}, FACE_WIDE, CELL_PIXELS);
        art_column(art, 0, 0, bytes[i]);
    }
    g_autofree char *comment = g_strdup_printf("The characters \"%s\", in eight bytes each.", GLYPHS);
    draft_table(draft, "TitleGlyphs", comment, TABLE_NUMBERS, (const uint8_t *)bytes, sizeof bytes);
    draft_constant(draft, "TITLE_BLANK_GLYPH", NULL, "%td", strchr(GLYPHS, ' ') - GLYPHS);
    draft_constant(draft, "TITLE_ARROW_GLYPH", NULL, "%td", strchr(GLYPHS, '^') - GLYPHS);
}

/* The menu may have these words already, under other names. */
static void add_named_word(Draft *draft, const char *name, const char *text)
{
    const char *label = add_word(draft, name, text, FACE_WIDE);
    if (strcmp(label, name) != 0)
        draft_constant(draft, name, NULL, "%s", label);
}

static void add_password(Draft *draft, const Layout *layout)
{
    unsigned state_bytes = layout->spec->state_bytes, letters = 2 * (state_bytes + 1);
    unsigned rows = (letters + STRIP_COLUMNS - 1) / STRIP_COLUMNS;
    unsigned spare_lines = KERNEL_LEAD_LINES + title_screen_lines(layout->spec->tv) - 2 * (WORD_LINES + 1) -
                           rows * (LETTERS_LINES + CURSOR_LINES);
    draft_variable(draft, "TitleMode", 1, "0 in the menu, or TITLE_TYPING, TITLE_WRONG or TITLE_RIGHT");
    draft_variable(draft, "TitleCursor", 1, "the letter being changed");
    draft_variable(draft, "TitleLetters", letters, "the password, a letter in each byte");
    draft_variable(draft, "TitleState", state_bytes, "the game's saved state, after a right password");
    draft_constant(draft, "TITLE_PASSWORD_ENTRY", "TitleFrame returns it only for a right password", "%d",
                   layout->password_entry);
    draft_constant(draft, "TITLE_STATE_BYTES", NULL, "%u", state_bytes);
    draft_constant(draft, "TITLE_LETTERS", NULL, "%u", letters);
    draft_constant(draft, "TITLE_PASSWORD_LINES", "that TitleDrawPassword takes", "%u", 2 + rows * LETTERS_LINES);
    draft_constant(draft, "TITLE_POLYNOMIAL", "of the CRC", "$2F");
    draft_constant(draft, "TITLE_ABOVE_PASSWORD", NULL, "%u", spare_lines / 2);
    draft_constant(draft, "TITLE_BELOW_PASSWORD", NULL, "%u", spare_lines - spare_lines / 2);
    draft_constant(draft, "TITLE_TYPING", NULL, "1");
    draft_constant(draft, "TITLE_WRONG", NULL, "2");
    draft_constant(draft, "TITLE_RIGHT", NULL, "3");
    add_glyphs(draft);
    add_named_word(draft, "TitleWordPassword", "PASSWORD");
    add_named_word(draft, "TitleWordWrong", "WRONG");
    add_named_word(draft, "TitleWordRight", "OK");
    draft_routines(draft, "password.inc", NULL);
}

static const char *const WITHOUT_PASSWORD[] = {"leave_password", "", "edit_password", "", "open_password", "", NULL};
static const char *const WITH_PASSWORD[] = {
    "leave_password",
    "        sta TitleMode\n",
    "edit_password",
    ("        ldx TitleMode\n"
     "        beq .menu\n"
     "        jmp TitleEdit\n"
     ".menu\n"),
    "open_password",
    ("        cpx #TITLE_PASSWORD_ENTRY\n"
     "        bne .choose\n"
     "        jmp TitleOpenPassword\n"
     ".choose\n"),
    NULL,
};

void menu_write(Draft *draft, const Layout *layout)
{
    if (!layout->entry_count) {
        draft_routines(draft, "button.inc", NULL);
        return;
    }
    draft_variable(draft, "TitleEntry", 1, "the entry that is lit");
    draft_variable(draft, "TitlePending", 1, "1 more than the entry chosen, while its sound plays");
    draft_variable(draft, "TitleSound", 1, "frames of sound to go");
    draft_variable(draft, "TitleIndex", 1, "the entry or letter being drawn");
    draft_variable(draft, "TitleCells", 2 * STRIP_COLUMNS, "a pointer for each column of text");
    draft_constant(draft, "TITLE_UP", NULL, "$10");
    draft_constant(draft, "TITLE_DOWN", NULL, "$20");
    draft_constant(draft, "TITLE_ENTRIES", NULL, "%u", layout->entry_count);
    draft_constant(draft, "TITLE_TEXT_ROWS", NULL, "%d", FONT_ROWS);
    add_colours(draft, layout);
    add_entries(draft, layout);
    kernel_cells(draft, layout->menu_left);
    draft_routines(draft, "menu.inc", layout->password_entry == NO_ENTRY ? WITHOUT_PASSWORD : WITH_PASSWORD);
    if (layout->password_entry != NO_ENTRY)
        add_password(draft, layout);
}
