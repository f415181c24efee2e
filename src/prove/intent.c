#include "prove/intent.h"

#include "base/search.h"
#include "check/atari/idioms.h"
#include "check/atari/timer.h"

#include <string.h>

static const char *const WORDS[ASSUME_WORDS] = {"a", "x", "y", "address", "cycles"};

const char *assumed_word(Assumed what)
{
    return WORDS[what];
}

bool ranges_allow(const Ranges *ranges, int value)
{
    for (unsigned i = 0; i < ranges->count; i++)
        if (range_covers(ranges->each[i], range_of(value)))
            return true;
    return !ranges->count;
}

Range ranges_hull(const Ranges *ranges)
{
    Range hull = ranges->count ? EMPTY_RANGE : WHOLE_RANGE;
    for (unsigned i = 0; i < ranges->count; i++)
        hull = range_join(hull, ranges->each[i]);
    return hull;
}

ByteSet ranges_from(const Ranges *ranges, int first)
{
    ByteSet set = {0};
    for (unsigned i = 0; i < ranges->count; i++)
        set = set_join(set, set_between(ranges->each[i].least - first, ranges->each[i].most - first));
    return set;
}

Intent *intents_at(Intents *intents, Site site)
{
    if (!intents->by_site[site])
        intents->by_site[site] = g_new0(Intent, 1);
    return intents->by_site[site];
}

void intents_clear(Intents *intents)
{
    for (size_t site = 0; site < intents->sites; site++)
        g_free(intents->by_site[site]);
    g_free(intents->by_site);
}

typedef struct {
    const char *at;
    const Target *target;
    const SourceLine *line;
} Reader;

static void skip_blanks(Reader *reader)
{
    reader->at += strspn(reader->at, " \t");
}

static size_t name_length(const char *at)
{
    size_t length = 0;
    while (g_ascii_isalnum(at[length]) || at[length] == '_' || at[length] == '.')
        length++;
    return length;
}

static bool take(Reader *reader, const char *text)
{
    size_t length = strlen(text);
    if (g_ascii_strncasecmp(reader->at, text, length) != 0 || (name_length(text) && name_length(reader->at + length)))
        return false;
    reader->at += length;
    skip_blanks(reader);
    return true;
}

/* Local labels share names, so the nearest wins. Returns -1 if there is none. */
static int address_named(const Reader *reader, const char *name)
{
    const Target *target = reader->target;
    int address = -1;
    int64_t nearest = INT64_MAX;
    for (uint32_t offset = 0; offset < target->cart.size - target->lead; offset++) {
        const Symbol *label = program_label_at(target->program, offset);
        int64_t distance = ABS((int64_t)offset - reader->line->offset);
        if (label && label->offset == offset && distance < nearest && strcmp(label->name, name) == 0) {
            address = label->address;
            nearest = distance;
        }
    }
    for (uint16_t ram = RAM_BASE; address < 0 && ram < RAM_BASE + RAM_SIZE; ram++) {
        const Symbol *variable = program_variable_at(target->program, ram);
        address = variable && strcmp(variable->name, name) == 0 ? variable->address : -1;
    }
    return address;
}

/* number = digits | "$" hex | "%" binary */
static bool take_number(Reader *reader, int *value)
{
    unsigned base = take(reader, "$") ? 16 : take(reader, "%") ? 2 : 10;
    g_autofree char *digits = g_strndup(reader->at, name_length(reader->at));
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(digits, base, 0, UNBOUNDED - 1, &number, NULL))
        return false;
    *value = (int)number;
    return take(reader, digits);
}

/* bound = number | name ["+" number], where only an address can have a name */
static bool take_bound(Reader *reader, Assumed what, int *value)
{
    if (what != ASSUME_ADDRESS || g_ascii_isdigit(*reader->at) || !name_length(reader->at))
        return take_number(reader, value);
    g_autofree char *name = g_strndup(reader->at, name_length(reader->at));
    int more = 0;
    *value = address_named(reader, name);
    if (*value < 0 || !take(reader, name) || (take(reader, "+") && !take_number(reader, &more)))
        return false;
    *value += more;
    return true;
}

/* range = bound ["-" bound] */
static bool take_range(Reader *reader, Assumed what, Range *range)
{
    if (!take_bound(reader, what, &range->least))
        return false;
    range->most = range->least;
    if (take(reader, "-") && !take_bound(reader, what, &range->most))
        return false;
    if (what == ASSUME_ADDRESS && range->least / ADDRESS_SPACE == range->most / ADDRESS_SPACE)
        *range = (Range){range->least % ADDRESS_SPACE, range->most % ADDRESS_SPACE};
    int limit = what == ASSUME_CYCLES ? UNBOUNDED : what == ASSUME_ADDRESS ? ADDRESS_SPACE : BYTE_VALUES;
    return !range_is_empty(*range) && range->most < limit;
}

