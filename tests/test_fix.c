/* fix: where it pads, what it asserts, what it refuses, and how it treats files. */
#include "fix/revision.h"
#include "support/command_runs.h"
#include "support/games.h"
#include "support/titles.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define QUICK " --frames 12 --input none"
#define FIX "fix game.asm" QUICK
/* Places a player, by a loop that must take five cycles. */
#define PLACE_BODY " sta WSYNC\n sec\nDivide sbc #15\n bcs Divide\n sta RESP0\n rts\n"
#define CALL_PLACE " lda #255\n sta GRP0\n sta COLUP0\n lda #60\n jsr Place"
#define CROSSING_PLACE " ds $F1FB - .\nPlace\n" PLACE_BODY
/* Changes the colour in mid-line, at a moment that depends on the read. */
#define READ_ROWS " tya\n and #7\n tax\n lda #0\n sta COLUBK\n SLEEP 20\n lda Rows,x\n sta COLUBK"
#define ROWS " .byte 2,4,6,8\n .byte 10,12,14,30\n"

static char *text_of(const char *path)
{
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void edit(const char *path, const char *old, const char *new)
{
    g_autofree char *text = text_of(path);
    g_autoptr(GString) edited = g_string_new(text);
    assert_true(g_string_replace(edited, old, new, 0) > 0);
    put(path, edited->str);
}

/* The file then contains `part`, is clean, and is not changed again. */
static void assert_fixes(const char *path, const char *part)
{
    g_auto(Ran) before = run_rastertime("check game.asm" QUICK);
    assert_contains(before.out, "or run `rastertime fix game.asm`");
    assert_rastertime_succeeds(FIX);
    g_autofree char *fixed = text_of(path);
    assert_contains(fixed, part);
    assert_findings("game.asm", "--strict", "");
    g_auto(Ran) again = run_rastertime(FIX " --diff");
    assert_string_equal(again.out, "");
    assert_int_equal(again.status, 0);
}

static void assert_leaves(const char *reason)
{
    g_autofree char *before = text_of("game.asm");
    g_auto(Ran) ran = run_rastertime(FIX);
    assert_int_equal(ran.status, 1);
    assert_contains(ran.out, reason);
    assert_contains(ran.out, "nothing changed");
    g_autofree char *after = text_of("game.asm");
    assert_string_equal(after, before);
}

static void pads_a_loop_by_the_fewest_bytes(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = CALL_PLACE, .data = " ds $F1FB - .\n; Places it.\nPlace\n" PLACE_BODY});
    assert_fixes("game.asm",
                 " ds 2 ; rastertime fix: keeps the branch at Divide within one page\n; Places it.\nPlace\n");
}

static void aligns_a_table_and_its_other_names(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.set_up = " lda #OtherEnd - Other",
                     .line = READ_ROWS,
                     .data = " ds $F1F9 - .\nOther .byte 1,2,3\nOtherEnd\n\nRows\nRowsToo\n" ROWS});
    assert_fixes("game.asm", "OtherEnd\n\n align 256 ; rastertime fix: keeps RowsToo within one page\nRows\nRowsToo\n");
}

static void an_assertion_stops_the_assembler_and_fix_mends_that(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = CALL_PLACE, .data = CROSSING_PLACE});
    assert_fixes("game.asm", " ds 2 ;");
    edit("game.asm", "$F1FB", "$F1F8");
    assert_rastertime_refuses("build game.asm -o rom", "FORBIDDEN_PAGE_CROSSING");
    assert_rastertime_succeeds(FIX);
    g_autofree char *text = text_of("game.asm");
    assert_null(strstr(text, "rastertime fix: "));
    assert_findings("game.asm", "--strict", "");

    put_game(&(Game){.line = READ_ROWS, .data = " ds $F1FC - .\nRows\n" ROWS});
    assert_fixes("game.asm", " align 256 ;");
    edit("game.asm", "Rows\n .byte", "Rows\n ds 250\n .byte");
    assert_rastertime_refuses("build game.asm -o rom", "FORBIDDEN_PAGE_CROSSING");
}

/* In dasm's first pass `late` is not known to be in page zero, so the loop seems to cross. */
static void an_assertion_waits_for_the_last_pass(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = CALL_PLACE, .data = CROSSING_PLACE});
    assert_rastertime_succeeds(FIX);
    edit("game.asm", " ds $F1FB - .\n", " org $F1F4\n lda late\nlate = $80\n");
    assert_rastertime_succeeds("build game.asm -o rom");
}

