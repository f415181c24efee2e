#include "program/variables.h"

#include <string.h>

typedef struct {
    Symbol symbol;
    char *qualified;
} Equate;

struct Variables {
    Program *program;
    Trace *trace;
    Symbol found[RAM_BYTES];
    GArray *equates;       /* those with a value in RAM */
    GHashTable *addressed; /* qualified names that an instruction uses as its address */
};

static void clear_equate(void *equate)
{
    g_free(((Equate *)equate)->qualified);
}

Variables *variables_new(Program *program, Trace *trace)
{
    Variables *variables = g_new0(Variables, 1);
    variables->program = program;
    variables->trace = trace;
    variables->equates = g_array_new(false, false, sizeof(Equate));
    g_array_set_clear_func(variables->equates, clear_equate);
    variables->addressed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return variables;
}

void variables_free(Variables *variables)
{
    g_array_unref(variables->equates);
    g_hash_table_unref(variables->addressed);
    g_free(variables);
}

/* Where variables overlay one another, the first to be declared keeps the address. */
void variables_reserve(Variables *variables, const Symbol *symbol)
{
    for (uint32_t i = symbol->address - RAM_START, left = symbol->size; i < RAM_BYTES && left > 0; i++, left--)
        if (!variables->found[i].name)
            variables->found[i] = *symbol;
}

void variables_observe(Variables *variables, const Entry *entry)
{
    const Statement *statement = &entry->statement;
    if (statement->op == OP_EQU && entry->byte_count == 2 && entry->bytes[0] == 0 && entry->bytes[1] >= RAM_START) {
        Symbol symbol = {.name = program_keep_text(variables->program, statement->label),
                         .address = entry->bytes[1],
                         .size = 1,
                         .line = trace_line(variables->trace)};
        Equate equate = {symbol, trace_qualify(variables->trace, statement->label)};
        g_array_append_val(variables->equates, equate);
    }
    bool in_page_zero = entry->byte_count == 2 || (entry->byte_count == 3 && entry->bytes[2] == 0);
    if (statement->op == OP_INSTRUCTION && in_page_zero && *statement->operand != '#') {
        const char *cursor = statement->operand;
        g_autofree char *base = statement_next_symbol(&cursor);
        if (base)
            g_hash_table_add(variables->addressed, trace_qualify(variables->trace, base));
    }
}

void variables_finish(Variables *variables)
{
    for (unsigned i = 0; i < variables->equates->len; i++) {
        const Equate *equate = &g_array_index(variables->equates, Equate, i);
        if (g_hash_table_contains(variables->addressed, equate->qualified))
            variables_reserve(variables, &equate->symbol);
    }
    memcpy(variables->program->variables, variables->found, sizeof variables->found);
}
