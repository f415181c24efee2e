/* The 68000, where the public vectors say nothing or are not at hand. Times are from Motorola's user's manual. */
#include "amiga/m68k/decode.h"
#include "amiga/m68k/disassemble.h"
#include "support/flat_68000.h"
#include "support/test.h"

#include <string.h>

enum { CODE = 0x1000, HANDLERS = 0x2000, DATA = 0x4000, USER_STACK = 0x7000, SYSTEM_STACK = 0x8000, NOP = 0x4E71 };

static Flat68000 flat;

static void set_word(uint32_t address, uint32_t value)
{
    flat.ram[address] = (uint8_t)(value >> 8);
    flat.ram[address + 1] = (uint8_t)value;
}

static uint32_t word_at(uint32_t address)
{
    return (uint32_t)(flat.ram[address] << 8 | flat.ram[address + 1]);
}

static uint32_t handler_of(unsigned vector)
{
    return HANDLERS + 8 * vector;
}

/* Every handler is NOPs. */
static void start(unsigned sr, const uint16_t words[M68K_MAX_WORDS])
{
    memset(&flat, 0, offsetof(Flat68000, ram) + SYSTEM_STACK);
    for (uint32_t address = CODE; address < DATA; address += 2)
        set_word(address, NOP);
    for (unsigned vector = 0; vector < VECTOR_COUNT; vector++)
        set_word(4 * vector + 2, handler_of(vector));
    for (unsigned i = 0; i < M68K_MAX_WORDS; i++)
        set_word(CODE + 2 * i, words[i]);
    flat.cpu = (M68k){.pc = CODE, .ir = words[0], .irc = words[1], .other_sp = SYSTEM_STACK};
    flat.cpu.a[0] = flat.cpu.a[1] = DATA;
    flat.cpu.a[7] = USER_STACK;
    m68k_set_sr(&flat.cpu, sr);
}
#define START(sr, ...) start(sr, (const uint16_t[M68K_MAX_WORDS]){__VA_ARGS__})

static void assert_exception(unsigned vector, unsigned stacked_sr, uint32_t stacked_pc)
{
    assert_int_equal(flat.cpu.pc, handler_of(vector));
    assert_int_equal(flat.cpu.system & (SR_SUPERVISOR | SR_TRACE), SR_SUPERVISOR);
    assert_int_equal(word_at(flat.cpu.a[7]), stacked_sr);
    assert_int_equal(word_at(flat.cpu.a[7] + 4), stacked_pc);
}

static void instructions_read_and_take_as_the_manual_says(void **state)
{
    (void)state;
    static const struct {
        uint16_t words[M68K_MAX_WORDS];
        const char *text;
        unsigned bytes, clocks;
    } examples[] = {
        {{0x70FF}, "moveq #-1,d0", 2, 4},
        {{0x22D8}, "move.l (a0)+,(a1)+", 2, 20},
        {{0x3330, 0x18FE}, "move.w -2(a0,d1.l),-(a1)", 4, 18},
        {{0x23FC, 1, 2, 0, 0x4000}, "move.l #$10002,$004000", 10, 28},
        {{0x207A, 0x0010}, "movea.l $001012(pc),a0", 4, 16},
        {{0x4A78, 0x4000}, "tst.w $4000.w", 4, 12},
        {{0x48E7, 0xF8C6}, "movem.l d0-d4/a0-a1/a5-a6,-(a7)", 4, 80},
        {{0x4CA8, 0x0181, 0x0020}, "movem.w $20(a0),d0/d7/a0", 6, 28},
        {{0x01C8, 0x0002}, "movep.l d0,2(a0)", 4, 24},
        {{0xD081}, "add.l d1,d0", 2, 8},
        {{0xD388}, "addx.l -(a0),-(a1)", 2, 30},
        {{0xC101}, "abcd d1,d0", 2, 6},
        {{0x5088}, "addq.l #8,a0", 2, 8},
        {{0x4290}, "clr.l (a0)", 2, 20},
        {{0xE188}, "lsl.l #8,d0", 2, 24},
        {{0xE270}, "roxr.w d1,d0", 2, 6},
        {{0xE7D0}, "rol.w (a0)", 2, 12},
        {{0x0880, 0x001F}, "bclr #$1F,d0", 4, 14},
        {{0xC0FC, 0xFFFF}, "mulu.w #$FFFF,d0", 4, 74},
        {{0xC1FC, 0x5555}, "muls.w #$5555,d0", 4, 74},
        {{0x80FC, 0x0001}, "divu.w #1,d0", 4, 140},
        {{0x66FE}, "bne.s $001000", 2, 10},
        {{0x6700, 0x0100}, "beq.w $001102", 4, 12},
        {{0x6100, 0x0100}, "bsr.w $001102", 4, 18},
        {{0x51C8, 0xFFFE}, "dbf d0,$001000", 4, 14},
        {{0x56C0}, "sne d0", 2, 6},
        {{0x4EA8, 0xFDD8}, "jsr -$228(a0)", 4, 18},
        {{0x4E56, 0xFFF8}, "link a6,#-8", 4, 16},
        {{0x023C, 0x00FE}, "andi.b #$FE,ccr", 4, 20},
        {{0x4E4F}, "trap #15", 2, 34},
        {{0x4E7A}, "dc.w $4E7A", 2, 34},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        char text[M68K_TEXT_SIZE];
        assert_int_equal(m68k_disassemble(CODE, examples[i].words, text), examples[i].bytes);
        assert_string_equal(text, examples[i].text);
        start(0, examples[i].words);
        flat_run(&flat);
        if (flat.clock != examples[i].clocks)
            fail_msg("%s takes %u clocks, not %u", text, (unsigned)flat.clock, examples[i].clocks);
    }
}

