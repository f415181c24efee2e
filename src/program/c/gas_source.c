#include "program/c/gas_source.h"

#include "base/file.h"
#include "base/text.h"
#include "link/object.h"
#include "program/c/gas_instruction.h"
#include "program/c/odd_access.h"

#include <stdlib.h>
#include <string.h>

#define POINTER_RESULT "(set (reg:SI 8 %a0)"

typedef struct {
    Unit *unit;
    char **lines;
    OddAccesses accesses;
    GString *rtl; /* the comment above the instruction at hand */
    RtlInsn insn;
    bool is_users;           /* within an asm statement */
    bool passes_on_pointers; /* some function returns a pointer by jumping to another */
    GRegex *inclusion;
    unsigned included;
} Preparation;

/* An asm statement outside a function has no place in the debug information, so it is found by its last word. */
static unsigned line_that_quotes(const Unit *unit, const char *statement)
{
    g_autoptr(GBytes) contents = file_read(unit->path, MAX_SOURCE_BYTES, NULL);
    g_autoptr(Text) text = contents ? text_new(contents) : NULL;
    g_autofree char *trimmed = g_strstrip(g_strdelimit(g_strdup(statement), "\t\"", ' '));
    const char *space = strrchr(trimmed, ' '), *word = space ? space + 1 : trimmed;
    for (unsigned i = 0; text && i < text->lines->len; i++)
        if (strstr(text->lines->pdata[i], word))
            return i + 1;
    return 0;
}

bool gas_source_error(Unit *unit, char *const *lines, unsigned index, const char *message)
{
    unsigned at = index;
    while (at > 0 && !g_str_has_prefix(lines[at], "\t.loc "))
        at--;
    if (at == 0)
        return unit_error(unit, unit->path, line_that_quotes(unit, lines[index]), "%s", message);
    char *rest;
    g_autofree char *naming = g_strdup_printf("\t.file %lu \"", strtoul(lines[at] + strlen("\t.loc "), &rest, 10));
    unsigned number = (unsigned)strtoul(rest, NULL, 10);
    while (at > 0 && !g_str_has_prefix(lines[at], naming))
        at--;
    g_autofree char *path = at ? g_strcompress(lines[at] + strlen(naming)) : NULL;
    if (path && *path)
        path[strlen(path) - 1] = '\0';
    return unit_error(unit, path ? path : unit->path, number, "%s", message);
}

static char *stage_binary(Preparation *preparation, const char *name, GError **error)
{
    Unit *unit = preparation->unit;
    g_autofree char *path = project_find(unit->project, name);
    if (!path)
        path = project_find_nearby(unit->project, name, unit->path);
    if (!path) {
        fail(error, "cannot find %s", name);
        return NULL;
    }
    g_autoptr(GBytes) contents =
        project_admits(unit->project, path, error) ? file_read(path, MAX_PROGRAM_BYTES, error) : NULL;
    g_autofree char *suffix = g_strdup_printf("-%u", preparation->included++), *staged = unit_file(unit, suffix);
    return contents && workspace_write(unit->toolchain->workspace, staged, g_bytes_get_data(contents, NULL),
                                       g_bytes_get_size(contents), error)
               ? g_steal_pointer(&staged)
               : NULL;
}

static bool append_users_line(Preparation *preparation, unsigned index)
{
    const char *line = preparation->lines[index];
    GString *output = preparation->accesses.output;
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(preparation->inclusion, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!name)
            return gas_source_error(preparation->unit, preparation->lines, index,
                                    ".include is not supported in an asm statement; link assembly with --with");
        g_autoptr(GError) cause = NULL;
        g_autofree char *staged = stage_binary(preparation, name, &cause);
        if (!staged)
            return gas_source_error(preparation->unit, preparation->lines, index, cause->message);
        int start, end;
        g_match_info_fetch_pos(match, 1, &start, &end);
        g_string_append_printf(output, "%.*s%s", start - done, line + done, staged);
        done = end;
    }
    g_string_append_printf(output, "%s\n", line + done);
    return true;
}

/* gcc for Linux looks for a pointer result in a0, and Amiga assembly leaves it in d0. gcc's own functions set both. */
static bool needs_pointer_moved(const Preparation *preparation, const char *line)
{
    const char *rtl = preparation->rtl->str;
    if (!g_str_has_prefix(rtl, "|(call_insn") || !strstr(rtl, POINTER_RESULT) || !g_str_has_prefix(line, "\tjsr "))
        return false;
    g_auto(GasInstruction) call = gas_instruction_read(line);
    return preparation->passes_on_pointers ||
           !g_hash_table_contains(preparation->accesses.even_symbols, call.destination.text);
}