static void never_pads_where_execution_can_fall(G_GNUC_UNUSED void **state)
{
    put_game(
        &(Game){.logic = CALL_PLACE,
                .data = " ds $F1F6 - .\nUnused lda #3\n bne Place\n .byte $2C\nPlace\n" PLACE_BODY " .word Unused"});
    assert_fixes("game.asm", "within one page\nUnused lda #3\n");
}

static void never_pads_where_data_runs_on(G_GNUC_UNUSED void **state)
{
    static const char *const ways[][2] = {
        {" ldx #3\n lda Other,x", ""},
        {" lda #Rows - Other", ""},
        {" lda #SIZE", "SIZE = . - Other\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *logic =
            g_strconcat(" ldx #0\nIndex lda Other,x\n inx\n cpx #1\n bne Index\n", ways[i][0], NULL);
        g_autofree char *data = g_strconcat(" ds $F1F9 - .\nOther .byte 1,2,3\nRows\n" ROWS, ways[i][1], NULL);
        put_game(&(Game){.logic = logic, .line = READ_ROWS, .data = data});
        assert_fixes("game.asm", " ds 4 ; rastertime fix: keeps Rows within one page\nOther");
    }
}

/* The run makes no use of the distance, so only the source can show that it matters. */
static void finds_a_distance_wherever_it_is_written(G_GNUC_UNUSED void **state)
{
#define TABLES "Other .byte 1,2,3\nRows\n" ROWS
    static const struct {
        const char *data, *included;
        int status;
    } ways[] = {
        {TABLES "Last\n include \"part.inc\"", "SIZE = Last - Other\n", 0},
        {"First\n include \"part.inc\"\nSIZE = . - First", TABLES, 1},
        {" include \"part.inc\"\nSIZE = . - Other", TABLES, 0},
        {" subroutine\n.top\n" TABLES "SIZE = . - .top\n subroutine\n.top .byte 0", "", 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *data = g_strconcat(" ds $F1F9 - .\n", ways[i].data, NULL);
        put("part.inc", ways[i].included);
        put_game(&(Game){.set_up = " lda Other\n lda #SIZE\n sta $80", .line = READ_ROWS, .data = data});
        g_auto(Ran) ran = run_rastertime(FIX);
        assert_int_equal(ran.status, ways[i].status);
        g_autoptr(GBytes) ram = ram_after("--frames 2");
        assert_int_equal(*(const uint8_t *)g_bytes_get_data(ram, NULL), 11);
    }
}

/* The run never uses the pointer, so only the source can show that the two must share a page. */
static void keeps_labels_that_share_a_high_byte_together(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.set_up = " lda #>Other\n lda #<Other\n lda #<Rows",
                     .line = READ_ROWS,
                     .data = " ds $F1F9 - .\nOther .byte 1,2,3\nRows\n" ROWS});
    assert_fixes("game.asm", " align 256 ; rastertime fix: keeps Rows within one page\nOther");
}

static void mends_what_its_own_padding_breaks(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = CALL_PLACE, .line = READ_ROWS, .data = CROSSING_PLACE " ds 242\nRows\n" ROWS});
    assert_fixes("game.asm", " align 256 ; rastertime fix: keeps Rows within one page\nRows");
}

static void refuses_what_does_not_fit_or_would_break(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = CALL_PLACE, .data = CROSSING_PLACE " org $F205\n .byte 0"});
    assert_leaves("with 2 more bytes the program no longer fits");
    put_game(&(Game){.set_up = " lda $F205", .logic = CALL_PLACE, .data = CROSSING_PLACE " .byte 14"});
    assert_leaves("reads a fixed address");
    put_game(&(Game){.set_up = " lda #5\n sta $80\n lda #$F2\n sta $81\n ldy #0\n lda ($80),y\n sta COLUBK",
                     .logic = CALL_PLACE,
                     .data = CROSSING_PLACE " .byte 14"});
    assert_leaves("the picture or the sound would change");
}

static void lets_code_that_is_read_as_noise_change(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = CALL_PLACE, .line = " lda Start,y\n sta COLUBK", .data = CROSSING_PLACE});
    assert_fixes("game.asm", " ds 2 ;");
}

static void mends_a_crossing_that_only_play_reaches(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.logic = " bit INPT4\n bmi Idle\n" CALL_PLACE "\nIdle", .data = CROSSING_PLACE});
    assert_findings("game.asm", "", "");
    assert_rastertime_succeeds("fix game.asm --frames 12");
    g_autofree char *text = text_of("game.asm");
    assert_contains(text, " ds 2 ;");
}

