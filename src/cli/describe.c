#include "cli/describe.h"

#include "explain/explain.h"

static void gather_shown_options(const struct poptOption *table, GPtrArray *options)
{
    for (const struct poptOption *option = table; option->longName || option->shortName || option->arg; option++) {
        if (option->argInfo == POPT_ARG_INCLUDE_TABLE)
            gather_shown_options(option->arg, options);
        else if (!(option->argInfo & POPT_ARGFLAG_DOC_HIDDEN))
            g_ptr_array_add(options, (void *)option);
    }
}

bool describe_if_asked(const Command *command, const struct poptOption *table, const char **words)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    gather_shown_options(table, options);
    if (g_strcmp0(words[0], MAN_PAGE_OPTION) == 0)
        print_man_section(command, options);
    else if (g_strcmp0(words[0], COMPLETE_OPTION) == 0 && words[1] && words[2])
        print_command_completions(command, options, words[1], words[2]);
    else
        return false;
    return true;
}

char *command_help(const Command *command)
{
    g_autofree char *rules = command->lists_rules ? rules_text() : NULL;
    return g_strjoin("\n", command->help, rules, NULL);
}
