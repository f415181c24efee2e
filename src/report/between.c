#include "report/between.h"

#include "check/report_json.h"
#include "check/report_text.h"

void between_arrive(Between *between, bool at_first, bool at_second, uint64_t cycle, unsigned frame)
{
    if (at_second && between->open) {
        uint64_t cycles = cycle - between->opened_at;
        void *key = GSIZE_TO_POINTER(cycles);
        g_hash_table_insert(between->counts, key,
                            GSIZE_TO_POINTER(GPOINTER_TO_SIZE(g_hash_table_lookup(between->counts, key)) + 1));
        if (!between->spans || cycles < between->least) {
            between->least = cycles;
            between->least_frame = between->opened_frame;
        }
        if (!between->spans++ || cycles > between->most) {
            between->most = cycles;
            between->most_frame = between->opened_frame;
        }
        between->open = false;
    }
    if (at_first && !between->open) {
        between->open = true;
        between->opened_at = cycle;
        between->opened_frame = frame;
    }
}

Between *between_measure(const Target *target, const CheckOptions *options, const char *labels, GError **error)
{
    g_autoptr(Between) between = g_new(Between, 1);
    *between = (Between){g_strsplit(labels, ",", -1), .counts = g_hash_table_new(NULL, NULL)};
    if (g_strv_length(between->labels) != 2) {
        fail(error, "--between is '%s', but must be two labels, such as Kernel,Overscan", labels);
        return NULL;
    }
    uint32_t offsets[2];
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        const Symbol *label = program_label_named(target->program, g_strstrip(between->labels[i]));
        if (!label) {
            fail(error, "--between: %s has no label '%s'", program_path(target->program), between->labels[i]);
            return NULL;
        }
        offsets[i] = label->offset;
    }
    (target->platform == PLATFORM_AMIGA500 ? amiga_run_between : atari_run_between)(target, options, offsets, between);
    return g_steal_pointer(&between);
}

void between_free(Between *between)
{
    g_strfreev(between->labels);
    g_hash_table_unref(between->counts);
    g_free(between);
}

static int rising(const void *left, const void *right)
{
    return (GPOINTER_TO_SIZE(left) > GPOINTER_TO_SIZE(right)) - (GPOINTER_TO_SIZE(left) < GPOINTER_TO_SIZE(right));
}

static uint64_t median(const Between *between)
{
    g_autoptr(GList) times = g_list_sort(g_hash_table_get_keys(between->counts), rising);
    uint64_t seen = 0;
    for (const GList *time = times; time; time = time->next)
        if (2 * (seen += GPOINTER_TO_SIZE(g_hash_table_lookup(between->counts, time->data))) >= between->spans)
            return GPOINTER_TO_SIZE(time->data);
    return 0;
}

static void put_time(const Between *between, GString *out, const char *name, uint64_t cycles, unsigned frame)
{
    g_string_append_printf(out, "  %-8s %9s cycles %6.1f lines", name, grouped(cycles).digits,
                           (double)cycles / between->line_cycles);
    if (frame)
        g_string_append_printf(out, "  (frame %u)", frame);
    g_string_append_c(out, '\n');
}

void between_write_text(const Between *between, bool colour, GString *out)
{
    const Pen pen = {.colour = colour, .out = out};
    const char *from = between->labels[0], *to = between->labels[1];
    g_autofree char *heading = between->spans  ? g_strdup_printf(": %s to %s, %s time%s", from, to,
                                                                 grouped(between->spans).digits, plural(between->spans))
                               : between->open ? g_strdup_printf(": %s ran, but %s did not run after it", from, to)
                                               : g_strdup_printf(": %s did not run; --input may lead there", from);
    pen_put(&pen, CYAN, "between");
    pen_put(&pen, NULL, heading);
    g_string_append_c(out, '\n');
    if (!between->spans)
        return;
    put_time(between, out, "least", between->least, between->least_frame);
    put_time(between, out, "typical", median(between), 0);
    put_time(between, out, "most", between->most, between->most_frame);
}

json_t *between_json(const Between *between)
{
    json_t *object = json_pack("{so so sI}", "from", report_json_text(between->labels[0]), "to",
                               report_json_text(between->labels[1]), "count", (json_int_t)between->spans);
    if (between->spans)
        json_object_update_new(object,
                               json_pack("{sI sI sI si si}", "least", (json_int_t)between->least, "typical",
                                         (json_int_t)median(between), "most", (json_int_t)between->most, "least_frame",
                                         (int)between->least_frame, "most_frame", (int)between->most_frame));
    return object;
}
