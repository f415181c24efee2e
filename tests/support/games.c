#include "support/games.h"

#include "support/command_runs.h"
#include "support/titles.h"

#include <jansson.h>
#include <string.h>

static const char *or_else(const char *given, const char *usual)
{
    return given ? given : usual;
}

void put_game(const Game *game)
{
    g_autofree char *text = g_strjoin(
        "\n", " processor 6502\n include \"vcs.h\"\n include \"macro.h\"\n seg.u variables\n org $80",
        or_else(game->variables, ""), " seg code\n org $F000\n ds 256\nStart", or_else(game->start, " CLEAN_START"),
        or_else(game->set_up, ""), "Frame\n lda #2\n sta VBLANK\n sta WSYNC",
        or_else(game->vsync, " sta VSYNC\n sta WSYNC\n sta WSYNC\n lda #0\n sta WSYNC\n sta VSYNC"),
        " lda #43\n sta TIM64T", or_else(game->logic, ""), or_else(game->wait, "Wait lda INTIM\n bne Wait"),
        " lda #0\n sta WSYNC\n sta VBLANK\n ldy #192\nLine sta WSYNC", or_else(game->line, ""), " dey\n bne Line",
        or_else(game->overscan, ""), " ldx #30\nOverscan sta WSYNC\n dex\n bne Overscan\n jmp Frame",
        or_else(game->data, ""), " org $FFFC\n .word Start, Start\n", NULL);
    put("game.asm", text);
}

GBytes *ram_after(const char *options)
{
    g_autofree char *line = g_strdup_printf("run game.asm --ram ram %s", options);
    assert_rastertime_succeeds(line);
    return contents_of("ram");
}

static gboolean number_line(const GMatchInfo *match, GString *result, void *lines)
{
    g_autofree char *word = g_match_info_fetch(match, 0);
    for (unsigned i = 0; ((char **)lines)[i]; i++)
        if (strstr(((char **)lines)[i], word))
            g_string_append_printf(result, "%u", i + 1);
    return false;
}

char *findings_in(const char *file, const char *options)
{
    g_autofree char *line = g_strdup_printf("check '%s' --format json --frames 100 --input none %s", file, options);
    g_auto(Ran) ran = run_rastertime(line);
    assert_string_equal(ran.err, "");
    json_t *report = json_loads(ran.out, 0, NULL), *findings = json_object_get(report, "findings");
    assert_true(json_is_array(findings));
    GString *found = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *severity = NULL, *rule = NULL;
        json_t *number = NULL;
        json_unpack(json_array_get(findings, i), "{ss ss so}", "severity", &severity, "rule", &rule, "line", &number);
        g_string_append_printf(found, "%s%s %s:%d", i ? " " : "", severity, rule, (int)json_integer_value(number));
    }
    json_decref(report);
    bool fails = g_str_has_prefix(found->str, "error") || (found->len && strstr(options, "--strict"));
    assert_int_equal(ran.status, strstr(found->str, "unsupported") ? 2 : fails);
    return g_string_free(found, false);
}

char *with_line_numbers(const char *file, const char *expected)
{
    g_autofree char *source = NULL;
    assert_true(g_file_get_contents(file, &source, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(source, "\n", 0);
    g_autoptr(GRegex) words = g_regex_new("(?<=:)[A-Z]\\w+", 0, 0, NULL);
    return g_regex_replace_eval(words, expected, -1, 0, 0, number_line, lines, NULL);
}

void assert_findings(const char *file, const char *options, const char *expected)
{
    g_autofree char *found = findings_in(file, options), *numbered = with_line_numbers(file, expected);
    assert_string_equal(found, numbered);
}

void assert_check_says(const char *options, const char *part)
{
    g_autofree char *line = g_strdup_printf("check game.asm --frames 100 --input none %s", options);
    g_auto(Ran) ran = run_rastertime(line);
    assert_contains(ran.out, part);
}
