/* Building C, alone and with assembly, and reading ELF. */
#include "base/search.h"
#include "support/amiga_invariants.h"
#include "support/c_programs.h"

#include <string.h>
#include <unistd.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

#define INLINING                                                                                                       \
    "#include \"poke.h\"\n"                                                                                            \
    "__attribute__((section(\".MEMF_CHIP\"))) short copper[] = {1, 2};\n"                                              \
    "// rastertime: expect fps 25\n"                                                                                   \
    "int main(void)\n"                                                                                                 \
    "{\n"                                                                                                              \
    "    poke(copper);\n"                                                                                              \
    "    return 42;\n"                                                                                                 \
    "}\n"
#define POKE "static inline void poke(short *list)\n{\n    *(short *volatile *)0xDFF080 = list;\n}\n"

static void assert_c_refused(const char *source, const char *start)
{
    need_cross_compiler();
    put("main.c", source);
    assert_refused("main.c", start);
}

static const Hunk *hunk_of(const Program *program, const char *name)
{
    const Symbol *label = program_label_named(program, name);
    assert_non_null(label);
    const Hunk *hunk = program_executable(program)->hunks;
    while (label->offset - hunk->offset >= hunk->size)
        hunk++;
    return hunk;
}

static void assert_knows_its_lines(const char *path)
{
    g_autoptr(Program) program = load(path, NULL);
    const Symbol *main = program_label_named(program, "main"), *copper = program_label_named(program, "copper");
    assert_place(program, main->offset, "poke.h:3 main.c:6");
    const SourceLine *line = program_line_at(program, main->offset);
    assert_string_equal(line->function, "poke");
    assert_string_equal(line->caller->function, "main");
    assert_string_equal(line->caller->text, "    poke(copper);");
    assert_int_equal(main->line->number, 4);
    assert_place(program, copper->offset + 2, "main.c:2");
    assert_int_equal(hunk_of(program, "copper")->memory, MEMORY_CHIP);
    size_t count;
    assert_int_equal(program_annotations(program, &count)[0]->number, 3);
    g_autofree char *command = g_strdup_printf("run %s", path);
    g_auto(Ran) ran = run_rastertime(command);
    assert_non_null(strstr(ran.err, "code 42"));
}

static void run_gcc(const char *arguments)
{
    need_cross_compiler();
    g_autofree char *compiler = g_find_program_in_path("m68k-linux-gnu-gcc");
    g_autofree char *line = g_strconcat("-m68000 -O2 -nostdlib ", arguments, NULL);
    g_auto(Ran) ran = run_program(compiler, line);
    assert_int_equal(ran.status, 0);
}

static void lines_and_inlined_functions_are_known(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("main.c", INLINING);
    put("poke.h", POKE);
    assert_knows_its_lines("main.c");
}

static void strip_leaves_out_symbols_and_lines(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("main.c", INLINING);
    put("poke.h", POKE);
    assert_rastertime_succeeds("build main.c -o full");
    assert_rastertime_succeeds("build full --strip -o bare.adf");
    g_autoptr(Program) full = load("full", NULL), bare = load("bare.adf", NULL);
    uint32_t offset = program_label_named(full, "main")->offset;
    assert_place(full, offset, "poke.h:3");
    assert_place(bare, offset, "");
    assert_null(program_label_named(bare, "main"));
    const Hunk *code = program_executable(full)->hunks, *same = program_executable(bare)->hunks;
    assert_int_equal(code->relocation_count, same->relocation_count);
    assert_memory_equal(code->bytes, same->bytes, code->size);
}

static void elf_from_another_toolchain_is_read(G_GNUC_UNUSED void **state)
{
    put("main.c", INLINING);
    put("poke.h", POKE);
    static const char *const builds[] = {"-g -static -Wl,-q,-e,main", "-gdwarf-4 -gz -c", "-g -r -ffunction-sections"};
    for (size_t i = 0; i < G_N_ELEMENTS(builds); i++) {
        g_autofree char *arguments = g_strconcat(builds[i], " main.c -o game.elf", NULL);
        run_gcc(arguments);
        assert_knows_its_lines("game.elf");
    }
    run_gcc("-static -Wl,-e,main main.c -o game.elf");
    assert_refused("game.elf", "game.elf has no relocations");
    run_gcc("-fpic -c main.c -o game.elf");
    assert_refused("game.elf", "game.elf uses position-independent code");
    assert_refused(RASTERTIME_COMMAND, RASTERTIME_COMMAND " is ");
}

