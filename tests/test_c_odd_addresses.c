/* Valid C takes no address error, and aligned C pays nothing for that. */
#include "program/c/odd_access.h"
#include "support/c_programs.h"

#include <string.h>

enum { FIELDS = 7, STATEMENTS = 6, CASES = 25 };

static const char *pick(GRand *random, const char *const *choices)
{
    return choices[g_rand_int_range(random, 0, (int32_t)g_strv_length((char **)choices))];
}

#define PICK(...) pick(random, (const char *const[]){__VA_ARGS__, NULL})

static void append_fields(GString *fields, GRand *random)
{
    for (int i = 0; i < FIELDS; i++) {
        if (g_rand_int_range(random, 0, 6) == 0)
            g_string_append_printf(fields, "%s f%d : %d; ", PICK("int", "unsigned"), i,
                                   g_rand_int_range(random, 2, 33));
        else
            g_string_append_printf(fields, "%s f%d; ",
                                   PICK("uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t"),
                                   i);
    }
    g_string_append_printf(fields, "char gap[%d]; short words[3]; int *pointer; float real;",
                           g_rand_int_range(random, 1, 70));
}

/* X, Y and Z stand for fields, and K for a constant. Signed overflow wraps: twins.h asks for that. */
static void append_statement(GString *body, GRand *random)
{
    const char *form = PICK(
        "X = Y;", "X = K;", "X = 0;", "X += K;", "X -= Y;", "X += n;", "X |= K;", "X &= n;", "X ^= Y;", "X = -X;",
        "p->f1 = -p->f1;", "p->f2 = ~p->f2;", "X <<= 1;", "X >>= 1;", "X = Y + Z;", "n += X;", "n -= X >> 8;",
        "n += X >> 16;", "n = (short)n * (short)X;", "n += (uint16_t)X / 7 + Y % 13;", "if (X) n++;",
        "if (X < 0) n *= 3;", "if (X == Y) n += 5;", "if (X > K) n ^= 9; else Y = n;", "if (--X == 0) n = 1;",
        "if ((X += n) < 0) Y = 3;", "if (X & 0x1100) n += 2;", "n += X < Y;", "*p = *q;", "p[1] = q[0];",
        "p->words[n & 1] += q->words[n >> 1 & 1];", "p->words[2] = p->words[n & 1];", "n += *p->pointer;",
        "p->pointer = q->pointer + 1;", "if (n < 0) n = *q->pointer; else if (n) n = *p->pointer + 1;",
        "p->real = -q->real;", "{ T copy[2]; copy[n & 1] = *q; copy[n & 1].f3 += n; *p = copy[n & 1]; }",
        "{ T copy = *p; touch((int)&copy); n += copy.f4; *q = copy; }", "n += by_value(*q).f5;",
        "for (T *at = (T *)p, *from = (T *)q; at < p + 2; at++, from++) at->f0 += from->f6;",
        "for (X = 3; X-- != 0;) n += n + touch(0);", "n += touch(X);", "global = *p; global.f1 += n; *q = global;");
    char subject[8];
    g_snprintf(subject, sizeof subject, "%s->f%d", PICK("p", "q"), g_rand_int_range(random, 0, FIELDS));
    for (; *form; form++) {
        if (*form == 'X')
            g_string_append(body, subject);
        else if (*form == 'Y' || *form == 'Z')
            g_string_append_printf(body, "%s->f%d", PICK("p", "q"), g_rand_int_range(random, 0, FIELDS));
        else if (*form == 'K')
            g_string_append(body, PICK("1", "8", "-3", "300", "0x10000", "0x7F00FF", "0x123456789"));
        else
            g_string_append_c(body, *form);
    }
}

static void append_twin(GString *source, const char *type, const char *qualifier, const char *body)
{
    g_string_append_printf(source,
                           "#define T %s\n#define by_value by_value_%s\n#define global global_%s\n"
                           "T global;\nAPART T by_value(T value) { return value; }\n"
                           "APART int run_%s(%s T *p, %s T *q, int n) { %s return n; }\n"
                           "#undef T\n#undef by_value\n#undef global\n",
                           type, type, type, type, qualifier, qualifier, body);
}

/* The same statements run on a packed struct, at any address, and on its aligned twin. */
static void append_case(GString *source, GRand *random, int number)
{
    g_autoptr(GString) fields = g_string_new(NULL), body = g_string_new(NULL);
    append_fields(fields, random);
    for (int i = 0; i < STATEMENTS; i++)
        append_statement(body, random);
    g_autofree char *packed = g_strdup_printf("Packed%d", number), *plain = g_strdup_printf("Plain%d", number);
    g_string_append_printf(source, "typedef struct __attribute__((packed)) { %s } %s;\ntypedef struct { %s } %s;\n",
                           fields->str, packed, fields->str, plain);
    append_twin(source, packed, PICK("", "", "", "volatile"), body->str);
    append_twin(source, plain, "", body->str);
    g_string_append_printf(source, "CASE(%d)\n", number);
}

