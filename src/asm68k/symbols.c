#include "asm68k/assembler.h"

bool name_is_local(Word name)
{
    return name.text[0] == '.' || name.text[name.length - 1] == '$';
}

Symbol *symbol_new(Assembler *as, Word name, const void *scope)
{
    Symbol *symbol = arena_alloc(as->scratch, sizeof *symbol);
    symbol->node = (Node){.kind = NODE_SYMBOL, .symbol = symbol};
    symbol->name = (Name){.word = {"", 0}, .scope = scope};
    if (name.length > 0) {
        symbol->name.word = (Word){arena_string(as->options->arena, name.text, name.length), name.length};
        g_hash_table_add(as->symbols, symbol);
        g_ptr_array_add(as->symbol_list, symbol);
    }
    return symbol;
}

Symbol *symbol_find(Assembler *as, Word name)
{
    return names_find(as->symbols, name, name_is_local(name) ? as->scope : NULL, as->dialect & ANY_CASE);
}

Symbol *symbol_mention(Assembler *as, Word name)
{
    Symbol *symbol = symbol_find(as, name);
    return symbol ? symbol : symbol_new(as, name, name_is_local(name) ? as->scope : NULL);
}

Symbol *symbol_mention_local(Assembler *as, const Symbol *owner, Word name)
{
    Symbol *symbol = names_find(as->symbols, name, owner, as->dialect & ANY_CASE);
    return symbol ? symbol : symbol_new(as, name, owner);
}

Symbol *symbol_define(Assembler *as, Word name, SymbolKind kind)
{
    Symbol *symbol = symbol_mention(as, name);
    bool may_change = symbol->kind == kind && (kind == SYMBOL_VARIABLE || kind == SYMBOL_REGISTER);
    if (may_change)
        return symbol;
    if (symbol->kind == SYMBOL_UNDEFINED) {
        symbol->kind = kind;
        symbol->line = this_line(as);
        return symbol;
    }
    if (symbol->line && symbol->line->number > 0)
        asm_error(as, "%s is already defined, at %s:%u", symbol->name.word.text, symbol->line->file,
                  symbol->line->number);
    else
        asm_error(as, "%s is already defined, by -D or by the assembler", symbol->name.word.text);
    return NULL;
}

void symbol_assign(Assembler *as, Symbol *symbol, Expression expression)
{
    /* A variable's value goes into each expression that uses it. As a symbol of its own it is worked out once in
     * each, where `x set x+x` in a loop would otherwise double the work with every turn. */
    bool is_compound = expression.node && expression.node->kind != NODE_SYMBOL && !expression_is_real(expression);
    if (symbol->kind == SYMBOL_VARIABLE && is_compound) {
        Symbol *version = symbol_new(as, word_of(""), NULL);
        version->name.word = symbol->name.word;
        version->kind = SYMBOL_EQUATE;
        version->expression = expression;
        expression = (Expression){&version->node, 0};
    }
    symbol->expression = expression;
}

Symbol *symbol_internal(Assembler *as, const char *name, int32_t number)
{
    Symbol *symbol = symbol_mention(as, word_of(name));
    symbol->kind = SYMBOL_VARIABLE;
    symbol->expression = constant(number);
    return symbol;
}

const Symbol *symbol_in_other_case(Assembler *as, const Symbol *symbol)
{
    if (!as->defined_names) {
        as->defined_names = names_new();
        for (unsigned i = 0; i < as->symbol_list->len; i++)
            if (((Symbol *)as->symbol_list->pdata[i])->kind != SYMBOL_UNDEFINED)
                g_hash_table_add(as->defined_names, as->symbol_list->pdata[i]);
    }
    return names_find(as->defined_names, symbol->name.word, symbol->name.scope, true);
}
