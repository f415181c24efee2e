#include "program/identify.h"

#include "asm68k/line_kind.h"
#include "base/file.h"
#include "program/project.h"
#include "program/statement.h"

#include <string.h>

/* None is shorter than four bytes, so that a ROM will not start with one by chance. */
static const struct {
    size_t offset, length;
    const char *bytes, *what;
} signatures[] = {
    {0, 4, "\x89PNG", "a PNG picture"},
    {0, 4, "GIF8", "a GIF picture"},
    {0, 4, "\xFF\xD8\xFF\xE0", "a JPEG picture"},
    {0, 4, "\xFF\xD8\xFF\xE1", "a JPEG picture"},
    {0, 4, "%PDF", "a PDF document"},
    {0, 4, "RIFF", "a sound, picture or video file"},
    {0, 4, "PK\x03\x04", "a ZIP archive (unpack it first)"},
    {0, 4, "\x1F\x8B\x08\x00", "a gzip archive (unpack it first)"},
    {0, 4, "\x1F\x8B\x08\x08", "a gzip archive (unpack it first)"},
    {0, 4, "7z\xBC\xAF", "a 7-Zip archive (unpack it first)"},
    {0, 4, "Rar!", "a RAR archive (unpack it first)"},
    {257, 5, "ustar", "a tar archive (unpack it first)"},
    {0, 4, "\177ELF", "an ELF executable"},
    {0, 4, "MZ\x90\x00", "a Windows executable"},
    {0, 4, "\x00\x00\x03\xF3", "an Amiga executable"},
    {0, 4, "\x00\x00\x03\xE7", "an Amiga object file (link it first, or give its source)"},
    {0, 4, "DOS\x00", "an Amiga disk"},
    {0, 4, "DOS\x01", "an Amiga disk"},
    {0, 4, "NES\x1A", "a NES cartridge"},
    {1, 9, "ATARI7800", "an Atari 7800 cartridge"},
    {0, 13, "C64 CARTRIDGE", "a Commodore 64 cartridge"},
    {0, 13, "------- FILE ", "a dasm listing (give the source or the ROM)"},
    {0, 15, "--- Symbol List", "a dasm symbol file (give the source or the ROM)"},
    {0, 5, "{\\rtf", "a rich text document (save it as plain text)"},
};

static bool refuse(GError **error, const char *path, const char *what)
{
    return fail(error, "%s is %s, not a program for the Atari 2600 or the Amiga", path, what);
}

/* Source is mostly ASCII, so every other byte is zero. So it is in a ROM's table of small words, but that has
 * control characters too. */
static bool is_unmarked_utf16(const char *bytes, size_t size, bool is_big_endian)
{
    size_t units = size / 2, legible = 0, letters = 0, line_ends = 0, controls = 0;
    for (size_t i = 0; i < units; i++) {
        char low = bytes[2 * i + is_big_endian];
        if (bytes[2 * i + !is_big_endian] != 0)
            continue;
        legible += g_ascii_isgraph(low) || g_ascii_isspace(low);
        controls += g_ascii_iscntrl(low) && !g_ascii_isspace(low);
        letters += g_ascii_isalpha(low);
        line_ends += low == '\n' || low == '\r';
    }
    return legible > units * 2 / 3 && letters > units / 16 && line_ends > units / 500 && controls <= 1 + units / 500;
}

bool identify_binary(const char *path, GBytes *contents, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    return !(is_unmarked_utf16(bytes, size, false) || is_unmarked_utf16(bytes, size, true)) ||
           fail(error, "%s is UTF-16 text with no byte order mark; save it as UTF-8, or with the mark", path);
}

bool identify_format(const char *path, GBytes *contents, GError **error)
{
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    if (size == 0)
        return fail(error, "%s is empty", path);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (size >= signatures[i].offset + signatures[i].length &&
            memcmp(bytes + signatures[i].offset, signatures[i].bytes, signatures[i].length) == 0)
            return refuse(error, path, signatures[i].what);
    return true;
}

typedef struct {
    Project *project;
    unsigned files_left;
} Survey;

/* `path` may be NULL. */
static Text *read_admitted(const Project *project, const char *path)
{
    g_autoptr(GBytes) contents =
        path && project_admits(project, path, NULL) ? file_read(path, MAX_SOURCE_BYTES, NULL) : NULL;
    return contents ? text_new(contents) : NULL;
}

static int evidence_of_include(Survey *survey, const char *path, const char *line);

