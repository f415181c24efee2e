#include "explain/explain.h"

#include "base/embedded.h"

#include <string.h>

extern const EmbeddedFile rule_pages[];

static const char INDEX[] = "README.md", FENCE[] = "```", DIFF_FENCE[] = "```diff";
static const char BOLD[] = "\033[1m", RED[] = "\033[31m", GREEN[] = "\033[32m", PLAIN[] = "\033[0m";

static const char *text_of(const char *name)
{
    const EmbeddedFile *file = embedded_named(rule_pages, name);
    return file ? file->text : NULL;
}

/* A checkout may have turned the line ends into CRLF. */
static char **lines_of(const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    return g_regex_split_simple("\r?\n", trimmed, 0, 0);
}

static void listed_rule_clear(void *data)
{
    ListedRule *rule = data;
    g_free(rule->group);
    g_free(rule->name);
    g_free(rule->summary);
}

/* index = { "## " group | "- [" name "](" page "): " summary | prose } */
GArray *rules_listed(void)
{
    GArray *rules = g_array_new(false, false, sizeof(ListedRule));
    g_array_set_clear_func(rules, listed_rule_clear);
    g_autoptr(GRegex) entry = g_regex_new("^- \\[(.+)\\]\\(.+?\\): (.+)", 0, 0, NULL);
    g_auto(GStrv) lines = lines_of(text_of(INDEX));
    const char *group = "";
    for (char **line = lines; *line; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_str_has_prefix(*line, "## "))
            group = *line + strlen("## ");
        else if (g_regex_match(entry, *line, 0, &match))
            g_array_append_vals(
                rules, &(ListedRule){g_strdup(group), g_match_info_fetch(match, 1), g_match_info_fetch(match, 2)}, 1);
    }
    return rules;
}

char *rules_text(void)
{
    g_autoptr(GArray) rules = rules_listed();
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < rules->len; i++) {
        const ListedRule *rule = &g_array_index(rules, ListedRule, i);
        if (i == 0 || strcmp(rule->group, rule[-1].group) != 0)
            g_string_append_printf(text, "%s%s:\n", i ? "\n" : "", rule->group);
        g_string_append_printf(text, "  %-16s %s\n", rule->name, rule->summary);
    }
    return g_string_free(text, false);
}

const char *rule_page(const char *name)
{
    g_autofree char *file = g_strconcat(name, ".md", NULL);
    return strcmp(file, INDEX) == 0 ? NULL : text_of(file);
}

static void append_line(GString *text, const char *indent, const char *style, const char *line)
{
    g_string_append_printf(text, "%s%s%s%s\n", *line ? indent : "", style ? style : "", line, style ? PLAIN : "");
}

/* A link to another page of the manual keeps that page's name. */
static void append_prose(GString *text, const char *line)
{
    g_autoptr(GRegex) far = g_regex_new("\\[([^]]+)\\]\\(\\.\\./([^)#]+)[^)]*\\)", 0, 0, NULL);
    g_autoptr(GRegex) near = g_regex_new("\\[([^]]+)\\]\\([^)]+\\)", 0, 0, NULL);
    g_autofree char *named = g_regex_replace(far, line, -1, 0, "\\1 (docs/\\2)", 0, NULL);
    g_autofree char *plain = g_regex_replace(near, named, -1, 0, "\\1", 0, NULL);
    append_line(text, "", NULL, plain);
}

char *page_text(const char *page, bool colour)
{
    g_auto(GStrv) lines = lines_of(page);
    GString *text = g_string_new(NULL);
    bool in_code = false;
    for (char **each = lines; *each; each++) {
        const char *line = *each, *change = *line == '-' ? RED : *line == '+' ? GREEN : NULL;
        if (g_str_has_prefix(line, FENCE))
            in_code = !in_code;
        else if (in_code)
            append_line(text, "  ", colour ? change : NULL, line);
        else if (*line == '#')
            append_line(text, "", colour ? BOLD : NULL, line + strspn(line, "# "));
        else
            append_prose(text, line);
    }
    return g_string_free(text, false);
}

char *page_example(const char *page, Example example)
{
    g_autoptr(GRegex) include = g_regex_new("(?<=include \")[^\"]+", 0, 0, NULL);
    g_auto(GStrv) lines = lines_of(strstr(page, DIFF_FENCE));
    GString *source = g_string_new(NULL);
    for (char **each = lines + 1; *each && !g_str_has_prefix(*each, FENCE); each++) {
        const char *line = *each;
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *included = g_regex_match(include, line, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
        if (included && text_of(included))
            g_string_append_printf(source, "%s\n; The example\n", text_of(included));
        else if (*line != (example == EXAMPLE_FAULTY ? '+' : '-'))
            append_line(source, "", NULL, *line ? line + 1 : line);
    }
    return g_string_free(source, false);
}
