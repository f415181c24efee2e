#include "check/expectation.h"

#include "base/search.h"

#include <string.h>

#define MARK "rastertime:"

static const double RATE_TOLERANCE = 0.02;

static const struct {
    const char *word, *other_word, *example;
} KINDS[] = {
    [EXPECT_CYCLE] = {"cycle", "cycles", "41-44"},
    [EXPECT_LINES] = {"lines", "scanlines", "262"},
    [EXPECT_FPS] = {"fps", "hz", "25"},
};

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static bool take_word(const char **at, const char *word)
{
    size_t length = strlen(word);
    if (g_ascii_strncasecmp(*at, word, length) != 0 || g_ascii_isalpha((*at)[length]))
        return false;
    *at = skip_blanks(*at + length);
    return true;
}

/* number = digits ["." digits] */
static bool take_number(const char **at, bool whole, double *value)
{
    static const char digits[] = "0123456789";
    enum { MAX_DIGITS = 6 };
    size_t length = strspn(*at, digits);
    if (length == 0 || length > MAX_DIGITS)
        return false;
    bool has_fraction = (*at)[length] == '.' && g_ascii_isdigit((*at)[length + 1]);
    if (has_fraction)
        length += 1 + strspn(*at + length + 1, digits);
    if ((has_fraction && whole) || g_ascii_isalpha((*at)[length]))
        return false;
    *value = g_ascii_strtod(*at, NULL);
    *at += length;
    return true;
}

/* range = number [("-" | en dash | "..") number] */
static bool take_range(const char **at, Expectation *expectation)
{
    bool whole = expectation->kind != EXPECT_FPS;
    if (!take_number(at, whole, &expectation->least))
        return false;
    expectation->most = expectation->least;
    static const char *const dashes[] = {"-", "\u2013", ".."};
    const char *dash = skip_blanks(*at);
    for (size_t i = 0; i < G_N_ELEMENTS(dashes); i++) {
        if (!g_str_has_prefix(dash, dashes[i]))
            continue;
        const char *second = skip_blanks(dash + strlen(dashes[i]));
        /* A dash that stands apart and has no number after it begins a remark. */
        if (dash > *at && !g_ascii_isdigit(*second))
            break;
        *at = second;
        return take_number(at, whole, &expectation->most) && expectation->least <= expectation->most;
    }
    /* "41/44" and "41,44" are not to be taken for "41". */
    return !(**at && strchr("/,+:", **at) && g_ascii_isdigit(*skip_blanks(*at + 1)));
}

static bool take_kind(const char **at, ExpectationKind *kind)
{
    for (*kind = EXPECT_CYCLE; *kind <= EXPECT_FPS; (*kind)++)
        if (take_word(at, KINDS[*kind].word) || take_word(at, KINDS[*kind].other_word))
            return true;
    return false;
}

/* expectations = kind range { [","] ["expect"] kind range } [remark]
 * Returns what is wrong, or NULL. */
static const char *read_expectations(const char *at, const SourceLine *line, GArray *found, Report *report)
{
    Expectation expectation = {.line = line};
    if (!take_kind(&at, &expectation.kind))
        return "write `expect cycle 41-44`, `expect lines 262` or `expect fps 25`";
    do {
        const char *word = KINDS[expectation.kind].word;
        if (!take_range(&at, &expectation))
            return report_format(report, "`%s` takes a decimal number or a rising range, as in `expect %s %s`", word,
                                 word, KINDS[expectation.kind].example);
        g_array_append_val(found, expectation);
        at += strspn(at, " \t,");
        take_word(&at, "expect");
    } while (take_kind(&at, &expectation.kind) && g_ascii_isdigit(*at));
    return NULL;
}

/* comment = ... MARK ("allow" ... | "assume" ... | "expect" expectations) ... */
static void read_line(const SourceLine *line, GArray *found, Report *report)
{
    for (const char *at = line_any_comment(line); (at = find_any_case(at, MARK));) {
        at = skip_blanks(at + strlen(MARK));
        const char *fault = NULL;
        if (take_word(&at, "allow") || take_word(&at, "assume")) {
            const char *also = find_any_case(at, "expect "), *next = find_any_case(at, MARK);
            if (!also || (next && next < also))
                continue;
            at = also;
        }
        if (take_word(&at, "expect"))
            fault = read_expectations(at, line, found, report);
        else
            fault = "`expect`, `allow` or `assume` must follow `" MARK "`";
        if (fault)
            report_add(report, EXPECTATION_RULE_NAME, SEVERITY_WARNING, line_place(line),
                       "this comment is not understood, so it is not checked: %s", fault);
    }
}

GArray *expectations_read(const SourceLine *const *lines, size_t count, Report *report)
{
    GArray *found = g_array_new(false, false, sizeof(Expectation));
    for (size_t i = 0; i < count; i++)
        read_line(lines[i], found, report);
    return found;
}

static bool is_called_by(const SourceLine *line, const SourceLine *call)
{
    for (line = line ? line->caller : NULL; line; line = line->caller)
        if (line->number == call->number && g_str_equal(line->file, call->file))
            return true;
    return false;
}

static bool find_instruction(Expectation *expectation, const Program *program)
{
    const SourceLine *line = expectation->line, *site = program_line_at(program, line->offset);
    expectation->at_start = line->size == 0 && !is_called_by(site, line);
    if (line->size == 0 && !expectation->at_start) {
        /* Each use of a call in a REPEAT has a line of its own. */
        const SourceLine *call = site->caller;
        while (is_called_by(call, line))
            call = call->caller;
        for (const SourceLine *next = site, *caller = call; next && caller;) {
            site = next;
            next = program_line_at(program, site->offset + site->size);
            for (caller = next; caller && caller != call;)
                caller = caller->caller;
        }
    }
    expectation->instruction = site;
    /* Amiga sources spell out in `dc.w` what their assembler would optimise or refuse. */
    bool is_amiga = program_platform(program) == PLATFORM_AMIGA500;
    return site && (site->kind == LINE_INSTRUCTION || (is_amiga && site->kind == LINE_DATA));
}

void expectation_warn_of_data(const Expectation *expectation, Report *report)
{
    report_add(report, EXPECTATION_RULE_NAME, SEVERITY_WARNING, line_place(expectation->line),
               "`expect cycle` is not checked here, as it is neither on an instruction nor just before one");
}

GArray *expectations_of(const Program *program, Report *report)
{
    size_t count;
    const SourceLine *const *lines = program_annotations(program, &count);
    g_autoptr(GArray) stated = expectations_read(lines, count, report);
    GArray *kept = g_array_new(false, false, sizeof(Expectation));
    for (unsigned i = 0; i < stated->len; i++) {
        Expectation expectation = g_array_index(stated, Expectation, i);
        if (expectation.kind != EXPECT_CYCLE || find_instruction(&expectation, program))
            g_array_append_val(kept, expectation);
        else
            expectation_warn_of_data(&expectation, report);
    }
    return kept;
}

bool expectation_holds(const Expectation *expectation, double measured)
{
    double tolerance = expectation->kind == EXPECT_FPS ? RATE_TOLERANCE : 0;
    return measured >= expectation->least * (1 - tolerance) && measured <= expectation->most * (1 + tolerance);
}

const char *expectation_word(const Expectation *expectation)
{
    return KINDS[expectation->kind].word;
}

const char *expectation_range(const Expectation *expectation, Report *report)
{
    if (expectation->least == expectation->most)
        return report_format(report, "%g", expectation->least);
    return report_format(report, "%g-%g", expectation->least, expectation->most);
}