/* Every opcode has a handler, and one that does not jump ends where the disassembler says. */
static void every_opcode_runs_to_its_length(void **state)
{
    (void)state;
    unsigned valid = 0;
    START(0, NOP);
    for (unsigned opcode = 0; opcode <= UINT16_MAX; opcode++) {
        const uint16_t words[M68K_MAX_WORDS] = {(uint16_t)opcode};
        char text[M68K_TEXT_SIZE];
        unsigned bytes = m68k_disassemble(CODE, words, text);
        M68kOperation operation = m68k_decode(words[0]).operation;
        valid += !g_str_has_prefix(text, "dc.w");
        flat.cpu = (M68k){.pc = CODE, .ir = words[0], .system = SR_SUPERVISOR};
        flat_run(&flat);
        if (!flat.cpu.fault.vector && (operation < M68K_BRA || operation > M68K_RTE))
            assert_int_equal(flat.cpu.pc, CODE + bytes);
    }
    assert_int_equal(valid, 45816);
}

static void an_interrupt_takes_44_clocks_and_raises_the_mask(void **state)
{
    (void)state;
    START(0x0204, NOP, NOP);
    flat.level = 2;
    flat_run(&flat);
    assert_int_equal(flat.cpu.pc, CODE + 2);
    flat.level = 3;
    flat_run(&flat);
    assert_exception(VECTOR_AUTOVECTOR + 3, 0x0204, CODE + 2);
    assert_int_equal(flat.clock, 4 + 44);
    assert_int_equal(m68k_interrupt_mask(&flat.cpu), 3);
    assert_int_equal(flat.cpu.other_sp, USER_STACK);
}

/* MULU prefetches first and DIVU last, so only the division sees a request that comes while it works. */
static void interrupts_are_sampled_at_the_last_prefetch(void **state)
{
    (void)state;
    for (int divides = 0; divides < 2; divides++) {
        START(0, divides ? 0x80C1 : 0xC0C1, NOP, NOP);
        flat.cpu.d[1] = 1;
        flat.level = 1;
        flat.level_at = 10;
        for (int i = 0; i < (divides ? 2 : 3); i++)
            flat_run(&flat);
        assert_exception(VECTOR_AUTOVECTOR + 1, SR_ZERO, CODE + (divides ? 2 : 4));
    }
}

static void level_7_interrupts_once_through_any_mask(void **state)
{
    (void)state;
    START(0x2700, NOP);
    flat.level = 7;
    flat_run(&flat);
    assert_exception(VECTOR_AUTOVECTOR + 7, 0x2700, CODE);
    flat_run(&flat);
    assert_int_equal(flat.cpu.pc, handler_of(VECTOR_AUTOVECTOR + 7) + 2);
}

static void stop_waits_for_an_interrupt(void **state)
{
    (void)state;
    START(0x2700, 0x4E72, 0x2100);
    flat.level = 2;
    flat.level_at = 100;
    while (flat.clock < 100)
        flat_run(&flat);
    assert_int_equal(flat.cpu.activity, M68K_STOPPED);
    flat_run(&flat);
    assert_exception(VECTOR_AUTOVECTOR + 2, 0x2100, CODE + 4);
    assert_int_equal(flat.cpu.activity, M68K_RUNNING);
}

