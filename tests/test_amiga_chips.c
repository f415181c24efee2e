/* The Amiga's chips against values worked out from the hardware manual. */
#include "amiga/amiga.h"
#include "support/amiga_sources.h"

enum { SOURCE = 0x1000, TARGET = 0x2000, LIST = 0x3000, CODE = 0x4000, RESULTS = 0x5000 };
enum { DMA_ON = SETCLR | DMACON_DMAEN };

/* Pairs of a register and a value. */
#define WRITE(board, ...) write_all(board, (const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / 8)
#define POKE(board, at, ...) poke_all(board, at, (const uint16_t[]){__VA_ARGS__}, sizeof(uint16_t[]){__VA_ARGS__} / 2)
#define ASSERT_WORDS(board, at, ...)                                                                                   \
    assert_words(board, at, (const uint16_t[]){__VA_ARGS__}, sizeof(uint16_t[]){__VA_ARGS__} / 2)

static void write_all(Board *board, const uint32_t *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        amiga_write_custom(board, pairs[2 * i], (uint16_t)pairs[2 * i + 1]);
}

static void poke_all(Board *board, uint32_t address, const uint16_t *words, size_t count)
{
    for (uint32_t i = 0; i < count; i++)
        amiga_poke(&board->amiga, address + 2 * i, (const uint8_t[]){(uint8_t)(words[i] >> 8), (uint8_t)words[i]}, 2);
}

static void assert_words(const Board *board, uint32_t address, const uint16_t *words, size_t count)
{
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(amiga_peek_word(&board->amiga, address + 2 * i), words[i]);
}

/* The code starts in supervisor mode, with A5 at the custom chips and A0 at RESULTS, and then spins. */
static Board *running(AmigaConfig config, const char *lines)
{
    g_autofree char *source = g_strconcat(lines, "¦ bra.s *", NULL);
    g_autoptr(Program) program = assemble_lines(source, (LoadOptions){0});
    const Hunk *code = program_executable(program)->hunks;
    Board *board = amiga_new(config);
    amiga_poke(&board->amiga, CODE, code->bytes, code->stored);
    board->amiga.cpu = (M68k){.pc = CODE,
                              .system = SR_SUPERVISOR | SR_MASK,
                              .ir = load_word(code->bytes),
                              .irc = load_word(code->bytes + 2),
                              .a = {[0] = RESULTS, [5] = CUSTOM_BASE, [7] = CODE}};
    return board;
}

static Board *ready_to_blit(void)
{
    Board *board = amiga_new(AMIGA_500);
    WRITE(board, DMACON, DMA_ON | DMACON_BLTEN, BLTAFWM, 0xFFFF, BLTALWM, 0xFFFF, BLTAPTL, SOURCE, BLTDPTL, TARGET);
    return board;
}

static void blit(Board *board, unsigned height, unsigned width)
{
    WRITE(board, BLTSIZE, height << 6 | width);
    assert_true(board->amiga.blitter.busy);
    amiga_run_frame(board);
    assert_false(board->amiga.blitter.active);
    assert_true(board->amiga.interrupts.intreq & INT_BLIT);
}

static void each_minterm_gives_its_truth_table(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = ready_to_blit();
    WRITE(board, BLTADAT, 0xF0F0, BLTBDAT, 0xCCCC, BLTCDAT, 0xAAAA);
    for (uint16_t minterms = 0; minterms <= UINT8_MAX; minterms++) {
        WRITE(board, BLTCON0, BLTCON0_USED | minterms, BLTDPTL, TARGET);
        blit(board, 1, 9);
        for (uint32_t word = 0; word < 9; word++)
            assert_int_equal(amiga_peek_word(&board->amiga, TARGET + 2 * word), minterms * 0x101);
        assert_int_equal(board->amiga.blitter.path.not_zero, minterms != 0);
    }
}

static void a_shift_carries_masked_bits_into_the_next_row(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = ready_to_blit();
    POKE(board, SOURCE, 0x1234, 0x5678, 0xFFFF, 0x9ABC, 0xDEF1);
    WRITE(board, BLTCON0, 0x49F0, BLTAFWM, 0x0FFF, BLTALWM, 0xFF0F, BLTAMOD, 2);
    blit(board, 2, 2);
    ASSERT_WORDS(board, TARGET, 0x0023, 0x4560, 0x80AB, 0xCDE0, 0);
}