static void packed_structs_act_as_their_aligned_twins(G_GNUC_UNUSED void **state)
{
    const char *chosen = g_getenv("RASTERTIME_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(chosen ? (uint32_t)g_ascii_strtoull(chosen, NULL, 10) : 1);
    g_autoptr(GString) source = g_string_new("#include <twins.h>\n");
    for (int i = 0; i < CASES; i++)
        append_case(source, random, i);
    g_string_append(source, "int main(void) {\n");
    for (int i = 0; i < CASES; i++)
        g_string_append_printf(source, "if (!agree%d()) put_hex(%d), put_char(' ');\n", i, i);
    g_string_append(source, "put_text(\"end\");\n}\n");
    put("main.c", source->str);
    assert_serial("main.c", "end");
}

static void bytes_at_odd_addresses_stay_bytes(G_GNUC_UNUSED void **state)
{
    need_cross_compiler();
    put("odd.s", "\txdef _odd\n\tsection data,data\n\tdc.b 0\n_odd:\tdc.b 1,2,3,4,5,6,7,8,9\n");
    put("main.c",
        "#include <serial.h>\n#define APART __attribute__((noipa))\n"
        "extern uint8_t odd[];\n"
        "typedef struct { uint8_t r, g, b, a; } Colour;\n"
        "typedef struct __attribute__((packed)) { uint32_t value; } Long;\n"
        "APART void fill(uint8_t *p) { p[0] = 1; p[1] = 2; p[2] = 3; p[3] = 4; }\n"
        "APART uint32_t join(uint8_t *p) { return p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }\n"
        "APART int is_dark(Colour *c) { return c->r == 1 && c->g == 2; }\n"
        "APART Colour swap(Colour *a, Colour b) { Colour old = *a; *a = b; return old; }\n"
        "APART void slide(uint8_t *p) { uint32_t v = ((Long *)p)->value; ((Long *)(p + 1))->value = v; }\n"
        "APART void far(uint8_t *p, int i) { ((Long *)(p + 32766))->value += ((Long *)(p + i + 126))->value; }\n"
        "int main(void) {\n"
        "    static uint8_t room[33000];\n"
        "    struct { char pad; char name[7]; } local = {0, \"abcdef\"};\n"
        "    put_hex(((Long *)odd)->value);\n"
        "    fill(room + 1), put_hex(join(room + 1) + is_dark((Colour *)(room + 1)));\n"
        "    put_hex(swap((Colour *)(room + 1), *(Colour *)(odd + 2)).a), slide(room + 1), put_hex(join(room + 2));\n"
        "    __builtin_memcpy(room + 129, local.name, 6), far(room + 1, 2), put_hex(join(room + 32767));\n"
        "}\n");
    assert_serial("main.c --with odd.s", "01020304"
                                         "01020305"
                                         "00000004"
                                         "03040506"
                                         "61626364");
}

/* A byte written to a chip register lands in both its halves, so only a whole word sets these bits alone. */
static void a_packed_volatile_register_is_written_whole(G_GNUC_UNUSED void **state)
{
    put("main.c",
        "#include <serial.h>\n"
        "typedef volatile struct __attribute__((packed)) { char a[0x10]; uint16_t adkconr; char b[0x8C]; uint16_t "
        "adkcon; } Custom;\n"
        "__attribute__((noipa)) int try(Custom *c) { c->adkcon = 0x7FFF; c->adkcon = 0x8211; return c->adkconr; }\n"
        "int main(void) { put_hex(try((Custom *)0xDFF000)); }\n");
    assert_serial("main.c", "00000211");
}

static char *rewritten(const char *rtl, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GHashTable) even_symbols = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(even_symbols, "table");
    OddAccesses accesses = {g_string_new(NULL), even_symbols, 0};
    RtlInsn insn = rtl_read(rtl);
    bool is_safe = odd_access_append(&accesses, lines, &insn);
    return g_string_free(accesses.output, !is_safe);
}

#define ALIGNED(reg) "(mem:SI (reg:SI 8 %" reg ") [1 *p+0 S4 A16])"
#define UNALIGNED(reg) "(mem:SI (reg:SI 8 %" reg ") [1 *p+0 S4 A8])"