static void lowering_the_mask_ends_a_run(void **state)
{
    (void)state;
    START(0x2700, 0x46FC, 0x2000, NOP);
    flat.level = 1;
    flat.due_at = 1000;
    flat_run(&flat);
    flat_run(&flat);
    assert_exception(VECTOR_AUTOVECTOR + 1, 0x2000, CODE + 4);
}

static void trace_follows_each_completed_instruction(void **state)
{
    (void)state;
    START(SR_TRACE, NOP, NOP);
    flat.due_at = 1000;
    flat_run(&flat);
    flat_run(&flat);
    assert_exception(VECTOR_TRACE, SR_TRACE, CODE + 2);
    assert_int_equal(flat.clock, 4 + 34);

    START(SR_TRACE, 0x4E40);
    flat_run(&flat);
    flat_run(&flat);
    assert_exception(VECTOR_TRACE, SR_SUPERVISOR, handler_of(VECTOR_TRAP));

    START(SR_TRACE, 0x4AFC);
    flat_run(&flat);
    assert_exception(VECTOR_ILLEGAL, SR_TRACE, CODE);
    flat_run(&flat);
    assert_int_equal(flat.cpu.pc, handler_of(VECTOR_ILLEGAL) + 2);
}

static void division_by_zero_traps_after_the_instruction(void **state)
{
    (void)state;
    START(0, 0x81FC, 0);
    flat_run(&flat);
    assert_exception(VECTOR_ZERO_DIVIDE, SR_ZERO, CODE + 4);
    assert_int_equal(flat.clock, 38 + 4);
}

static void an_address_error_is_recorded_and_a_second_halts(void **state)
{
    (void)state;
    START(0, 0x3028, 1);
    flat_run(&flat);
    assert_int_equal(flat.cpu.pc, handler_of(VECTOR_ADDRESS_ERROR));
    assert_int_equal(flat.cpu.a[7], SYSTEM_STACK - 14);
    assert_int_equal(flat.cpu.fault.access, DATA + 1);
    assert_int_equal(flat.cpu.fault.instruction, CODE);

    START(0, 0x4E40);
    flat.cpu.other_sp = SYSTEM_STACK + 1;
    flat_run(&flat);
    assert_int_equal(flat.cpu.activity, M68K_HALTED);

    START(0, 0x4E40);
    set_word(4 * VECTOR_TRAP + 2, 1);
    flat_run(&flat);
    assert_int_equal(flat.cpu.pc, handler_of(VECTOR_ADDRESS_ERROR));
}

static void a_prefetched_word_is_past_changing(void **state)
{
    (void)state;
    START(0, 0x3080, 0x7201, NOP); /* move.w d0,(a0); moveq #1,d1 */
    flat.cpu.a[0] = CODE + 2;
    flat.cpu.d[0] = 0x7202;
    flat_run(&flat);
    flat_run(&flat);
    assert_int_equal(flat.cpu.d[1], 1);
}

static void later_instructions_are_named(void **state)
{
    (void)state;
    assert_string_equal(m68k_later_instruction(0x4E7A)->processor, "68010");
    assert_string_equal(m68k_later_instruction(0xE9C0)->mnemonic, "bfextu");
    assert_string_equal(m68k_later_instruction(0xF200)->processor, "68881");
    assert_string_equal(m68k_later_instruction(0x61FF)->processor, "68020");
    assert_null(m68k_later_instruction(0x4AFC));
    assert_null(m68k_later_instruction(NOP));
    assert_string_equal(m68k_vector_name(VECTOR_TRAP + 15), "TRAP #15");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instructions_read_and_take_as_the_manual_says),
        cmocka_unit_test(every_opcode_runs_to_its_length),
        cmocka_unit_test(an_interrupt_takes_44_clocks_and_raises_the_mask),
        cmocka_unit_test(interrupts_are_sampled_at_the_last_prefetch),
        cmocka_unit_test(level_7_interrupts_once_through_any_mask),
        cmocka_unit_test(stop_waits_for_an_interrupt),
        cmocka_unit_test(lowering_the_mask_ends_a_run),
        cmocka_unit_test(trace_follows_each_completed_instruction),
        cmocka_unit_test(division_by_zero_traps_after_the_instruction),
        cmocka_unit_test(an_address_error_is_recorded_and_a_second_halts),
        cmocka_unit_test(a_prefetched_word_is_past_changing),
        cmocka_unit_test(later_instructions_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
