#include "report/page.h"

#include "amiga/registers.h"
#include "atari/console.h"
#include "atari/palette.h"
#include "base/embedded.h"
#include "check/report_json.h"
#include "report/page_frames.h"
#include "report/page_sources.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile report_page[];

/* With the sources and the script, this keeps a page of the noisiest pictures under 5 MB. */
enum { FRAMES_ROOM_BYTES = 2500000, EVIDENCE_ROOM_BYTES = 1000000 };

typedef struct {
    const Dossier *dossier;
    const Report *report;
    PageSources *sources;
} Page;

static json_t *trail_json(const Page *page, Place place)
{
    return page_sources_trail(page->sources, place.line);
}

static json_t *sites_json(const Page *page)
{
    const Measures *measures = page->dossier->measures;
    json_t *sites = json_array();
    for (unsigned i = 0; i < measures->sites->len; i++) {
        const SiteMeasure *site = measures->sites->pdata[i];
        Place place = site->name.place;
        json_array_append_new(sites, json_pack("[o i i o i i i i f]", trail_json(page, place), place.address,
                                               place.bank, report_json_text(place.disassembly ? place.disassembly : ""),
                                               site->most ? (int)site->least : 0, (int)site->most,
                                               site->most ? (int)site->first_end : 0, (int)site->last_end,
                                               per_frame(measures, site->cycles)));
    }
    return sites;
}

/* For each routine, its shares of the work in the frames that can be opened, added up. */
static double *prominence_of(const Dossier *dossier)
{
    double *prominence = g_new0(double, dossier->measures->routines->len + 1);
    for (unsigned i = 0; i < dossier->exhibits->len; i++) {
        const Exhibit *exhibit = &g_array_index(dossier->exhibits, Exhibit, i);
        double work = (double)MAX(beam_map_work(exhibit->map), 1);
        for (unsigned at = 0; at < exhibit->map->steps->len; at++)
            if (beam_step(exhibit->map, at)->kind == STEP_WORKS)
                prominence[((const Routine *)exhibit->routines->pdata[at])->number] +=
                    beam_step(exhibit->map, at)->cycles / work;
    }
    return prominence;
}

static json_t *routines_json(const Dossier *dossier)
{
    const Measures *measures = dossier->measures;
    g_autofree double *prominence = prominence_of(dossier);
    json_t *routines = json_array();
    for (unsigned i = 0; i < measures->routines->len; i++) {
        const Routine *routine = measures->routines->pdata[i];
        json_array_append_new(
            routines, json_pack("{so si sf sf si sf sf}", "name", report_json_text(routine->name), "site",
                                (int)routine->start->number, "cycles", per_frame(measures, routine->cycles), "waiting",
                                per_frame(measures, routine->waiting_cycles), "most", (int)routine->most_cycles,
                                "calls", per_frame(measures, routine->calls), "prominence", prominence[i]));
    }
    return routines;
}

static json_t *series_json(const Series *series)
{
    json_t *buckets = json_array();
    for (const Bucket *bucket = series->buckets; bucket < series->buckets + series->count; bucket++)
        json_array_append_new(buckets,
                              bucket->most_frame ? json_pack("[ii]", bucket->least, bucket->most) : json_null());
    return json_pack("{si so}", "width", 1 << series->shift, "buckets", buckets);
}

static json_t *slacks_json(const Page *page)
{
    json_t *slacks = json_array();
    for (unsigned i = 0; i < page->dossier->slacks->len; i++) {
        const Slack *slack = &g_array_index(page->dossier->slacks, Slack, i);
        json_array_append_new(slacks, json_pack("{so so ss si}", "trail", trail_json(page, slack->place), "place",
                                                report_json_place(page->report, slack->place, NULL), "deadline",
                                                slack->deadline, "cycles", slack->cycles));
    }
    return slacks;
}

static json_t *page_proof_json(const Page *page, const Proof *proof)
{
    json_t *json = proof_json(proof);
    json_object_set_new(json, "ranges_hold", json_boolean(proof->ranges_hold));
    for (unsigned i = 0; i < proof->claims->len; i++)
        json_object_set_new(json_array_get(json_object_get(json, "claims"), i), "trail",
                            trail_json(page, g_array_index(proof->claims, Claim, i).to));
    return json;
}

/* That of `check --format json`, with the pictures of each finding and the number of its frame. */
static json_t *check_json(const Page *page)
{
    json_t *check = report_json(page->report);
    ptrdiff_t room = EVIDENCE_ROOM_BYTES;
    for (unsigned i = 0; i < page->report->findings->len; i++) {
        const Finding *finding = page->report->findings->pdata[i];
        json_object_update_new(json_array_get(json_object_get(check, "findings"), i),
                               json_pack("{so so si}", "trail", trail_json(page, finding->place), "evidence",
                                         evidence_json(finding->evidence, &room), "exhibit",
                                         dossier_exhibit(page->dossier, finding_shown_frame(finding), finding->input)));
    }
    return check;
}

static json_t *exhibits_json(const Dossier *dossier)
{
    json_t *exhibits = json_array();
    ptrdiff_t room = FRAMES_ROOM_BYTES;
    for (unsigned i = 0; i < dossier->exhibits->len; i++)
        json_array_append_new(exhibits, exhibit_json(dossier, &g_array_index(dossier->exhibits, Exhibit, i), &room));
    return exhibits;
}