static void a_descending_blit_shifts_left(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = ready_to_blit();
    POKE(board, SOURCE, 0x1234, 0x5678, 0x9ABC);
    WRITE(board, BLTCON0, 0x05CC, BLTCON1, 0x4000 | BLTCON1_DESC, BLTBPTL, SOURCE + 4, BLTDPTL, TARGET + 4);
    blit(board, 1, 3);
    ASSERT_WORDS(board, TARGET, 0x2345, 0x6789, 0xABC0);
}

static void fills_keep_or_drop_the_left_edges(void **state G_GNUC_UNUSED)
{
    static const uint16_t fills[][3] = {{BLTCON1_IFE, 0x003F, 0xF018},
                                        {BLTCON1_EFE, 0x001F, 0xF008},
                                        {BLTCON1_IFE | BLTCON1_FCI, 0xFFE0, 0x1FFF},
                                        {BLTCON1_EFE | BLTCON1_FCI, 0xFFE0, 0x0FF7}};
    for (size_t i = 0; i < G_N_ELEMENTS(fills); i++) {
        g_autoptr(Board) board = ready_to_blit();
        POKE(board, SOURCE, 0x0020, 0x1018);
        WRITE(board, BLTCON0, 0x09F0, BLTCON1, fills[i][0] | BLTCON1_DESC, BLTAPTL, SOURCE + 2, BLTDPTL, TARGET + 2);
        blit(board, 1, 2);
        ASSERT_WORDS(board, TARGET, fills[i][1], fills[i][2]);
    }
}

static void a_line_has_all_its_dots_or_one_a_row(void **state G_GNUC_UNUSED)
{
    /* From (2, 0) to (8, 2): the error starts at 4 * 2 - 2 * 6. */
    static const uint16_t lines[][4] = {{0, 0x3000, 0x0E00, 0x0180}, {BLTCON1_SING, 0x2000, 0x0800, 0x0100}};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(Board) board = ready_to_blit();
        WRITE(board, BLTCON0, 0x2BCA, BLTCON1, lines[i][0] | BLTCON1_LINE | BLTCON1_SUD | BLTCON1_SIGN, BLTADAT, 0x8000,
              BLTBDAT, 0xFFFF, BLTAPTL, 0xFFFC, BLTBMOD, 4 * 2, BLTAMOD, 0xFFF0, BLTCMOD, 2, BLTCPTL, TARGET);
        blit(board, 7, 2);
        ASSERT_WORDS(board, TARGET, lines[i][1], lines[i][2], lines[i][3], 0);
    }
}

static void a_blit_can_be_finished_at_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = ready_to_blit();
    WRITE(board, BLTCON0, 0x01FF, BLTSIZE, 0);
    amiga_finish_blit(board);
    assert_false(board->amiga.blitter.active);
    assert_int_equal(amiga_now(&board->amiga), 0);
    ASSERT_WORDS(board, TARGET + 2 * MAX_BLIT_WIDTH * MAX_BLIT_HEIGHT - 2, 0xFFFF, 0);
}

static void the_copper_needs_leave_to_use_the_blitter(void **state G_GNUC_UNUSED)
{
    for (unsigned copcon = 0; copcon <= COPCON_CDANG; copcon += COPCON_CDANG) {
        g_autoptr(Board) board = amiga_new(AMIGA_500);
        POKE(board, LIST, BLTCON0, 0x1234, INTREQ, SETCLR | INT_COPER, 0xFFFF, 0xFFFE);
        WRITE(board, COPCON, copcon, COP1LCL, LIST, DMACON, DMA_ON | DMACON_COPEN);
        amiga_run_frame(board);
        assert_int_equal(board->amiga.blitter.path.con0, copcon ? 0x1234 : 0);
        assert_int_equal(board->amiga.interrupts.intreq & INT_COPER, copcon ? INT_COPER : 0);
    }
}

static void the_copper_reaches_lines_past_255(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = running(AMIGA_500, "wait: btst #4,$1f(a5)¦ beq wait¦ move.l 4(a5),(a0)¦ clr.b 3(a0)");
    POKE(board, LIST, 0xFFDF, 0xFFFE, 0x2007, 0xFFFE, INTREQ, SETCLR | INT_COPER, 0xFFFF, 0xFFFE);
    WRITE(board, COP1LCL, LIST, DMACON, DMA_ON | DMACON_COPEN);
    amiga_run_frame(board);
    ASSERT_WORDS(board, RESULTS, VPOSR_LOF | 1, 0x2000);
}

