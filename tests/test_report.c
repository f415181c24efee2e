/* `rastertime report`, `check --profile` and `check --between`. What the page does is tested in browser/. */
#include "report/camera.h"
#include "report/series.h"
#include "support/command_runs.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <string.h>
#include <zlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static int enter_scratch(void **state)
{
    *state = scratch_new();
    for (const char *const *name = (const char *[]){"bars.asm", "blit.s", NULL}; *name; name++) {
        g_autofree char *path = g_build_filename(SOURCE_FOLDER, "tests/browser/programs", *name, NULL);
        g_autoptr(GBytes) text = contents_of(path);
        g_free(scratch_write(*state, *name, g_bytes_get_data(text, NULL), (gssize)g_bytes_get_size(text)));
    }
    return g_chdir(*state);
}

static int leave_scratch(void **state)
{
    int result = g_chdir("/");
    scratch_free(*state);
    return result;
}

static void assert_prints(const char *line, const char *pattern)
{
    g_auto(Ran) ran = run_rastertime(line);
    if (!g_regex_match_simple(pattern, ran.out, 0, 0))
        fail_msg("'%s' is not in:\n%s%s", pattern, ran.out, ran.err);
}

static void between_counts_the_2600_s_cycles(G_GNUC_UNUSED void **state)
{
    /* The first arrival is at cycle 9 of a line, and the last pass ends at cycle 45, 192 lines later. */
    assert_prints(
        "check bars.asm --input none --frames 20 --between Kernel,Bottom",
        "between: Kernel to Bottom, \\d+ times\n  least +14,628 cycles .*\n  typical +14,628 .*\n  most +14,628 ");
    assert_prints("check bars.asm --input none --frames 20 --between Frame,Frame",
                  "typical +19,912 cycles +262.0 lines");
    assert_prints("check bars.asm --input none --frames 20 --between Shades,Frame", "Shades did not run");
    assert_rastertime_refuses("check bars.asm --between Kernel", "must be two labels");
    assert_rastertime_refuses("check bars.asm --between Kernel,Nowhere", "has no label 'Nowhere'");
}

static void between_finds_the_amiga_s_slow_pass(G_GNUC_UNUSED void **state)
{
    g_auto(Ran) ran =
        run_rastertime("check blit.s -DFAULT=1 --input none --frames 30 --between Sums,Done --format json");
    g_autoptr(json_t) root = json_loads(ran.out, 0, NULL);
    int least = 0, typical = 0, most = 0, most_frame = 0;
    assert_int_equal(json_unpack(root, "{s{si si si si}}", "between", "least", &least, "typical", &typical, "most",
                                 &most, "most_frame", &most_frame),
                     0);
    /* A round takes from 102 to 166 cycles, before DMA. */
    assert_in_range(least, 10 * 102, typical);
    assert_in_range(typical, least, 20 * 166);
    assert_in_range(most, 1201 * 102, 1250 * 166);
    assert_int_equal(most_frame, 16);
}

static void the_profile_names_routines_and_leaves_out_waits(G_GNUC_UNUSED void **state)
{
    /* 192 passes of 49 cycles, less one for the last branch. */
    assert_prints("check bars.asm --input none --frames 20 --profile",
                  "calls\n  Kernel +9,407 +47.2% +9,407 +- +bars.asm:15\n");
    assert_prints("check blit.s --input none --frames 20 --profile",
                  "calls\n  Sums .*\n  Copy .* 1.0  blit.s:31\n(.*\n)*  \\(waiting\\) +1[34]\\d,\\d+ ");
    assert_rastertime_succeeds("build bars.asm -o bars.bin");
    assert_prints("check bars.bin --input none --frames 20 --profile --format json",
                  "\"name\": \"\\(main program\\)\"");
}

