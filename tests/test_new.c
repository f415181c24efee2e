/* `rastertime new`, and the game that it starts. */
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"

#include <string.h>
#include <unistd.h>

/* The game's variables, from $80. */
enum { LEVEL, LIVES, GEMS_LEFT, HERO_X, GHOST_X, GEM_X, HERO_Y, GHOST_Y, GEM_Y, TITLE_RAM = 12 };
enum { LETTERS = 6 };

static void make(const char *arguments)
{
    g_autofree char *line = g_strdup_printf("-C game 'RASTERTIME=%s' %s", RASTERTIME_COMMAND, arguments);
    g_auto(Ran) ran = run_program("make", line);
    if (ran.status != 0)
        fail_msg("%s%s", ran.out, ran.err);
}

static TvSet *switch_on(Tv tv)
{
    g_autoptr(GBytes) rom = contents_of("game/game.bin");
    TvSet *set = tv_set_new(rom, tv, 1);
    tv_set_run(set, 0, 3);
    return set;
}

static void win_a_level(TvSet *set)
{
    const uint8_t *ram = set->console.riot.ram;
    uint8_t level = ram[LEVEL];
    for (unsigned frame = 0; frame < 1000 && ram[LEVEL] == level; frame++)
        tv_set_run(set,
                   (ram[HERO_X] + 2 < ram[GEM_X] ? HOLD(RIGHT) : HOLD(LEFT)) |
                       (ram[HERO_Y] + 3 < ram[GEM_Y] ? HOLD(UP) : HOLD(DOWN)),
                   1);
    assert_int_equal(ram[LEVEL], level + 1);
}

static void the_kit_builds_and_passes_its_own_check(void **state)
{
    (void)state;
    assert_rastertime_succeeds("new atari-title game");
    assert_folder_holds("game", ".github .vscode Makefile README.md game.asm logo.png title.asm vcs.h");
    g_autoptr(GBytes) shipped = contents_of("game/title.asm");
    make("-B check");
    g_autoptr(GBytes) remade = contents_of("game/title.asm");
    assert_true(g_bytes_equal(shipped, remade));
}

static void a_levels_password_leads_back_to_it(void **state)
{
    (void)state;
    assert_rastertime_succeeds("new atari-title game");
    make("");
    g_autoptr(TvSet) first = switch_on(TV_NTSC);
    tv_set_tap(first, HOLD(FIRE));
    win_a_level(first);
    g_autoptr(GBytes) source = contents_of("game/title.asm");
    const uint8_t *ram = first->console.riot.ram;
    const uint8_t *letters = ram + TITLE_RAM + variable_offset(g_bytes_get_data(source, NULL), "TitleLetters");

    g_autoptr(TvSet) second = switch_on(TV_NTSC);
    tv_set_tap(second, HOLD(DOWN));
    tv_set_tap(second, HOLD(FIRE));
    tv_set_type(second, (const uint8_t[LETTERS]){0}, letters, LETTERS);
    g_autofree TvSet *typed = g_memdup2(second, sizeof *second);
    tv_set_tap(second, HOLD(FIRE));
    tv_set_run(second, 0, 30);
    assert_memory_equal(second->console.riot.ram, ram, GEMS_LEFT + 1);
    /* The level shows the very letters that were typed. */
    for (int row = 0; row < 7; row++)
        assert_memory_equal(first->rows[37 + 10 + row], typed->rows[37 + 90 + row], LINE_PIXELS);
}

static void frames_stay_whole_to_the_edges_and_back_to_the_title(void **state)
{
    (void)state;
    assert_rastertime_succeeds("new atari-title game");
    for (Tv tv = TV_NTSC; tv <= TV_PAL; tv++) {
        make(tv == TV_PAL ? "-B 'TITLE=logo.png --menu START,PASSWD --tv pal --state-bytes 5'" : "");
        g_autoptr(TvSet) set = switch_on(tv);
        tv_set_tap(set, HOLD(FIRE));
        win_a_level(set);
        tv_set_run(set, HOLD(RIGHT) | HOLD(UP), 150);
        tv_set_run(set, HOLD(LEFT) | HOLD(DOWN), 160);
        for (unsigned seconds = 0; seconds < 60 && set->console.riot.ram[LIVES]; seconds++)
            tv_set_run(set, 0, 60);
        assert_int_equal(set->console.riot.ram[LIVES], 0);
        tv_set_run(set, 0, 30);
        tv_set_tap(set, HOLD(FIRE));
        assert_int_equal(set->console.riot.ram[LIVES], 3);
    }
}

static void nothing_is_overwritten(void **state)
{
    (void)state;
    put("mine/vcs.h", "mine");
    assert_rastertime_refuses("new atari-title mine", "mine/vcs.h exists already");
    assert_folder_holds("mine", "vcs.h");
    g_autoptr(GBytes) kept = contents_of("mine/vcs.h");
    assert_string_equal(g_bytes_get_data(kept, NULL), "mine");
    assert_rastertime_refuses("new atari-title mine/vcs.h", "is a file, not a folder");
    assert_int_equal(symlink("elsewhere", "game.asm"), 0);
    assert_rastertime_refuses("new atari-title .", "game.asm exists already");
    assert_folder_holds(".", "game.asm mine");
}

static void a_folder_may_have_any_name_and_other_files(void **state)
{
    (void)state;
    put("it's $(here)/notes", "");
    assert_rastertime_succeeds("new atari-title \"it's $(here)\"");
    assert_folder_holds("it's $(here)", ".github .vscode Makefile README.md game.asm logo.png notes title.asm vcs.h");
    assert_rastertime_refuses("new atari-title", "needs a kit and a folder");
    assert_rastertime_refuses("new nes game", "the kits are: atari-title amiga-loop amiga-c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(the_kit_builds_and_passes_its_own_check),
        source_test(a_levels_password_leads_back_to_it),
        source_test(frames_stay_whole_to_the_edges_and_back_to_the_title),
        source_test(nothing_is_overwritten),
        source_test(a_folder_may_have_any_name_and_other_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
