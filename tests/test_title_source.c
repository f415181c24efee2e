/* A title's source, included in a game. */
#include "support/titles.h"

#include "atari/watch.h"

#include <string.h>

enum { GAME_RAM = 0x80, TITLE_RAM = 0xA0 };

/* A game that only shows the title, and takes all the time allowed between calls and in the hook. The first two bytes
 * of the ROM are the title's size, padding included. */
static char *game_at(unsigned address, const char *before)
{
    return g_strdup_printf(" processor 6502\n include \"vcs.h\"\n include \"macro.h\"\nTITLE_RAM = %d\n%s"
                           " org $F000\n .word TITLE_ROM_BYTES\n"
                           "Boot CLEAN_START\n"
                           "Loop jsr TitleFrame\n SLEEP 47\n jmp Loop\n"
                           "Count inc %d\n ldx #209\nSpend nop\n nop\n dex\n bne Spend\n rts\n"
                           " org %u\n include \"title.asm\"\n"
                           " org $FFFC\n .word Boot, Boot\n",
                           TITLE_RAM, before, GAME_RAM, address);
}

static int make_plain_title(void **state)
{
    g_autoptr(Image) image = random_bitmap(64, 48, 64, 1);
    TitleSpec spec = spec_of(image);
    *state = make_title(&spec);
    return 0;
}

static int free_title(void **state)
{
    title_free(*state);
    return 0;
}

static void it_is_small_and_clean_at_every_offset(void **state)
{
    const Title *title = *state;
    unsigned least = UINT_MAX, most = 0;
    for (unsigned offset = 0; offset < 256; offset++) {
        g_autofree char *game = game_at(0xF100 + offset, "");
        g_autoptr(GBytes) rom = assemble_game(title->source, game, NULL);
        const uint8_t *bytes = g_bytes_get_data(rom, NULL);
        least = MIN(least, bytes[0] + 256U * bytes[1]);
        most = MAX(most, bytes[0] + 256U * bytes[1]);
        g_autofree char *findings = check_game(title->source, game, "none", 5);
        assert_string_equal(findings, "");
    }
    assert_int_equal(least, title->rom_bytes + title->least_padding);
    assert_int_equal(most, title->rom_bytes + title->most_padding);
    assert_in_range(most, 6 * 64, 768);
    assert_in_range(title->ram_bytes + title->stack_bytes, 1, 16);
}

static void without_packing_check_names_the_table(void **state)
{
    const Title *title = *state;
    g_autofree char *game = game_at(0xF110, "TITLE_UNPACKED = 1\n");
    g_autofree char *findings = check_game(title->source, game, "none", 10);
    assert_contains(findings, "[page-cross]");
    assert_contains(findings, "TitleBand1Column3 spans $F1D0-$F20F");
}

static void an_edit_that_moves_a_table_over_a_page_stops_the_build(void **state)
{
    const Title *title = *state;
    g_autoptr(GString) edited = g_string_new(title->source);
    assert_int_equal(g_string_replace(edited, "\nTitleBand1Column3\n", "\nTitleBand1Column3\n .byte 0\n", 0), 1);
    g_autofree char *game = game_at(0xF100, "");
    g_autoptr(GError) error = NULL;
    assert_null(assemble_game(edited->str, game, &error));
    assert_contains(error->message, "the block at $f1c0 crosses a page");
}