/* Only play reaches the short VSYNC, which is nothing that fix mends. */
static void counts_what_is_left_as_check_does(G_GNUC_UNUSED void **state)
{
    for (int crosses = false; crosses <= true; crosses++) {
        put_game(&(Game){.vsync = " bit INPT4\n bmi Long\n SLEEP 12\nLong sta VSYNC\n sta WSYNC\n sta WSYNC\n lda #0\n"
                                  " sta WSYNC\n SLEEP 6\n sta VSYNC",
                         .logic = CALL_PLACE,
                         .data = crosses ? CROSSING_PLACE : "Place\n" PLACE_BODY});
        g_auto(Ran) fixed = run_rastertime("fix game.asm --frames 12");
        g_auto(Ran) checked = run_rastertime("check game.asm --frames 12");
        assert_contains(checked.out, "1 warning");
        assert_contains(fixed.out, "check finds no errors, 1 warning\n");
    }
}

static void works_through_includes_and_macros(G_GNUC_UNUSED void **state)
{
    put("lib/place.inc", " mac PLACE\n sta WSYNC\n sec\n.divide sbc #15\n bcs .divide\n sta RESP0\n endm\n"
                         "Place\n PLACE\n rts\n");
    put_game(&(Game){.logic = CALL_PLACE, .data = " ds $F1FB - .\n include \"lib/place.inc\""});
    assert_fixes("lib/place.inc", " endm\n ds 2 ;");
    edit("game.asm", "$F1FB", "$F1F9");
    assert_rastertime_refuses("build game.asm -o rom", "FORBIDDEN_PAGE_CROSSING");
}

typedef struct {
    const char *mark, *encoding, *line_end, *tail;
} Saving;

static GBytes *saved_as(const char *text, Saving saving)
{
    g_autoptr(GString) edited = g_string_new(text);
    g_string_truncate(edited, edited->len - 1);
    g_string_replace(edited, "\n", saving.line_end, 0);
    g_string_append(g_string_prepend(edited, saving.mark), saving.tail);
    size_t size;
    char *bytes = g_convert(edited->str, -1, saving.encoding, "UTF-8", NULL, &size, NULL);
    return g_bytes_new_take(bytes, size);
}

static void assert_holds(const char *path, GBytes *expected)
{
    g_autoptr(GBytes) found = contents_of(path);
    assert_true(g_bytes_equal(found, expected));
}