static void frames_have_the_standard_lengths(void **state G_GNUC_UNUSED)
{
    static const struct {
        bool ntsc;
        uint16_t bplcon0;
        Clock two_frames;
    } standards[] = {
        {false, 0, 142102}, {false, BPLCON0_LACE, 625 * 227}, {true, 0, 119665}, {true, BPLCON0_LACE, 119437}};
    for (size_t i = 0; i < G_N_ELEMENTS(standards); i++) {
        AmigaConfig config = AMIGA_500;
        config.ntsc = standards[i].ntsc;
        g_autoptr(Board) board = amiga_new(config);
        WRITE(board, BPLCON0, standards[i].bplcon0);
        amiga_run_frame(board);
        amiga_run_frame(board);
        const Beam *beam = &board->amiga.beam;
        assert_int_equal(beam->frame_start, standards[i].two_frames);
        BeamPosition at = beam_position(beam, beam->frame_start + (config.ntsc ? 455 : 454) * 50 + 9);
        assert_true(at.line == 100 && at.hpos == 9);
    }
}

static void memory_lies_where_it_is_fitted(void **state G_GNUC_UNUSED)
{
    const char *code = " move.w #1,$100¦ move.w #2,$80100¦ move.w #3,$c00100¦ move.w #4,$200100¦"
                       " move.w $100,(a0)+¦ move.w $ff080100,(a0)+¦ move.w $c00100,(a0)+¦ move.w $200100,(a0)+";
    g_autoptr(Board) plain = running(AMIGA_500, code);
    amiga_run_frame(plain);
    ASSERT_WORDS(plain, RESULTS, 2, 2, 3, 0);
    g_autoptr(Board) expanded = running((AmigaConfig){.chip_size = MEGABYTE, .fast_size = MEGABYTE}, code);
    amiga_run_frame(expanded);
    ASSERT_WORDS(expanded, RESULTS, 1, 2, 0xFFFF, 4);
}

static void controls_show_in_their_registers(void **state G_GNUC_UNUSED)
{
    static const struct {
        Controls controls;
        uint16_t joy0dat, joy1dat, potgor, buttons;
    } cases[] = {
        {{0}, 0, 0, 0x5500, 0xC000},
        {{.buttons = 1 << BUTTON_UP | 1 << BUTTON_FIRE}, 0, 0x0100, 0x5500, 0x4000},
        {{.buttons = 1 << BUTTON_DOWN | 1 << BUTTON_LEFT | 1 << BUTTON_LMB}, 0, 0x0301, 0x5500, 0x8000},
        {{.buttons = 1 << BUTTON_RIGHT | 1 << BUTTON_RMB, .mouse_dx = -2, .mouse_dy = 5},
         0x05FE,
         0x0003,
         0x5100,
         0xC000},
        {{.buttons = 1 << BUTTON_UP2 | 1 << BUTTON_RIGHT2 | 1 << BUTTON_FIRE2}, 0x0103, 0, 0x5500, 0x8000},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Board) board =
            running(AMIGA_500, " move.l $a(a5),(a0)+¦ move.w $16(a5),(a0)+¦ move.b $bfe001,(a0)¦ and.b #$c0,(a0)");
        amiga_set_controls(board, &cases[i].controls);
        amiga_run_frame(board);
        ASSERT_WORDS(board, RESULTS, cases[i].joy0dat, cases[i].joy1dat, cases[i].potgor, cases[i].buttons);
    }
}

static void cia_b_counts_lines_up_to_its_alarm(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board =
        running(AMIGA_500, " move.b #$80,$bfdf00¦ move.b #0,$bfda00¦ move.b #0,$bfd900¦ move.b #100,$bfd800¦"
                           " move.b #0,$bfdf00¦ move.b #0,$bfd800¦ move.b #$84,$bfdd00¦"
                           "wait: btst #5,$1e(a5)¦ beq wait¦ move.b 6(a5),(a0)+¦ move.b $bfd800,(a0)");
    amiga_run_frame(board);
    ASSERT_WORDS(board, RESULTS, 100 << 8 | 100);
}

static void only_a_write_that_needs_aga_halts(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = running(AMIGA_500, " move.w #0,$1fc(a5)¦ move.w #$c00,$106(a5)¦ move.w #$11,$10c(a5)¦"
                                                " move.w #3,$1fc(a5)¦ st (a0)");
    amiga_run_frame(board);
    assert_true(board->amiga.aga.seen);
    assert_string_equal(custom_register_name(board->amiga.aga.reg), "FMODE");
    assert_in_range(board->amiga.aga.address, CODE + 18, CODE + 23);
    ASSERT_WORDS(board, RESULTS, 0);
}

