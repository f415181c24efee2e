#include "program/c/compile.h"

#include "base/file.h"
#include "base/parallel.h"
#include "program/c/clean_copies.h"
#include "program/c/compiler_output.h"
#include "program/c/gas_source.h"
#include "program/c/runtime.h"

#include <stdlib.h>
#include <string.h>

#define TOOL_PREFIX "m68k-linux-gnu-"
#define RUNTIME_FOLDER "runtime"
/* Deep, so that a name may climb out of it with "..". */
#define STAND_IN_FOLDER STAND_INS "/1/2/3/4/5/6/7/8"

enum { SECONDS = 30, MAX_OUTPUT_BYTES = 256 << 20, MAX_STAND_INS = 200, MAX_ASSEMBLER_ERRORS = 20 };

static const ChildLimits limits = {
    .milliseconds = SECONDS * 1000,
    .open_files = 256,
    .memory_bytes = 1 << 30,
    .file_bytes = MAX_OUTPUT_BYTES,
    .output_bytes = 16 << 20,
};

static const char *const compiler_options[] = {
    "-quiet", "-mcpu=68000", "-msoft-float", "-O2", "-std=gnu17", "-fno-pic", "-fno-common", "-fno-builtin",
    "-fno-stack-protector", "-fno-asynchronous-unwind-tables", "-fno-ident",
    /* Amiga code reads low addresses, and views one piece of memory as several types. */
    "-fno-delete-null-pointer-checks", "-fno-strict-aliasing",
    /* These would join byte accesses into wider ones, which would then have to be taken apart again. Turning off
     * -fexpensive-optimizations stops the second too, but makes a call of every 16-bit multiplication. */
    "-fno-store-merging", "-fdisable-tree-bswap", "-fno-tree-vectorize",
    /* So that what is not used can be left out, and each function keeps its own lines. */
    "-ffunction-sections", "-fdata-sections", "-fno-merge-constants", "-fno-ipa-icf",
    /* What we read: lines, each access's alignment, the headers and the messages. */
    "-g", "-fno-var-tracking", "-gno-statement-frontiers", "-gno-column-info", "-dP", "-H", "-fno-show-column",
    "-fdiagnostics-plain-output", "-fmax-errors=20", "-Werror=implicit-function-declaration",
    /* An Amiga, not Linux. */
    "-nostdinc", "-Ulinux", "-U__linux", "-U__linux__", "-U__gnu_linux__", "-Uunix", "-U__unix", "-U__unix__",
    "-D__AMIGA__", "-D__chip=__attribute__((retain))"};

static char *find_tool(const char *name, GError **error)
{
    g_autofree char *found = g_find_program_in_path(name);
    if (!found)
        fail(error,
             "%s, which C needs, is not installed; on Debian or Ubuntu run `sudo apt install gcc-m68k-linux-gnu`",
             name);
    return found ? g_canonicalize_filename(found, NULL) : NULL;
}

static char *ask_driver(const Toolchain *toolchain, const char *driver, const char *question, GError **error)
{
    g_autoptr(GString) answer = g_string_new(NULL);
    ChildEnd end;
    if (!workspace_run(toolchain->workspace, (const char *[]){driver, question, NULL}, &limits, answer, &end, error))
        return NULL;
    if (end == CHILD_SUCCEEDED && g_path_is_absolute(answer->str))
        return g_canonicalize_filename(g_strchomp(answer->str), "/");
    fail(error, "%s gives no path for %s; is it installed whole?", driver, question);
    return NULL;
}

/* We run cc1 ourselves: a limit that stops gcc would leave its child running. */
static bool find_tools(Toolchain *toolchain, GError **error)
{
    g_autofree char *driver = find_tool(TOOL_PREFIX "gcc", error);
    toolchain->assembler = driver ? find_tool(TOOL_PREFIX "as", error) : NULL;
    toolchain->workspace = toolchain->assembler ? workspace_new(error) : NULL;
    toolchain->compiler = toolchain->workspace ? ask_driver(toolchain, driver, "-print-prog-name=cc1", error) : NULL;
    toolchain->compiler_headers =
        toolchain->compiler ? ask_driver(toolchain, driver, "-print-file-name=include", error) : NULL;
    return toolchain->compiler_headers;
}

Toolchain *toolchain_new(GError **error)
{
    g_autoptr(Toolchain) toolchain = g_new0(Toolchain, 1);
    if (!find_tools(toolchain, error))
        return NULL;
    g_autofree char *current = g_get_current_dir(), *runtime = workspace_path(toolchain->workspace, RUNTIME_FOLDER);
    toolchain->current = g_build_filename(current, "/", NULL);
    toolchain->runtime = g_canonicalize_filename(runtime, NULL);
    for (const EmbeddedFile *file = c_runtime; file->name; file++) {
        g_autofree char *name = g_build_filename(RUNTIME_FOLDER, file->name, NULL);
        if (!workspace_write(toolchain->workspace, name, file->text, file->size, error))
            return NULL;
    }
    return g_steal_pointer(&toolchain);
}

