/* The Amiga, its system and its rules on random programs. The input is a row of actions, which become source; it is
 * also the program's data, and so its copper lists, structures and strings. */
#include "amiga_project.h"
#include "check/check.h"

#include <jansson.h>

enum { RUN_FRAMES = 3, CHECK_FRAMES = 12, CHIP_BYTES = 0x4000, MAX_CALLS = 170 };

static void put_value(GString *source, Choices *choices, const char *destination)
{
    static const char *const values[] = {
        "#0",         "#-1",        "#8",           "#1005",         "#flag",      "#handler",    "#chip",
        "#data",      "results",    "results+4",    "results+8",     "sp",         "#timer_name", "#audio_name",
        "#disk_name", "#file_name", "#folder_name", "#outside_name", "#dots_name", "#link_name",  "#console_name"};
    switch (choose_below(choices, 4)) {
    case 0: g_string_append_printf(source, " move.l #%u", choose_bytes(choices, 4)); break;
    case 1: g_string_append_printf(source, " move.l #chip+%u", choose_bytes(choices, 1) * 2); break;
    default: g_string_append_printf(source, " move.l %s", CHOOSE_FROM(choices, values));
    }
    g_string_append_printf(source, ",%s\n", destination);
}

static void put_call(GString *source, Choices *choices)
{
    static const char *const libraries[] = {"exec", "exec", "exec", "dos", "dos", "graphics", "intuition", "cia"};
    static const char *const registers[] = {"d0", "d1", "d2", "d3", "a0", "a1", "a2", "a3"};
    for (unsigned wanted = choose_bytes(choices, 1), i = 0; i < G_N_ELEMENTS(registers); i++)
        if (wanted >> i & 1)
            put_value(source, choices, registers[i]);
    g_string_append_printf(source, " move.l %s,a6\n", CHOOSE_FROM(choices, libraries));
    g_string_append_printf(source, " jsr -%u(a6)\n", 6 * (1 + choose_below(choices, MAX_CALLS)));
    g_string_append_printf(source, " move.l d0,results+%u\n", 4 * choose_below(choices, 4));
}

static void put_idiom(GString *source, Choices *choices)
{
    static const char *const idioms[] = {
        " bsr catch",
        ".w\\@ btst #6,2(a5)\n bne .w\\@",
        ".w\\@ cmp.b #\\1&255,6(a5)\n bne .w\\@",
        ".w\\@ move.l 4(a5),d0\n and.l #$1FF00,d0\n cmp.l #\\1<<8,d0\n bne .w\\@",
        ".w\\@ btst #5,$1F(a5)\n beq .w\\@\n move.w #$20,$9C(a5)",
        ".w\\@ tst.l flag\n beq .w\\@\n clr.l flag",
        " move.w #\\1*40,d0\n.w\\@ dbra d0,.w\\@",
        " addq.l #1,flag",
        " move.w $1E(a5),$9C(a5)",
        " move.l #handler,$6C.w",
        " move.l #handler,$64+(\\1&7)*4\n move.w #$FFFF,$9A(a5)",
        " move.l #.s\\@,$80.w\n trap #0\n.s\\@ stop #$2000",
        " move.l a4,$80(a5)\n move.w #$83F0,$96(a5)",
        " move.l #$2C812CC1,$8E(a5)\n move.l #$003800D0,$92(a5)\n move.w #(\\1&7)<<12+$200,$100(a5)",
        " move.l #$09F00000,$40(a5)\n move.l a4,$50(a5)\n move.l #chip+\\1*8,$54(a5)\n move.w #\\1*64+20,$58(a5)",
        " move.w d0,\\1*2(a4)",
        " btst #6,$BFE001\n bne .n\\@\n rts\n.n\\@",
        " move.l dos,a6\n jsr -60(a6)\n move.l d0,d1\n move.l a4,d2\n moveq #64,d3\n jsr -48(a6)",
    };
    size_t name = source->len;
    g_string_append_printf(source, "m%zu macro\n%s\n endm\n", name, CHOOSE_FROM(choices, idioms));
    g_string_append_printf(source, " m%zu %u\n", name, choose_below(choices, 320));
}

