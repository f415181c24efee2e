#include "report/page_frames.h"

#include "check/report_json.h"

#include <zlib.h>

json_t *packed_json(const void *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    g_autofree uint8_t *packed = g_malloc(packed_size);
    if (compress2(packed, &packed_size, bytes, size, Z_BEST_SPEED) != Z_OK)
        g_error("out of memory");
    g_autofree char *text = g_base64_encode(packed, packed_size);
    return json_string_nocheck(text);
}

static json_t *packed_within(const void *bytes, size_t size, ptrdiff_t *room)
{
    json_t *packed = packed_json(bytes, size);
    *room -= (ptrdiff_t)json_string_length(packed);
    return packed;
}

/* As runs: a length, then an ink. */
static json_t *still_json(const Still *still, ptrdiff_t *room)
{
    size_t count = (size_t)still->width * still->rows, used = 0;
    g_autofree uint16_t *runs = g_new(uint16_t, 2 * count);
    for (size_t at = 0, end = 0; at < count; at = end) {
        while (end < count && end - at < UINT16_MAX && still->inks[end] == still->inks[at])
            end++;
        runs[used++] = GUINT16_TO_LE((uint16_t)(end - at));
        runs[used++] = GUINT16_TO_LE(still->inks[at]);
    }
    return json_pack("{si si so}", "width", (int)still->width, "rows", (int)still->rows, "runs",
                     packed_within(runs, used * sizeof *runs, room));
}

/* Seven bits a byte, the lowest first; the top bit says that more follow. */
static void put_number(GString *bytes, uint32_t number)
{
    enum { MORE = 0x80, BITS = 7 };
    for (; number >= MORE; number >>= BITS)
        g_string_append_c(bytes, (char)(number | MORE));
    g_string_append_c(bytes, (char)number);
}

/* For each: cells since the last, cycles, site, routine and kind. */
static json_t *steps_json(const Measures *measures, const Exhibit *exhibit, ptrdiff_t *room)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (uint32_t i = 0, cell = 0; i < exhibit->map->steps->len; i++) {
        const BeamStep *step = beam_step(exhibit->map, i);
        put_number(bytes, step->cell - cell);
        put_number(bytes, step->cycles);
        put_number(bytes, measures_site(measures, step->site)->number);
        put_number(bytes, ((const Routine *)exhibit->routines->pdata[i])->number);
        put_number(bytes, step->kind);
        cell = step->cell;
    }
    return packed_within(bytes->str, bytes->len, room);
}

/* For each: cell, site + 1 or else 0, register, value and whether the copper wrote it. */
static json_t *writes_json(const Measures *measures, const GArray *writes, ptrdiff_t *room)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (unsigned i = 0; i < writes->len; i++) {
        const BeamWrite *write = &g_array_index(writes, BeamWrite, i);
        put_number(bytes, write->cell);
        put_number(bytes, write->site == NO_SITE ? 0 : measures_site(measures, write->site)->number + 1);
        put_number(bytes, write->reg);
        put_number(bytes, write->value);
        put_number(bytes, write->by_copper);
    }
    return packed_within(bytes->str, bytes->len, room);
}

json_t *exhibit_json(const Dossier *dossier, const Exhibit *exhibit, ptrdiff_t *room)
{
    const BeamMap *map = exhibit->map;
    if (*room <= 0)
        return json_null();
    return json_pack("{si si si ss so so so so so so}", "frame", (int)map->frame, "lines", (int)map->lines, "columns",
                     (int)map->columns, "reason", exhibit->reason, "input", report_json_text(exhibit->input), "picture",
                     still_json(map->picture, room), "steps", steps_json(dossier->measures, exhibit, room), "writes",
                     writes_json(dossier->measures, map->writes, room), "held",
                     writes_json(dossier->measures, map->held, room), "bus",
                     packed_within(map->bus->data, map->bus->len, room));
}

json_t *evidence_json(const Evidence *evidence, ptrdiff_t *room)
{
    if (!evidence || *room <= 0)
        return json_null();
    return json_pack("{si sb so so}", "frame", (int)evidence->frame, "bentIsWorse", evidence->bent_is_worse, "actual",
                     still_json(evidence->actual, room), "bent", still_json(evidence->bent, room));
}
