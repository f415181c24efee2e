#include "base/line_errors.h"

enum { MAX_ERRORS = 20, MAX_NOTES = 4 };

LineErrors *line_errors_new(void)
{
    LineErrors *errors = g_new(LineErrors, 1);
    *errors = (LineErrors){g_string_new(NULL), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return errors;
}

void line_errors_free(LineErrors *errors)
{
    g_string_free(errors->text, true);
    g_hash_table_unref(errors->reported);
    g_free(errors);
}

bool line_errors_full(const LineErrors *errors)
{
    return g_hash_table_size(errors->reported) > MAX_ERRORS;
}

void line_errors_add(LineErrors *errors, const SourceLine *line, const char *message)
{
    while (line && line->shipped && line->caller)
        line = line->caller;
    if (!line || line_errors_full(errors))
        return;
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(message, -1));
    char *error = line->number ? g_strdup_printf("%s:%u: error: %s\n", line->file, line->number, valid)
                               : g_strdup_printf("%s: error: %s\n", line->file, valid);
    if (!g_hash_table_add(errors->reported, error))
        return;
    if (line_errors_full(errors)) {
        g_string_append_printf(errors->text, "%s:%u: note: more errors follow from here\n", line->file, line->number);
        return;
    }
    g_string_append(errors->text, error);
    for (int notes = 0; line->macro && line->caller && notes < MAX_NOTES; notes++, line = line->caller)
        g_string_append_printf(errors->text, "%s:%u: note: in the macro %s, called here\n", line->caller->file,
                               line->caller->number, line->macro);
}

void line_errors_forget(LineErrors *errors)
{
    g_string_truncate(errors->text, 0);
    g_hash_table_remove_all(errors->reported);
}

bool line_errors_check(const LineErrors *errors, GError **error)
{
    if (errors->text->len == 0)
        return true;
    g_set_error(error, FAILURE, FAILURE_LOCATED, "%.*s", (int)errors->text->len - 1, errors->text->str);
    return false;
}
