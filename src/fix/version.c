#include "fix/version.h"

#include <string.h>

Version *version_assemble(Revision *revision, const Brief *brief, GError **error)
{
    const FixOptions *options = brief->options;
    g_autoptr(Version) version = g_new(Version, 1);
    *version = (Version){
        .brief = brief, .revision = revision, .reports = g_ptr_array_new_with_free_func((GDestroyNotify)report_free)};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const char *const *define = options->target.load.defines; define && *define; define++)
        g_strv_builder_add(builder, *define);
    g_strv_builder_add(builder, ASSERTION_SYMBOL "=0");
    g_auto(GStrv) defines = g_strv_builder_end(builder);
    g_autoptr(GHashTable) contents = revision_contents(revision);
    TargetOptions loading = options->target;
    loading.load.defines = (const char *const *)defines;
    loading.load.drafts = contents;
    version->target = target_load(document_path(revision->documents->pdata[0]), &loading, error);
    return version->target ? g_steal_pointer(&version) : NULL;
}

/* Moves the findings that are new. Comments are judged by the first play alone, as `check` judges them. */
static void merge(Report *into, Report *from)
{
    while (from->findings->len > 0) {
        Finding *finding = from->findings->pdata[0], *twin = findings_twin(into->findings, finding);
        if (twin && twin->sites && finding->sites)
            g_array_append_vals(twin->sites, finding->sites->data, finding->sites->len);
        if (twin)
            twin->severity = MAX(twin->severity, finding->severity);
        if (twin || g_str_equal(finding->rule, CYCLE_COMMENT_RULE_NAME))
            g_ptr_array_remove_index(from->findings, 0);
        else
            g_ptr_array_add(into->findings, g_ptr_array_steal_index(from->findings, 0));
    }
}

static void check_play(void *context, G_GNUC_UNUSED unsigned thread, unsigned play)
{
    Version *version = context;
    if (!version->reports->pdata[play])
        version->reports->pdata[play] =
            check_target(version->target, &g_array_index(version->brief->plays, CheckOptions, play));
}

void version_check(Version *version)
{
    unsigned checked = version->reports->len;
    g_ptr_array_set_size(version->reports, (int)version->brief->plays->len);
    parallel_for(version->brief->cores, version->reports->len, check_play, version);
    version->report = version->reports->pdata[0];
    for (unsigned i = MAX(checked, 1); i < version->reports->len; i++)
        merge(version->report, version->reports->pdata[i]);
}

void version_free(Version *version)
{
    g_ptr_array_unref(version->reports);
    g_clear_pointer(&version->target, target_free);
    revision_free(version->revision);
    g_free(version);
}

bool version_meets_assertions(const Version *version, GError **error)
{
    g_autoptr(GHashTable) contents = revision_contents(version->revision);
    LoadOptions loading = version->brief->options->target.load;
    loading.drafts = contents;
    loading.image_only = true;
    g_autoptr(Program) program = program_load(program_path(version->target->program), &loading, error);
    return program;
}

/* Lines move and comments change, so a finding is known by its rule and its code. */
static bool is_same(const Finding *one, const Finding *other)
{
    const SourceLine *first = one->place.line, *second = other->place.line;
    if (!g_str_equal(one->rule, other->rule) || one->severity != other->severity)
        return false;
    return !first || !second || strncmp(first->text, second->text, strcspn(first->text, ";")) == 0 ||
           strncmp(first->text, second->text, strcspn(second->text, ";")) == 0;
}

const Finding *version_new_error(const Version *version, const Version *other)
{
    for (unsigned i = 0; i < version->report->findings->len; i++) {
        const Finding *finding = version->report->findings->pdata[i];
        bool is_new = finding->severity == SEVERITY_ERROR && !finding->sites;
        for (unsigned k = 0; is_new && k < other->report->findings->len; k++)
            is_new = !is_same(finding, other->report->findings->pdata[k]);
        if (is_new)
            return finding;
    }
    return NULL;
}

Document *line_document(Revision *revision, const SourceLine *line)
{
    Document *document = line && !line->shipped ? revision_document(revision, line->file) : NULL;
    return document && line->number <= document_length(document) ? document : NULL;
}
