/* Cycle counts and `rastertime:` comments. The first character of each line of the input picks an instruction, and
 * the rest is its comment. They are read as `check` and `prove` read them, and corrected as `fix` does. */
#include "atari/detect.h"
#include "base/text.h"
#include "check/atari/code.h"
#include "check/atari/counts.h"
#include "check/expectation.h"
#include "fix/recount.h"
#include "fuzz.h"
#include "program/store.h"
#include "prove/intent.h"
#include "support/test.h"

#include <string.h>

/* The code starts near the end of a page, so that some branches cross. */
enum { ORIGIN = 0xF000, START = 0xE0, MAX_LINES = 200 };

static const struct {
    const char *text;
    uint8_t bytes[3];
} CODE[] = {
    {" sta WSYNC", {0x85, 0x02}},
    {" nop", {0xEA}},
    {" lda #1", {0xA9, 0x01}},
    {" sta GRP0", {0x85, 0x1B}},
    {" lda ($80),y", {0xB1, 0x80}},
    {" lda $F1F0,x", {0xBD, 0xF0, 0xF1}},
    {" dec $82", {0xC6, 0x82}},
    {" bne *-6", {0xD0, 0xF8}},
    {" bcc *+4", {0x90, 0x02}},
    {" bpl *-2", {0x10, 0xFC}},
    {" jsr $F0E0", {0x20, 0xE0, 0xF0}},
    {" jmp $F0E0", {0x4C, 0xE0, 0xF0}},
    {" rts", {0x60}},
    {" sta HMOVE", {0x85, 0x2A}},
    {"Loop dex", {0xCA}},
    {" SLEEP 2", {0xEA}},
};

static SourceLine *add_line(Program *program, SourceLine line, const char *text)
{
    line.text = program_keep_text(program, text);
    SourceLine *kept = program_keep_line(program, &line);
    if (strstr(text, "rastertime:"))
        g_ptr_array_add(program->annotations, kept);
    return kept;
}

/* Makes what dasm and its listing would, in a thousandth of the time. */
static Program *make_program(const char *path, const Text *input, GString *source)
{
    Program *program = program_new(path);
    uint8_t *image = g_malloc0(CART_WINDOW);
    program->image = g_bytes_new_take(image, CART_WINDOW);
    program->is_source = true;
    uint32_t offset = START;
    for (unsigned i = 0; i < MIN(input->lines->len, MAX_LINES); i++) {
        const char *item = input->lines->pdata[i];
        size_t pick = (unsigned char)*item % G_N_ELEMENTS(CODE);
        g_autofree char *text = g_strconcat(CODE[pick].text, " ;", item + (*item != '\0'), NULL);
        g_string_append_printf(source, "%s\n", text);
        SourceLine line = {program->path, i + 1, .kind = LINE_OTHER, .offset = offset,
                           .address = (uint16_t)(ORIGIN + offset)};
        if (strstr(CODE[pick].text, "SLEEP")) {
            line.caller = add_line(program, line, text);
            line.macro = "SLEEP";
            line.number = MAX_LINES + 1;
        }
        line.kind = LINE_INSTRUCTION;
        line.size = mode_length(OPCODES[CODE[pick].bytes[0]].mode);
        SourceLine *kept = add_line(program, line, line.macro ? " nop" : text);
        g_ptr_array_add(program->lines, kept);
        if (*text != ' ')
            g_array_append_vals(program->labels, &(Symbol){"Loop", line.address, false, offset, line.size, kept}, 1);
        memcpy(image + offset, CODE[pick].bytes, line.size);
        offset += line.size;
    }
    return program;
}

static void read_annotations(const Target *target)
{
    g_autoptr(Report) report = report_new("game.asm", "atari2600", "none", TV_NTSC, 1);
    g_autoptr(GArray) expectations = expectations_of(target->program, report);
    for (unsigned i = 0; i < expectations->len; i++) {
        const Expectation *expectation = &g_array_index(expectations, Expectation, i);
        g_assert_true(expectation_holds(expectation, expectation->least));
    }
    Intents intents;
    intents_read(&intents, target, report);
    intents_clear(&intents);
    size_t count = 0;
    const SourceLine *const *lines = program_annotations(target->program, &count);
    for (size_t i = 0; i < count; i++)
        place_allows((Place){lines[i]}, CYCLE_COMMENT_RULE_NAME);
    report_finish(report);
}

static void correct_counts(Target *target, const char *path)
{
    g_autoptr(Report) report = report_new("game.asm", "atari2600", "none", TV_NTSC, 1);
    size_t sites = site_count(&target->cart);
    g_autofree uint8_t *stayed_in_page = memset(g_malloc(sites), true, sites);
    g_autofree void *state = g_malloc0(CYCLE_COMMENT_RULE.state_size);
    CYCLE_COMMENT_RULE.judge(&(Checker){target, report, .sites = sites, .stayed_in_page = stayed_in_page}, state);
    CYCLE_COMMENT_RULE.clear(state);
    g_autoptr(Revision) revision = revision_new(path, NULL);
    g_autoptr(GArray) plays = g_array_new(false, false, sizeof(CheckOptions));
    g_autoptr(Revision) corrected = revision ? revision_copy(revision) : NULL;
    if (!revision || !recount(corrected, &(Version){&(Brief){.plays = plays}, revision, target, report}))
        return;
    for (unsigned number = 1; number <= target->program->lines->len; number++) {
        const char *before = document_line(revision_document(revision, path), number);
        const char *after = document_line(revision_document(corrected, path), number);
        g_assert_true(strncmp(before, after, comment_start(before)) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(Text) input = text_new(bytes);
    if (!input)
        return 0;
    char *folder = scratch_new();
    g_autofree char *path = g_build_filename(folder, "game.asm", NULL);
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(Program) program = make_program(path, input, source);
    g_free(scratch_write(folder, "game.asm", source->str, -1));
    Target target = {program, PLATFORM_ATARI2600, TV_NTSC};
    g_assert_true(cart_identify(&target.cart, g_bytes_get_data(program->image, NULL), CART_WINDOW, "4K", NULL));
    read_annotations(&target);
    correct_counts(&target, path);
    scratch_free(folder);
    return 0;
}
