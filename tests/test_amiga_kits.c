/* The Amiga kits: their loops, and the game that they share. */
#include "amiga/amiga.h"
#include "amiga/amiga_machine.h"
#include "support/c_programs.h"
#include "target/amiga_target.h"

#include <jansson.h>
#include <string.h>

#define GUEST SOURCE_FOLDER "/tests/guest/"
#define HELD(name) (1U << BUTTON_##name)

/* The sanitizers make a frame many times slower, and see no more in a longer run. */
#ifdef __SANITIZE_ADDRESS__
enum { SWEEP_FRAMES = 300, PLAYS_LONG = false };
#else
enum { SWEEP_FRAMES = 10000, PLAYS_LONG = true };
#endif
enum { PAL_CYCLES = 142102, NTSC_CYCLES = 119665 };
enum { MOST_START_FRAMES = 100, MOST_EXIT_FRAMES = 8 };

typedef struct {
    const char *name, *extension, *sweep;
} Kit;

static const Kit ASSEMBLY = {"amiga-loop", "s", GUEST "kit_sweep.s"}, C = {"amiga-c", "c", GUEST "kit_sweep.h"};

/* Each of the four ways to run a loop is a number. */
enum { WITH_INTERRUPT = 1, ON_NTSC = 2, WAYS = 4 };

