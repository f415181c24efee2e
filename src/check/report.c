#include "check/report.h"

#include <string.h>

static void finding_free(void *data)
{
    Finding *finding = data;
    g_array_unref(finding->notes);
    g_clear_pointer(&finding->sites, g_array_unref);
    g_clear_pointer(&finding->evidence, evidence_free);
    g_free(finding);
}

Report *report_new(const char *path, const char *machine, const char *input, Tv tv, unsigned frames)
{
    Report *report = g_new(Report, 1);
    *report = (Report){path,
                       machine,
                       input,
                       tv,
                       frames,
                       .findings = g_ptr_array_new_with_free_func(finding_free),
                       .strings = g_string_chunk_new(1024)};
    return report;
}

void report_free(Report *report)
{
    g_ptr_array_unref(report->findings);
    g_clear_pointer(&report->budgets, g_array_unref);
    g_string_chunk_free(report->strings);
    g_free(report);
}

const char *report_vformat(Report *report, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return g_string_chunk_insert_const(report->strings, text);
}

const char *report_format(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = report_vformat(report, format, arguments);
    va_end(arguments);
    return text;
}

const char *report_number(Report *report, uint64_t number)
{
    return g_string_chunk_insert_const(report->strings, grouped(number).digits);
}

const char *report_pixels(Report *report, const char *count, int first_line, int last_line, unsigned frame)
{
    const char *differ = g_str_equal(count, "1") ? "pixel differs" : "pixels differ";
    if (first_line == last_line)
        return report_format(report, "%s %s on line %d of frame %u", count, differ, first_line, frame);
    return report_format(report, "%s %s on lines %d-%d of frame %u", count, differ, first_line, last_line, frame);
}

Finding *report_vadd(Report *report, const char *rule, Severity severity, Place place, Occurrence seen,
                     const char *format, va_list arguments)
{
    Finding *finding = g_new(Finding, 1);
    *finding = (Finding){rule,
                         severity,
                         place_editable(place),
                         report_vformat(report, format, arguments),
                         seen.frame,
                         seen.scanline,
                         seen.cycle,
                         seen.count,
                         report->input,
                         .notes = g_array_new(false, false, sizeof(Note))};
    album_hand_over(report->album, &finding->evidence);
    g_ptr_array_add(report->findings, finding);
    return finding;
}

Finding *report_add(Report *report, const char *rule, Severity severity, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding =
        report_vadd(report, rule, severity, place, (Occurrence){0, NO_BEAM, NO_BEAM, 1}, format, arguments);
    va_end(arguments);
    return finding;
}

static void finding_note(Finding *finding, Place place, const char *message)
{
    Note note = {place_editable(place), message};
    g_array_append_val(finding->notes, note);
}

void report_note(Report *report, Finding *finding, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    finding_note(finding, place, report_vformat(report, format, arguments));
    va_end(arguments);
    album_hand_over(report->album, &finding->evidence);
}

void slack_note(Slack *slack, int cycles, Place place)
{
    if (!slack->seen || cycles < slack->cycles)
        *slack = (Slack){slack->deadline, true, cycles, place_editable(place)};
}

/* The call that says which use of a macro this is comes first; the rest of the way there is least useful. */
static void note_callers(Report *report, Finding *finding)
{
    for (const SourceLine *line = finding->place.line; line && line->caller; line = line->caller) {
        Note note = {line_place(line->caller),
                     line->macro      ? report_format(report, "in macro %s, called here", line->macro)
                     : line->function ? report_format(report, "in %s, inlined here", line->function)
                                      : report_format(report, "in %s, included here", line->file)};
        g_array_insert_val(finding->notes, line == finding->place.line && line->macro ? 0 : finding->notes->len, note);
    }
}

static int errors_first(const void *left, const void *right)
{
    return (int)(*(Finding *const *)right)->severity - (int)(*(Finding *const *)left)->severity;
}

static Place kept_place(Report *report, Place place)
{
    place.disassembly = place.disassembly ? report_format(report, "%s", place.disassembly) : NULL;
    place.symbol = place.symbol ? report_format(report, "%s", place.symbol) : NULL;
    return place;
}

void report_adopt(Report *report, const Finding *finding, const char *input)
{
    Finding *copy = g_memdup2(finding, sizeof *finding);
    copy->place = kept_place(report, finding->place);
    copy->message = report_format(report, "%s", finding->message);
    copy->input = report_format(report, "%s", input);
    copy->sites = finding->sites ? g_array_copy(finding->sites) : NULL;
    copy->evidence = NULL;
    copy->notes = g_array_new(false, false, sizeof(Note));
    const char *option = report_format(report, "--input %s", input);
    bool is_told = false;
    for (unsigned i = 0; i < finding->notes->len; i++) {
        const Note *note = &g_array_index(finding->notes, Note, i);
        is_told |= g_str_has_suffix(note->message, option);
        finding_note(copy, kept_place(report, note->place), report_format(report, "%s", note->message));
    }
    if (!is_told)
        finding_note(copy, copy->place, report_format(report, "to see it again: %s", option));
    g_ptr_array_add(report->findings, copy);
    g_ptr_array_sort(report->findings, errors_first);
}

Finding *findings_twin(const GPtrArray *findings, const Finding *finding)
{
    for (unsigned i = 0; i < findings->len; i++)
        if (finding_is_twin(findings->pdata[i], finding))
            return findings->pdata[i];
    return NULL;
}

/* Uses of one macro or REPEAT line have one line to edit. */
static Finding *earlier_twin(const Report *report, unsigned index)
{
    const Finding *finding = report->findings->pdata[index];
    Finding *first = findings_twin(report->findings, finding);
    return finding->place.line && first != finding ? first : NULL;
}

void report_finish(Report *report)
{
    g_ptr_array_sort(report->findings, errors_first);
    for (unsigned i = 0; i < report->findings->len;) {
        Finding *finding = report->findings->pdata[i], *twin = earlier_twin(report, i);
        if (twin)
            twin->count += finding->count;
        if (twin && twin->sites && finding->sites)
            g_array_append_vals(twin->sites, finding->sites->data, finding->sites->len);
        if (twin || place_allows(finding->place, finding->rule))
            g_ptr_array_remove_index(report->findings, i);
        else
            note_callers(report, report->findings->pdata[i++]);
    }
}

unsigned report_count(const Report *report, Severity severity)
{
    unsigned count = 0;
    for (unsigned i = 0; i < report->findings->len; i++)
        count += ((const Finding *)report->findings->pdata[i])->severity == severity;
    return count;
}

bool report_blames(const Report *report, uint32_t offset)
{
    for (unsigned i = 0; i < report->findings->len; i++) {
        const GArray *sites = ((const Finding *)report->findings->pdata[i])->sites;
        for (unsigned k = 0; sites && k < sites->len; k++)
            if (g_array_index(sites, uint32_t, k) == offset)
                return true;
    }
    return false;
}
