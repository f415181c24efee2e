/* The pages under docs/rules. Their README.md is the one list of the rules. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *group; /* "On the 2600" */
    char *name, *summary;
} ListedRule;

/* ListedRules, in their groups. */
GArray *rules_listed(void);
/* The same as a table. */
char *rules_text(void);

/* A page in Markdown; NULL if no rule has that name. */
const char *rule_page(const char *name);
/* Without the marks of Markdown. */
char *page_text(const char *page, bool colour);

typedef enum { EXAMPLE_FAULTY, EXAMPLE_REPAIRED } Example;

/* A whole program: the macros that the examples share stand in place of their `include`. */
char *page_example(const char *page, Example example);