static void wrong_use_stops_the_build(void **state)
{
    const Title *title = *state;
    const char *const cases[][2] = {{"", "define TITLE_RAM"}, {"TITLE_RAM = $F8\n", "TITLE_RAM must leave room"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *game = g_strconcat(" processor 6502\n include \"vcs.h\"\n", cases[i][0],
                                            " org $F000\n nop\n include \"title.asm\"\n", NULL);
        g_autoptr(GError) error = NULL;
        assert_null(assemble_game(title->source, game, &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void the_hook_is_called_once_a_frame(void **state)
{
    const Title *title = *state;
    g_autofree char *game = game_at(0xF133, "TITLE_HOOK = Count\n");
    g_autoptr(GBytes) rom = assemble_game(title->source, game, NULL);
    g_autoptr(TvSet) set = tv_set_new(rom, TV_NTSC, 1);
    tv_set_run(set, 0, 9);
    assert_int_equal(set->console.riot.ram[GAME_RAM - 0x80], 9);
}

static void clearing_starts_it_afresh(void **state)
{
    const Title *title = *state;
    g_autoptr(GString) game = g_string_new(NULL);
    g_autofree char *wiping = game_at(0xF100, "");
    g_string_replace(g_string_assign(game, wiping), "CLEAN_START", "ldx #$FF\n txs\n jsr TitleClear", 1);
    g_autoptr(GBytes) rom = assemble_game(title->source, game->str, NULL);
    g_autoptr(TvSet) one = tv_set_new(rom, TV_NTSC, 1);
    g_autoptr(TvSet) other = tv_set_new(rom, TV_NTSC, 2);
    tv_set_run(one, 0, 1);
    tv_set_run(other, 0, 1);
    assert_memory_equal(one->rows, other->rows, sizeof one->rows);
}

static void assert_keeps_to_its_ram(const Title *title)
{
    enum { MARK = 0xA5 };
    g_autofree char *game = game_at(0xF100, "");
    g_autoptr(GBytes) rom = assemble_game(title->source, game, NULL);
    g_autoptr(TvSet) set = tv_set_new(rom, TV_NTSC, 1);
    uint8_t *ram = set->console.riot.ram;
    unsigned first = TITLE_RAM - 0x80, end = first + title->ram_bytes, stack = RAM_SIZE - title->stack_bytes;
    memset(ram, MARK, first);
    memset(ram + end, MARK, RAM_SIZE - 2 - end);
    for (unsigned taps = 0; taps < 4; taps++)
        tv_set_tap(set, HOLD(FIRE));
    for (unsigned i = 0; i <= stack; i++)
        if (i < first || i >= end)
            assert_int_equal(ram[i] == MARK, i < stack);
}

static void it_uses_the_ram_that_it_states(void **state)
{
    assert_keeps_to_its_ram(*state);
    TitleSpec spec = title_spec();
    spec.menu = (const char *[]){"PASSWD", NULL};
    g_autoptr(Title) title = make_title(&spec);
    assert_keeps_to_its_ram(title);
}

/* Returns how many it compared. */
static unsigned compare_cycle_comments(const Target *target)
{
    size_t sites = target->cart.size + ADDRESS_SPACE;
    g_autofree uint16_t *bends = g_new0(uint16_t, sites);
    g_autofree uint8_t *stayed = g_malloc0(sites);
    g_autofree Watch *watch = g_new0(Watch, 1);
    g_autoptr(GBytes) rom = g_bytes_new(target->cart.rom, target->cart.size);
    g_autoptr(TvSet) set = tv_set_new(rom, TV_NTSC, 1);
    watch->bends = bends;
    watch->stayed_in_page = watch->ran = stayed;
    watch->tracing = true;
    console_run_frame(&set->console, &set->cart, &(Frame){.watch = watch});
    unsigned compared = 0;
    const Event *before = NULL;
    for (const Event *step = watch->events; step < watch->events + watch->event_count; step++) {
        if (step->kind != EVENT_STEP)
            continue;
        const char *text = before ? program_line_at(target->program, before->site)->text : "";
        if (before && strchr(text, '@')) {
            g_autofree char *truth =
                g_strdup_printf("; %d @%02d", step->beam - before->beam, (step->beam - 1) % LINE_CYCLES + 1);
            assert_contains(text, truth);
            compared++;
        }
        before = step;
    }
    return compared;
}

static void the_cycle_comments_are_what_the_emulator_counts(void **state)
{
    (void)state;
    g_autoptr(Image) image = random_bitmap(1, 48, 4, 1);
    paint(image, 0, 1, 48, 1, (Rgba){255, 0, 0, 255});
    for (int left = 0; left <= 112; left += 7) {
        TitleSpec spec = spec_of(image);
        spec.items[0].colouring = (Colouring)(COLOUR_CYCLE + left % 3);
        spec.items[0].colour = 0x1E;
        spec.items[0].align = left;
        spec.menu = (const char *[]){"A", NULL};
        spec.menu_align = 112 - left;
        g_autoptr(Title) title = make_title(&spec);
        g_autoptr(Target) target = load_game("", title->source, false, NULL);
        assert_in_range(compare_cycle_comments(target), (4 + 7) * 19, 400);
    }
}

static void every_feature_at_once_is_clean(void **state)
{
    (void)state;
    g_autoptr(Image) wide = random_bitmap(1, 90, 20, 2);
    g_autoptr(Image) coloured = random_bitmap(2, 48, 30, 1);
    paint(coloured, 0, 10, 48, 5, (Rgba){255, 0, 0, 255});
    TitleSpec spec = spec_of(wide);
    spec.items[0].width = 96;
    spec.items[spec.item_count++] = title_item("evil\n org 0 @tv@ {1}.png", coloured);
    spec.items[spec.item_count++] = title_item("A;B \"C\"", NULL);
    spec.items[2].colouring = COLOUR_FIXED;
    spec.items[2].colour = 0x1E;
    spec.menu = (const char *[]){"PASSWORD", "OK", "OK", NULL};
    for (unsigned i = 0; i < 3; i++) {
        spec.tv = i == 1 ? TV_PAL : TV_NTSC;
        spec.state_bytes = 1 + 2 * i;
        spec.menu_align = spec.items[1].align = (int)(56 * i);
        g_autoptr(Title) title = make_title(&spec);
        assert_contains(title->source, "\n;   \"evil\\n org 0 @tv@ {1}.png\": 48x30");
        g_autofree char *game = game_at(0xF100 + 85 * i, "");
        g_autofree char *findings = check_game(title->source, game, "fire@15,up@20,right@25,fire@30,select@35", 45);
        assert_string_equal(findings, "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_small_and_clean_at_every_offset),
        cmocka_unit_test(without_packing_check_names_the_table),
        cmocka_unit_test(an_edit_that_moves_a_table_over_a_page_stops_the_build),
        cmocka_unit_test(wrong_use_stops_the_build),
        cmocka_unit_test(the_hook_is_called_once_a_frame),
        cmocka_unit_test(clearing_starts_it_afresh),
        cmocka_unit_test(it_uses_the_ram_that_it_states),
        cmocka_unit_test(the_cycle_comments_are_what_the_emulator_counts),
        cmocka_unit_test(every_feature_at_once_is_clean),
    };
    return cmocka_run_group_tests(tests, make_plain_title, free_title);
}
