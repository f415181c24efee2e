#include "program/assemble.h"

#include "base/file.h"
#include "program/diagnose.h"
#include "program/identify.h"
#include "program/layout.h"

#include <string.h>

#define IMAGE_FILE "image"
#define LISTING_FILE "listing"

static const ChildLimits dasm_limits = {
    .milliseconds = DASM_SECONDS * 1000,
    .open_files = DASM_OPEN_FILES,
    .memory_bytes = 256 << 20,
    .file_bytes = MAX_LISTING_BYTES,
    .output_bytes = 4 << 20,
};

/* dasm would take anything at all for a name, and define a symbol that no source can use. */
static bool check_defines(const char *const *defines, GError **error)
{
    for (; defines && *defines; defines++) {
        const char *rest = *defines;
        g_autofree char *name = statement_next_symbol(&rest);
        if (!name || !g_str_has_prefix(*defines, name) || (*rest && (*rest != '=' || !rest[1])))
            return fail(error, "-D%s is not of the form -DNAME or -DNAME=VALUE", *defines);
    }
    return true;
}

static bool run_dasm(const Workspace *workspace, const char *dasm, const LoadOptions *options, bool with_listing,
                     DasmRun *run, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, dasm);
    /* -m is the highest ORG, in bytes whatever dasm's usage text says. */
    static const char *const fixed[] = {STAGE_MAIN_FILE, "-f3", "-E2", "-p30", "-m2097152", ("-o" IMAGE_FILE)};
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        g_strv_builder_add(builder, fixed[i]);
    if (with_listing)
        g_strv_builder_add(builder, "-l" LISTING_FILE);
    for (const char *const *define = options->defines; define && *define; define++) {
        g_autofree char *option = g_strconcat("-D", *define, NULL);
        g_strv_builder_add(builder, option);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    ChildLimits limits = dasm_limits;
    /* The listing's size is what stops an endless loop early, so a run without one gets little time. */
    if (!with_listing)
        limits.milliseconds = 500;
    g_string_truncate(run->output, 0);
    return workspace_run(workspace, (const char *const *)arguments, &limits, run->output, &run->end, error);
}

static Sheet *open_sheet(void *stage, const char *name)
{
    return stage_sheet(stage, name);
}

static const MacroBody *find_body(void *stage, unsigned index)
{
    return stage_body(stage, index);
}

static bool read_image(Program *program, const Workspace *workspace, GError **error)
{
    g_autofree char *path = workspace_path(workspace, IMAGE_FILE);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error, "dasm wrote no image for %s", program->path);
    program->image = file_read(path, MAX_IMAGE_BYTES, NULL);
    if (!program->image)
        return fail(error, "%s assembles to more than the limit of %d MiB; check its ORG and DS lines", program->path,
                    MAX_IMAGE_BYTES >> 20);
    return g_bytes_get_size(program->image) > 0 || fail(error, "%s assembles to no bytes", program->path);
}

static bool assemble_stage(Program *program, const Workspace *workspace, Stage *stage, const LoadOptions *options,
                           GError **error)
{
    g_autofree char *found = g_find_program_in_path("dasm");
    if (!found)
        return fail(error, "dasm, which assembles 2600 source, is not installed; on Debian or Ubuntu run "
                           "`sudo apt install dasm`");
    g_autofree char *dasm = g_canonicalize_filename(found, NULL);
    g_autoptr(GString) output = g_string_new(NULL);
    DasmRun run = {.output = output};
    if (!run_dasm(workspace, dasm, options, !options->image_only, &run, error))
        return false;
    /* Errors are located through the listing. */
    if (options->image_only && !dasm_succeeded(&run) && !run_dasm(workspace, dasm, options, true, &run, error))
        return false;

    g_autofree char *listing = workspace_path(workspace, LISTING_FILE);
    g_autoptr(Trace) trace = trace_new(listing, &(SheetSource){open_sheet, find_body, NULL, stage}, program);
    if (!dasm_succeeded(&run))
        return diagnose(program->path, &run, stage, trace, error);
    if (!read_image(program, workspace, error))
        return false;
    stage_list_files(stage, program->files);
    if (!options->image_only && !layout_read(program, trace, NULL))
        program->caveat = g_strdup_printf("dasm's listing of %s does not match its output, so there are no source "
                                          "lines; this needs dasm 2.20.14",
                                          program->path);
    return true;
}

Program *assemble(const char *path, const Text *text, const LoadOptions *options, GError **error)
{
    if (!check_defines(options->defines, error))
        return NULL;
    g_autoptr(Workspace) workspace = workspace_new(error);
    g_autoptr(Stage) stage = workspace ? stage_new(workspace, path, text, options, error) : NULL;
    g_autoptr(Program) program = program_new(path);
    program->is_source = true;
    program->is_generated = !options->image_only && identify_generated(path, options);
    return stage && assemble_stage(program, workspace, stage, options, error) ? g_steal_pointer(&program) : NULL;
}
