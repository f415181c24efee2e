#include "report/perfetto.h"

#include "check/report_json.h"
#include "report/measures.h"

#include <stdlib.h>
#include <string.h>

typedef enum { TRACK_FRAMES = 1, TRACK_ROUTINES, TRACK_CALLS, TRACK_BLITTER, TRACKS } Track;

/* Where a frame has more slices than this on a track, the shortest are left out. */
enum { FRAME_SLICES = 256, BLIT_GAP_SLOTS = 32, NANOSECONDS = 1000000000 };

typedef struct {
    GString *out;
    Measures *measures;
    GHashTable *quoted; /* each name as a JSON string */
    const BeamMap *map;
    uint64_t first_cell; /* of the frame, since the trace began */
    double cell_nanoseconds;
} Trace;

typedef struct {
    const char *name;
    uint32_t begin, end; /* cells */
} Slice;

static const char *quoted(Trace *trace, const char *name)
{
    char *text = g_hash_table_lookup(trace->quoted, name);
    if (!text) {
        json_t *string = report_json_text(name);
        g_hash_table_insert(trace->quoted, g_strdup(name), text = json_dumps(string, JSON_ENCODE_ANY));
        json_decref(string);
    }
    return text;
}

static uint64_t nanoseconds_at(const Trace *trace, uint32_t cell)
{
    return (uint64_t)((double)(trace->first_cell + MIN(cell, trace->map->lines * trace->map->columns)) *
                      trace->cell_nanoseconds);
}

/* The format's unit is the microsecond. */
static void put_time(Trace *trace, const char *key, uint64_t nanoseconds)
{
    g_string_append_printf(trace->out, ",\"%s\":%" G_GUINT64_FORMAT ".%03u", key, nanoseconds / 1000,
                           (unsigned)(nanoseconds % 1000));
}

static void begin_event(Trace *trace, char phase, Track track, const char *name, uint32_t cell)
{
    g_string_append_printf(trace->out, ",\n{\"ph\":\"%c\",\"pid\":1,\"tid\":%d,\"name\":%s", phase, track,
                           quoted(trace, name));
    put_time(trace, "ts", nanoseconds_at(trace, cell));
}

/* Takes the arguments. */
static void end_event(Trace *trace, json_t *arguments)
{
    char *text = json_dumps(arguments, JSON_COMPACT);
    g_string_append_printf(trace->out, ",\"args\":%s}", text);
    free(text);
    json_decref(arguments);
}

static void put_slice(Trace *trace, Track track, Slice slice)
{
    begin_event(trace, 'X', track, slice.name, slice.begin);
    put_time(trace, "dur", nanoseconds_at(trace, slice.end) - nanoseconds_at(trace, slice.begin));
    g_string_append_printf(trace->out, ",\"args\":{\"scanline\":%u}}", slice.begin / trace->map->columns);
}

static void put_slices(Trace *trace, Track track, GArray *list)
{
    const Slice *slices = (const Slice *)list->data;
    uint32_t shortest = 1;
    for (unsigned kept = list->len; kept > FRAME_SLICES;) {
        shortest *= 2;
        kept = 0;
        for (unsigned i = 0; i < list->len; i++)
            kept += slices[i].end - slices[i].begin >= shortest;
        shortest = kept ? shortest : shortest / 2;
    }
    for (unsigned i = 0; i < list->len; i++)
        if (slices[i].end - slices[i].begin >= shortest)
            put_slice(trace, track, slices[i]);
    g_array_set_size(list, 0);
}

static uint32_t cell_of_step(const BeamMap *map, unsigned index)
{
    uint32_t end = map->lines * map->columns;
    return index < map->steps->len ? MIN(beam_step(map, index)->cell, end) : end;
}

static void extend(GArray *slices, Slice slice, uint32_t gap)
{
    Slice *last = slices->len ? &g_array_index(slices, Slice, slices->len - 1) : NULL;
    if (last && last->name == slice.name && slice.begin - last->end <= gap)
        last->end = slice.end;
    else
        g_array_append_val(slices, slice);
}

