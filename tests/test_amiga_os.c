/* The system's calls, as programs make them. Offsets are given as numbers, from the system's own include files. */
#include "amiga/amiga.h"
#include "support/sources.h"
#include "target/folder_volume.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A failed EXPECT is an illegal instruction. */
static const char prelude[] = "CALL macro\n jsr -\\1(a6)\n endm\n"
                              "ASSURE macro\n b\\1.s *+4\n illegal\n endm\n"
                              "EXPECT macro\n cmp.\\0 #\\1,\\2\n ASSURE eq\n endm\n"
                              "STRING macro\n bsr.w s\\@\n dc.b \\1,0\n even\ns\\@ move.l (sp)+,\\2\n endm\n"
                              "OPEN macro\n move.l 4.w,a6\n STRING \\1,a1\n moveq #0,d0\n CALL 552\n ASSURE ne\n"
                              " move.l d0,a6\n endm\n"
                              "FILE macro\n STRING \\1,d1\n move.l #1005,d2\n CALL 30\n endm\n"
                              "ALLOC macro\n move.l #\\1,d0\n move.l #\\2,d1\n CALL 198\n endm\n"
                              "FREE macro\n move.l \\1,a1\n move.l #\\2,d0\n CALL 210\n endm\n"
                              "PAUSE macro\n move.w #\\1,d7\np\\@ dbf d7,p\\@\n endm\n"
                              " section main,code\n move.l 4.w,a6\n";

typedef struct {
    Program *program;
    Board *board;
    uint32_t addresses[8];
    GString *console;
    GError *error;
    unsigned frames;
} Run;