static void looking_on_changes_no_finding(G_GNUC_UNUSED void **state)
{
    for (const char *const *name = (const char *[]){"bars.asm", "blit.s", NULL}; *name; name++) {
        g_autofree char *line = g_strdup_printf("check %s -DFAULT=1 --input none --frames 40", *name);
        g_autofree char *with_profile = g_strconcat(line, " --profile", NULL);
        g_auto(Ran) plain = run_rastertime(line);
        g_auto(Ran) profiled = run_rastertime(with_profile);
        assert_int_equal(profiled.status, 1);
        assert_true(g_str_has_prefix(profiled.out, plain.out));
    }
}

static void every_slot_has_its_user(G_GNUC_UNUSED void **state)
{
    g_autoptr(Target) target = target_load("blit.s", &(TargetOptions){0}, NULL);
    g_autoptr(InputScript) input = input_script_new("none", NULL);
    g_autoptr(Report) strings = report_new("", "", "", TV_PAL, 0);
    g_autoptr(Camera) camera = camera_new(target, input, strings);
    for (unsigned frame = 9; frame > 3; frame--) {
        g_autoptr(BeamMap) map = camera->shoot(camera, frame);
        unsigned slots[BUS_USERS] = {0};
        for (unsigned cell = 0; cell < map->bus->len; cell++)
            slots[map->bus->data[cell]]++;
        assert_int_equal(map->frame, frame);
        assert_int_equal(slots[BUS_PLANES], 20 * 256);
        assert_int_equal(slots[BUS_BLITTER], 2 * 20 * 64);
        assert_int_equal(slots[BUS_REFRESH], 4 * 313);
        assert_int_equal(slots[BUS_COPPER], 1 + 2 * 15); /* its restart, and each word of its list */
        for (unsigned i = 0; i < map->writes->len; i++) {
            const BeamWrite *write = &g_array_index(map->writes, BeamWrite, i);
            assert_int_equal(map->bus->data[write->cell - !write->by_copper], write->by_copper ? BUS_COPPER : BUS_CPU);
        }
    }
}

static void a_long_series_keeps_its_extremes(G_GNUC_UNUSED void **state)
{
    g_autofree Series *series = g_new0(Series, 1);
    for (unsigned frame = 5; frame <= 100000; frame++)
        series_note(series, frame, frame == 777 ? 261 : frame % 30001 ? 262 : 270);
    Bucket all = series_extremes(series);
    assert_memory_equal(&all, (&(Bucket){261, 270, 777, 30001}), sizeof all);
    assert_int_equal(series->count, (100000 + 63) / 64);
    assert_int_equal(series_peak_below(series, 270)->most, 262);
}

/* Perfetto drops a slice that overlaps another on its track without lying inside it. */
static void assert_slices_nest(const json_t *events, int track)
{
    g_autoptr(GArray) ends = g_array_new(false, false, sizeof(int64_t));
    for (size_t i = 0; i < json_array_size(events); i++) {
        int id = 0;
        double start = 0, duration = 0;
        if (json_unpack(json_array_get(events, i), "{si sF sF}", "tid", &id, "ts", &start, "dur", &duration) ||
            id != track)
            continue;
        int64_t begin = (int64_t)(start * 1000 + 0.25), end = begin + (int64_t)(duration * 1000 + 0.25);
        while (ends->len && g_array_index(ends, int64_t, ends->len - 1) <= begin)
            g_array_set_size(ends, ends->len - 1);
        assert_true(!ends->len || end <= g_array_index(ends, int64_t, ends->len - 1));
        g_array_append_val(ends, end);
    }
    assert_int_not_equal(ends->len, 0);
}

static const json_t *event_named(const json_t *events, const char *name)
{
    for (size_t i = 0; i < json_array_size(events); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(events, i), "name")), name) == 0)
            return json_array_get(events, i);
    fail_msg("no event is called %s", name);
    return NULL;
}

