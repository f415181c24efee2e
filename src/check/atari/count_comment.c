#include "check/atari/count_comment.h"

#include "atari/cost.h"
#include "atari/tia.h"
#include "base/search.h"
#include "check/report.h"

#include <string.h>

enum { MAX_DIGITS = 3, MAX_REACH = 200 /* bytes into a comment */ };

typedef struct {
    const char *start, *at;
} Reader;

typedef enum { ENDS_CLEARLY, ENDS_IN_DOUBT, ENDS_AS_PROSE } Ending;

static const char *past_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

static bool take(Reader *reader, char character)
{
    bool found = *reader->at == character;
    reader->at += found;
    return found;
}

static bool take_spaced(Reader *reader, char character)
{
    const char *at = past_blanks(reader->at);
    if (*at == character)
        reader->at = past_blanks(at + 1);
    return *at == character;
}

static bool numeral(Reader *reader, Numeral *out)
{
    int length = 0, value = 0;
    for (; length <= MAX_DIGITS && g_ascii_isdigit(reader->at[length]); length++)
        value = value * 10 + reader->at[length] - '0';
    bool is_bits = length == MAX_DIGITS && *reader->at == '0';
    if (length == 0 || length > MAX_DIGITS || is_bits || reader->at - reader->start > MAX_REACH)
        return false;
    *out = (Numeral){(uint8_t)(reader->at - reader->start), (uint8_t)length, (int16_t)value};
    reader->at += length;
    return true;
}

static size_t unit_length(const char *word)
{
    static const char *const units[] = {"cycles", "cycle", "ciclos", "cycs", "cyc", "cy"};
    for (size_t i = 0; g_ascii_tolower(*word) == 'c' && i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strncasecmp(word, units[i], strlen(units[i])) == 0 && !g_ascii_isalpha(word[strlen(units[i])]))
            return strlen(units[i]);
    return 0;
}

/* What the text after a number says of it. */
static Ending ending(const char *at)
{
    const char *next = past_blanks(at);
    size_t unit = unit_length(next);
    if (unit) /* "3 cycles late" is not this line's cost */
        return ending(next + unit) == ENDS_CLEARLY ? ENDS_CLEARLY : ENDS_IN_DOUBT;
    if (!*next || *next == ';' || next - at > 1 || *at == '\t')
        return ENDS_CLEARLY;
    if (next > at)
        return strchr("<>=*/+&|", *next) || g_str_has_prefix(next, "->") ? ENDS_AS_PROSE : ENDS_IN_DOUBT;
    if (strchr(",-:.", *at) && (!at[1] || g_ascii_isspace(at[1])))
        return *at == ':' ? ENDS_CLEARLY : ENDS_IN_DOUBT;
    return (unsigned char)*at >= 0x80 ? ENDS_IN_DOUBT : ENDS_AS_PROSE;
}

/* numerals = numeral { ("/" | "-" | "->" | ",") numeral }
 * In a total, which is `loose`, there may be blanks round the sign or in place of it. */
static bool numerals(Reader *reader, bool loose, Numerals *out)
{
    if (!numeral(reader, out->items))
        return false;
    for (out->count = 1; out->count < MAX_NUMERALS; out->count++) {
        Reader ahead = *reader;
        bool is_range = take(&ahead, '-') && !take(&ahead, '>');
        if (ahead.at == reader->at && !(loose ? take_spaced(&ahead, '/') : take(&ahead, '/')) && loose) {
            take(&ahead, ',');
            ahead.at = past_blanks(ahead.at);
        }
        Numeral next;
        if (ahead.at == reader->at || !numeral(&ahead, &next) || g_ascii_isalpha(*ahead.at))
            break;
        out->items[out->count] = next;
        out->is_range |= is_range && out->count == 1;
        *reader = ahead;
    }
    return true;
}

/* total = ["="] "@" numerals | "=" numerals | "(" numerals ")" | "[" numerals "]" | ["-"] blanks numerals */
static bool total(Reader *reader, Total *out)
{
    Reader ahead = *reader;
    Total found = {.kind = take_spaced(&ahead, '=') ? TOTAL_SUM : TOTAL_PLAIN};
    char closer = 0;
    if (take_spaced(&ahead, '@')) {
        found.kind = TOTAL_AT;
    } else if (take_spaced(&ahead, '(')) {
        closer = ')';
    } else if (take_spaced(&ahead, '[')) {
        closer = ']';
    } else if (found.kind == TOTAL_PLAIN) {
        ahead.at = past_blanks(ahead.at);
        if (ahead.at[0] == '-' && ahead.at[1] == ' ')
            take_spaced(&ahead, '-');
    }
    if (ahead.at == reader->at || !numerals(&ahead, true, &found.numerals))
        return false;
    if (!g_ascii_isdigit(ahead.at[0] == '*' ? ahead.at[1] : '0'))
        take(&ahead, '*');
    if (closer && !take_spaced(&(Reader){ahead.start, ahead.at}, closer))
        return false;
    ahead.at = closer ? past_blanks(ahead.at) + 1 : ahead.at;
    Ending end = closer || *past_blanks(ahead.at) == '@' ? ENDS_CLEARLY : ending(ahead.at);
    if (end == ENDS_AS_PROSE)
        return false;
    found.numerals.doubtful = end == ENDS_IN_DOUBT && found.kind != TOTAL_AT;
    *out = found;
    *reader = ahead;
    return true;
}

