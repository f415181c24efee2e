#include "check/sarif.h"

#include "check/report_json.h"

static const char SCHEMA[] = "https://json.schemastore.org/sarif-2.1.0.json";

static json_t *uri_of(const char *path)
{
    g_autofree char *uri =
        g_path_is_absolute(path) ? g_filename_to_uri(path, NULL, NULL) : g_uri_escape_string(path, "/", false);
    return json_string(uri);
}

/* In SARIF's messages, brackets make links and braces take arguments. */
static json_t *message_of(const json_t *item)
{
    g_autoptr(GString) text = g_string_new(json_string_value(json_object_get(item, "message")));
    static const char *const ESCAPES[][2] = {{"[", "\\["}, {"]", "\\]"}, {"{", "{{"}, {"}", "}}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ESCAPES); i++)
        g_string_replace(text, ESCAPES[i][0], ESCAPES[i][1], 0);
    return json_pack("{ss}", "text", text->str);
}

static json_t *location_of(const json_t *item)
{
    json_t *line = json_object_get(item, "line"), *address = json_object_get(item, "address");
    json_t *physical =
        json_pack("{s{so}}", "artifactLocation", "uri", uri_of(json_string_value(json_object_get(item, "file"))));
    if (json_integer_value(line) > 0)
        json_object_set_new(physical, "region", json_pack("{sO}", "startLine", line));
    if (json_is_integer(address))
        json_object_set_new(physical, "address", json_pack("{sO}", "absoluteAddress", address));
    return json_pack("{so}", "physicalLocation", physical);
}

static json_t *result_of(const json_t *finding)
{
    json_t *related = json_array(), *notes = json_object_get(finding, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        json_t *location = location_of(json_array_get(notes, i));
        json_object_update_new(location,
                               json_pack("{si so}", "id", (int)i, "message", message_of(json_array_get(notes, i))));
        json_array_append_new(related, location);
    }
    json_t *properties = json_pack("{sn sn sn sn sn}", "frame", "scanline", "cycle", "count", "input");
    json_object_update_existing(properties, (json_t *)finding);
    return json_pack("{sO sO so s[o] so so}", "ruleId", json_object_get(finding, "rule"), "level",
                     json_object_get(finding, "severity"), "message", message_of(finding), "locations",
                     location_of(finding), "relatedLocations", related, "properties", properties);
}

void sarif_write(const char *reports, const char *version, bool all_ran, GString *out)
{
    json_t *results = json_array();
    g_auto(GStrv) lines = g_strsplit(reports, "\n", 0);
    for (char **line = lines; *line && **line; line++) {
        json_t *report = json_loads(*line, 0, NULL), *findings = json_object_get(report, "findings");
        for (size_t i = 0; i < json_array_size(findings); i++)
            json_array_append_new(results, result_of(json_array_get(findings, i)));
        json_decref(report);
    }
    report_json_finish(json_pack("{ss ss s[{s{s{ss ss}} s[{sb}] so}]}", "$schema", SCHEMA, "version", "2.1.0", "runs",
                                 "tool", "driver", "name", "rastertime", "version", version, "invocations",
                                 "executionSuccessful", all_ran, "results", results),
                       out);
}
