#include "prove/judge.h"

const char *range_text(Report *report, Range range)
{
    if (range.most >= UNBOUNDED)
        return report_format(report, "%d or more", MAX(range.least, 0));
    return range.least == range.most ? report_format(report, "%d", range.least)
                                     : report_format(report, "%d-%d", range.least, range.most);
}

const char *place_text(const Judge *judge, Place place)
{
    place = place_editable(place);
    if (!place.line)
        return report_format(judge->report, "$%04X", (unsigned)place.address);
    bool elsewhere = g_strcmp0(place.line->file, judge->report->path) != 0;
    return report_format(judge->report, "%s%s%u", elsewhere ? place.line->file : "line", elsewhere ? ":" : " ",
                         place.line->number);
}

Claim claim_new(const Judge *judge, ClaimKind kind, const Node *from, const Node *to)
{
    const Place nowhere = {NULL, NO_ADDRESS, .bank = NO_BANK};
    const Symbol *label = from ? site_label(judge->target, from->site) : NULL;
    return (Claim){.kind = kind,
                   .from = from ? node_place(judge, from) : nowhere,
                   .to = to ? node_place(judge, to) : nowhere,
                   .label = label ? label->name : NULL,
                   .from_site = from ? from->site : UINT32_MAX,
                   .to_site = to ? to->site : UINT32_MAX,
                   .range = EMPTY_RANGE};
}

bool claim_doubt(const Judge *judge, Claim *claim, const char *rule, Place cause, const char *format, ...)
{
    if (claim->verdict != VERDICT_PROVED || place_allows(cause, rule))
        return false;
    va_list arguments;
    va_start(arguments, format);
    claim->reason = report_vformat(judge->report, format, arguments);
    va_end(arguments);
    claim->verdict = VERDICT_UNKNOWN;
    claim->rule = rule;
    claim->cause = claim->annotate = cause;
    claim->annotation = report_format(judge->report, "allow %s", rule);
    return true;
}

void claim_advise(const Judge *judge, Claim *claim, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    claim->annotation = report_vformat(judge->report, format, arguments);
    va_end(arguments);
    claim->annotate = place;
}

Claim *claim_like(GArray *claims, const Claim *claim)
{
    for (unsigned i = 0; i < claims->len; i++) {
        Claim *other = &g_array_index(claims, Claim, i);
        if (other->kind == claim->kind && other->from_site == claim->from_site && other->to_site == claim->to_site)
            return other;
    }
    return NULL;
}

void claim_add(Judge *judge, Claim claim)
{
    Claim *known = claim_like(judge->claims, &claim);
    if (!known) {
        g_array_append_val(judge->claims, claim);
        return;
    }
    Claim tighter = claim.limit && (!known->limit || claim.slack < known->slack) ? claim : *known;
    Range range = range_join(known->range, claim.range);
    if (claim.verdict > known->verdict)
        *known = claim;
    known->range = range;
    known->limit = tighter.limit;
    known->slack = tighter.slack;
}

const char *advice_for_address(const Judge *judge, Site site, uint16_t pc)
{
    Report *report = judge->report;
    const Sighting *seen = judge->survey->by_site[site];
    Instruction instruction = site_instruction(judge->target, site, pc);
    bool by_x = instruction.mode == MODE_ZPX || instruction.mode == MODE_ABX;
    bool by_y = instruction.mode == MODE_ZPY || instruction.mode == MODE_ABY;
    if (by_x || by_y)
        return report_format(report, "assume %s %s", by_x ? "x" : "y",
                             seen ? range_text(report, seen->registers[by_x ? ASSUME_X : ASSUME_Y]) : "FIRST-LAST");
    if (!seen || range_is_empty(seen->address))
        return "assume address FIRST-LAST";
    /* The cartridge is at the address that the instruction itself has for it. */
    unsigned mirror = seen->address.least >= CART_SELECT ? pc - pc % (unsigned)ADDRESS_SPACE : 0;
    return report_format(report, "assume address $%02X-$%02X", mirror + (unsigned)seen->address.least,
                         mirror + (unsigned)seen->address.most);
}

const char *blame_text(const Judge *judge, const Node *endless, const Node *slip)
{
    Report *report = judge->report;
    if (endless)
        return report_format(report, ": no bound is known for the loop at %s",
                             place_text(judge, node_place(judge, endless)));
    if (slip)
        return report_format(report, ": the write at %s can reach VSYNC, WSYNC or RSYNC",
                             place_text(judge, node_place(judge, slip)));
    return "";
}