static void put_saved(const char *path, GBytes *bytes)
{
    put_bytes(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void apply_patch(const char *line)
{
    g_autofree char *script =
        g_strdup_printf("-c '\"$0\" %s --diff >patch && git apply patch' " RASTERTIME_COMMAND, line);
    g_auto(Ran) ran = run_program("/bin/sh", script);
    assert_int_equal(ran.status, 0);
}

static void keeps_every_other_byte_and_makes_a_patch_of_the_same(G_GNUC_UNUSED void **state)
{
    static const Saving savings[] = {
        {"", "UTF-8", "\n", ""},
        {"", "ISO-8859-1", "\r\n", "\r\n\r\n\x1A"},
        {"\uFEFF", "UTF-8", "\r\n", "\r\n"},
        {"", "ISO-8859-1", "\r", "\r"},
        {"\uFEFF", "UTF-16LE", "\r\n", "\r\n"},
        {"\uFEFF", "UTF-16BE", "\n", ""},
        {"", "UTF-8", "\r\r\n", "\r\r\n"},
    };
    const char *before =
        "; caf\u00E9 \t\nPlace\n\tsta WSYNC\n\tsec\t; 3\t\u00E9 \nDivide\tsbc #15\t; 2\n\tbcs Divide\t; 2\u00B3\n";
    put_game(&(Game){.logic = CALL_PLACE, .data = " ds $F1FB - .\n include \"my place.inc\"\n sta RESP0\n rts"});
    put("my place.inc", before);
    assert_rastertime_succeeds(FIX);
    g_autofree char *after = text_of("my place.inc");
    assert_true(g_str_has_prefix(after, "\tds 2 ;") && g_str_has_suffix(after, "\n\tendif\n"));
    assert_contains(after, "\n; caf\u00E9 \t\nPlace\n\tsta WSYNC\n\tsec\t; 2\t\u00E9 \nDivide\tsbc #15\t; 2\n\tbcs "
                           "Divide\t; 2\u00B3\n\tif ");
    g_autofree char *git = g_find_program_in_path("git");
    for (size_t i = 0; i < G_N_ELEMENTS(savings); i++) {
        g_autoptr(GBytes) old = saved_as(before, savings[i]), new = saved_as(after, savings[i]);
        put_saved("my place.inc", old);
        assert_rastertime_succeeds(FIX " --diff");
        assert_holds("my place.inc", old);
        assert_rastertime_succeeds(FIX);
        assert_holds("my place.inc", new);
        if (!git)
            continue;
        put_saved("my place.inc", old);
        apply_patch(FIX);
        assert_holds("my place.inc", new);
    }
}

#define STALE " inx ; 2\n inx ; 2\n inx ; 3\n"

static void put_two_stale_files(void)
{
    put("real/part.inc", STALE);
    assert_int_equal(symlink("real/part.inc", "part.inc"), 0);
    put_game(&(Game){.data = STALE " rts\n include \"part.inc\""});
}

static void keeps_links_and_permissions(G_GNUC_UNUSED void **state)
{
    put_two_stale_files();
    g_chmod("real/part.inc", 0640);
    g_chmod("game.asm", 0751);
    assert_rastertime_succeeds(FIX);
    assert_findings("game.asm", "", "");
    assert_true(g_file_test("part.inc", G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    assert_true(g_stat("part.inc", &status) == 0 && (status.st_mode & 0777) == 0640);
    assert_true(g_stat("game.asm", &status) == 0 && (status.st_mode & 0777) == 0751);
    assert_folder_holds(".", "game.asm part.inc real");
}

static void changes_all_files_or_none(G_GNUC_UNUSED void **state)
{
    put_two_stale_files();
    g_autoptr(GBytes) before = contents_of("game.asm");
    g_chmod("real/part.inc", 0444);
    assert_rastertime_refuses(FIX, "cannot write part.inc: Permission denied; nothing was changed");
    assert_holds("game.asm", before);
    assert_folder_holds(".", "game.asm part.inc real");

    g_chmod("real/part.inc", 0644);
    g_autoptr(Revision) revision = revision_new("game.asm", NULL);
    document_insert(revision_document(revision, "game.asm"), 1, "; ours");
    document_insert(revision_document(revision, "part.inc"), 1, "; ours");
    put("real/part.inc", "; saved meanwhile\n");
    g_autoptr(GError) error = NULL;
    assert_false(revision_save(revision, &error));
    assert_contains(error->message, "part.inc was saved while fix ran");
    assert_holds("game.asm", before);
    assert_folder_holds("real", "part.inc");
}

static void refuses_what_is_not_2600_source(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){0});
    assert_rastertime_succeeds("build game.asm -o game.bin");
    assert_rastertime_refuses("fix game.bin", "is not source");
    g_autoptr(GBytes) source = contents_of("game.asm");
    put_bytes("game.bas.asm", g_bytes_get_data(source, NULL), g_bytes_get_size(source));
    put("game.bas", " drawscreen\n");
    assert_rastertime_refuses("fix game.bas.asm", "a compiler wrote this file");
    assert_rastertime_refuses("fix missing.asm", "cannot read missing.asm");
    put_game(&(Game){.logic = " lda nowhere"});
    assert_rastertime_refuses(FIX, "'nowhere' is not defined");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(pads_a_loop_by_the_fewest_bytes),
        source_test(aligns_a_table_and_its_other_names),
        source_test(an_assertion_stops_the_assembler_and_fix_mends_that),
        source_test(an_assertion_waits_for_the_last_pass),
        source_test(never_pads_where_execution_can_fall),
        source_test(never_pads_where_data_runs_on),
        source_test(finds_a_distance_wherever_it_is_written),
        source_test(keeps_labels_that_share_a_high_byte_together),
        source_test(mends_what_its_own_padding_breaks),
        source_test(refuses_what_does_not_fit_or_would_break),
        source_test(lets_code_that_is_read_as_noise_change),
        source_test(mends_a_crossing_that_only_play_reaches),
        source_test(counts_what_is_left_as_check_does),
        source_test(works_through_includes_and_macros),
        source_test(keeps_every_other_byte_and_makes_a_patch_of_the_same),
        source_test(keeps_links_and_permissions),
        source_test(changes_all_files_or_none),
        source_test(refuses_what_is_not_2600_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
