#include "asm68k/directives.h"
#include "asm68k/emit.h"
#include "asm68k/input.h"
#include "asm68k/layout.h"
#include "asm68k/segments.h"

#include <string.h>

static void assembler_clear(Assembler *as)
{
    g_clear_pointer(&as->input, input_free);
    g_clear_pointer(&as->defined_names, g_hash_table_unref);
    g_clear_pointer(&as->object, object_free);
    g_string_free(as->bytes, true);
    g_string_free(as->squeezed, true);
    g_hash_table_unref(as->keywords);
    g_hash_table_unref(as->macros);
    g_hash_table_unref(as->symbols);
    g_hash_table_unref(as->segment_names);
    g_array_unref(as->conditionals);
    g_ptr_array_unref(as->symbol_list);
    g_ptr_array_unref(as->outer_scopes);
    g_ptr_array_unref(as->segments);
    g_ptr_array_unref(as->pushed_segments);
    g_ptr_array_unref(as->early_annotations);
    arena_free(as->scratch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assembler, assembler_clear)

/* Asm-One saves them at the top of a source, in a form that no other assembler reads. */
static bool has_bookmarks(const SourceFile *source)
{
    enum { SIGNATURE_BYTES = 4 };
    size_t size;
    const char *bytes = g_bytes_get_data(source->contents, &size);
    return size > SIGNATURE_BYTES && memcmp(bytes, "\xF9\xFA\xF9\xFA", SIGNATURE_BYTES) == 0;
}

static void follow_flags(Assembler *as, const char *flags)
{
    g_auto(GStrv) words = g_strsplit_set(flags ? flags : "", " \t,", -1);
    as->is_asm_one = g_strv_contains((const char *const *)words, ASM_ONE_FLAG);
    for (char **word = words; *word; word++)
        if (**word && !dialect_apply_flag(&as->dialect, *word))
            asm_fatal(as, "vasm's option %s is not supported", *word);
}

static void predefine(Assembler *as)
{
    enum { VASM_68000 = 1, DEVPAC_AMIGA_68000 = 0x100 | 43, DEVPAC_EXECUTABLE = 4 };
    symbol_internal(as, "__VASM", VASM_68000);
    symbol_internal(as, "__UNIXFS", 0);
    as->structure_offset = symbol_internal(as, "__RS", 0);
    as->structure_offset_alias = symbol_internal(as, "__SO", 0);
    as->frame_offset = symbol_internal(as, "__FO", 0);
    as->movem_bytes = symbol_internal(as, "_MOVEMBYTES", 0);
    if (as->dialect & MODE_DEVPAC) {
        symbol_internal(as, "__G2", DEVPAC_AMIGA_68000);
        symbol_internal(as, "__LK", DEVPAC_EXECUTABLE);
    }
    if (as->dialect & MODE_PHXASS) {
        symbol_internal(as, "_PHXASS_", 2);
        symbol_internal(as, "__CPU", 68000);
    }
}

/* define: name [= expression] */
static void follow_define(Assembler *as, const char *define)
{
    const char *cursor = define;
    Word name = scan_name(&cursor);
    Expression value = name.length > 0 && scan_character(&cursor, '=') ? parse_expression(as, &cursor) : constant(1);
    if (name.length == 0 || *cursor || as->line_failed) {
        line_errors_forget(as->options->errors);
        asm_fatal(as, "-D%s is not of the form -DNAME or -DNAME=VALUE", define);
        return;
    }
    Symbol *symbol = symbol_define(as, name, SYMBOL_EQUATE);
    if (symbol)
        symbol_assign(as, symbol, value);
}

static void read_source(Assembler *as, SourceFile *source)
{
    input_open(as, source);
    for (const char *line; (line = input_next(as));)
        statement_assemble(as, line);
    if (as->conditionals->len > 0) {
        as->line = (SourceLine *)g_array_index(as->conditionals, Conditional, 0).line;
        asm_fatal(as, "this condition has no endif or endc");
    }
}

Object *asm68k_assemble(SourceFile *source, const AsmOptions *options)
{
    enum { DEFAULT_NEAR_REGISTER = 4 };
    SourceLine whole_file = {.file = source->path, .text = ""};
    Arena *scratch = arena_new();
    g_auto(Assembler) as = {.options = options,
                            .scratch = scratch,
                            .dialect = OPT_DEFAULTS,
                            .line = arena_copy(options->arena, &whole_file, sizeof whole_file),
                            .bytes = g_string_new(NULL),
                            .squeezed = g_string_new(NULL),
                            .keywords = keywords_new(scratch),
                            .macros = names_new(),
                            .conditionals = g_array_new(false, false, sizeof(Conditional)),
                            .symbols = names_new(),
                            .symbol_list = g_ptr_array_new(),
                            .scope = source,
                            .outer_scopes = g_ptr_array_new(),
                            .unknown.kind = SYMBOL_EQUATE,
                            .segments = g_ptr_array_new_with_free_func(segment_free),
                            .segment_names = names_new(),
                            .pushed_segments = g_ptr_array_new(),
                            .near_register = DEFAULT_NEAR_REGISTER,
                            .early_annotations = g_ptr_array_new(),
                            .object = object_new(source->path)};
    as.input = input_new(&as);
    follow_flags(&as, options->flags || !has_bookmarks(source) ? options->flags : ASM_ONE_FLAG);
    predefine(&as);
    for (const char *const *define = options->defines; define && *define; define++)
        follow_define(&as, *define);
    read_source(&as, source);
    if (!as.abandoned)
        layout_settle(&as);
    if (!as.abandoned)
        emit_object(&as);
    return as.abandoned ? NULL : g_steal_pointer(&as.object);
}