static void a_symbol_without_a_name_is_left_out(G_GNUC_UNUSED void **state)
{
    put("main.c", "int main(void) { return 0; }\nint nameless(void) { return 1; }\n");
    run_gcc("-c main.c -o game.o");
    size_t size;
    g_autofree char *bytes = g_bytes_unref_to_data(contents_of("game.o"), &size);
    *(char *)bytes_find(bytes, size, "nameless") = '\0';
    put_bytes("game.o", bytes, size);
    g_autoptr(Program) program = load("game.o", NULL);
    assert_amiga_program_is_sound(program);
}

static void debug_information_in_another_file_is_not_followed(G_GNUC_UNUSED void **state)
{
    put("main.c", "asm(\".pushsection .gnu_debugaltlink\\n .asciz \\\"../other\\\"\\n .long 1\\n .popsection\");\n"
                  "int main(void) { return 0; }\n");
    run_gcc("-g -c main.c -o game.o");
    g_autoptr(Program) program = load("game.o", NULL);
    assert_place(program, program_label_named(program, "main")->offset, "");
}

static void damaged_elf_is_survived(G_GNUC_UNUSED void **state)
{
    put("main.c", INLINING);
    put("poke.h", POKE);
    run_gcc("-g -c main.c -o game.o");
    run_gcc("-g -static -Wl,-q,-e,main,-N game.o -o game.elf");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 600; round++) {
        size_t size;
        g_autofree uint8_t *bytes = g_bytes_unref_to_data(contents_of(round % 2 ? "game.o" : "game.elf"), &size);
        for (int i = 0; i < 4; i++)
            bytes[g_rand_int(random) % size] = (uint8_t)g_rand_int(random);
        put_bytes("bad.elf", bytes, round % 10 ? size : g_rand_int(random) % size);
        g_autoptr(GError) error = NULL;
        g_autoptr(Program) program = program_load("bad.elf", NULL, &error);
        assert_true(!program != !error);
    }
}

static void c_and_assembly_call_each_other(G_GNUC_UNUSED void **state)
{
    put("main.c", "#include <serial.h>\n"
                  "char *greeting(void); int twice(int); int count = 5;\n"
                  "__attribute__((noinline)) char *passed_on(void) { return greeting(); }\n"
                  "int add(int a, int b) { return a + b; }\n"
                  "int main(void) { put_char(*passed_on()); put_text(greeting()); put_hex(twice(NUMBER)); }\n");
    put("part.s",
        "\txdef _greeting,twice\n\txref _add,count\n\tsection other,code\n"
        "_greeting:\tmove.l #text,d0\n\tsuba.l a0,a0\n\trts\n"
        "twice:\tmove.l 4(sp),-(sp)\n\tmove.l (sp),-(sp)\n\tbsr _add\n\taddq.l #8,sp\n\tadd.l count,d0\n\trts\n"
        "text:\tdc.b 'hi',0\n");
    assert_serial("main.c --with part.s -DNUMBER=8", "hhi00000015");

    put("start.s", "\txref _report\n\tpea 7\n\tjsr _report\n\taddq.l #4,sp\n\trts\n");
    put("one.c", "#include <serial.h>\nlong long cube(long long);\nvoid report(int n) { put_hex(cube(n) / n); }\n");
    put("other part.c", "long long cube(long long n) { return n * n * n; }\n");
    assert_serial("start.s --with one.c --with 'other part.c'", "00000031");
}

static void chip_data_goes_to_chip_ram(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("Gfx/Ship.raw", "ship");
    put("main.c",
        "extern __chip const short list[];\n"
        "__chip const short list[] = {1};\nstatic __chip short sprite[] = {2};\n__chip char plane[40000];\n"
        "char plain[] = {3}; char wide[1] __attribute__((aligned(8))) = {4};\n"
        "extern char ship[];\n"
        "asm(\".pushsection .chip,\\\"a\\\"\\nship: .incbin \\\"gfx/ship.raw\\\"\\n.popsection\");\n"
        "const void *volatile sink;\n"
        "int main(void) { sink = list, sink = sprite, sink = plane, sink = plain, sink = wide, sink = ship; }\n");
    g_autoptr(Program) program = load("main.c", NULL);
    assert_null(program_caveat(program));
    for (const char *const *name = LIST("list", "sprite", "plane", "ship"); *name; name++)
        assert_int_equal(hunk_of(program, *name)->memory, MEMORY_CHIP);
    assert_int_equal(hunk_of(program, "plane")->kind, HUNK_BSS);
    assert_int_equal(hunk_of(program, "plain")->memory, MEMORY_ANY);
    assert_int_equal((program_label_named(program, "wide")->offset - hunk_of(program, "wide")->offset) % 8, 0);
    const Hunk *data = hunk_of(program, "ship");
    assert_memory_equal(data->bytes + program_label_named(program, "ship")->offset - data->offset, "ship", 4);
}

