#include "explain/explain.h"
#include "cli/cli.h"
#include "title/quote.h"

#include <string.h>

/* A name may be pasted from a finding, with its brackets. */
static char *tidy_name(const char *typed)
{
    char *name = g_ascii_strdown(typed, -1);
    return g_strdelimit(g_strstrip(g_strdelimit(name, "[]", ' ')), "_ ", '-');
}

static Status refuse(const char *typed, const char *name)
{
    enum { TELLING_LETTERS = 4 };
    g_autoptr(GArray) rules = rules_listed();
    g_autoptr(GString) alike = g_string_new(NULL);
    for (unsigned i = 0; i < rules->len; i++) {
        const char *known = g_array_index(rules, ListedRule, i).name;
        if (*name && (strstr(known, name) || strncmp(known, name, TELLING_LETTERS) == 0 || is_meant_for(name, known)))
            g_string_append_printf(alike, "%s%s", alike->len ? " or " : "", known);
    }
    g_autofree char *shown = quote(typed);
    return alike->len ? complain("%s is not a rule; did you mean %s?", shown, alike->str)
                      : complain("%s is not a rule; 'rastertime explain' lists them", shown);
}

static Status explain(int argc, const char **argv)
{
    int faulty = false, repaired = false;
    struct poptOption options[] = {
        {"faulty", 0, POPT_ARG_NONE, &faulty, 0, "print the faulty example alone, as a whole program", NULL},
        {"repaired", 0, POPT_ARG_NONE, &repaired, 0, "the same, with the repair", NULL},
        POPT_TABLEEND,
    };
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, &EXPLAIN_COMMAND, options, argc, argv))
        return arguments.status;
    if (faulty && repaired)
        return complain("--faulty does not go with --repaired");
    if (!arguments.sequence->len && !faulty && !repaired) {
        g_autofree char *list = rules_text();
        printf("%s\n'rastertime explain RULE' prints a rule's page.\n", list);
        return STATUS_CLEAN;
    }
    if (arguments.sequence->len != 1)
        return complain("explain takes one rule, as in 'rastertime explain page-cross'");
    const char *typed = g_array_index(arguments.sequence, Argument, 0).text;
    g_autofree char *name = tidy_name(typed);
    const char *page = rule_page(name);
    if (!page)
        return refuse(typed, name);
    g_autofree char *text = faulty || repaired ? page_example(page, faulty ? EXAMPLE_FAULTY : EXAMPLE_REPAIRED)
                                               : page_text(page, output_takes_colour());
    fputs(text, stdout);
    return STATUS_CLEAN;
}

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .arguments = "[RULE] [OPTION...]",
    .summary = "say what a rule means, with a faulty example and its repair",
    .help = "RULE is the name in brackets at the end of a finding. Without one, it lists\n"
            "them.\n\n"
            "  rastertime explain page-cross\n"
            "  rastertime explain page-cross --faulty > game.asm\n",
    .takes = TAKES_SEQUENCE,
    .run = explain,
};
