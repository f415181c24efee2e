/* `rastertime check` as a command: its output, its comments and its refusals. */
#include "support/command_runs.h"
#include "support/games.h"
#include "support/titles.h"

#include <jansson.h>
#include <string.h>

static const Game CLEAN = {.line = " sty COLUBK"};
static const Game FAULTY = {.logic = " lda $0E ; HERE\n sta COLUBK"};

static void text_is_in_gcc_s_format(G_GNUC_UNUSED void **state)
{
    put_game(&FAULTY);
    g_auto(Ran) ran = run_rastertime("check game.asm --input none");
    assert_int_equal(ran.status, 1);
    assert_string_equal(ran.err, "");
    assert_true(
        g_regex_match_simple("^game.asm:(\\d+): error: [^\n]+ \\[undriven-read\\]\n +\\1 \\|  lda \\$0E ; HERE\n"
                             "(game.asm:\\d+: note: [^\n]+\n)+1 error in 600 frames \\(NTSC, 262 lines\\)\n",
                             ran.out, 0, 0));
    g_auto(Ran) again = run_rastertime("check game.asm --input none");
    assert_string_equal(again.out, ran.out);
    assert_folder_holds(".", "game.asm");
}

static void json_has_the_fixed_fields(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " bit INPT4\n bmi Idle\n .byte 2 ; \"quoted\" \xE9\nIdle"});
    g_auto(Ran) ran = run_rastertime("check game.asm --format json --input fire@7-9 --frames 50");
    json_t *report = json_loads(ran.out, 0, NULL);
    const char *machine, *tv, *rule, *severity, *file, *message, *input, *note_file, *note;
    int frames, line, address, frame, scanline, cycle, count, note_line;
    assert_int_equal(json_unpack(report, "{ss ss si s[{ss ss ss si ss si si si si si ss s[{ss si ss}]}!]}", "machine",
                                 &machine, "tv", &tv, "frames", &frames, "findings", "rule", &rule, "severity",
                                 &severity, "file", &file, "line", &line, "message", &message, "address", &address,
                                 "frame", &frame, "scanline", &scanline, "cycle", &cycle, "count", &count, "input",
                                 &input, "notes", "file", &note_file, "line", &note_line, "message", &note),
                     0);
    g_autofree char *said = g_strdup_printf("%s %s %d %s %s %s %d %d %s %d", machine, tv, frames, rule, severity, file,
                                            frame, scanline, input, note_line - line);
    assert_string_equal(said, "atari2600 ntsc 50 cpu-jam error game.asm 7 0 fire@7-9 1");
    json_decref(report);
}

static void sarif_is_one_log_for_all_files(G_GNUC_UNUSED void **state)
{
    put_game(&FAULTY);
    assert_rastertime_succeeds("build game.asm -o 'my game.bin'");
    g_auto(Ran) ran = run_rastertime("check game.asm 'my game.bin' --input none --format sarif");
    json_t *log = json_loads(ran.out, 0, NULL);
    const char *version, *rule, *level, *uri;
    int line, address;
    assert_int_equal(json_unpack(log, "{ss s[{s[{ss ss s[{s{s{si}}}]} {s[{s{s{ss} s{si}!}}]}!]}!]}", "version",
                                 &version, "runs", "results", "ruleId", &rule, "level", &level, "locations",
                                 "physicalLocation", "region", "startLine", &line, "locations", "physicalLocation",
                                 "artifactLocation", "uri", &uri, "address", "absoluteAddress", &address),
                     0);
    g_autofree char *said = g_strdup_printf("%s %s %s %d %s %X", version, rule, level, line, uri, address >> 8);
    assert_string_equal(said, "2.1.0 undriven-read error 25 my%20game.bin F1");
    assert_int_equal(ran.status, 1);
    json_decref(log);
}

static void several_files_come_out_in_order_with_the_worst_status(G_GNUC_UNUSED void **state)
{
    put_game(&FAULTY);
    assert_rastertime_succeeds("build game.asm -o faulty.bin");
    put_game(&CLEAN);
    g_auto(Ran) json = run_rastertime("check faulty.bin game.asm faulty.bin --format json --input none");
    g_auto(GStrv) lines = g_strsplit(json.out, "\n", 0);
    assert_int_equal(g_strv_length(lines), 4);
    assert_contains(lines[0], "undriven-read");
    assert_contains(lines[1], "\"findings\": []");
    assert_string_equal(lines[2], lines[0]);
    assert_int_equal(json.status, 1);
    g_auto(Ran) text = run_rastertime("check absent.asm game.asm --input none");
    assert_contains(text.out, "game.asm: no errors");
    assert_contains(text.err, "absent.asm");
    assert_int_equal(text.status, 2);
}

static void allow_silences_one_rule_on_one_line(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " lda $0E ; rastertime: allow page-cross, undriven-read\n sta COLUBK"});
    assert_findings("game.asm", "--strict", "");
    put_game(&(Game){
        .logic = " lda $0E ; HERE rastertime: allow page-cross\n sta COLUBK ; rastertime: allow undriven-read"});
    assert_findings("game.asm", "", "error undriven-read:HERE");
}

static void strict_makes_warnings_fail(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.overscan = " bit INPT4\n bmi Same\n sta WSYNC\nSame"});
    assert_rastertime_succeeds("check game.asm --input fire@10");
    g_auto(Ran) ran = run_rastertime("check game.asm --input fire@10 --strict");
    assert_contains(ran.out, "no errors, 1 warning");
    assert_int_equal(ran.status, 1);
}

