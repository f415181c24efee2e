/* What the user is told about source that does not assemble, and files that are not programs. */
#include "support/sources.h"

#include <string.h>

static void assert_errors(const char *source, const char *expected)
{
    put("main.asm", source);
    for (int image_only = false; image_only <= true; image_only++) {
        g_autoptr(GError) error = NULL;
        assert_null(program_load("main.asm", &(LoadOptions){.image_only = image_only}, &error));
        assert_string_equal(error->message, expected);
        assert_int_equal(error->code, FAILURE_LOCATED);
    }
}

static void errors_are_at_the_users_lines(G_GNUC_UNUSED void **state)
{
    put("lib.h", "; one\n\n mac M\n nop\n lda #{1}\n endm\n");
    assert_errors(START "\n; note\n ldz 1\n include lib.h\n M 300\n",
                  "main.asm:5: error: Unknown Mnemonic 'ldz'.\n"
                  "lib.h:5: error: Value in 'lda #300' must be <$100.\n"
                  "main.asm:7: note: in the macro M, called here");
    assert_errors(START " repeat 3\n ldz\n repend\n", "main.asm:4: error: Unknown Mnemonic 'ldz'.");
    assert_errors(START "Back ds 200\n bne Back\n", "main.asm:4: error: Branch out of range (-202 bytes).");
    assert_errors(START " nop\n org $E000\n nop\n", "main.asm:5: error: Origin Reverse-indexed.");
    assert_source_refused(START "Twice nop\nTwice nop\n", "main.asm:3: error: the label 'Twice' is defined twice");
    assert_errors(" org 0\n nop\n nop\n",
                  "main.asm:2: error: Unknown Mnemonic 'nop'. There is no `processor 6502` line before it.");
}

static void undefined_symbols_are_located_where_used(G_GNUC_UNUSED void **state)
{
    assert_errors(START " ifconst OPTION\n endif\nsum = Typo+1\n lda sum\n",
                  "main.asm:5: error: 'Typo' is not defined");
    assert_errors(START ".x bne .x\n subroutine\n bne .x\n", "main.asm:5: error: '.x' is not defined");
    assert_errors(START " nop\n if PAL\n nop\n endif\n", "main.asm:4: error: 'PAL' is not defined");
    assert_errors(START " bne 1$\n", "main.asm:3: error: '1$' is not defined");
}

static void echo_before_err_is_the_message(G_GNUC_UNUSED void **state)
{
    assert_errors(START " echo \"chatter\"\n nop\n echo \"over by\", 3\n echo \"bytes\"\n err\n",
                  "main.asm:7: error: over by $3 bytes");
}

static void unclosed_things_are_named_where_they_open(G_GNUC_UNUSED void **state)
{
    assert_errors(START " mac M\n nop\n", "main.asm:3: error: this macro has no ENDM");
    assert_errors(START " nop\n endm\n", "main.asm:4: error: ENDM without MAC");
    assert_errors(START " nop /*\n nop\n", "main.asm:3: error: this /* comment is never closed");
}

static void runaway_sources_are_stopped(G_GNUC_UNUSED void **state)
{
    assert_source_refused(START " include main.asm\n", "main.asm:3: error: includes nest too deeply");
    assert_source_refused(START " mac M\n M\n endm\n M\n", "main.asm:4: error: Recursion too deep");
    assert_source_refused(START " ds $7FFFFFFF\n", "main.asm:3: error: this goes past address $200000");
    assert_source_refused(START " nop\n org $180000\n nop\n", "main.asm assembles to more than the limit of 1 MiB");
    g_autofree char *name = g_strnfill(200, 'x');
    g_autofree char *endless = g_strdup_printf(START " repeat $7FFFFFFF\n%s set 1\n repend\n", name);
    put("main.asm", endless);
    g_autoptr(GError) error = NULL;
    assert_null(program_load("main.asm", NULL, &error));
    assert_true(g_regex_match_simple("^main.asm:[345]: error: dasm was stopped", error->message, 0, 0));
}

