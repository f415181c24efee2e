#include "asm68k/assembler.h"

#include <string.h>

enum { MAX_WARNINGS = 1000 };

G_GNUC_PRINTF(2, 0) static void report(Assembler *as, const char *format, va_list arguments)
{
    if (!as->line_failed && !as->abandoned && !line_errors_full(as->options->errors)) {
        g_autofree char *message = g_strdup_vprintf(format, arguments);
        line_errors_add(as->options->errors, this_line(as), message);
    }
    as->line_failed = true;
}

bool asm_error(Assembler *as, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(as, format, arguments);
    va_end(arguments);
    return false;
}

void asm_fatal(Assembler *as, const char *format, ...)
{
    if (line_errors_full(as->options->errors) && !as->abandoned)
        line_errors_forget(as->options->errors);
    as->line_failed = false;
    va_list arguments;
    va_start(arguments, format);
    report(as, format, arguments);
    va_end(arguments);
    as->stopped = as->abandoned = true;
}

void asm_warning(Assembler *as, const char *format, ...)
{
    if (as->line_failed || as->options->warnings->len >= MAX_WARNINGS)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    const SourceLine *line = this_line(as);
    g_ptr_array_add(as->options->warnings, g_strdup_printf("%s:%u: %s", line->file, line->number, valid));
}

static Word rest_of_field(const char *at)
{
    return (Word){at, (unsigned)strcspn(at, " \t;")};
}

bool asm_expected(Assembler *as, const char *what, const char *at)
{
    if (space_length(at) && !ends_field(skip_spaces(at)))
        return asm_error(as, "expected %s, but a space ends the operands (--vasm=-spaces allows spaces)", what);
    if (ends_field(at))
        return asm_error(as, "expected %s at the end of the line", what);
    return asm_error(as, "expected %s at `%.*s`", what, WORD_ARGUMENTS(rest_of_field(at)));
}

void asm_end_operands(Assembler *as, const char *at)
{
    if (!ends_field(at))
        asm_warning(as, "`%.*s` is ignored", WORD_ARGUMENTS(rest_of_field(at)));
}