void toolchain_free(Toolchain *toolchain)
{
    g_clear_pointer(&toolchain->workspace, workspace_free);
    g_free(toolchain->compiler);
    g_free(toolchain->assembler);
    g_free(toolchain->compiler_headers);
    g_free(toolchain->runtime);
    g_free(toolchain->current);
    g_free(toolchain);
}

static char *absolute(const Toolchain *toolchain, const char *path)
{
    return g_strconcat(g_path_is_absolute(path) ? "" : toolchain->current, path, NULL);
}

Unit *unit_new(const Toolchain *toolchain, const char *path, unsigned number, const LoadOptions *options)
{
    static const LoadOptions none = {0};
    Unit *unit = g_new(Unit, 1);
    *unit = (Unit){.toolchain = toolchain,
                   .options = toolchain_owns(toolchain, path) ? &none : options,
                   .path = absolute(toolchain, path),
                   .number = number,
                   .project = project_new(path, options),
                   .sources = g_ptr_array_new_with_free_func(g_free),
                   .warnings = g_ptr_array_new_with_free_func(g_free),
                   .messages = g_string_new(NULL)};
    return unit;
}

void unit_free(Unit *unit)
{
    g_free(unit->path);
    g_free(unit->copies);
    project_free(unit->project);
    g_ptr_array_unref(unit->sources);
    g_bytes_unref(unit->object);
    g_ptr_array_unref(unit->warnings);
    g_string_free(unit->messages, true);
    g_clear_error(&unit->error);
    g_free(unit);
}

static void add_joined(GStrvBuilder *builder, const char *option, const char *value)
{
    g_autofree char *joined = g_strconcat(option, value, NULL);
    g_strv_builder_add(builder, joined);
}

static GStrv compiler_arguments(const Unit *unit)
{
    const Toolchain *toolchain = unit->toolchain;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, toolchain->compiler);
    for (size_t i = 0; i < G_N_ELEMENTS(compiler_options); i++)
        g_strv_builder_add(builder, compiler_options[i]);
    for (const char *const *define = unit->options->defines; define && *define; define++) {
        g_strv_builder_add(builder, "-D");
        g_strv_builder_add(builder, *define);
    }
    for (const char *const *folder = unit->options->include_folders; folder && *folder; folder++) {
        g_autofree char *path = absolute(toolchain, *folder), *copied = clean_copy_of(unit, path);
        add_joined(builder, "-I", copied);
        add_joined(builder, "-I", path);
    }
    g_autofree char *stand_ins = unit_file(unit, STAND_IN_FOLDER), *output = unit_file(unit, ".gcc");
    g_autofree char *mapping = g_strconcat(toolchain->current, "=", NULL);
    add_joined(builder, "-isystem", toolchain->compiler_headers);
    add_joined(builder, "-isystem", toolchain->runtime);
    add_joined(builder, "-idirafter", stand_ins);
    add_joined(builder, "-fmacro-prefix-map=", mapping);
    add_joined(builder, "-o", output);
    g_autofree char *source = clean_copy_of(unit, unit->path);
    g_strv_builder_add(builder, source);
    return g_strv_builder_end(builder);
}

static bool report_end(Unit *unit, const char *tool, ChildEnd end)
{
    if (end == CHILD_TIMED_OUT)
        return unit_error(unit, unit->path, 0, "the %s did not finish in %d seconds", tool, SECONDS);
    if (end == CHILD_WROTE_TOO_MUCH)
        return unit_error(unit, unit->path, 0, "the %s wrote more than its limit of %d MiB", tool,
                          MAX_OUTPUT_BYTES >> 20);
    return end == CHILD_SUCCEEDED ||
           (unit->messages->len == 0 &&
            unit_error(unit, unit->path, 0, "the %s failed; it may have run out of memory", tool));
}

/* If the header is there in another letter case, or with backslashes, leaves one for gcc to find that includes it. */
static bool write_stand_in(const Unit *unit, const MissingHeader *missing)
{
    g_autofree char *path = project_find(unit->project, missing->name);
    if (!path)
        path = project_find_nearby(unit->project, missing->name, missing->includer);
    g_autofree char *folder = unit_file(unit, STAND_IN_FOLDER);
    g_autofree char *name = g_canonicalize_filename(missing->name, "/" STAND_IN_FOLDER);
    if (!path || strpbrk(path, "\"\n") || !g_str_has_prefix(name, "/" STAND_INS "/"))
        return false;
    g_autofree char *whole = absolute(unit->toolchain, path), *copy = clean_copy_of(unit, whole);
    g_autofree char *text = g_strdup_printf("#include \"%s\"\n", copy);
    g_autofree char *inner = workspace_path(unit->toolchain->workspace, folder), *staged = unit_file(unit, name + 1);
    return g_mkdir_with_parents(inner, 0700) == 0 &&
           workspace_write(unit->toolchain->workspace, staged, text, strlen(text), NULL);
}

