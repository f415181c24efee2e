#include "check/report_json.h"
#include "prove/prove.h"

static json_t *number_if(bool known, int value)
{
    return known ? json_integer(value) : json_null();
}

static json_t *place_json(const Report *report, Place place, const char *message)
{
    return place.line || place.address != NO_ADDRESS ? report_json_place(report, place_editable(place), message)
                                                     : json_null();
}

static json_t *claim_json(const Report *report, const Claim *claim)
{
    static const char *const KINDS[] = {"stretch", "timer", "frame", "expectation"};
    bool runs = !range_is_empty(claim->range), bounded = runs && claim->range.most < UNBOUNDED;
    json_t *object =
        json_pack("{ss ss so so so so so so}", "kind", KINDS[claim->kind], "verdict", verdict_name(claim->verdict),
                  "from", place_json(report, claim->from, NULL), "to", place_json(report, claim->to, NULL), "least",
                  number_if(runs, claim->range.least), "most", number_if(bounded, claim->range.most), "limit",
                  number_if(claim->limit, claim->limit), "slack", number_if(claim->limit && bounded, claim->slack));
    if (claim->verdict != VERDICT_PROVED)
        json_object_update_new(object, json_pack("{sb ss? so}", "conditional", claim->conditional, "rule", claim->rule,
                                                 "reason", report_json_text(claim->reason)));
    if (claim->rule)
        json_object_set_new(object, "cause", place_json(report, claim->cause, NULL));
    if (claim->annotation && claim->annotate.line) {
        json_t *annotation = place_json(report, claim->annotate, NULL);
        json_object_set_new(annotation, "text", report_json_text(claim->annotation));
        json_object_set_new(object, "annotation", annotation);
    }
    return object;
}

json_t *proof_json(const Proof *proof)
{
    json_t *claims = json_array(), *root = report_json(proof->report);
    for (unsigned i = 0; i < proof->claims->len; i++)
        json_array_append_new(claims, claim_json(proof->report, &g_array_index(proof->claims, Claim, i)));
    json_object_update_new(root, json_pack("{ss si so}", "verdict", verdict_name(proof->verdict), "assumptions",
                                           (int)proof->assumptions, "claims", claims));
    return root;
}

void proof_write_json(const Proof *proof, GString *out)
{
    report_json_finish(proof_json(proof), out);
}