static void copy(const char *from, const char *to)
{
    g_autoptr(GBytes) bytes = contents_of(from);
    put_bytes(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

typedef struct {
    const Kit *kit;
    void *folder;
} Fixture;

static int enter(void **state)
{
    Fixture *fixture = g_new(Fixture, 1);
    fixture->kit = *state;
    *state = fixture;
    return sources_enter(&fixture->folder);
}

static int leave(void **state)
{
    g_autofree Fixture *fixture = *state;
    return sources_leave(&fixture->folder);
}

/* Writes the kit in the current folder, with sweep.c or sweep.s and its work beside it. */
static const Kit *start(void **state)
{
    const Kit *kit = ((Fixture *)*state)->kit;
    if (kit == &C)
        need_cross_compiler();
    g_autofree char *line = g_strdup_printf("new %s .", kit->name),
                    *sweep = g_strconcat("sweep.", kit->extension, NULL);
    assert_rastertime_succeeds(line);
    copy(kit->sweep, sweep);
    copy(GUEST "kit_work.s", "work.s");
    return kit;
}

G_GNUC_PRINTF(1, 2) static char *output_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(Ran) ran = run_rastertime(line);
    if (ran.status != 0)
        fail_msg("%s: %s%s", line, ran.out, ran.err);
    return g_strconcat(ran.out, ran.err, NULL);
}

static void assert_says(char *output, const char *part)
{
    if (!strstr(output, part))
        fail_msg("no '%s' in: %s", part, output);
    g_free(output);
}

typedef struct {
    Target *target;
    Board *board;
    Machine *machine;
} Run;

static void run_clear(Run *run)
{
    run->machine->free(run->machine);
    target_free(run->target);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static Run switch_on(const char *source, const char *extension, unsigned way, const char *options)
{
    g_free(output_of("build %s.%s -DLOOP_INTERRUPT=%u %s -o built", source, extension, way & WITH_INTERRUPT, options));
    Target *target = target_load("built", &(TargetOptions){.tv = way & ON_NTSC ? TV_NTSC : TV_PAL}, NULL);
    assert_non_null(target);
    Board *board = target_board(target);
    return (Run){target, board, amiga_machine_new(board)};
}

static uint32_t variable(const Run *run, const char *name)
{
    const Symbol *label = program_label_named(run->target->program, name);
    assert_non_null(label);
    return amiga_peek_long(&run->board->amiga, target_address_of(run->target, label->offset));
}

static void advance(Run *run, uint32_t buttons, unsigned frames)
{
    while (frames--)
        run->machine->run_frame(run->machine, (Controls){.buttons = buttons}, NULL, NULL);
}

static void run_first_pass(Run *run)
{
    for (unsigned frame = 0; frame < MOST_START_FRAMES && !variable(run, "loop_frames"); frame++)
        advance(run, 0, 1);
    assert_int_equal(variable(run, "loop_frames"), 1);
}

static char *sweep_options(unsigned way, unsigned passes, const char *more)
{
    return g_strdup_printf("--with work.s -DSWEEP_PASSES=%u -DMOST_CYCLES=%u %s", passes,
                           (way & ON_NTSC ? NTSC_CYCLES : PAL_CYCLES) * 95U / 100, more);
}

static void there_are_n_passes_in_n_frames_whatever_the_work(void **state)
{
    const Kit *kit = start(state);
    for (unsigned way = 0; way < WAYS; way++) {
        g_autofree char *options = sweep_options(way, SWEEP_FRAMES, "");
        g_auto(Run) run = switch_on("sweep", kit->extension, way, options);
        run_first_pass(&run);
        for (unsigned frame = 1; frame <= SWEEP_FRAMES; frame++) {
            assert_int_equal(variable(&run, "passes_begun"), frame);
            assert_int_equal(variable(&run, "passes_ended"), frame);
            advance(&run, 0, 1);
        }
        unsigned lines = way & ON_NTSC ? NTSC_LINES : PAL_LINES;
        assert_in_range(variable(&run, "highest_line"), lines * 95 / 100, lines - 1);
        assert_int_equal(variable(&run, "loop_frames"), SWEEP_FRAMES + 1);
        assert_int_equal(variable(&run, "loop_late_frames"), 0);
        assert_int_equal(variable(&run, "loop_hz") >> 16, way & ON_NTSC ? 60 : 50);
        assert_int_equal(variable(&run, "jobs") > SWEEP_FRAMES, way & WITH_INTERRUPT);
    }
}

static void late_frames_are_counted_and_reported(void **state)
{
    const Kit *kit = start(state);
    for (unsigned way = 0; way < WAYS; way++) {
        g_autofree char *options = sweep_options(way, 1000, "-DLATE_PASS=20 -DLATE_CYCLES=450000");
        g_auto(Run) run = switch_on("sweep", kit->extension, way, options);
        run_first_pass(&run);
        advance(&run, 0, 49);
        assert_int_equal(variable(&run, "loop_frames"), 50);
        assert_int_equal(variable(&run, "loop_late_frames"), 3);
        assert_int_equal(variable(&run, "passes_ended"), 47);
        g_auto(Ran) ran = run_rastertime(way & ON_NTSC ? "check built --frames 80 --explore 0 --strict --tv ntsc"
                                                       : "check built --frames 80 --explore 0 --strict");
        assert_int_equal(ran.status, 1);
        assert_non_null(strstr(ran.out, "[frame-overrun]"));
    }
}

static void each_control_has_its_bit_and_a_click_quits(void **state)
{
    static const uint32_t BUTTONS[] = {HELD(UP), HELD(DOWN), HELD(LEFT), HELD(RIGHT), HELD(FIRE), HELD(LMB)};
    const Kit *kit = start(state);
    g_autofree char *options = sweep_options(0, 1000, "");
    g_auto(Run) run = switch_on("sweep", kit->extension, 0, options);
    run_first_pass(&run);
    for (unsigned input = 0; input <= 1U << 5; input++) {
        uint32_t buttons = 0;
        for (unsigned bit = 0; bit < G_N_ELEMENTS(BUTTONS); bit++)
            buttons |= input >> bit & 1 ? BUTTONS[bit] : 0;
        if ((input & 3) == 3 || (input >> 2 & 3) == 3) /* no stick goes both ways at once */
            continue;
        advance(&run, buttons, 1);
        assert_int_equal(variable(&run, "last_input"), input);
    }
    /* The click is not passed on to the system. */
    advance(&run, HELD(LMB), 20);
    assert_int_equal(run.board->amiga.interrupts.intena, 0);
    advance(&run, 0, MOST_EXIT_FRAMES);
    assert_int_equal(run.machine->news(run.machine).stop.kind, STOP_EXITED);
}

static void the_game_and_the_sweep_pass_a_strict_check(void **state)
{
    const Kit *kit = start(state);
    for (unsigned way = 0; way < WAYS; way++) {
        g_autofree char *options = sweep_options(way, 200, way & ON_NTSC ? "--tv ntsc" : "");
        assert_says(output_of("check sweep.%s -DLOOP_INTERRUPT=%u %s --frames 220 --explore 0 --strict", kit->extension,
                              way & WITH_INTERRUPT, options),
                    "1.00 passes a frame");
    }
    for (unsigned interrupt = 0; interrupt < 2; interrupt++) {
        g_autofree char *line = g_strdup_printf("all check 'RASTERTIME=%s' INTERRUPT=%u %s", RASTERTIME_COMMAND,
                                                interrupt, PLAYS_LONG ? "" : "'PLAY=fire@50,lmb@70-72 --explore 0'");
        g_auto(Ran) ran = run_program("make", line);
        if (ran.status != 0)
            fail_msg("%s%s", ran.out, ran.err);
    }
    assert_says(output_of("run game.adf --input lmb@60-"), "returns to the system with code 0");
}

static void the_empty_loop_is_small_and_cheap(void **state)
{
    const Kit *kit = start(state);
    for (unsigned interrupt = 0; interrupt < 2; interrupt++) {
        g_free(output_of("build empty.%s -DLOOP_INTERRUPT=%u --strip -o empty", kit->extension, interrupt));
        g_autoptr(GBytes) executable = contents_of("empty");
        assert_in_range(g_bytes_get_size(executable), 1, 4095);
        g_autofree char *text = output_of("check empty --tv ntsc --frames 60 --explore 0 --strict --format json");
        json_auto_t *report = json_loads(text, 0, NULL);
        json_int_t worst = 0;
        assert_int_equal(json_unpack(report, "{s:[{s:{s:I}}]}", "budgets", "worst", "cycles", &worst), 0);
        assert_in_range(worst, 1, NTSC_CYCLES / 100);
    }
}

/* The harness has the entry point, and calls the kit's as _start. */
static void assert_harness_returns(const Kit *kit, const char *harness, const char *code)
{
    copy(harness, "harness.s");
    copy(SOURCE_FOLDER "/runtime/start.s", "start.s");
    put("entry.s", " xdef _start\n_start equ loop_start\n include \"empty.s\"\n");
    assert_says(output_of("run harness.s %s -DLOOP_INTERRUPT=1 --input lmb@40-",
                          kit == &C ? "--with start.s --with empty.c" : "--with entry.s"),
                code);
}

static void workbench_gets_its_reply(void **state)
{
    assert_harness_returns(start(state), GUEST "workbench.s", "code 2");
}

static void moved_vectors_are_used_and_put_back(void **state)
{
    assert_harness_returns(start(state), GUEST "moved_vectors.s", "code 42");
}

static uint16_t border_at(const Picture *picture, unsigned row)
{
    return picture->field.colours[row * picture->width + 8];
}

static void the_bar_ends_where_the_work_does(void **state)
{
    const Kit *kit = start(state);
    g_auto(Run) run = switch_on("game", kit->extension, 0, "-DLOOP_RASTER_BAR=1");
    run_first_pass(&run);
    Picture picture;
    run.machine->run_frame(run.machine, (Controls){0}, &picture, NULL);
    assert_int_equal(border_at(&picture, 20), 0x05C);
    assert_int_equal(border_at(&picture, picture.height - 20), 0x040);
}

static bool is_audible(const Sound *sound)
{
    for (size_t i = 0; i < sound->count * sound->channels; i++)
        if (sound->samples[i])
            return true;
    return false;
}

/* The assembly game's variables, in words. */
enum { SCORE = 7, BEST, LIVES };

static unsigned game_word(const Run *run, unsigned index)
{
    uint32_t game = target_address_of(run->target, program_label_named(run->target->program, "game")->offset);
    return amiga_peek_word(&run->board->amiga, game + 2 * index);
}

static void both_kits_play_one_game_to_its_end_and_again(G_GNUC_UNUSED void **state)
{
    if (!PLAYS_LONG)
        skip();
    need_cross_compiler();
    assert_rastertime_succeeds("new amiga-loop assembly");
    assert_rastertime_succeeds("new amiga-c c");
    for (unsigned way = 0; way < WAYS; way += ON_NTSC) {
        g_auto(Run) first = switch_on("assembly/game", "s", way, "");
        g_auto(Run) second = switch_on("c/game", "c", way | WITH_INTERRUPT, "");
        run_first_pass(&first);
        run_first_pass(&second);
        g_autoptr(GRand) random = g_rand_new_with_seed(way);
        Controls controls = {0};
        unsigned games = 0, heard = 0;
        for (unsigned frame = 0; frame < 6000 && games < 2; frame++) {
            if (frame % 25 == 24)
                controls.buttons = g_rand_int(random) & (HELD(UP) | HELD(DOWN) | HELD(LEFT) | HELD(RIGHT) | HELD(FIRE));
            unsigned lives = game_word(&first, LIVES);
            Picture a, b;
            Sound sound, other_sound;
            first.machine->run_frame(first.machine, controls, &a, &sound);
            second.machine->run_frame(second.machine, controls, &b, &other_sound);
            if (memcmp(a.field.colours, b.field.colours, sizeof(uint16_t) * a.width * a.height) != 0)
                fail_msg("the pictures differ in frame %u", frame);
            games += !lives && game_word(&first, LIVES);
            heard += is_audible(&sound) && is_audible(&other_sound);
            assert_true(games || !is_audible(&sound));
        }
        assert_int_equal(games, 2);
        assert_true(heard > 0 && game_word(&first, BEST) > 0);
        assert_int_equal(game_word(&first, SCORE), 0);
        assert_int_equal(variable(&first, "loop_late_frames") + variable(&second, "loop_late_frames"), 0);
    }
}

/* The same picture without compression, and with a chunk of an odd size before its body. */
static void save_art_plainly(void)
{
    enum { BODY_AT = 96, COMPRESSION_AT = 30, FORM_SIZE_AT = 4 };
    g_autoptr(GBytes) art = contents_of("art.iff");
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(art, &size);
    assert_memory_equal(bytes + BODY_AT, "BODY", 4);
    g_autoptr(GByteArray) file = g_byte_array_append(g_byte_array_new(), bytes, BODY_AT);
    g_byte_array_append(file, (const uint8_t *)"ANNO\0\0\0\1!\0BODY\0\0\0\0", 18);
    unsigned body = file->len;
    for (size_t at = BODY_AT + 8; at + 1 < size;) {
        int count = bytes[at] > INT8_MAX ? bytes[at] - 256 : bytes[at];
        for (int i = 0; i <= ABS(count); i++)
            g_byte_array_append(file, &bytes[at + 1 + (size_t)(count < 0 ? 0 : i)], 1);
        at += 2 + (size_t)MAX(count, 0);
    }
    file->data[COMPRESSION_AT] = 0;
    memcpy(file->data + body - 4, &(uint32_t){GUINT32_TO_BE(file->len - body)}, 4);
    memcpy(file->data + FORM_SIZE_AT, &(uint32_t){GUINT32_TO_BE(file->len - 8)}, 4);
    put_bytes("art.iff", file->data, file->len);
}

static GBytes *picture_after(const Kit *kit, unsigned frames, const char *options, unsigned late_frames)
{
    g_auto(Run) run = switch_on("game", kit->extension, 0, options);
    run_first_pass(&run);
    advance(&run, HELD(RIGHT), frames);
    assert_int_equal(variable(&run, "loop_late_frames"), late_frames);
    Picture picture;
    run.machine->run_frame(run.machine, (Controls){0}, &picture, NULL);
    return g_bytes_new(picture.field.colours, sizeof(uint16_t) * picture.width * picture.height);
}

static void the_game_catches_up_after_a_late_pass(void **state)
{
    const Kit *kit = start(state);
    g_autoptr(GBytes) punctual = picture_after(kit, 50, "", 0);
    const char *name = kit == &C ? "game.c" : "game.s";
    g_autoptr(GBytes) bytes = contents_of(name);
    g_autoptr(GString) source = g_string_new(g_bytes_get_data(bytes, NULL));
    unsigned changes = kit == &C
                           ? g_string_replace(source, "draw(&screens", "void work(void); work(); draw(&screens", 0)
                           : g_string_replace(source, "\tbsr\tdraw\n", " xref work\n jsr work\n bsr draw\n", 0);
    assert_int_equal(changes, 1);
    put(name, source->str);
    g_autoptr(GBytes) late =
        picture_after(kit, 50, "--with work.s -DSWEEP_PASSES=2 -DMOST_CYCLES=0 -DLATE_PASS=20 -DLATE_CYCLES=300000", 2);
    assert_true(g_bytes_equal(punctual, late));
}

static void the_art_may_be_saved_another_way_but_not_in_another_shape(void **state)
{
    enum { PLANES_AT = 28 };
    const Kit *kit = start(state);
    g_autoptr(GBytes) packed = picture_after(kit, 0, "", 0);
    save_art_plainly();
    g_autoptr(GBytes) plain = picture_after(kit, 0, "", 0);
    assert_true(g_bytes_equal(packed, plain));
    size_t size = 0;
    g_autofree uint8_t *art = g_bytes_unref_to_data(contents_of("art.iff"), &size);
    art[PLANES_AT] = 5;
    put_bytes("art.iff", art, size);
    assert_says(output_of("run game.%s", kit->extension), "code 20");
}

static void the_editor_task_matches_a_finding(G_GNUC_UNUSED void **state)
{
    assert_rastertime_succeeds("new amiga-loop .");
    json_auto_t *tasks = json_load_file(".vscode/tasks.json", 0, NULL);
    const char *pattern = NULL;
    assert_int_equal(
        json_unpack(tasks, "{s:[{s:[{s:{s:s}}]}]}", "tasks", "problemMatcher", "pattern", "regexp", &pattern), 0);
    put("my game.s", " lea 1.w,a0\n move.w (a0),d0\n rts\n");
    g_auto(Ran) ran = run_rastertime("check 'my game.s'");
    g_auto(GStrv) parts = g_regex_split_simple(pattern, ran.out, G_REGEX_MULTILINE, 0);
    assert_true(g_strv_length(parts) > 5);
    assert_string_equal(parts[1], "my game.s");
    assert_string_equal(parts[2], "2");
    assert_string_equal(parts[3], "error");
    assert_string_equal(parts[5], "odd-address");
}

static void a_taken_name_leaves_no_folder_behind(G_GNUC_UNUSED void **state)
{
    put(".github/workflows/check.yml", "mine");
    assert_rastertime_refuses("new amiga-loop .", "check.yml exists already");
    assert_folder_holds(".", ".github");
    assert_rastertime_succeeds("new amiga-c deep/er/");
}

#define FOR_BOTH_KITS(test)                                                                                            \
    {#test " (assembly)", test, enter, leave, (void *)&ASSEMBLY},                                                      \
    {                                                                                                                  \
#test " (C)", test, enter, leave, (void *)&C                                                                   \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOR_BOTH_KITS(there_are_n_passes_in_n_frames_whatever_the_work),
        FOR_BOTH_KITS(late_frames_are_counted_and_reported),
        FOR_BOTH_KITS(each_control_has_its_bit_and_a_click_quits),
        FOR_BOTH_KITS(the_game_and_the_sweep_pass_a_strict_check),
        FOR_BOTH_KITS(the_empty_loop_is_small_and_cheap),
        FOR_BOTH_KITS(workbench_gets_its_reply),
        FOR_BOTH_KITS(moved_vectors_are_used_and_put_back),
        FOR_BOTH_KITS(the_bar_ends_where_the_work_does),
        FOR_BOTH_KITS(the_game_catches_up_after_a_late_pass),
        FOR_BOTH_KITS(the_art_may_be_saved_another_way_but_not_in_another_shape),
        source_test(both_kits_play_one_game_to_its_end_and_again),
        source_test(the_editor_task_matches_a_finding),
        source_test(a_taken_name_leaves_no_folder_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