static void what_is_known_to_be_even_is_left_alone(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {ALIGNED("a0"), "\tmove.l 1(%a0),%d0\n"},    {UNALIGNED("sp"), "\tmove.l %d2,-(%sp)\n"},
        {UNALIGNED("a6"), "\tmove.w -6(%fp),%d0\n"}, {UNALIGNED("d0"), "\tmove.w .L12(%pc,%d0.l),%d0\n"},
        {"(mem:HI [0 S2 A8])", "\tclr.w table+2\n"}, {"(mem/v:HI [0 S2 A8])", "\tmove.w %d0,14676352\n"},
        {UNALIGNED("a0"), "\tlea (3,%a0),%a1\n"},    {UNALIGNED("a0"), "\tbtst #3,1(%a0)\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = rewritten(cases[i][0], cases[i][1]);
        assert_string_equal(result, cases[i][1]);
    }
    g_autofree char *named = rewritten("(mem:SI (reg:SI 8 %a0) [1 MEM[(member *)p]+0 S4 A16])", "\ttst.l (%a0)");
    assert_string_equal(named, "\ttst.l (%a0)\n");
    g_autofree char *mixed = rewritten(ALIGNED("a1") UNALIGNED("a0"), "\tmove.l (%a0),(%a1)");
    assert_true(g_str_has_suffix(mixed, "\tmove.l (%sp)+,(%a1)\n"));
}

static void flags_that_are_tested_later_are_kept(G_GNUC_UNUSED void **state)
{
    g_autofree char *live = rewritten(UNALIGNED("a0"), "\tmove.l (%a0),%a1\n\tlea (4,%a0),%a0\n\tjhi .L1");
    g_autofree char *dead = rewritten(UNALIGNED("a0"), "\tmove.l (%a0),%a1\n\ttst.l %d0\n\tjne .L1");
    assert_non_null(strstr(live, "__store_flags"));
    assert_null(strstr(dead, "__store_flags"));
    assert_null(rewritten(UNALIGNED("a0"), "\tmovem.l (%a0),#12"));
}

static void append_form(GString *source, const char *name, size_t number, const char *code)
{
    g_autofree char *labelled = g_strdup_printf(".L%zu", number);
    g_autoptr(GString) own = g_string_new(code);
    g_string_replace(own, ".L", labelled, 0);
    g_autofree char *quoted = g_strescape(own->str, NULL);
    g_string_append_printf(source,
                           "Form %s%zu;\nasm(\"%s%zu: movem.l %%d2/%%a2-%%a3,-(%%sp)\\n move.l 16(%%sp),%%a3\\n"
                           " movem.l (%%a3),%%d0-%%d2/%%a0-%%a2\\n move.w %%d0,%%ccr\\n%s\\n move.w %%sr,%%d0\\n"
                           " movem.l %%d0-%%d2/%%a0-%%a2,(%%a3)\\n movem.l (%%sp)+,%%d2/%%a2-%%a3\\n rts\");\n",
                           name, number, name, number, quoted);
}

/* gcc makes some of these forms rarely, and seldom tests the flags after them. */
static void each_form_acts_as_it_did(G_GNUC_UNUSED void **state)
{
    static const char *const forms[] = {
        "move.l (%a0),%a2",  "add.w -(%a0),%a2",     "cmp.l (%a0)+,%a2",    "move.w 2(%a0,%d2.l),%d1",
        "move.l %d1,-(%a0)", "move.l (%a0)+,(%a1)+", "move.l (%a0),2(%a0)", "move.w -(%a0),-4(%a1,%d2.w)",
        "clr.l (%a0)+",      "add.l %d1,(%a0)+",     "sub.w %d1,-(%a0)",    "subq.l #1,-2(%a0,%d2.l)",
        "neg.l 4(%a0)",      "not.w (%a0)",          "eor.l %d1,(%a1)",     "roxl.w (%a0)",
        "cmp.w #-1,(%a0)",   "cmpm.l (%a0)+,(%a1)+", "tst.l -(%a1)",        "muls.w (%a0),%d1",
    };
    static const char *const memories[] = {"(mem:SI [0 S4 A8])", "(mem/v:SI [0 S4 A8])"};
    g_autoptr(GString) source = g_string_new("#include <forms.h>\n"), calls = g_string_new(NULL);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(forms); i++) {
        g_autofree char *lines = g_strconcat("\t", forms[i / 2], "\n\tjhi .L1", NULL);
        g_autofree char *code = rewritten(memories[i % 2], lines);
        append_form(source, "original", i, forms[i / 2]);
        append_form(source, "rewritten", i, code);
        g_string_append_printf(calls, "compare(\"%s; \", original%zu, rewritten%zu);\n", forms[i / 2], i, i);
    }
    g_string_append_printf(source, "int main(void) { %s put_text(\"end\"); }\n", calls->str);
    put("main.c", source->str);
    assert_serial("main.c", "end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(packed_structs_act_as_their_aligned_twins),
        source_test(bytes_at_odd_addresses_stay_bytes),
        source_test(a_packed_volatile_register_is_written_whole),
        source_test(each_form_acts_as_it_did),
        cmocka_unit_test(what_is_known_to_be_even_is_left_alone),
        cmocka_unit_test(flags_that_are_tested_later_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