static void a_macro_s_fault_names_its_body_and_its_call(G_GNUC_UNUSED void **state)
{
    put("paint.h", " mac PAINT\n lda {1}\n sta COLUBK\n endm\n");
    put_game(&(Game){.variables = " include \"paint.h\"", .logic = " PAINT $0E"});
    assert_check_says("", "paint.h:2: error: ");
    assert_check_says("", "game.asm:25: note: in macro PAINT, called here");
}

static void a_rom_gives_addresses_or_with_its_listing_lines(G_GNUC_UNUSED void **state)
{
    put("game.asm", START "Start lda #0\n jmp Halt\nHalt .byte 2\n org $FFFC\n .word Start, Start\n");
    assert_rastertime_succeeds("build game.asm -o bare.bin");
    g_auto(Ran) bare = run_rastertime("check bare.bin");
    assert_contains(bare.out, "bare.bin:$F005: error: this opcode halts the CPU");
    assert_contains(bare.out, "$F005 |     jam");
    g_auto(Ran) dasm = run_program("dasm", "game.asm -f3 -ogame.bin -lgame.lst -sgame.sym");
    g_auto(Ran) listed = run_rastertime("check game.bin");
    assert_contains(listed.out, "game.asm:4: error: ");
}

/* `script` lends the command a terminal. */
static void a_terminal_gets_colour_unless_told_not_to(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " lda $0E ; \033[2J\n sta COLUBK"});
    g_setenv("RASTERTIME", RASTERTIME_COMMAND, true);
    g_setenv("TERM", "xterm", true);
    g_setenv("NO_COLOR", "", true);
    g_auto(Ran) coloured = run_program("script", "-qc '\"$RASTERTIME\" check game.asm --input none' /dev/null");
    assert_contains(coloured.out, "\033[1;31merror\033[0m");
    assert_null(strstr(coloured.out, "\033[2J"));
    g_setenv("NO_COLOR", "1", true);
    g_auto(Ran) plain = run_program("script", "-qc '\"$RASTERTIME\" check game.asm --input none' /dev/null");
    assert_contains(plain.out, ": error: ");
    assert_null(strchr(plain.out, '\033'));
}

static void bad_files_get_one_line(G_GNUC_UNUSED void **state)
{
    g_autofree uint8_t *zeros = g_malloc0(2 << 20);
    put("empty.bin", "");
    put_bytes("short.bin", zeros, 3000);
    put_bytes("blank.bin", zeros, 4096);
    put_bytes("huge.bin", zeros, 2 << 20);
    put("picture.bin", "\x89PNG\r\n");
    assert_rastertime_refuses("check absent.asm", "absent.asm");
    assert_rastertime_refuses("check .", "folder");
    assert_rastertime_refuses("check empty.bin", "is empty");
    assert_rastertime_refuses("check short.bin", "cut short");
    assert_rastertime_refuses("check blank.bin", "reset vector");
    assert_rastertime_refuses("check huge.bin", "too large");
    assert_rastertime_refuses("check picture.bin", "PNG");
    put("game.asm", START " lda Missing\n");
    assert_rastertime_refuses("check game.asm", "game.asm:3: error: ");
}

static void bad_arguments_get_one_line(G_GNUC_UNUSED void **state)
{
    put_game(&CLEAN);
    assert_rastertime_refuses("check", "needs a file");
    assert_rastertime_refuses("chekc game.asm", "not a command");
    assert_rastertime_refuses("check game.asm --farmes 3", "--farmes");
    assert_rastertime_refuses("check game.asm --frames 0", "--frames");
    assert_rastertime_refuses("check game.asm --tv secam", "ntsc or pal");
    assert_rastertime_refuses("check game.asm --format xml", "--format");
    assert_rastertime_refuses("check game.asm --input jump@1-2", "the controls are");
    assert_rastertime_refuses("check game.asm --input fire@9-3", "run upwards");
    assert_rastertime_refuses("check game.asm --input moves.txt", "moves.txt");
    put("moves.txt", "fire@1-2\nleft@x\n");
    assert_rastertime_refuses("check game.asm --input moves.txt", "moves.txt:2: ");
    g_autofree char *line = g_strdup_printf("PATH=/nowhere '%s' check game.asm", RASTERTIME_COMMAND);
    g_auto(Ran) ran = run_program("env", line);
    assert_contains(ran.err, "dasm");
    assert_int_equal(ran.status, 2);
}

static void help_and_version_succeed(G_GNUC_UNUSED void **state)
{
    static const char *const ASKED[][2] = {{"--help", "rastertime check game.asm"},
                                           {"--version", "rastertime 0."},
                                           {"check --help", "page-cross"},
                                           {"help run", "--hash"},
                                           {"build -h", "--output"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ASKED); i++) {
        g_auto(Ran) ran = run_rastertime(ASKED[i][0]);
        assert_contains(ran.out, ASKED[i][1]);
        assert_int_equal(ran.status, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(text_is_in_gcc_s_format),
        source_test(json_has_the_fixed_fields),
        source_test(sarif_is_one_log_for_all_files),
        source_test(several_files_come_out_in_order_with_the_worst_status),
        source_test(allow_silences_one_rule_on_one_line),
        source_test(strict_makes_warnings_fail),
        source_test(a_macro_s_fault_names_its_body_and_its_call),
        source_test(a_rom_gives_addresses_or_with_its_listing_lines),
        source_test(a_terminal_gets_colour_unless_told_not_to),
        source_test(bad_files_get_one_line),
        source_test(bad_arguments_get_one_line),
        source_test(help_and_version_succeed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