static void other_files_get_one_line(G_GNUC_UNUSED void **state)
{
    assert_refused("absent.asm", "cannot read absent.asm");
    assert_source_refused("", "main.asm is empty");
    assert_source_refused("; to do\n\n", "main.asm has no code");
    assert_source_refused(START, "main.asm assembles to no bytes");
    assert_source_refused("\x89PNG\r\n\x1A\n", "main.asm is a PNG picture");
    assert_source_refused("PK\x03\x04\x14", "main.asm is a ZIP archive");
    assert_source_refused("\177ELF\2\1", "main.asm is a damaged ELF file");
    assert_source_refused("NES\x1A\2", "main.asm is a NES cartridge");
    assert_source_refused(".segment \"CODE\"\n .segment \"A\"\n lda #1\n sta 2\n rts\n",
                          "main.asm is source for the ca65");
    assert_source_refused(" processor F8\n", "main.asm is for the processor F8");
    assert_source_refused("Dear reader,\nwe include a game\nthat you may like.\n",
                          "main.asm is text with no 6502 or 68000 code");
    put_bytes("hunk", "\0\0\3\xF3\0\0", 6);
    assert_refused("hunk", "hunk is truncated");
}

static void a_bad_define_is_refused(G_GNUC_UNUSED void **state)
{
    put("main.asm", START " nop\n");
    g_autoptr(GError) error = NULL;
    assert_null(program_load("main.asm", &(LoadOptions){.defines = (const char *[]){"=1", NULL}}, &error));
    assert_string_equal(error->message, "-D=1 is not of the form -DNAME or -DNAME=VALUE");
}

static void a_missing_dasm_says_what_to_install(G_GNUC_UNUSED void **state)
{
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", ".", true);
    assert_source_refused(START " nop\n", "dasm, which assembles 2600 source, is not installed");
    g_setenv("PATH", path, true);
}

static void an_address_may_carry_its_bank_above_16_bits(G_GNUC_UNUSED void **state)
{
    assert_assembles_to(START " rorg $1F000\n jmp Next\nNext lda Next\n", "4c 03 f0 ad 03 f0");
    assert_source_refused(START " jmp $1F000\n lda #300\n", "main.asm:4: error: ");
    assert_source_refused(START " jmp $1F000\n jmp Nowhere\n", "main.asm:4: error: 'Nowhere' is not defined");
}

static void source_for_acme_is_named(G_GNUC_UNUSED void **state)
{
    assert_source_refused("!to \"game.bin\", plain\n* = $F000\n lda #0\n sta $09\n !byte 1, 2\n",
                          "main.asm is source for the ACME assembler");
}

static void utf16_without_its_mark_is_named(G_GNUC_UNUSED void **state)
{
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        size_t size;
        g_autofree char *wide =
            g_convert("; игра\r\n" START " lda #1\r\n", -1, encodings[i], "UTF-8", NULL, &size, NULL);
        put_bytes("main.asm", wide, size);
        assert_refused("main.asm", "main.asm is UTF-16 text with no byte order mark");
    }
}

static void a_rom_that_is_mostly_small_words_is_not_utf16(G_GNUC_UNUSED void **state)
{
    uint8_t rom[4096] = {0x4C, 0x00, 0xF0};
    for (size_t at = 4; at < sizeof rom; at += 2)
        rom[at] = (uint8_t)(at / 2 % 128);
    rom[sizeof rom - 4] = 0x00;
    rom[sizeof rom - 3] = 0xF0;
    put_bytes("game.bin", rom, sizeof rom);
    program_free(load("game.bin", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(errors_are_at_the_users_lines),
        source_test(undefined_symbols_are_located_where_used),
        source_test(echo_before_err_is_the_message),
        source_test(unclosed_things_are_named_where_they_open),
        source_test(runaway_sources_are_stopped),
        source_test(other_files_get_one_line),
        source_test(a_bad_define_is_refused),
        source_test(a_missing_dasm_says_what_to_install),
        source_test(an_address_may_carry_its_bank_above_16_bits),
        source_test(source_for_acme_is_named),
        source_test(utf16_without_its_mark_is_named),
        source_test(a_rom_that_is_mostly_small_words_is_not_utf16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
