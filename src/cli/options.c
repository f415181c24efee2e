#include "cli/options.h"

#include "cli/describe.h"

#include <string.h>

/* popt would lose the first string of an option that is given twice, so the strings are stored here. Each such option
 * gets a `val` that is its index in `slots`, counted from FIRST_SLOT. */
enum { FIRST_SLOT = 1 << 16 };

typedef struct {
    GPtrArray *options; /* of all the tables */
    GPtrArray *slots;
} Index;

static void index_table(Index *index, struct poptOption *table)
{
    for (struct poptOption *option = table; option->longName || option->shortName || option->arg; option++) {
        if (option->argInfo == POPT_ARG_INCLUDE_TABLE) {
            index_table(index, option->arg);
            continue;
        }
        g_ptr_array_add(index->options, option);
        if (option->argInfo == POPT_ARG_STRING && option->arg) {
            option->val = FIRST_SLOT + (int)index->slots->len;
            g_ptr_array_add(index->slots, g_steal_pointer(&option->arg));
        }
    }
}

static const struct poptOption *option_with_val(const Index *index, int val)
{
    for (unsigned i = 0; val && i < index->options->len; i++)
        if (((const struct poptOption *)index->options->pdata[i])->val == val)
            return index->options->pdata[i];
    return NULL;
}

/* The help calls a file to write F. An option in its place means that its name was left out. */
static bool read_output_name(const struct poptOption *option, char **text, GError **error)
{
    if (!option || !option->argDescrip || !g_regex_match_simple("^F\\b", option->argDescrip, 0, 0))
        return true;
    if (g_str_equal(*text, "-")) {
        g_free(*text);
        *text = g_strdup("/dev/stdout");
    }
    return !g_str_has_prefix(*text, "--") ||
           fail(error, "--%s needs the name of a file, but is followed by %s", option->longName, *text);
}

static char *advice_on(const Index *index, const char *word)
{
    if (g_file_test(word, G_FILE_TEST_EXISTS))
        return g_strdup_printf("for the file, write ./%s", word);
    const char *letters = word + strspn(word, "-");
    g_autofree char *name = g_strndup(letters, strcspn(letters, "="));
    for (unsigned i = 0; i < index->options->len; i++) {
        const struct poptOption *option = index->options->pdata[i];
        g_auto(GStrv) values = g_strsplit(option->argDescrip ? option->argDescrip : "", "|", 0);
        if (option->longName && g_strv_length(values) > 1 && g_strv_contains((const char *const *)values, name))
            return g_strdup_printf("did you mean --%s %s?", option->longName, name);
        if (option->longName && is_meant_for(name, option->longName))
            return g_strdup_printf("did you mean --%s?", option->longName);
    }
    return NULL;
}

static bool read_each(poptContext context, const Index *index, const char *title, GArray *sequence, GError **error)
{
    int result = 0;
    while ((result = poptGetNextOpt(context)) >= 0) {
        g_autofree char *text = poptGetOptArg(context);
        if (!read_output_name(option_with_val(index, result), &text, error))
            return false;
        if (result >= FIRST_SLOT) {
            char **slot = index->slots->pdata[result - FIRST_SLOT];
            g_free(*slot);
            *slot = g_steal_pointer(&text);
        } else {
            g_array_append_vals(sequence, &(Argument){result, g_steal_pointer(&text)}, 1);
        }
    }
    if (result == -1)
        return true;
    const char *word = poptBadOption(context, 0);
    g_autofree char *advice = result == POPT_ERROR_BADOPT ? advice_on(index, word) : NULL;
    return advice ? fail(error, "%s: %s; %s", word, poptStrerror(result), advice)
                  : fail(error, "%s: %s; try '%s --help'", word, poptStrerror(result), title);
}

bool options_read(Arguments *arguments, const Command *command, struct poptOption *table, const int *wants_help,
                  int argc, const char **argv, GError **error)
{
    g_autofree char *title = g_strdup_printf("rastertime %s", command->name);
    argv[0] = title;
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    Index index = {options, slots};
    index_table(&index, table);
    poptContext context = poptGetContext(
        NULL, argc, argv, table, POPT_CONTEXT_NO_EXEC | (command->takes & TAKES_SEQUENCE ? POPT_CONTEXT_ARG_OPTS : 0));
    poptSetOtherOptionHelp(context, command->arguments);
    arguments->sequence = g_array_new(false, false, sizeof(Argument));
    bool is_read = read_each(context, &index, title, arguments->sequence, error);
    arguments->files = g_strdupv((char **)poptGetArgs(context));
    if (is_read && *wants_help) {
        printf("%c%s.\n\n", g_ascii_toupper(*command->summary), command->summary + 1);
        poptPrintHelp(context, stdout, 0);
        g_autofree char *help = command_help(command);
        printf("\n%s", help);
    }
    poptFreeContext(context);
    return is_read;
}