static void files_as_people_save_them_build_the_same(G_GNUC_UNUSED void **state)
{
    put("../Common/My Values.h", "\xEF\xBB\xBF#include \"more.h\"\r\n/* caf\xE9 */\r\n");
    put("../Common/more.h", "#include <limits.h>\r#define VALUE CHAR_BIT\r");
    put("Local.H", "#define OTHER 1\n");
    put("my game.c", "#include \"..\\common\\my values.h\"\r\n#include \"../game/local.h\"\r\n#include <serial.h>\r\n"
                     "int main(void) { put_hex(VALUE + OTHER); put_text(__FILE__); }\r\n");
    assert_serial("'my game.c'", "00000009my game.c");
}

static void errors_have_their_file_and_line(G_GNUC_UNUSED void **state)
{
    put("bad.h", "\nint x = ;\n");
    static const char *const cases[][2] = {
        {"int main(void)\n{\n    return y;\n}\n", "main.c:3: error: 'y' undeclared"},
        {"#include \"bad.h\"\n", "bad.h:2: error: expected expression"},
        {"\n#include <stdio.h>\n", "main.c:2: error: stdio.h: No such file or directory; there is no C library"},
        {"int f(void);\nint main(void)\n{\n    return f() + 1;\n}\n", "main.c:4: error: f is not defined"},
        {"int main(void)\n{\n    asm(\"bfextu %d0{1:2},%d1\");\n}\n", "main.c:3: error: in assembly: "},
        {"volatile long double x;\nint main(void)\n{\n    x *= x;\n}\n", "main.c:4: error: long double is not"},
        {"\nchar x[2] __attribute__((aligned(64)));\nint main(void) {}\n", "main.c:2: error: AmigaDOS aligns"},
        {"int x;\n__attribute__((constructor)) static void f(void) { x = 1; }\nint main(void) {}\n",
         "main.c:2: error: constructors"},
        {"\nasm(\".incbin \\\"gone.raw\\\"\");\n", "main.c:2: error: cannot find gone.raw"},
        {"int main(void)\n{\n    asm(\"move.w #1,d0\");\n}\n", "main.c:3: error: in an asm statement a register"},
        {"void (*use)(char *);\nint main(void) {\n    char frame[40]; use(frame);\n    register long base asm(\"a6\") "
         "= *(long *)4;\n"
         "    asm volatile(\"jsr -132(%%a6)\" : : \"r\"(base));\n    use(frame);\n}\n",
         "main.c:4: error: a variable is bound to a6"},
        {"int helper(void) { return 1; }\n", "main.c has no function main"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_c_refused(cases[i][0], cases[i][1]);
    put("main.c", "int twin = 1;\nint main(void) {}\n");
    put("other.c", "\nint twin = 2;\n");
    assert_rastertime_refuses("build main.c --with other.c -o game", "other.c:2: error: twin is also defined");
}

static void a_warning_is_passed_on(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("main.c", "char *p = 1;\nint main(void) {}\n");
    g_autoptr(Program) program = load("main.c", NULL);
    assert_true(g_str_has_prefix(program_caveat(program), "main.c:1: warning: "));
}

static void nothing_outside_the_project_is_used_or_quoted(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("../../outside.h", "#error SECRET\n");
    put("../../outside.s", "SECRET\n");
    put(".hidden.h", "#error SECRET\n");
    assert_int_equal(symlink("../../outside.h", "link.h"), 0);
    g_autofree char *outside = g_canonicalize_filename("../../outside.s", NULL);
    g_autofree char *spelt = g_strdup_printf("asm(\".irp x,bin\\n.inc\\\\x \\\"%s\\\"\\n.endr\");\n", outside);
    g_autofree char *quoted = g_strdup_printf("asm(\".irp x,lude\\n.inc\\\\x \\\"%s\\\"\\n.endr\");\n", outside);
    g_autofree char *relined = g_strdup_printf("#line 1 \"%s\"\nint x = ;\n", outside);
    const char *const sources[] = {"#include \"../../outside.h\"\n",
                                   "#include \"../../OUTSIDE.h\"\n",
                                   "#include \".hidden.h\"\n",
                                   "#include \"link.h\"\n",
                                   "asm(\".incbin \\\"../../outside.s\\\"\");\n",
                                   "asm(\".include \\\"../../outside.s\\\"\");\n",
                                   spelt,
                                   quoted,
                                   relined};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autofree char *source = g_strconcat(sources[i], "int main(void) {}\n", NULL);
        put("main.c", source);
        g_autoptr(GError) error = NULL;
        assert_null(program_load("main.c", NULL, &error));
        assert_null(strstr(error->message, "SECRET"));
        assert_true(i > 4 ||
                    (g_str_has_prefix(error->message, "main.c:1: ") && strstr(error->message, "outside the project")));
    }
}

static void a_missing_compiler_says_what_to_install(G_GNUC_UNUSED void **state)
{
    put("main.c", "int main(void) {}\n");
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", ".", true);
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = program_load("main.c", NULL, &error);
    g_setenv("PATH", path, true);
    assert_null(program);
    assert_non_null(strstr(error->message, "sudo apt install gcc-m68k-linux-gnu"));
}

static void a_disk_runs_with_its_own_files(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("main.c", "#include <serial.h>\nint load(const char *name, char *to);\n"
                  "int main(void) { static char text[9]; load(\"Data/Level\", text); put_text(text); }\n");
    put("load.s", "\txdef _load\n_load:\tmovem.l d2-d3/a6,-(sp)\n\tmove.l 4.w,a6\n\tlea dos(pc),a1\n\tjsr -408(a6)\n"
                  "\tmove.l d0,a6\n\tmove.l 16(sp),d1\n\tmove.l #1005,d2\n\tjsr -30(a6)\n"
                  "\tmove.l d0,d1\n\tmove.l 20(sp),d2\n\tmoveq #8,d3\n\tjsr -42(a6)\n\tmovem.l (sp)+,d2-d3/a6\n\trts\n"
                  "dos:\tdc.b 'dos.library',0\n");
    put("data/level", "old");
    g_autoptr(GBytes) header = contents_of(SOURCE_FOLDER "/tests/guest/serial.h");
    put("serial.h", g_bytes_get_data(header, NULL));
    assert_rastertime_succeeds("build main.c --with load.s -I . --data data -o game.adf");
    put("data/level", "new");
    assert_serial("game.adf", "old");
    assert_serial("main.c --with load.s", "new");
    assert_rastertime_refuses("build main.c --data data -o game", "--data is for a disk");
}

static void a_cleaned_source_finds_the_same_headers(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("once.h", "#pragma once\nstruct once { int member; };\n");
    put("maybe.h", "\n");
    put("named.h", "#include \"once.h\"\n");
    put("main.c", "#include \"once.h\"\n#define NAMED \"named.h\"\n#include NAMED\n"
                  "#if !__has_include(\"maybe.h\")\n#error\n#endif\nint main(void) {\n\u00A0return 0; }\n");
    g_autoptr(Program) program = load("main.c", &(LoadOptions){0});
    assert_non_null(program_label_named(program, "main"));
}

static void chip_that_has_no_effect_is_warned_of(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("art.h", "extern __chip short one[],\n    two[];\n");
    put("main.c", "#include \"art.h\"\nextern __chip short three[];\nstatic struct { short a; } __chip list = {1};\n"
                  "int main(void) { return (int)&list; }\n");
    g_autoptr(Program) program = load("main.c", NULL);
    assert_true(g_str_has_prefix(program_caveat(program), "main.c:3: warning: __chip has no effect here"));
    assert_null(strstr(program_caveat(program), "more)"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(chip_that_has_no_effect_is_warned_of),
        source_test(a_cleaned_source_finds_the_same_headers),
        source_test(lines_and_inlined_functions_are_known),
        source_test(strip_leaves_out_symbols_and_lines),
        source_test(elf_from_another_toolchain_is_read),
        source_test(a_symbol_without_a_name_is_left_out),
        source_test(debug_information_in_another_file_is_not_followed),
        source_test(damaged_elf_is_survived),
        source_test(c_and_assembly_call_each_other),
        source_test(chip_data_goes_to_chip_ram),
        source_test(files_as_people_save_them_build_the_same),
        source_test(errors_have_their_file_and_line),
        source_test(a_warning_is_passed_on),
        source_test(nothing_outside_the_project_is_used_or_quoted),
        source_test(a_missing_compiler_says_what_to_install),
        source_test(a_disk_runs_with_its_own_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