static json_t *atari_json(const Page *page)
{
    Tv tv = page->dossier->target->tv;
    json_t *registers = json_array(), *colours = json_array();
    for (unsigned reg = 0; reg < TIA_WRITE_COUNT; reg++)
        json_array_append_new(registers, json_string(tia_write_name(reg)));
    uint8_t palette[PALETTE_SIZE][RGB];
    palette_fill(palette, tv);
    for (unsigned ink = 0; ink < PALETTE_SIZE; ink++)
        json_array_append_new(colours, json_pack("[iii]", palette[ink][0], palette[ink][1], palette[ink][2]));
    return json_pack("{so so so ss s[ii]}", "registers", registers, "palette", colours, "rom",
                     page_sources_rom(page->sources), "cart", page->dossier->target->cart.type->name, "visible",
                     first_visible_line(tv), visible_lines(tv));
}

static json_t *amiga_json(const Measures *measures)
{
    json_t *registers = json_array(), *users = json_array();
    for (unsigned reg = 0; reg < CUSTOM_SIZE; reg++)
        json_array_append_new(registers, json_pack("s?", reg % 2 ? NULL : custom_register_name(reg)));
    for (BusUser user = BUS_FREE; user < BUS_USERS; user++)
        json_array_append_new(users, json_pack("{ss sf}", "name", bus_user_name(user), "slots",
                                               per_frame(measures, measures->bus_slots[user])));
    return json_pack("{so so}", "registers", registers, "busUsers", users);
}

static json_t *data_json(const Page *page, const Proof *proof)
{
    const Dossier *dossier = page->dossier;
    const Measures *measures = dossier->measures;
    const BeamGeometry *geometry = &dossier->geometry;
    json_t *data = dossier->target->platform == PLATFORM_AMIGA500 ? amiga_json(measures) : atari_json(page);
    json_object_update_new(
        data, json_pack("{so so s{sf sf si si} s{so so so} so so so si sf}", "check", check_json(page), "input",
                        report_json_text(page->report->input), "geometry", "firstColumn", geometry->first_column,
                        "inksPerCell", geometry->inks_per_cell, "firstLine", (int)geometry->first_line, "cyclesPerCell",
                        (int)geometry->cycles_per_cell, "series", "lines", series_json(&dossier->lines), "budget",
                        series_json(&dossier->budget), "pace", series_json(&dossier->pace), "sites", sites_json(page),
                        "routines", routines_json(dossier), "slacks", slacks_json(page), "sampledFrames",
                        (int)measures->sampled_frames, "frameCycles", per_frame(measures, measures->sampled_cycles)));
    json_object_set_new(data, "exhibits", exhibits_json(dossier));
    if (proof)
        json_object_set_new(data, "proof", page_proof_json(page, proof));
    json_object_set_new(data, "files", page_sources_json(page->sources));
    return data;
}

/* A page is passed round, and the path of a home folder holds its owner's name. */
static char *without_home(const char *text)
{
    g_autofree char *home = g_canonicalize_filename(g_get_home_dir(), "/");
    g_autofree char *folder = g_strconcat(home, "/", NULL);
    GString *shown = g_string_new(NULL);
    for (const char *at = text; *at;) {
        bool is_home = g_str_has_prefix(at, folder) && (at == text || strchr(" \n'\"`(", at[-1]));
        g_string_append_c(shown, is_home ? '~' : *at);
        at += is_home ? strlen(home) : 1;
    }
    return g_string_free(shown, false);
}

static void hide_home(json_t *json)
{
    static const char *const MAY_HOLD_PATHS[] = {"file", "name", "input", "message", "reason", NULL};
    for (size_t i = 0; i < json_array_size(json); i++)
        hide_home(json_array_get(json, i));
    for (void *member = json_object_iter(json); member; member = json_object_iter_next(json, member)) {
        json_t *value = json_object_iter_value(member);
        if (json_is_string(value) && g_strv_contains(MAY_HOLD_PATHS, json_object_iter_key(member))) {
            g_autofree char *shown = without_home(json_string_value(value));
            json_string_set(value, shown);
        }
        hide_home(value);
    }
}

/* In base64, nothing from a user's file can be taken for markup. */
static void put_data(GString *out, const Page *page, const Proof *proof)
{
    json_t *data = data_json(page, proof);
    hide_home(data);
    char *text = json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(7));
    json_t *packed = packed_json(text, strlen(text));
    g_string_append(out, json_string_value(packed));
    json_decref(packed);
    free(text);
    json_decref(data);
}

static void put_escaped(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(out, escaped);
}

static void put_files(GString *out, const char *suffix)
{
    for (const EmbeddedFile *file = report_page; file->name; file++)
        if (g_str_has_suffix(file->name, suffix))
            g_string_append(out, file->text);
}

static void put_part(GString *out, const Page *page, const Proof *proof, const char *name)
{
    if (strcmp(name, "data") == 0) {
        put_data(out, page, proof);
    } else if (strcmp(name, "title") == 0) {
        g_autofree char *base = g_path_get_basename(page->report->path);
        put_escaped(out, base);
    } else if (strcmp(name, "text") == 0) {
        g_autoptr(GString) text = g_string_new(NULL);
        report_write_text(page->report, false, text);
        g_autofree char *shown = without_home(text->str);
        put_escaped(out, shown);
    } else {
        put_files(out, name);
    }
}

/* The template names each part between two signs, as in @data@. One such as @.css@ stands for those files. */
void page_write(const Dossier *dossier, const Report *report, const Proof *proof, GString *out)
{
    g_autoptr(PageSources) sources = page_sources_new(dossier->target);
    g_autoptr(GString) template = g_string_new(NULL);
    put_files(template, ".html");
    g_auto(GStrv) pieces = g_strsplit(template->str, "@", -1);
    for (size_t i = 0; pieces[i]; i++)
        if (i % 2)
            put_part(out, &(Page){dossier, report, sources}, proof, pieces[i]);
        else
            g_string_append(out, pieces[i]);
}
