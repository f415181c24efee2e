/* The rules' pages: that each rule has one, and that its examples do what it says. */
#include "explain/explain.h"
#include "support/command_runs.h"
#include "support/sources.h"
#include "support/titles.h"

#include <jansson.h>
#include <string.h>

static char *first_match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        fail_msg("nothing matches %s in:\n%s", pattern, text);
    return g_match_info_fetch(match, 1);
}

/* Runs the page's two commands, and returns the rules that the second reports. */
static char *rules_found_in_example(const char *name, const char *option)
{
    const char *page = rule_page(name);
    g_autofree char *saving = g_strdup_printf("^rastertime explain %s --faulty > (\\S+)", name);
    g_autofree char *file = first_match(saving, page);
    g_autofree char *judging = first_match("^rastertime ((?:check|prove) [^\r\n]*)", page);
    g_autofree char *print = g_strdup_printf("explain %s %s", name, option);
    g_autofree char *judge = g_strdup_printf("%s --strict --format json", judging);
    g_auto(Ran) printed = run_rastertime(print);
    put(file, printed.out);
    g_auto(Ran) judged = run_rastertime(judge);
    assert_string_equal(judged.err, "");
    json_t *report = json_loads(judged.out, 0, NULL), *findings = json_object_get(report, "findings");
    GString *found = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(findings); i++)
        g_string_append(found, json_string_value(json_object_get(json_array_get(findings, i), "rule")));
    json_decref(report);
    assert_int_equal(judged.status != 0, found->len != 0);
    return g_string_free(found, false);
}

static void each_example_has_its_fault_alone_and_the_repair_cures_it(G_GNUC_UNUSED void **state)
{
    g_autoptr(GArray) rules = rules_listed();
    for (unsigned i = 0; i < rules->len; i++) {
        const char *name = g_array_index(rules, ListedRule, i).name;
        assert_non_null(rule_page(name));
        g_autofree char *faulty = rules_found_in_example(name, "--faulty");
        g_autofree char *repaired = rules_found_in_example(name, "--repaired");
        if (strcmp(faulty, name) != 0 || *repaired)
            fail_msg("%s: the faulty example has \"%s\", and the repaired one \"%s\"", name, faulty, repaired);
    }
}

/* A rule's name is the first field of its public struct, a macro, or an argument of the call that reports it. */
static void gather_rule_names(const char *path, GHashTable *names)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        gather_rule_names(inner, names);
    }
    g_autofree char *text = NULL;
    if (folder || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_autoptr(GRegex) naming = g_regex_new("(?:^const \\w*Rule \\w+ = \\{|_RULE_NAME|"
                                           "(?:add_finding|report_add|report_stop)\\((?:\\w+,\\s*){1,2})"
                                           "\\s*\"([-a-z]+)\"",
                                           G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(naming, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(names, g_match_info_fetch(match, 1));
}

static void the_code_the_list_and_the_pages_have_the_same_rules(G_GNUC_UNUSED void **state)
{
    g_autoptr(GHashTable) in_code = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gather_rule_names(SOURCE_FOLDER "/src", in_code);
    g_autoptr(GDir) folder = g_dir_open(SOURCE_FOLDER "/docs/rules", 0, NULL);
    unsigned pages = 0;
    for (const char *name; (name = g_dir_read_name(folder));)
        pages += g_str_has_suffix(name, ".md") && strcmp(name, "README.md") != 0;
    g_autoptr(GArray) rules = rules_listed();
    for (unsigned i = 0; i < rules->len; i++)
        if (!g_hash_table_remove(in_code, g_array_index(rules, ListedRule, i).name))
            fail_msg("%s is listed, but is not in the code", g_array_index(rules, ListedRule, i).name);
    g_autofree const char **unlisted = (const char **)g_hash_table_get_keys_as_array(in_code, NULL);
    if (*unlisted)
        fail_msg("%s needs a page in docs/rules, and a line in the README.md there", *unlisted);
    assert_int_equal(pages, rules->len);
}

static void check_and_explain_show_the_list(G_GNUC_UNUSED void **state)
{
    g_autofree char *list = rules_text();
    assert_contains(list, "On the Amiga:\n  loop-rate        the main loop");
    g_auto(Ran) help = run_rastertime("check --help"), bare = run_rastertime("explain");
    assert_contains(help.out, list);
    assert_contains(bare.out, list);
}

static void a_page_is_plain_text_in_a_pipe(G_GNUC_UNUSED void **state)
{
    g_auto(Ran) ran = run_rastertime("explain '[Page_Cross]'");
    assert_int_equal(ran.status, 0);
    assert_true(g_str_has_prefix(ran.out, "page-cross\n\n"));
    assert_contains(ran.out, "\n  +        align 256\n");
    assert_contains(ran.out, "the 2600 rules (docs/atari-rules.md)");
    assert_false(g_regex_match_simple("```|\\]\\(|\033", ran.out, 0, 0));
    g_autofree char *coloured = page_text("# a\r\n- b\r\n```diff\r\n-c\r\n+d\r\n```\r\n", true);
    assert_string_equal(coloured, "\033[1ma\033[0m\n- b\n  \033[31m-c\033[0m\n  \033[32m+d\033[0m\n");
}

static void a_wrong_name_is_refused(G_GNUC_UNUSED void **state)
{
    assert_rastertime_refuses("explain uninitialized", "did you mean uninitialised?");
    assert_rastertime_refuses("explain overrun", "line-overrun or timer-overrun or frame-overrun");
    assert_rastertime_refuses("explain README", "'rastertime explain' lists them");
    assert_rastertime_refuses("explain ''", "is not a rule");
    assert_rastertime_refuses("explain --faulty", "takes one rule");
    assert_rastertime_refuses("explain spin cpu-jam", "takes one rule");
    assert_rastertime_refuses("explain spin --faulty --repaired", "does not go with");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(each_example_has_its_fault_alone_and_the_repair_cures_it),
        source_test(the_code_the_list_and_the_pages_have_the_same_rules),
        source_test(check_and_explain_show_the_list),
        source_test(a_page_is_plain_text_in_a_pipe),
        source_test(a_wrong_name_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
