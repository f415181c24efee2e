#include "check/place.h"

#include "base/search.h"

#include <glib.h>
#include <string.h>

bool same_place(Place one, Place other)
{
    if (!one.line || !other.line)
        return one.line == other.line && one.address == other.address && one.bank == other.bank;
    return one.line->number == other.line->number && strcmp(one.line->file, other.line->file) == 0;
}

Place place_editable(Place place)
{
    while (place.line && place.line->shipped && place.line->caller)
        place.line = place.line->caller;
    return place;
}

bool line_is_within(const SourceLine *line, const SourceLine *call)
{
    while (line && line != call)
        line = line->caller;
    return line;
}

const char *line_comment(const SourceLine *line)
{
    bool quoted = false;
    for (const char *at = line->text; *at; at++) {
        if (*at == ';' && !quoted)
            return at + 1;
        /* dasm's character constant has one quote: 'A */
        if (*at == '\'' && !quoted && at[1])
            at++;
        else
            quoted ^= *at == '"';
    }
    return "";
}

const char *line_any_comment(const SourceLine *line)
{
    const char *comment = line_comment(line), *text = line->text + strspn(line->text, " \t");
    if (*comment || *text == '*')
        return *comment ? comment : text;
    const char *slashes = strstr(text, "//"), *block = strstr(text, "/*");
    return slashes ? slashes : block ? block : "";
}

/* comment = ... "rastertime:" "allow" rule { [","] rule } ... */
static bool line_allows(const SourceLine *line, const char *rule)
{
    g_autofree char *pattern = g_strdup_printf("rastertime:\\s*allow\\s+([a-z-]+[\\s,]+)*%s(?![a-z-])", rule);
    return g_regex_match_simple(pattern, line_any_comment(line), G_REGEX_CASELESS, 0);
}

bool place_allows(Place place, const char *rule)
{
    for (const SourceLine *line = place.line; line; line = line->caller)
        if (find_any_case(line_any_comment(line), "rastertime:") && line_allows(line, rule))
            return true;
    return false;
}
