/* The vcs.h and macro.h that we ship. */
#include "support/sources.h"

#define HEADERS " processor 6502\n include \"vcs.h\"\n include \"macro.h\"\n org $F000\n"

static void registers_are_at_their_addresses(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(
        HEADERS " .byte VSYNC,VBLANK,WSYNC,RSYNC,NUSIZ0,NUSIZ1,COLUP0,COLUP1,COLUPF,COLUBK,CTRLPF,REFP0,REFP1\n"
                " .byte PF0,PF1,PF2,RESP0,RESP1,RESM0,RESM1,RESBL,AUDC0,AUDC1,AUDF0,AUDF1,AUDV0,AUDV1,GRP0,GRP1\n"
                " .byte ENAM0,ENAM1,ENABL,HMP0,HMP1,HMM0,HMM1,HMBL,VDELP0,VDELP1,VDELBL,RESMP0,RESMP1\n"
                " .byte HMOVE,HMCLR,CXCLR\n"
                " .byte CXM0P,CXM1P,CXP0FB,CXP1FB,CXM0FB,CXM1FB,CXBLPF,CXPPMM,INPT0,INPT1,INPT2,INPT3,INPT4,INPT5\n");
    enum { WRITE_REGISTERS = 45, READ_REGISTERS = 14 };
    size_t size;
    const uint8_t *image = program_image(program, &size);
    assert_int_equal(size, WRITE_REGISTERS + READ_REGISTERS);
    for (size_t i = 0; i < size; i++)
        assert_int_equal(image[i], i % WRITE_REGISTERS);
    assert_assembles_to(HEADERS " .word SWCHA,SWACNT,SWCHB,SWBCNT,INTIM,TIMINT,TIM1T,TIM8T,TIM64T,T1024T\n",
                        "80 02 81 02 82 02 83 02 84 02 85 02 94 02 95 02 96 02 97 02");
}

static void the_tia_can_be_moved(G_GNUC_UNUSED void **state)
{
    assert_assembles_to("TIA_BASE_ADDRESS = $40\n" HEADERS " .byte WSYNC,INPT4\n", "42 4c");
    assert_assembles_to("TIA_BASE_READ_ADDRESS = $30\n" HEADERS " .byte WSYNC,INPT4\n", "02 3c");
}

static void sleep_takes_the_cycles_asked(G_GNUC_UNUSED void **state)
{
    assert_assembles_to(HEADERS " SLEEP 2\n", "ea");
    assert_assembles_to(HEADERS " SLEEP 3\n", "04 00");
    assert_assembles_to(HEADERS " SLEEP 10-4\n", "ea ea ea");
    assert_assembles_to("NO_ILLEGAL_OPCODES = 1\n" HEADERS " SLEEP 7\n", "24 00 ea ea");
    assert_source_refused(HEADERS " SLEEP 1\n", "main.asm:5: error: SLEEP needs 2 cycles or more");
}

static void the_other_macros_give_the_customary_code(G_GNUC_UNUSED void **state)
{
    assert_assembles_to(HEADERS " VERTICAL_SYNC\n", "a9 0e 85 02 85 00 4a d0 f9");
    assert_assembles_to(HEADERS " CLEAN_START\n", "78 d8 ab 00 a8 ca 9a 48 d0 fb");
    assert_assembles_to("NO_ILLEGAL_OPCODES = 1\n" HEADERS " CLEAN_START\n", "78 d8 a2 00 8a a8 ca 9a 48 d0 fb");
    assert_assembles_to(HEADERS " SET_POINTER $80+2, Table+1\nTable\n", "a9 09 85 82 a9 f0 85 83");
    assert_assembles_to(HEADERS " nop\n BOUNDARY 3\n BOUNDARY 3\n nop\n", "ea 00 00 ea");
    assert_assembles_to(HEADERS " org $F0FD\n nop\n BOUNDARY 100\n nop\n", "ea 00 00 ea");
    assert_assembles_to(HEADERS " org $F0FE\n nop\n BOUNDARY 0\n nop\n", "ea 00 ea");
}

static void shipped_lines_are_marked(G_GNUC_UNUSED void **state)
{
    g_autoptr(Program) program = load_source(HEADERS " SLEEP 2\n");
    const SourceLine *line = program_line_at(program, 0);
    assert_true(line->shipped);
    assert_string_equal(line->file, "<macro.h>");
    assert_false(line->caller->shipped);
    assert_int_equal(line->caller->number, 5);
}

static void the_projects_own_copies_win(G_GNUC_UNUSED void **state)
{
    assert_assembles_to(" processor 6502\n include \"..\\dasm\\VCS.H\"\n org 0\n .byte WSYNC\n", "02");
    put("VCS.H", "WSYNC = $42\n");
    assert_assembles_to(HEADERS " .byte WSYNC\n", "42");
}

static void the_timer_macros_leave_a_margin(G_GNUC_UNUSED void **state)
{
    assert_assembles_to(HEADERS " include \"xmacro.h\"\n TIMER_SETUP 37\n TIMER_WAIT\n",
                        "a9 2b 85 02 8d 96 02 ad 84 02 d0 fb 85 02");
    /* 28 lines are 33 ticks and 3 cycles. */
    assert_assembles_to(HEADERS " include \"xmacro.h\"\n TIMER_SETUP 28\n", "a9 20 85 02 8d 96 02");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(registers_are_at_their_addresses), source_test(the_tia_can_be_moved),
        source_test(sleep_takes_the_cycles_asked),     source_test(the_other_macros_give_the_customary_code),
        source_test(shipped_lines_are_marked),         source_test(the_projects_own_copies_win),
        source_test(the_timer_macros_leave_a_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