static bool run_compiler(Unit *unit)
{
    g_auto(GStrv) arguments = compiler_arguments(unit);
    for (unsigned stand_ins = 0;; stand_ins++) {
        g_autoptr(GString) output = g_string_new(NULL);
        ChildEnd end;
        MissingHeader missing = {0};
        if (!workspace_run(unit->toolchain->workspace, (const char *const *)arguments, &limits, output, &end,
                           &unit->error) ||
            !compiler_output_read(unit, output->str, &missing))
            return false;
        bool may_succeed =
            end == CHILD_FAILED && missing.name && stand_ins < MAX_STAND_INS && write_stand_in(unit, &missing);
        g_free(missing.name);
        g_free(missing.includer);
        if (!may_succeed)
            return report_end(unit, "compiler", end);
    }
}

static GBytes *read_product(Unit *unit, const char *suffix)
{
    g_autofree char *name = unit_file(unit, suffix), *path = workspace_path(unit->toolchain->workspace, name);
    return file_read(path, MAX_OUTPUT_BYTES, &unit->error);
}

/* A macro can spell an .include that we do not see, and the assembler's words could then quote any file. */
static void report_assembler(Unit *unit, const char *source, const char *name, const char *output)
{
    bool has_macros = g_regex_match_simple("\\.(macro|irpc?|mri)\\b", source, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_auto(GStrv) lines = g_strsplit_set(source, "\n", -1), messages = g_strsplit_set(output, "\n", -1);
    unsigned count = g_strv_length(lines), reported = 0;
    for (char **message = messages; *message && reported < MAX_ASSEMBLER_ERRORS; message++) {
        const char *text = strstr(*message, "rror: ");
        unsigned long number =
            g_str_has_prefix(*message, name) && text ? strtoul(*message + strlen(name) + 1, NULL, 10) : 0;
        if (number == 0 || number > count)
            continue;
        g_autofree char *cause =
            g_strdup_printf("in assembly: %s", has_macros ? lines[number - 1] : text + strlen("rror: "));
        g_autofree char *valid = g_utf8_make_valid(cause, -1);
        gas_source_error(unit, lines, (unsigned)number - 1, valid);
        reported++;
    }
}

/* The assembler lists the files that it read, as a rule for make. All should be the unit's own. */
static bool check_dependencies(Unit *unit)
{
    g_autoptr(GBytes) rule = read_product(unit, ".d");
    g_autofree char *own = unit_file(unit, ""), *pattern = g_strdup_printf("^(%s(\\.o:|\\.s|-\\d+)|[\\s\\\\])*+$", own);
    return rule && (g_regex_match_simple(pattern, g_bytes_get_data(rule, NULL), G_REGEX_RAW, 0) ||
                    unit_error(unit, unit->path, 0, "an asm statement reads a file other than by .incbin \"NAME\""));
}

static bool run_assembler(Unit *unit, const GString *source)
{
    const Toolchain *toolchain = unit->toolchain;
    g_autofree char *name = unit_file(unit, ".s"), *object = unit_file(unit, ".o"), *rule = unit_file(unit, ".d");
    const char *const arguments[] = {toolchain->assembler, "-mcpu=68000", "--MD", rule, "-o", object, name, NULL};
    g_autoptr(GString) output = g_string_new(NULL);
    ChildEnd end;
    if (!workspace_write(toolchain->workspace, name, source->str, source->len, &unit->error) ||
        !workspace_run(toolchain->workspace, arguments, &limits, output, &end, &unit->error))
        return false;
    if (end == CHILD_FAILED)
        report_assembler(unit, source->str, name, output->str);
    return report_end(unit, "assembler", end) && check_dependencies(unit);
}

static void compile(Unit *unit)
{
    g_autoptr(GBytes) printed = clean_copies_make(unit) && run_compiler(unit) ? read_product(unit, ".gcc") : NULL;
    g_autoptr(GString) source = printed ? gas_source_prepare(unit, g_bytes_get_data(printed, NULL)) : NULL;
    if (source && run_assembler(unit, source))
        unit->object = read_product(unit, ".o");
}

static void compile_one(void *units, G_GNUC_UNUSED unsigned thread, unsigned job)
{
    compile(((const GPtrArray *)units)->pdata[job]);
}

/* The threads are new ones, so that they hold back the same signals as the workspace's owner. */
void units_compile(const GPtrArray *units)
{
    parallel_for(&(Cores){(int)g_get_num_processors() - 1}, units->len, compile_one, (void *)units);
}