/* gcc calls a6 `fp` in a function that has a frame, and there overwrites it if a variable is bound to it. */
static bool spoils_frame_pointer(const char *line)
{
    g_auto(GasInstruction) instruction = gas_instruction_read(line);
    return *instruction.source.text && g_str_equal(instruction.destination.text, "%fp");
}

static bool append_instruction(Preparation *preparation, unsigned index)
{
    if (spoils_frame_pointer(preparation->lines[index]))
        return gas_source_error(preparation->unit, preparation->lines, index,
                                "a variable is bound to a6, which gcc needs here as its frame pointer; load a6 inside "
                                "the asm statement and put it back there, as in `exg %0,%%a6`");
    if (preparation->rtl->len)
        preparation->insn = rtl_read(preparation->rtl->str);
    if (!odd_access_append(&preparation->accesses, preparation->lines + index, &preparation->insn))
        return gas_source_error(preparation->unit, preparation->lines, index,
                                "this access may be at an odd address, and gcc's instruction for it cannot be made "
                                "safe on a 68000; copy the packed data to a variable with memcpy, and use that");
    if (needs_pointer_moved(preparation, preparation->lines[index]))
        g_string_append(preparation->accesses.output, "\tmove.l %d0,%a0\n");
    g_string_truncate(preparation->rtl, 0);
    return true;
}

/* A variable, a function or a constant, as opposed to a place in code or in debug information. */
static bool is_object_label(const char *line)
{
    return !strchr("\t|#", *line) && !g_ascii_isdigit(*line) && g_str_has_suffix(line, ":") &&
           (!g_str_has_prefix(line, ".L") || (line[2] == 'C' && g_ascii_isdigit(line[3])));
}

/* __chip is the attribute `retain`, which gives a section the flag R. Unlike a named section, it suits constants,
 * variables and zeros alike. */
static void append_section(GString *output, const char *line)
{
    const char *flags = strstr(line, ",\""), *retain = flags ? flags + 2 + strcspn(flags + 2, "R\"") : NULL;
    if (retain && *retain == 'R')
        g_string_append_printf(output, "%.*s.MEMF_CHIP%.*s%s\n", (int)(flags - line), line, (int)(retain - flags),
                               flags, retain + 1);
    else
        g_string_append_printf(output, "%s\n", line);
}

static bool append_line(Preparation *preparation, unsigned index)
{
    const char *line = preparation->lines[index];
    GString *output = preparation->accesses.output;
    if (g_str_equal(line, "#APP") || g_str_equal(line, "#NO_APP")) {
        preparation->is_users = line[1] == 'A';
    } else if (preparation->is_users) {
        return append_users_line(preparation, index);
    } else if (*line == '|') {
        g_string_truncate(preparation->rtl, line[1] == '(' ? 0 : preparation->rtl->len);
        g_string_append(preparation->rtl, line);
    } else if (gas_is_instruction(line)) {
        return append_instruction(preparation, index);
    } else if (g_str_has_prefix(line, "\t.section")) {
        append_section(output, line);
    } else if (!g_str_has_prefix(line, "\t.file\t")) {
        g_string_append_printf(output, "%s%s\n", is_object_label(line) ? "\t.even\n" : "", line);
    }
    return true;
}

static void survey(Preparation *preparation)
{
    bool is_users = false;
    for (char **line = preparation->lines; *line; line++) {
        is_users = g_str_equal(*line, "#APP") || (is_users && !g_str_equal(*line, "#NO_APP"));
        if (!is_users && is_object_label(*line))
            g_hash_table_add(preparation->accesses.even_symbols, g_strndup(*line, strlen(*line) - 1));
        preparation->passes_on_pointers |=
            g_str_has_prefix(*line, "|(call_insn") && strstr(*line, "/j") && strstr(*line, POINTER_RESULT);
    }
}

GString *gas_source_prepare(Unit *unit, const char *text)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) rtl = g_string_new(NULL);
    g_autoptr(GHashTable) even_symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) inclusion =
        g_regex_new("\\.include\\b|\\.incbin\\s*\"([^\"]+)\"", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    Preparation preparation = {
        .unit = unit, .lines = lines, .accesses = {output, even_symbols, 0}, .rtl = rtl, .inclusion = inclusion};
    survey(&preparation);
    for (unsigned i = 0; lines[i]; i++)
        if (!append_line(&preparation, i))
            return NULL;
    return g_steal_pointer(&output);
}