/* Returns false at the action that ends a part of the program. */
static bool put_action(GString *source, Choices *choices)
{
    enum { END, WRITE, WRITE_POINTER, READ, WRITE_CIA, CODE, CALL, ANOTHER_CALL, KINDS = 12 };
    unsigned kind = choose_below(choices, KINDS);
    unsigned offset = kind >= WRITE && kind <= WRITE_CIA ? 2 * choose_bytes(choices, 1) : 0;
    g_autofree char *custom = g_strdup_printf("%u(a5)", offset);
    switch (kind) {
    case END: return false;
    case WRITE: g_string_append_printf(source, " move.w #%u,%s\n", choose_bytes(choices, 2), custom); break;
    case WRITE_POINTER: put_value(source, choices, custom); break;
    case READ: g_string_append_printf(source, " add.w %s,d0\n", custom); break;
    case WRITE_CIA:
        g_string_append_printf(source, " move.b #%u,%s+%u\n", choose_bytes(choices, 1),
                               offset & 2 ? "$BFE001" : "$BFD000", (offset >> 2 & 15) << 8);
        break;
    case CODE: g_string_append_printf(source, " dc.l %u\n", choose_bytes(choices, 4)); break;
    case CALL:
    case ANOTHER_CALL: put_call(source, choices); break;
    default: put_idiom(source, choices);
    }
    return true;
}

static char *source_for(Choices *choices)
{
    static const char *const part_ends[] = {"loop:\n", " bra loop\nhandler:\n", " rte\n"};
    GString *source = g_string_new(" include amiga_prologue.i\nbody:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(part_ends); i++) {
        while (put_action(source, choices))
            continue;
        g_string_append(source, part_ends[i]);
    }
    g_string_append_printf(source, "data: incbin input\n even\n section chip,data_c\nchip: incbin input\n ds.b %d\n",
                           CHIP_BYTES);
    return g_string_free(source, false);
}

static GBytes *run_frames(Machine *machine, bool is_watched)
{
    for (unsigned frame = 1; frame < RUN_FRAMES; frame++) {
        Picture picture;
        Sound sound;
        machine->run_frame(machine, (Controls){0}, is_watched ? &picture : NULL, is_watched ? &sound : NULL);
        News news = machine->news(machine);
        assert_nothing_from_outside(news.console, news.console_count);
    }
    size_t size;
    const uint8_t *ram = machine->ram(machine, &size);
    assert_nothing_from_outside(ram, size);
    return g_bytes_new(ram, size);
}

/* A run goes the same way from a snapshot, whether or not its picture and sound are made. */
static void run(const Target *target)
{
    Machine *machine = target_machine(target);
    machine->run_frame(machine, (Controls){0}, NULL, NULL);
    g_autoptr(GBytes) snapshot = machine->save(machine);
    g_autoptr(GBytes) watched = run_frames(machine, true);
    machine->restore(machine, snapshot);
    g_autoptr(GBytes) unwatched = run_frames(machine, false);
    g_assert_true(g_bytes_equal(watched, unwatched));
    machine->free(machine);
}

static void check(const Target *target)
{
    g_autoptr(InputScript) input = input_script_new("none", NULL);
    g_autoptr(Report) report = check_target(target, &(CheckOptions){.frames = CHECK_FRAMES, .input = input});
    g_autoptr(GString) text = g_string_new(NULL), json = g_string_new(NULL);
    report_write_text(report, false, text);
    g_assert_true(g_utf8_validate(text->str, -1, NULL));
    report_write_json(report, json);
    json_auto_t *parsed = json_loads(json->str, 0, NULL);
    g_assert_cmpuint(json_array_size(json_object_get(parsed, "findings")), ==, report->findings->len);
}

static void save(const char *name, const void *bytes, size_t size)
{
    g_assert_true(
        g_file_set_contents_full(project_path(name), bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const AmigaRam rams[] = {{512 << 10, 512 << 10, 0}, {512 << 10, 0, 0}, {1 << 20, 0, 512 << 10}};
    Choices choices = {data, data + size};
    TargetOptions options = {.ram = CHOOSE_FROM(&choices, rams)};
    options.tv = choose_below(&choices, 2) ? TV_NTSC : TV_PAL;
    options.load = (LoadOptions){.platform = PLATFORM_AMIGA500,
                                 .include_folders = (const char *const[]){SOURCE_FOLDER "/tests/fuzz", NULL}};
    g_autofree char *source = source_for(&choices);
    save("input", data, size);
    save("main.s", source, strlen(source));
    g_autoptr(GError) error = NULL;
    g_autoptr(Target) target = target_load(project_path("main.s"), &options, &error);
    g_assert_no_error(error);
    run(target);
    check(target);
    return 0;
}