static bool take_assumed(Reader *reader, Assumed *what)
{
    for (*what = ASSUME_A; *what < ASSUME_WORDS; (*what)++)
        if (take(reader, WORDS[*what]))
            return true;
    return false;
}

static bool take_flag(Reader *reader, Intent *intent)
{
    bool *flag = take(reader, "same-page")   ? &intent->same_page
                 : take(reader, "taken")     ? &intent->taken
                 : take(reader, "not-taken") ? &intent->not_taken
                                             : NULL;
    return flag && (*flag = true);
}

static bool item_follows(Reader reader)
{
    Intent unused;
    Assumed what;
    return take(&reader, ",") && (take_flag(&reader, &unused) || take_assumed(&reader, &what));
}

static bool range_follows(Reader reader)
{
    return !item_follows(reader) && take(&reader, ",") && !take(&reader, "assume") && !take(&reader, "allow") &&
           !take(&reader, "expect");
}

/* item = "same-page" | "taken" | "not-taken" | word range {"," range} */
static bool take_item(Reader *reader, Intent *intent)
{
    Assumed what;
    if (take_flag(reader, intent))
        return true;
    if (!take_assumed(reader, &what))
        return false;
    Ranges *ranges = &intent->assumed[what];
    do
        if (ranges->count == MAX_ASSUMED_RANGES || !take_range(reader, what, &ranges->each[ranges->count++]))
            return false;
    while (range_follows(*reader) && take(reader, ","));
    return true;
}

/* comment = ... "rastertime:" ... "assume" item {"," ["assume"] item} [remark]
 * Returns how many items there are, or -1 if one is not understood. */
static int read_comment(const Target *target, const SourceLine *line, Intent *intent)
{
    const char *mark = find_any_case(line_comment(line), "rastertime:");
    int count = 0;
    for (Reader reader = {mark, target, line}; reader.at && (reader.at = find_any_case(reader.at, "assume"));) {
        /* Elsewhere it is a word of a remark. */
        const char *before = reader.at;
        while (g_ascii_isspace(*--before))
            continue;
        if (!strchr(":,", *before) || !take(&reader, "assume")) {
            reader.at++;
            continue;
        }
        do {
            if (!take_item(&reader, intent))
                return -1;
            count++;
        } while (item_follows(reader) && take(&reader, ","));
    }
    return count;
}

static bool suits(const Intent *intent, Instruction instruction, const Target *target, const SourceLine *line)
{
    bool is_branch = instruction.mode == MODE_REL;
    bool has_address =
        instruction.mode >= MODE_ZP || instruction.operation == OP_RTS || instruction.operation == OP_RTI;
    bool is_sync = instruction_strobes(instruction, WSYNC) ||
                   (instruction_polls(instruction) && site_is_wait(target, line->offset + target->lead, line->address));
    return (is_branch || (!intent->taken && !intent->not_taken)) && !(intent->taken && intent->not_taken) &&
           (instruction.mode >= MODE_IZY || !intent->same_page) &&
           (has_address || !intent->assumed[ASSUME_ADDRESS].count) &&
           (is_sync || !intent->assumed[ASSUME_CYCLES].count);
}

static void warn(Report *report, const SourceLine *line, const char *why)
{
    report_add(report, ASSUMPTION_RULE_NAME, SEVERITY_WARNING, line_place(line), "this assumption is not used: %s",
               why);
}

/* On a macro call, an assumption is for the first of the macro's instructions that it suits. */
static const SourceLine *line_meant(const Target *target, const SourceLine *line, const Intent *intent)
{
    for (const SourceLine *each = program_line_at(target->program, line->offset); line_is_within(each, line);
         each = program_line_at(target->program, each->offset + each->size))
        if (each->kind != LINE_FILL &&
            suits(intent, site_instruction(target, each->offset + target->lead, each->address), target, each))
            return each;
    return NULL;
}

void intents_read(Intents *intents, const Target *target, Report *report)
{
    *intents = (Intents){g_new0(Intent *, site_count(&target->cart)), .sites = site_count(&target->cart)};
    size_t count;
    const SourceLine *const *lines = program_annotations(target->program, &count);
    for (size_t i = 0; i < count; i++) {
        Intent intent = {0};
        int items = read_comment(target, lines[i], &intent);
        const SourceLine *meant = items > 0 ? line_meant(target, lines[i], &intent) : NULL;
        if (items < 0) {
            warn(report, lines[i],
                 "write `assume x 0-7` (or a, y), `assume address $80-$8F`, `assume cycles 0-76`, `assume same-page`, "
                 "`assume taken` or `assume not-taken`");
        } else if (items && !meant) {
            warn(report, lines[i], "this line has no instruction of the kind that it speaks of");
        } else if (items) {
            *intents_at(intents, meant->offset + target->lead) = intent;
            intents->assumptions += (unsigned)items;
        }
    }
}