static void run_clear(Run *run)
{
    run->board->volume->free(run->board->volume);
    amiga_free(run->board);
    program_free(run->program);
    g_string_free(run->console, true);
    g_clear_error(&run->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static void print(Board *board, const uint8_t *text, uint32_t size)
{
    g_string_append_len(board->owner, (const char *)text, size);
}

/* Runs `code` until the program stops. `rest` follows its RTS. */
static Run run_on(AmigaConfig config, const char *code, const char *rest)
{
    enum { MAX_FRAMES = 60 };
    g_autofree char *source = g_strconcat(prelude, code, " moveq #0,d0\n rts\n", rest, NULL);
    put("main.s", source);
    Run run = {.program = load("main.s", &(LoadOptions){.platform = PLATFORM_AMIGA500}),
               .board = amiga_new(config),
               .console = g_string_new(NULL)};
    run.board->volume = folder_volume_new(".", NULL);
    run.board->print = print;
    run.board->owner = run.console;
    if (amiga_boot(run.board, program_executable(run.program), run.addresses, &run.error))
        for (; run.frames < MAX_FRAMES && run.board->amiga.os.stop.kind == OS_RUNNING; run.frames++)
            amiga_run_frame(run.board);
    return run;
}

static void assert_exited(const Run *run)
{
    const OsStop *stop = &run->board->amiga.os.stop;
    assert_null(run->error);
    if (stop->kind != OS_EXITED || stop->exit_code)
        fail_msg("at offset $%X: %s", stop->address - run->addresses[0], stop->text);
}

static void assert_passes(const char *code, const char *rest)
{
    g_auto(Run) run = run_on(AMIGA_500, code, rest);
    assert_exited(&run);
}

/* The code labels the instruction to blame as `here`. */
static void assert_stops(const char *code, OsStopKind kind, const char *text)
{
    g_auto(Run) run = run_on(AMIGA_500, code, "");
    const OsStop *stop = &run.board->amiga.os.stop;
    assert_string_equal(stop->text, text);
    assert_int_equal(stop->kind, kind);
    assert_int_equal(stop->address, run.addresses[0] + program_label_named(run.program, "here")->offset);
    assert_int_equal(run.board->amiga.cpu.activity, M68K_HALTED);
}

static void a_false_expectation_is_noticed(void **state)
{
    (void)state;
    g_auto(Run) run = run_on(AMIGA_500, " EXPECT.l 2,d0\n", "");
    assert_int_equal(run.board->amiga.os.stop.fault.vector, VECTOR_ILLEGAL);
}

static void hunks_go_to_the_best_memory_and_are_relocated(void **state)
{
    (void)state;
    static const struct {
        AmigaConfig config;
        uint32_t code, data;
    } machines[] = {
        {{512 << 10, 512 << 10, 0, false}, 0xC10008, 0x10008},
        {{512 << 10, 512 << 10, 1 << 20, false}, 0x210008, 0x10008},
        {{512 << 10, 0, 1 << 20, true}, 0x210008, 0x10008},
        {{1 << 20, 0, 0, false}, 0x1008 + 0xC000, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        g_auto(Run) run = run_on(machines[i].config, " move.l pointer,a0\n EXPECT.l $12345678,(a0)\n",
                                 "value dc.l $12345678\n section chip,data_c\npointer dc.l value\n");
        assert_exited(&run);
        assert_int_equal(run.addresses[0], machines[i].code);
        assert_true(machines[i].data ? run.addresses[1] == machines[i].data : run.addresses[1] < 0x10000);
    }
}

static void chip_ram_can_be_filled_but_not_overfilled(void **state)
{
    (void)state;
    assert_passes("", " section chip,bss_c\n ds.b 520184\n");
    g_auto(Run) run = run_on(AMIGA_500, "", " section chip,bss_c\n ds.b 520184+1000\n");
    assert_string_equal(run.error->message,
                        "the program is too big for chip RAM by 1000 bytes: it needs 521192, and 520192 are free");
}

static void the_machine_is_as_the_system_leaves_it(void **state)
{
    (void)state;
    assert_passes(" EXPECT.l 1,d0\n EXPECT.b 10,(a0)\n move.w sr,d0\n and.w #$ff00,d0\n ASSURE eq\n"
                  " EXPECT.w $4020,$dff01c\n move.w $dff002,d0\n and.w #$7ff,d0\n EXPECT.w $3d0,d0\n"
                  " EXPECT.w 0,296(a6)\n EXPECT.b 50,530(a6)\n"
                  " sub.l a1,a1\n CALL 294\n cmp.l 276(a6),d0\n ASSURE eq\n move.l d0,a2\n tst.l 172(a2)\n ASSURE ne\n"
                  " lea 92(a2),a0\n CALL 372\n ASSURE eq\n"
                  " move.l 156(a6),d6\n lea 378(a6),a0\n STRING 'graphics.library',a1\n CALL 276\n cmp.l d0,d6\n"
                  " ASSURE eq\n OPEN 'graphics.library'\n cmp.l a6,d6\n ASSURE eq\n"
                  " move.l 38(a6),a0\n EXPECT.l $01000200,(a0)\n"
                  " move.l 34(a6),d5\n ASSURE ne\n sub.l a1,a1\n CALL 222\n EXPECT.l 0,34(a6)\n"
                  " CALL 456\n CALL 228\n CALL 462\n CALL 270\n EXPECT.b 0,$dff006\n"
                  " PAUSE 1000\n CALL 384\n EXPECT.w 22,d0\n OPEN 'intuition.library'\n CALL 78\n CALL 390\n",
                  "");
}

static void memory_is_handed_out_and_taken_back(void **state)
{
    (void)state;
    assert_passes(" moveq #2,d1\n CALL 216\n move.l d0,d7\n"
                  " ALLOC 100,2\n ASSURE ne\n EXPECT.l $10000,d0\n move.l d0,a2\n move.l #-1,96(a2)\n"
                  " move.l a2,a1\n CALL 534\n EXPECT.l 3,d0\n"
                  " ALLOC 8,2\n EXPECT.l $10068,d0\n FREE a2,100\n"
                  " ALLOC 100,$10002\n EXPECT.l $10000,d0\n EXPECT.l 0,96(a2)\n"
                  " FREE #$10020,16\n FREE #$10000,32\n FREE #$10030,64\n"
                  " ALLOC 600000,2\n ASSURE eq\n ALLOC -1,0\n ASSURE eq\n ALLOC 0,0\n ASSURE eq\n"
                  " move.l #$70000,a1\n moveq #64,d0\n CALL 204\n EXPECT.l $70000,d0\n"
                  " move.l #$70020,a1\n moveq #8,d0\n CALL 204\n ASSURE eq\n FREE #$70000,64\n"
                  " moveq #50,d0\n moveq #2,d1\n CALL 684\n move.l d0,a1\n CALL 690\n"
                  " moveq #2,d1\n CALL 216\n cmp.l d0,d7\n ASSURE eq\n"
                  " ALLOC 8,0\n move.l d0,a1\n CALL 534\n EXPECT.l 5,d0\n",
                  "");
    g_auto(Run) run = run_on(AMIGA_500, " ALLOC 600000,2\n", "");
    assert_string_equal(
        run.board->amiga.os.stop.text,
        "the program returns to the system with code 0, having found no room for 600000 bytes of chip RAM");
    assert_stops(" ALLOC 8,2\n FREE #$10000,8\n move.l #$10000,a1\n moveq #8,d0\nhere CALL 210\n", OS_ALERT,
                 "the program frees 8 bytes at $010000, but $010000 is not allocated");
}

#define HEAP(call, size) " lea heap,a0\n moveq #" #size ",d0\n CALL " #call "\n"
#define HEAP_DATA "heap ds.l 4\n dc.l pool,pool,pool+64,64\n section pool,data\npool dc.l 0,64\n ds.b 56\n"

static void a_program_can_keep_its_own_heap(void **state)
{
    (void)state;
    // clang-format off
    assert_passes(HEAP(186, 10) " EXPECT.l pool,d0\n" HEAP(186, 8) " EXPECT.l pool+16,d0\n"
                  HEAP(186, 41) " ASSURE eq\n" HEAP(186, 40) " EXPECT.l pool+24,d0\n EXPECT.l 0,heap+16\n"
                  " lea pool+24,a1\n" HEAP(192, 40) " lea pool,a1\n" HEAP(192, 10) " EXPECT.l 56,heap+28\n"
                  HEAP(186, 24) " EXPECT.l pool+24,d0\n move.l d0,a1\n" HEAP(192, 24)
                  " lea pool+16,a1\n" HEAP(192, 8) " EXPECT.l 0,pool\n EXPECT.l 64,pool+4\n",
                  HEAP_DATA);
    // clang-format on
    g_auto(Run) run = run_on(AMIGA_500, " lea pool+8,a1\n" HEAP(192, 8), HEAP_DATA);
    assert_int_equal(run.board->amiga.os.stop.kind, OS_ALERT);
}

static void a3_leads_to_the_other_hunks(void **state)
{
    (void)state;
    assert_passes(" move.l (a3),d0\n lsl.l #2,d0\n EXPECT.l second-4,d0\n", " section two,data\nsecond dc.w 1\n");
}

static void sprite_dma_is_inherited_unless_it_is_turned_off(void **state)
{
    (void)state;
    assert_passes(" move.l #$20000,$dff120\n btst #5,$dff003\n ASSURE ne\n", "");
    assert_passes(" move.w #$20,$dff096\n move.l #$20000,$dff120\n btst #5,$dff003\n ASSURE eq\n", "");
}

static void copy_mem_copies_any_size_at_any_alignment(void **state)
{
    (void)state;
    assert_passes(" lea from,a0\n moveq #99,d0\nfill move.b d0,(a0)+\n dbf d0,fill\n moveq #70,d5\n"
                  "size moveq #1,d6\nshift lea from,a2\n add.w d6,a2\n lea to,a3\n st (a3,d5.w)\n"
                  " move.l a2,a0\n move.l a3,a1\n move.l d5,d0\n CALL 624\n move.w d5,d0\n bra.s count\n"
                  "same cmpm.b (a2)+,(a3)+\n ASSURE eq\n clr.b -1(a3)\ncount dbf d0,same\n EXPECT.b -1,(a3)\n"
                  " dbf d6,shift\n dbf d5,size\n",
                  "from ds.b 100\nto ds.b 100\n");
}

static void the_program_can_enter_supervisor_mode(void **state)
{
    (void)state;
    assert_passes(" move.l sp,d6\n lea super(pc),a5\n CALL 30\n EXPECT.w $2000,d5\n"
                  " CALL 150\n or.w #$0700,sr\n and.w #$f8ff,sr\n cmp.l sp,d6\n ASSURE eq\n CALL 156\n"
                  " cmp.l sp,d6\n ASSURE eq\n move.w sr,d0\n btst #13,d0\n ASSURE eq\n CALL 636\n"
                  " CALL 120\n CALL 120\n CALL 126\n EXPECT.w $0020,$dff01c\n CALL 126\n EXPECT.w $4020,$dff01c\n"
                  " move.l 276(a6),a0\n move.l #trapped,50(a0)\n trap #3\n EXPECT.l 35,d4\n",
                  "super move.w sr,d5\n and.w #$ff00,d5\n rte\ntrapped move.l (sp)+,d4\n rte\n");
}

static void servers_run_by_priority_and_can_signal(void **state)
{
    (void)state;
    assert_passes(" moveq #5,d0\n lea low,a1\n CALL 168\n moveq #5,d0\n lea high,a1\n CALL 168\n"
                  " moveq #-1,d0\n CALL 330\n EXPECT.l 31,d0\n move.l #$55aa,d4\n"
                  " move.l #1<<31,d0\n CALL 318\n EXPECT.l 1<<31,d0\n EXPECT.l $21,order\n EXPECT.l $55aa,d4\n"
                  " moveq #5,d0\n lea high,a1\n CALL 174\n move.l #1<<31,d0\n CALL 318\n EXPECT.l $211,order\n"
                  " moveq #5,d0\n lea low,a1\n CALL 174\n PAUSE 20000\n EXPECT.l $211,order\n EXPECT.w $4020,$dff01c\n",
                  "serve move.l order,d0\n lsl.l #4,d0\n add.l a1,d0\n move.l d0,order\n"
                  " move.l 276(a6),a1\n move.l #1<<31,d0\n CALL 324\n moveq #0,d0\n rts\norder dc.l 0\n"
                  "low dc.l 0,0\n dc.b 2,-5\n dc.l 0,1,serve\nhigh dc.l 0,0\n dc.b 2,5\n dc.l 0,2,serve\n");
}

static void handlers_get_paula_and_cia_interrupts(void **state)
{
    (void)state;
    static const char handlers[] = "audio move.w #$80,$9c(a0)\ntick addq.w #1,(a1)\n rts\ncount dc.w 0\n"
                                   "on_audio dc.l 0,0\n dc.w 0\n dc.l 0,count,audio\n"
                                   "on_tick dc.l 0,0\n dc.w 0\n dc.l 0,count,tick\n";
    assert_passes(" moveq #7,d0\n lea on_audio,a1\n CALL 162\n move.w #$8080,$dff09a\n move.w #$8080,$dff09c\n"
                  " PAUSE 100\n EXPECT.w 1,count\n move.l d0,a1\n moveq #7,d0\n CALL 162\n EXPECT.l on_audio,d0\n"
                  " move.w #$8080,$dff09c\n PAUSE 100\n EXPECT.w 1,count\n lea on_tick,a1\n CALL 180\n"
                  " EXPECT.w 2,count\n",
                  handlers);
    assert_passes(" STRING 'ciab.resource',a1\n CALL 498\n move.l d0,a6\n"
                  " moveq #1,d0\n lea on_tick,a1\n CALL 6\n ASSURE eq\n moveq #1,d0\n lea on_audio,a1\n CALL 6\n"
                  " EXPECT.l on_tick,d0\n move.b #0,$bfd600\n move.b #4,$bfd700\n move.b #$11,$bfdf00\n"
                  " PAUSE 3200\n EXPECT.w 3,count\n moveq #1,d0\n lea on_tick,a1\n CALL 12\n"
                  " PAUSE 3200\n EXPECT.w 3,count\n EXPECT.w $4020,$dff01c\n",
                  handlers);
}

static void a_list_in_loflist_is_shown(void **state)
{
    (void)state;
    assert_passes(" OPEN 'graphics.library'\n move.l 50(a6),d6\n move.l #list,50(a6)\n CALL 270\n CALL 270\n"
                  " btst #2,$dff01f\n ASSURE ne\n move.l d6,50(a6)\n CALL 270\n CALL 270\n move.w #4,$dff09c\n"
                  " CALL 270\n CALL 270\n btst #2,$dff01f\n ASSURE eq\n",
                  " section chip,data_c\nlist dc.w $9c,$8004,$ffff,$fffe\n");
}

#define OPEN_DEVICE(name)                                                                                              \
    " CALL 666\n move.l d0,a3\n move.l d0,a0\n moveq #56,d0\n CALL 654\n move.l d0,a2\n move.l a2,a1\n"                \
    " STRING '" name "',a0\n moveq #0,d0\n CALL 444\n ASSURE eq\n move.l a2,a1\n"

/* The list raises the copper's request, which shows whether it still runs a frame later. */
#define RUNS_AGAIN " CALL 270\n CALL 270\n move.w #4,$dff09c\n CALL 270\n CALL 270\n btst #2,$dff01f\n"

static void a_list_in_cop2lc_stays_while_interrupts_are_off(void **state)
{
    (void)state;
    assert_passes(" OPEN 'graphics.library'\n move.w #$4000,$dff09a\n move.l #list,$dff084\n" RUNS_AGAIN " ASSURE ne\n"
                  " move.w #$c000,$dff09a\n" RUNS_AGAIN " ASSURE eq\n",
                  " section chip,data_c\nlist dc.w $9c,$8004,$ffff,$fffe\n");
}

static void devices_do_what_clears_the_way(void **state)
{
    (void)state;
    assert_passes(OPEN_DEVICE("trackdisk.device") " move.w #9,28(a1)\n CALL 456\n ASSURE eq\n"
                                                  " move.l a2,a1\n CALL 450\n move.l a2,a0\n CALL 660\n"
                                                  " move.l a3,a0\n CALL 672\n",
                  "");
    assert_passes(OPEN_DEVICE("input.device") " move.w #9,28(a1)\n CALL 462\n move.l a3,a0\n CALL 384\n"
                                              " cmp.l a2,d0\n ASSURE eq\n move.l a2,a1\n CALL 474\n"
                                              " move.l a3,a0\n CALL 372\n ASSURE eq\n",
                  "");
    g_auto(Run) run = run_on(AMIGA_500,
                             OPEN_DEVICE("timer.device") " move.w #9,28(a1)\n move.l #210000,36(a1)\n"
                                                         " CALL 456\n ASSURE eq\n",
                             "");
    assert_exited(&run);
    assert_int_equal(run.frames, 11);
    assert_stops(OPEN_DEVICE("trackdisk.device") " move.w #2,28(a1)\nhere CALL 456\n", OS_UNSERVED_CALL,
                 "the program sends command 2 to trackdisk.device, which rastertime does not provide");
}

static void dos_reads_seeks_and_examines(void **state)
{
    (void)state;
    put("Data/Level.BIN", "0123456789");
    put("Data/\xC3\x84rger", "x");
    assert_passes(" OPEN 'dos.library'\n FILE 'progdir:data/level.bin'\n ASSURE ne\n move.l d0,d7\n"
                  " move.l d7,d1\n moveq #-4,d2\n moveq #1,d3\n CALL 66\n EXPECT.l 0,d0\n"
                  " move.l d7,d1\n move.l #buffer,d2\n moveq #100,d3\n CALL 42\n EXPECT.l 4,d0\n"
                  " EXPECT.l '6789',buffer\n move.l d7,d1\n CALL 42\n ASSURE eq\n"
                  " move.l d7,d1\n moveq #1,d2\n moveq #0,d3\n CALL 66\n ASSURE mi\n CALL 132\n EXPECT.l 219,d0\n"
                  " move.l d7,d1\n moveq #1,d3\n CALL 48\n ASSURE mi\n move.l d7,d1\n CALL 36\n"
                  " STRING 'DATA',d1\n CALL 84\n move.l d0,d7\n move.l d0,d1\n move.l #buffer,d2\n CALL 102\n"
                  " EXPECT.l 2,buffer+4\n move.l d7,d1\n CALL 108\n EXPECT.l 'Leve',buffer+8\n EXPECT.l 10,buffer+124\n"
                  " move.l d7,d1\n CALL 108\n ASSURE ne\n move.l d7,d1\n CALL 108\n ASSURE eq\n"
                  " move.l d7,d1\n CALL 126\n FILE 'level.bin'\n ASSURE ne\n FILE '/main.s'\n ASSURE ne\n"
                  " move.l #umlaut,d1\n CALL 30\n ASSURE ne\n",
                  "buffer ds.b 260\numlaut dc.b $e4,'RGER',0\n");
}

static void dos_stays_inside_the_folder_and_writes_nothing(void **state)
{
    (void)state;
    put("../secret", "x");
    put("../game2/secret", "x");
    put("inside", "x");
    assert_int_equal(symlink("../secret", "link") | symlink("..", "up") | symlink("../game2", "twin"), 0);
    assert_int_equal(symlink("inside", "alias") | symlink("loop", "loop") | mkfifo("pipe", S_IRWXU), 0);
    static const char *const names[] = {"/secret",         "../secret", ":/secret",  "progdir:/secret",
                                        "dh0:inside",      "link",      "up/secret", "twin/secret",
                                        "inside///secret", "loop",      "pipe"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *code =
            g_strdup_printf(" OPEN 'dos.library'\n FILE 'alias'\n ASSURE ne\n FILE '%s'\n ASSURE eq\n", names[i]);
        g_auto(Run) run = run_on(AMIGA_500, code, "");
        assert_exited(&run);
        assert_true(g_str_has_suffix(run.board->amiga.os.stop.text, names[i]));
    }
    assert_passes(" OPEN 'dos.library'\n STRING 'new',d1\n move.l #1006,d2\n CALL 30\n ASSURE eq\n CALL 132\n"
                  " EXPECT.l 214,d0\n STRING 'inside',d1\n CALL 72\n ASSURE eq\n",
                  "");
    assert_true(!access("inside", F_OK) && access("new", F_OK));
}

static void text_reaches_the_console(void **state)
{
    (void)state;
    g_auto(Run) run = run_on(AMIGA_500,
                             " STRING '%d|%-4.2s|%06lx|%c%%',a0\n lea values,a1\n lea -516(a6),a2\n CALL 522\n"
                             " OPEN 'dos.library'\n CALL 60\n move.l d0,d1\n move.l #word,d2\n moveq #3,d3\n CALL 48\n"
                             " EXPECT.l 3,d0\n move.l #word,d1\n CALL 948\n moveq #10,d1\n CALL 198\n"
                             " moveq #0,d1\n CALL 144\n illegal\n",
                             "values dc.w -5\n dc.l word,$beef\n dc.w '!'\nword dc.b 'hello',0\n");
    assert_exited(&run);
    assert_string_equal(run.console->str, "-5|he  |00BEEF|!%helhello");
    assert_int_equal(run.frames, 11);
}

static void the_clock_counts_frames_and_the_stack_can_be_swapped(void **state)
{
    (void)state;
    assert_passes(" move.l sp,d6\n lea other,a0\n CALL 732\n EXPECT.l top,sp\n cmp.l other+8,d6\n ASSURE eq\n"
                  " lea other,a0\n CALL 732\n cmp.l sp,d6\n ASSURE eq\n"
                  " OPEN 'dos.library'\n moveq #7,d1\n CALL 198\n moveq #2,d1\n CALL 228\n move.l d0,a2\n"
                  " move.l d0,d1\n CALL 192\n EXPECT.l 7,8(a2)\n move.l a2,d2\n CALL 234\n"
                  " OPEN 'intuition.library'\n lea other,a0\n lea 4(a0),a1\n CALL 84\n EXPECT.l 160000,other+4\n",
                  "other dc.l bottom,top,top\nbottom ds.b 200\ntop dc.w 0\n");
}

static void what_is_not_served_is_named(void **state)
{
    (void)state;
    assert_stops(" OPEN 'graphics.library'\nhere CALL 60\n", OS_UNSERVED_CALL,
                 "the program calls graphics.library's Text (-60), which rastertime does not provide");
    assert_stops(" OPEN 'mathffp.library'\nhere CALL 30\n", OS_UNSERVED_CALL,
                 "the program calls mathffp.library's function (-30), which rastertime does not provide");
    assert_passes(" STRING 'rtg.library',a1\n CALL 552\n ASSURE eq\n EXPECT.w 34,$fc000c\n", "");
    assert_stops("here jsr $fc0002\n", OS_ROM_JUMP, "the program jumps into Kickstart, at $FC0002");
    assert_stops(
        " STRING 'rtg.library',a1\n CALL 552\n move.l d0,a6\nhere CALL 66\n", OS_ROM_JUMP,
        "the program calls function -66 of a library whose base in a6 is 0, having failed to open rtg.library");
}

static void unhandled_exceptions_are_named(void **state)
{
    (void)state;
    assert_stops("here move.w d0,$10001\n", OS_EXCEPTION,
                 "address error: the program writes a word at the odd address $010001");
    assert_stops("here jmp $10001\n", OS_EXCEPTION, "address error: the program jumps to the odd address $010001");
    assert_stops(" moveq #0,d1\nhere divu d1,d0\n", OS_EXCEPTION,
                 "division by zero, which the program has no handler for");
    assert_stops("here stop #$2000\n", OS_EXCEPTION, "privilege violation, which the program has no handler for");
    assert_stops("here dc.w $49c0\n", OS_EXCEPTION,
                 "illegal instruction $49C0: extb.l needs a 68020, and the A500 has a 68000");
    assert_stops("here dc.w $a000\n", OS_EXCEPTION, "illegal instruction $A000");
}

static void read_ram(void *amiga, uint32_t address, uint8_t *bytes, uint32_t size)
{
    assert_true(amiga_is_ram(amiga, address) && amiga_is_ram(amiga, address + size - 1));
    amiga_peek(amiga, address, bytes, size);
}

static void write_ram(void *amiga, uint32_t address, const uint8_t *bytes, uint32_t size)
{
    assert_true(amiga_is_ram(amiga, address) && amiga_is_ram(amiga, address + size - 1));
    amiga_poke(amiga, address, bytes, size);
}

/* Whatever a program passes, the host must come to no harm. */
static void every_call_survives_wild_arguments(void **state)
{
    (void)state;
    g_auto(Run) run = run_on(AMIGA_500, "", "");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Amiga *amiga = &run.board->amiga;
    static const uint32_t starts[] = {0, 0x7FFF0, 0xC00000, 0xC07000, 0xC7FFF0, 0xFFFFFFF0};
    const OsHost host = {&amiga->cpu, amiga, read_ram, write_ram, NULL, run.board->volume};
    unsigned served = 0;
    for (unsigned round = 0; round < 40; round++) {
        for (uint32_t address = OS_ROM_START; address < OS_ROM_START + 0x20000; address += 0x40) {
            for (unsigned i = 0; i < G_N_ELEMENTS(amiga->cpu.registers); i++) {
                uint32_t any = g_rand_int(random);
                amiga->cpu.registers[i] = any % 4 ? starts[any / 4 % G_N_ELEMENTS(starts)] + (any >> 27) : any;
            }
            amiga->cpu.activity = M68K_RUNNING;
            amiga->cpu.pc = address + 2;
            if (os_rom_word(address) >> 12 == 0xA)
                assert_int_equal(os_trap(&amiga->os, &host, address) % 2, 0);
            served += amiga->cpu.activity == M68K_RUNNING;
        }
    }
    assert_true(served > 4000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(a_false_expectation_is_noticed),
        source_test(hunks_go_to_the_best_memory_and_are_relocated),
        source_test(chip_ram_can_be_filled_but_not_overfilled),
        source_test(the_machine_is_as_the_system_leaves_it),
        source_test(memory_is_handed_out_and_taken_back),
        source_test(a_program_can_keep_its_own_heap),
        source_test(a3_leads_to_the_other_hunks),
        source_test(sprite_dma_is_inherited_unless_it_is_turned_off),
        source_test(copy_mem_copies_any_size_at_any_alignment),
        source_test(the_program_can_enter_supervisor_mode),
        source_test(servers_run_by_priority_and_can_signal),
        source_test(handlers_get_paula_and_cia_interrupts),
        source_test(a_list_in_loflist_is_shown),
        source_test(a_list_in_cop2lc_stays_while_interrupts_are_off),
        source_test(devices_do_what_clears_the_way),
        source_test(dos_reads_seeks_and_examines),
        source_test(dos_stays_inside_the_folder_and_writes_nothing),
        source_test(text_reaches_the_console),
        source_test(the_clock_counts_frames_and_the_stack_can_be_swapped),
        source_test(what_is_not_served_is_named),
        source_test(unhandled_exceptions_are_named),
        source_test(every_call_survives_wild_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
