#include "support/manual.h"

#include "support/tree.h"

#include <stdbool.h>
#include <string.h>

static void command_free(void *data)
{
    ShownCommand *command = data;
    g_free(command->line);
    if (command->output)
        g_string_free(command->output, true);
    g_free(command);
}

/* A path alone, such as tests/pictures, names a file and is no command. */
static bool is_command(const char *line)
{
    return g_regex_match_simple("^((\\w+=\\S+ )*(rastertime|dasm|cmake|ctest|cpack|sudo|npm|vasmm68k_mot|\\./dev|"
                                "(bench|tests|build)/[-\\w]+) |(make|\\.ci/[a-z]+)( |$))",
                                line, 0, 0);
}

static ShownCommand *add_command(GPtrArray *example, const char *line)
{
    const char *comment = strstr(line, " # ");
    ShownCommand *command = g_new0(ShownCommand, 1);
    command->line = g_strstrip(g_strndup(line, comment ? (size_t)(comment - line) : strlen(line)));
    g_ptr_array_add(example, command);
    return command;
}

static void add_example(GPtrArray *examples, const char *block, bool is_shell)
{
    g_autoptr(GPtrArray) example = g_ptr_array_new_with_free_func(command_free);
    g_autoptr(GPtrArray) lines = all_matches("^(.*)\n", block);
    ShownCommand *prompted = NULL;
    for (unsigned i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (g_str_has_prefix(line, "$ ")) {
            prompted = add_command(example, line + strlen("$ "));
            prompted->output = g_string_new(NULL);
        } else if (prompted) {
            g_string_append_printf(prompted->output, "%s\n", line);
        } else if (is_shell ? *line && *line != '#' : is_command(line + strspn(line, " "))) {
            add_command(example, line);
        }
    }
    if (example->len)
        g_ptr_array_add(examples, g_steal_pointer(&example));
}

static void add_examples_in_prose(GPtrArray *examples, const char *prose)
{
    g_autoptr(GPtrArray) indented = all_matches("^(  +\\S.*\n)", prose);
    for (unsigned i = 0; i < indented->len; i++)
        add_example(examples, indented->pdata[i], false);
    g_autoptr(GPtrArray) quoted = all_matches("`([^`]+)`", prose);
    for (unsigned i = 0; i < quoted->len; i++) {
        g_autofree char *line = g_strconcat(g_strdelimit(quoted->pdata[i], "\n", ' '), "\n", NULL);
        add_example(examples, line, false);
    }
}

GPtrArray *manual_examples(const char *markdown)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_auto(GStrv) pieces = g_regex_split_simple("^ *```", markdown, G_REGEX_MULTILINE, 0);
    for (size_t i = 0; pieces[i]; i++)
        if (i % 2)
            add_example(examples, strchr(pieces[i], '\n') + 1, g_str_has_prefix(pieces[i], "sh\n"));
        else
            add_examples_in_prose(examples, pieces[i]);
    return examples;
}

gboolean output_is_as_shown(const char *output, const char *shown)
{
    g_autoptr(GString) pattern = g_string_new("\\A");
    g_autoptr(GPtrArray) lines = all_matches("^(.*)\n", shown);
    for (unsigned i = 0; i < lines->len; i++) {
        g_autofree char *literal = g_regex_escape_string(lines->pdata[i], -1);
        if (g_str_equal(lines->pdata[i], "..."))
            g_string_append(pattern, "(.*\n)*");
        else
            g_string_append_printf(pattern, "%s\n", literal);
    }
    g_string_replace(pattern, "\\.\\.\\.", ".*", 0);
    return g_regex_match_simple(g_string_append(pattern, "\\z")->str, output, 0, 0);
}
