#include "cli/describe.h"
#include "explain/explain.h"
#include "kit/kit.h"

#include <string.h>

static void offer(const char *typed, const char *lead, const char *word, const char *meaning)
{
    g_autofree char *whole = g_strconcat(lead, word, NULL);
    if (g_str_has_prefix(whole, typed))
        printf("%s\t%s\n", whole, meaning ? meaning : "");
}

void print_completions(const Command *const *commands, size_t count, const char **words)
{
    unsigned length = g_strv_length((char **)words);
    const char *typed = length ? words[length - 1] : "";
    bool wants_command = length <= 1 || (length == 2 && strcmp(words[0], "help") == 0);
    for (size_t i = 0; i < count; i++) {
        if (wants_command)
            offer(typed, "", commands[i]->name, commands[i]->summary);
        else if (strcmp(words[0], commands[i]->name) == 0)
            commands[i]->run(4, (const char *[]){words[0], COMPLETE_OPTION, words[length - 2], typed, NULL});
    }
    if (length == 1 && *typed == '-') {
        offer(typed, "--", "help", "list the commands");
        offer(typed, "--", "version", "give the version");
    }
}

/* Values are known if --help spells them out, as in "ntsc|pal". */
static void offer_values(const char *typed, const char *lead, const struct poptOption *option)
{
    g_auto(GStrv) values = g_strsplit(option->argDescrip, "|", 0);
    for (char **value = values; *value && values[1]; value++)
        offer(typed, lead, *value, NULL);
}

/* False if it is not a value that is being typed, as in "--tv p" or "--tv=p". */
static bool complete_value(const GPtrArray *options, const char *previous, const char *typed)
{
    for (unsigned i = 0; i < options->len; i++) {
        const struct poptOption *option = options->pdata[i];
        if (!option->longName || !option->argDescrip)
            continue;
        g_autofree char *apart = g_strconcat("--", option->longName, NULL), *joined = g_strconcat(apart, "=", NULL);
        bool is_apart = strcmp(previous, apart) == 0;
        if (is_apart || g_str_has_prefix(typed, joined)) {
            offer_values(typed, is_apart ? "" : joined, option);
            return true;
        }
    }
    return false;
}

static void offer_options(const GPtrArray *options, const char *typed)
{
    for (unsigned i = 0; i < options->len; i++) {
        const struct poptOption *option = options->pdata[i];
        if (option->longName)
            offer(typed, "--", option->longName, option->descrip);
        if (option->shortName)
            offer(typed, "-", (char[]){option->shortName, '\0'}, option->descrip);
    }
    offer(typed, "--", "help", "list the options");
}

void print_command_completions(const Command *command, const GPtrArray *options, const char *previous,
                               const char *typed)
{
    if (complete_value(options, previous, typed))
        return;
    if (*typed == '-') {
        offer_options(options, typed);
    } else if (command == &EXPLAIN_COMMAND) {
        g_autoptr(GArray) rules = rules_listed();
        for (unsigned i = 0; i < rules->len; i++)
            offer(typed, "", g_array_index(rules, ListedRule, i).name, g_array_index(rules, ListedRule, i).summary);
    } else if (command == &NEW_COMMAND && strcmp(previous, command->name) == 0) {
        for (const Kit *kit = KITS; kit->name; kit++)
            offer(typed, "", kit->name, NULL);
    }
}