/* The largest blit with priority keeps the CPU off the bus for over three frames. */
static void a_stalled_cpu_loses_no_frame_and_no_row(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) board = running(AMIGA_500, " move.w #0,$58(a5)¦ nop¦ nop¦ nop¦ st (a0)");
    g_autofree Screen *screen = g_new0(Screen, 1);
    WRITE(board, DMACON, DMA_ON | DMACON_BLTEN | DMACON_BLTPRI, BLTCON0, 0x0F00, BLTDPTH, 2, COLOR00, 0x123);
    for (unsigned frame = 1; frame <= 4; frame++) {
        board->screen = frame == 4 ? screen : NULL;
        amiga_run_frame(board);
        assert_int_equal(board->amiga.frames_run, frame);
    }
    assert_int_equal(board->amiga.beam.frame, 4);
    ASSERT_WORDS(board, RESULTS, 0xFF00);
    for (int row = 0; row < SCREEN_ROWS; row++)
        assert_int_equal(screen->pixels[row][100], 0x123);
}

static void a_snapshot_runs_on_as_the_original_does(void **state G_GNUC_UNUSED)
{
    g_autoptr(Board) original = running(AMIGA_500, "again: move.w #99<<6|33,$58(a5)¦busy: btst #6,2(a5)¦ bne busy¦"
                                                   " move.w 6(a5),(a0)+¦ bra again");
    g_autoptr(Board) copy = amiga_new(AMIGA_500);
    WRITE(original, DMACON, DMA_ON | DMACON_BLTEN, BLTCON0, 0x090F, BLTDPTH, 2);
    amiga_run_frame(original);
    memcpy(&copy->amiga, &original->amiga, amiga_size(&original->amiga));
    copy->runs_every_poll = true;
    amiga_run_frame(original);
    amiga_run_frame(copy);
    assert_int_equal(amiga_now(&copy->amiga), amiga_now(&original->amiga));
    assert_memory_equal(copy->amiga.memory, original->amiga.memory, amiga_ram_size(&copy->amiga));
}

/* Any values in any registers, from the CPU and from a copper that runs through noise. */
static void noise_cannot_hang_or_crash_the_machine(void **state G_GNUC_UNUSED)
{
    for (guint32 seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
        AmigaConfig config = AMIGA_500;
        config.ntsc = seed % 2;
        g_autoptr(Board) board = running(config, "again: move.w (a0)+,d0¦ and.w #$1fe,d0¦ move.w (a0)+,(a5,d0.w)¦"
                                                 " tst.w (a5,d0.w)¦ move.w #$83ff,$96(a5)¦ bra again");
        g_autofree Screen *screen = g_new0(Screen, 1);
        board->screen = screen;
        for (uint32_t at = RESULTS; at < RESULTS + 0x10000; at += 4) {
            uint16_t reg = (uint16_t)g_rand_int(rand), value = (uint16_t)g_rand_int(rand);
            POKE(board, at, reg, custom_write_needs_aga(reg & 0x1FE, value) ? 0 : value);
        }
        for (int frame = 0; frame < 5; frame++)
            amiga_run_frame(board);
        assert_int_equal(board->amiga.frames_run, 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_minterm_gives_its_truth_table),
        cmocka_unit_test(a_shift_carries_masked_bits_into_the_next_row),
        cmocka_unit_test(a_descending_blit_shifts_left),
        cmocka_unit_test(fills_keep_or_drop_the_left_edges),
        cmocka_unit_test(a_line_has_all_its_dots_or_one_a_row),
        cmocka_unit_test(a_blit_can_be_finished_at_once),
        cmocka_unit_test(the_copper_needs_leave_to_use_the_blitter),
        source_test(the_copper_reaches_lines_past_255),
        cmocka_unit_test(frames_have_the_standard_lengths),
        source_test(memory_lies_where_it_is_fitted),
        source_test(controls_show_in_their_registers),
        source_test(cia_b_counts_lines_up_to_its_alarm),
        source_test(only_a_write_that_needs_aga_halts),
        source_test(a_stalled_cpu_loses_no_frame_and_no_row),
        source_test(a_snapshot_runs_on_as_the_original_does),
        source_test(noise_cannot_hang_or_crash_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