static void the_trace_has_frames_calls_and_findings(G_GNUC_UNUSED void **state)
{
    g_auto(Ran) ran = run_rastertime("report blit.s -DFAULT=1 --frames 40 -o trace.JSON");
    assert_int_equal(ran.status, 1);
    g_autoptr(json_t) root = json_load_file("trace.JSON", 0, NULL);
    const json_t *events = json_object_get(root, "traceEvents");
    for (int track = 1; track <= 4; track++)
        assert_slices_nest(events, track);
    /* 142,102 cycles at 7.09379 MHz, in microseconds. */
    assert_int_equal((int)json_number_value(json_object_get(event_named(events, "frame 40"), "dur")), 20031);
    assert_int_equal((int)json_number_value(json_object_get(event_named(events, "frame 11"), "ts")), 200318);
    assert_string_equal(json_string_value(json_object_get(event_named(events, "Copy"), "ph")), "X");
    assert_string_equal(json_string_value(json_object_get(event_named(events, "frame-overrun"), "ph")), "i");
}

static void a_page_is_the_same_each_time_and_small(G_GNUC_UNUSED void **state)
{
    assert_rastertime_succeeds("report bars.asm --input none --frames 5000 -o one.html");
    assert_rastertime_succeeds("report bars.asm --input none --frames 5000 -o two.html");
    g_autoptr(GBytes) one = contents_of("one.html");
    g_autoptr(GBytes) two = contents_of("two.html");
    assert_true(g_bytes_equal(one, two));
    assert_in_range(g_bytes_get_size(one), 50000, 200000);
    assert_rastertime_succeeds("report bars.asm --input none --frames 1 -o one.html");
    assert_rastertime_succeeds("report blit.s --input none --frames 1 -o one.html");
    assert_rastertime_refuses("report bars.asm", "needs -o");
    assert_rastertime_refuses("report bars.asm -o ./bars.asm", "is also an input");
    assert_folder_holds(".", "bars.asm blit.s one.html two.html");
}

static void a_page_does_not_name_the_home_folder(G_GNUC_UNUSED void **state)
{
    g_autofree char *home = g_get_current_dir();
    assert_true(g_file_set_contents("play.txt", "fire@5\n", -1, NULL));
    g_autofree char *line = g_strdup_printf("'HOME=%s' '" RASTERTIME_COMMAND "' report '%s/bars.asm' -DFAULT "
                                            "--frames 20 --input '%s/play.txt' -o page.html",
                                            home, home, home);
    g_auto(Ran) ran = run_program("/usr/bin/env", line);
    g_autofree char *page = NULL;
    assert_true(g_file_get_contents("page.html", &page, NULL, NULL));
    assert_null(strstr(page, home));
    assert_non_null(strstr(page, "~/bars.asm:"));

    char *data = strchr(strstr(page, "<script id=\"data\""), '>') + 1;
    *strchr(data, '<') = '\0';
    size_t packed_size;
    g_autofree uint8_t *packed = g_base64_decode(data, &packed_size);
    uLongf size = 4 << 20;
    g_autofree char *json = g_malloc0(size + 1);
    assert_int_equal(uncompress((uint8_t *)json, &size, packed, packed_size), Z_OK);
    assert_null(strstr(json, home));
    assert_non_null(strstr(json, "\"name\":\"~/bars.asm\""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(between_counts_the_2600_s_cycles, enter_scratch, leave_scratch),
        cmocka_unit_test_setup_teardown(between_finds_the_amiga_s_slow_pass, enter_scratch, leave_scratch),
        cmocka_unit_test_setup_teardown(the_profile_names_routines_and_leaves_out_waits, enter_scratch, leave_scratch),
        cmocka_unit_test_setup_teardown(looking_on_changes_no_finding, enter_scratch, leave_scratch),
        cmocka_unit_test_setup_teardown(every_slot_has_its_user, enter_scratch, leave_scratch),
        cmocka_unit_test(a_long_series_keeps_its_extremes),
        cmocka_unit_test_setup_teardown(the_trace_has_frames_calls_and_findings, enter_scratch, leave_scratch),
        cmocka_unit_test_setup_teardown(a_page_is_the_same_each_time_and_small, enter_scratch, leave_scratch),
        cmocka_unit_test_setup_teardown(a_page_does_not_name_the_home_folder, enter_scratch, leave_scratch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