static void put_code(Trace *trace, const GPtrArray *routines, GArray *slices)
{
    static const char WAITING[] = "(waiting)", WAITING_FOR_BLITTER[] = "(waiting for the blitter)";
    const BeamMap *map = trace->map;
    for (unsigned i = 0; i < map->steps->len; i++) {
        StepKind kind = beam_step(map, i)->kind;
        const char *name = kind == STEP_POLLS           ? WAITING
                           : kind == STEP_POLLS_BLITTER ? WAITING_FOR_BLITTER
                                                        : ((const Routine *)routines->pdata[i])->name;
        extend(slices, (Slice){name, cell_of_step(map, i), cell_of_step(map, i + 1)}, 0);
    }
    put_slices(trace, TRACK_ROUTINES, slices);
    for (unsigned i = 0; i < map->calls->len; i++) {
        const BeamCall *call = beam_call(map, i);
        Slice slice = {measures_call_name(trace->measures, call->target), cell_of_step(map, call->first_step),
                       cell_of_step(map, call->end_step)};
        g_array_append_val(slices, slice);
    }
    put_slices(trace, TRACK_CALLS, slices);
}

static void put_bus(Trace *trace, GArray *slices)
{
    const GByteArray *bus = trace->map->bus;
    int slots[BUS_USERS] = {0};
    for (uint32_t cell = 0; cell < bus->len; cell++) {
        slots[bus->data[cell]]++;
        if (bus->data[cell] == BUS_BLITTER)
            extend(slices, (Slice){bus_user_name(BUS_BLITTER), cell, cell + 1}, BLIT_GAP_SLOTS);
    }
    put_slices(trace, TRACK_BLITTER, slices);
    json_t *counts = json_object();
    for (BusUser user = BUS_CPU; user < BUS_USERS; user++)
        json_object_set_new(counts, bus_user_name(user), json_integer(slots[user]));
    begin_event(trace, 'C', TRACK_FRAMES, "bus slots", 0);
    end_event(trace, counts);
}

static void put_findings(Trace *trace, const Report *report, unsigned cycles_per_cell)
{
    for (unsigned i = 0; i < report->findings->len; i++) {
        const Finding *finding = report->findings->pdata[i];
        if (finding->frame != trace->map->frame || strcmp(finding->input, report->input) != 0)
            continue;
        begin_event(trace, 'i', TRACK_FRAMES, finding->rule,
                    (unsigned)MAX(finding->scanline, 0) * trace->map->columns +
                        (unsigned)MAX(finding->cycle, 0) / cycles_per_cell);
        end_event(trace, report_json_place(report, finding->place, finding->message));
    }
}

static void put_frame(Trace *trace, Camera *camera, const Report *report)
{
    const BeamMap *map = trace->map;
    g_autoptr(GPtrArray) routines = measures_add(trace->measures, camera, map, false);
    g_autoptr(GArray) slices = g_array_new(false, false, sizeof(Slice));
    g_autofree char *name = g_strdup_printf("frame %u", map->frame);
    put_slice(trace, TRACK_FRAMES, (Slice){name, 0, map->lines * map->columns});
    put_code(trace, routines, slices);
    if (map->bus->len)
        put_bus(trace, slices);
    begin_event(trace, 'C', TRACK_FRAMES, "frame", 0);
    end_event(trace, json_pack("{si sI}", "lines", (int)map->lines, "cycles of work", (json_int_t)beam_map_work(map)));
    put_findings(trace, report, camera->geometry.cycles_per_cell);
}

void perfetto_write(const Target *target, const InputScript *input, const Report *report, GString *out)
{
    static const char *const TRACK_NAMES[TRACKS] = {NULL, "Frames", "Routines", "Calls", "Blitter"};
    g_autoptr(Report) strings = report_new(report->path, report->machine, report->input, report->tv, 0);
    g_autoptr(Measures) measures = measures_new(strings);
    g_autoptr(Camera) camera = camera_new(target, input, strings);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free);
    const BeamGeometry *geometry = &camera->geometry;
    Trace trace = {out, measures, names,
                   .cell_nanoseconds = NANOSECONDS / geometry->cycles_per_second * geometry->cycles_per_cell};
    g_string_append(out, "{\"traceEvents\":[\n{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\"");
    end_event(&trace, json_pack("{so}", "name", report_json_text(report->path)));
    for (Track track = TRACK_FRAMES; track < (target->platform == PLATFORM_AMIGA500 ? TRACKS : TRACK_BLITTER);
         track++) {
        g_string_append_printf(out, ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\"", track);
        end_event(&trace, json_pack("{ss}", "name", TRACK_NAMES[track]));
    }
    for (unsigned frame = report->frames - MIN(report->frames, MAX_TRACED_FRAMES) + 1; frame <= report->frames;
         frame++) {
        g_autoptr(BeamMap) map = camera->shoot(camera, frame);
        if (!map)
            break;
        trace.map = map;
        put_frame(&trace, camera, report);
        trace.first_cell += map->lines * map->columns;
    }
    g_string_append(out, "\n]}\n");
}