/* marks = ["(" numeral ")"] [superscript] { "*" } ["+" [numeral]] */
static void marks(Reader *reader, Count *count)
{
    Reader ahead = *reader;
    if (count->lead.count == 1 && take(&ahead, '(') && numeral(&ahead, &count->lead.items[1]) && take(&ahead, ')')) {
        count->lead.count++;
        *reader = ahead;
    }
    for (; (unsigned char)*reader->at >= 0x80 && reader->at - reader->start < MAX_REACH; reader->at++)
        count->has_taken_mark = true;
    for (int stars = 0; stars < 2 && *reader->at == '*' && !g_ascii_isdigit(reader->at[1]); stars++)
        count->or_more = take(reader, '*');
    count->lead_end = (uint8_t)(reader->at - reader->start);
    ahead = *reader;
    /* In "2+ 36" the sign says "or more", and a total follows. */
    if (ahead.at[0] == '+' && !g_ascii_isdigit(ahead.at[1]) && !count->has_taken_mark)
        count->or_more = take(reader, '+');
    else if (take_spaced(&ahead, '+') && numeral(&ahead, &count->extra))
        *reader = ahead;
}

/* before = "[" numerals "]" "+" */
static void before(Reader *reader, Count *count)
{
    Reader ahead = *reader;
    Total found = {.kind = TOTAL_BEFORE};
    if (take(&ahead, '[') && numerals(&ahead, false, &found.numerals) && take(&ahead, ']') &&
        take_spaced(&ahead, '+')) {
        count->total = found;
        *reader = ahead;
    }
}

/* lead = ["+"] numerals marks | "(" numerals marks ")" | "[" numerals marks "]" */
static bool lead(Reader *reader, Count *count)
{
    const char *closer = take(reader, '(') ? ")" : take(reader, '[') ? "]" : NULL;
    take_spaced(reader, '+');
    if (!numerals(reader, false, &count->lead))
        return false;
    marks(reader, count);
    return !closer || take(reader, *closer);
}

/* count = [before] lead [[total] total] | total */
bool count_parse(const char *comment, Count *count)
{
    Reader reader = {comment, comment + strspn(comment, " \t;")};
    if (!*reader.at || !(g_ascii_isdigit(*reader.at) || strchr("([+@=-", *reader.at)))
        return false;
    *count = (Count){0};
    before(&reader, count);
    bool has_lead = !strchr("@=-", *reader.at);
    if (has_lead && !lead(&reader, count))
        return false;
    Ending end = ending(reader.at);
    count->has_colon = *reader.at == ':';
    if (count->total.kind != TOTAL_BEFORE && total(&reader, &count->total)) {
        end = count->total.numerals.doubtful && end != ENDS_CLEARLY ? ENDS_IN_DOUBT : ENDS_CLEARLY;
        Total place;
        if (count->total.kind == TOTAL_SUM && *past_blanks(reader.at) == '@' && total(&reader, &place)) {
            count->sum = count->total;
            count->total = place;
        }
    } else if (!has_lead || end == ENDS_AS_PROSE) {
        return false;
    }
    count->lead.doubtful = end == ENDS_IN_DOUBT || count->lead.is_range;
    count->end = (uint8_t)MIN(reader.at - comment, UINT8_MAX);
    return true;
}

int count_shifted(const Total *total, unsigned index, int shift)
{
    int old = total->numerals.items[index].value, value = old + shift;
    if (value < 0)
        return value + LINE_CYCLES;
    /* A running total that has only just passed the end of the line shows by how much. */
    bool wraps = total->kind == TOTAL_AT || (total->kind != TOTAL_SUM && shift > NEAR_CYCLES);
    return wraps && old <= LINE_CYCLES && value > LINE_CYCLES ? value - LINE_CYCLES : value;
}

bool count_has_crossing(const Count *count, Instruction instruction)
{
    const Numerals *lead = &count->lead;
    if (lead->count == 0 || count->has_colon)
        return false;
    /* On a read, "4/5" only says what may happen. */
    if (lead->count > 1 && (instruction.mode != MODE_REL || lead->count > 2))
        return false;
    int stated = MAX(lead->items[0].value, lead->items[lead->count - 1].value);
    stated += (count->has_taken_mark && instruction.mode == MODE_REL) + count->extra.value;
    return stated == (int)cycles_within_page(instruction) + 1;
}

bool comment_admits_crossing(const SourceLine *line)
{
    const char *comment = line_comment(line);
    return find_any_case(comment, "cross") &&
           g_regex_match_simple("(?<!not |n't |no |never )\\b(page[ -]?)?cross(es|ing|ed)\\b", comment,
                                G_REGEX_CASELESS, 0);
}

bool comment_counts_crossing(const SourceLine *line, Instruction instruction)
{
    Count count;
    return line && ((count_parse(line_comment(line), &count) && count_has_crossing(&count, instruction)) ||
                    comment_admits_crossing(line));
}