/* A main file may be no more than a list of includes, so those are read if its own lines tell nothing. */
static int evidence_of(Survey *survey, const char *path, const Text *text)
{
    enum { CONVINCING = 12 };
    int sum = 0;
    for (unsigned i = 0; i < text->lines->len && ABS(sum) < CONVINCING; i++)
        sum += line_evidence(text->lines->pdata[i]);
    for (unsigned i = 0; i < text->lines->len && sum == 0 && survey->files_left > 0; i++)
        sum = evidence_of_include(survey, path, text->lines->pdata[i]);
    return sum;
}

static int evidence_of_include(Survey *survey, const char *path, const char *line)
{
    g_autofree char *name = line_included_file(line);
    if (!name)
        return 0;
    survey->files_left--;
    g_autofree char *found = project_find(survey->project, name);
    if (!found)
        found = project_find_nearby(survey->project, name, path);
    g_autoptr(Text) text = read_admitted(survey->project, found);
    return text ? evidence_of(survey, found, text) : 0;
}

Platform identify_platform(const char *path, const Text *text, const LoadOptions *options)
{
    enum { MAX_SURVEYED_FILES = 16 };
    if (!text)
        return PLATFORM_ATARI2600;
    g_autoptr(Project) project = project_new(path, options);
    int evidence = evidence_of(&(Survey){project, MAX_SURVEYED_FILES}, path, text);
    bool has_amiga_options = (options->with && *options->with) || options->vasm_flags;
    return evidence > 0 || (evidence == 0 && has_amiga_options) ? PLATFORM_AMIGA500 : PLATFORM_ATARI2600;
}

bool identify_generated(const char *path, const LoadOptions *options)
{
    g_autofree char *origin = g_path_get_basename(path);
    char *last_dot = strrchr(origin, '.');
    if (last_dot == strchr(origin, '.'))
        return false;
    *last_dot = '\0';
    if (!g_regex_match_simple("\\.(bas|bb|c)$", origin, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    g_autoptr(Project) project = project_new(path, options);
    g_autofree char *found = project_find_nearby(project, origin, path);
    g_autoptr(Text) text = read_admitted(project, found);
    return text != NULL;
}

static bool is_one_of(const char *mnemonic, const char *const *words)
{
    g_autofree char *lower = g_ascii_strdown(mnemonic, -1);
    return g_strv_contains(words, lower);
}

bool identify_source(const char *path, const Text *text, GError **error)
{
    static const char *const ca65_words[] = {"segment", "proc", "endproc", "res", "setcpu", NULL};
    unsigned lines = 0, dasm_lines = 0, ca65_lines = 0, acme_lines = 0;
    bool in_block = false, has_include = false;
    g_autoptr(GString) code = g_string_new(NULL);
    for (unsigned i = 0; i < text->lines->len; i++) {
        Statement statement;
        statement_strip(code, text->lines->pdata[i], &in_block);
        statement_parse(&statement, code->str);
        bool is_one_word = *statement.operand && !strchr(statement.operand, ' ');
        if (statement.op == OP_PROCESSOR && g_str_equal(statement.operand, "6502"))
            return true;
        if (statement.op == OP_PROCESSOR && is_one_word && *statement.operand != '{')
            return fail(error, "%s is for the processor %s; the Atari 2600 needs `processor 6502`", path,
                        statement.operand);
        has_include |=
            statement.op == OP_INCLUDE && (*statement.operand == '"' || is_one_word) && *statement.operand != '<';
        lines += statement.op != OP_NONE;
        dasm_lines += statement.op != OP_NONE && statement.op != OP_UNKNOWN;
        ca65_lines += statement.op == OP_UNKNOWN && is_one_of(statement.mnemonic, ca65_words) && !*statement.label;
        const char *start = code->str + strspn(code->str, " \t");
        acme_lines += *start == '!' && g_ascii_isalpha(start[1]);
    }
    if (lines == 0)
        return fail(error, "%s has no code in it", path);
    if (g_regex_match_simple("\\.bas$", path, G_REGEX_CASELESS, 0))
        return fail(error, "%s is BASIC; compile it, and give the assembly source or the ROM that comes of that", path);
    if (acme_lines > 0 && dasm_lines * 4 > lines && !has_include)
        return refuse(error, path, "source for the ACME assembler");
    if (ca65_lines > 0 && dasm_lines * 2 > lines)
        return refuse(error, path, "source for the ca65 assembler");
    return has_include || dasm_lines * 2 > lines || refuse(error, path, "text with no 6502 or 68000 code");
}
