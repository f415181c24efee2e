/* Playing without the window: recording, rewinding, reloading and findings. Also `check --watch`. */
#include "check/check.h"
#include "play/session.h"
#include "support/games.h"
#include "support/live_runs.h"
#include "support/titles.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <signal.h>

static const char *const WALKERS[] = {"walker.asm", "walker.s"};
static unsigned findings_heard;
static InputScript *opening;

static void ignore_build(G_GNUC_UNUSED const Take *take)
{
}

static void ignore_failure(G_GNUC_UNUSED const GError *error)
{
}

static void count_findings(const Report *report)
{
    findings_heard += report->findings->len;
}

static Session *begin(const char *path, const char *input, bool hashing)
{
    g_clear_pointer(&opening, input_script_free);
    opening = input_script_new(input, NULL);
    findings_heard = 0;
    SessionOptions options = {
        path, {.input = opening}, .hashing = hashing, {ignore_build, ignore_failure, count_findings, NULL}};
    g_autoptr(GError) error = NULL;
    Session *session = session_new(&options, &error);
    if (!session)
        fail_msg("%s", error->message);
    return session;
}

static void hold(Session *session, uint32_t buttons, unsigned frames)
{
    while (frames--)
        session_step(session, &(Gesture){.held.buttons = buttons}, &(Sound){0});
}

static void await_build(Session *session)
{
    unsigned builds = session->builds;
    WAIT_UNTIL((session_poll(session), session->builds > builds));
}

static void await_check(Session *session)
{
    WAIT_UNTIL((session_poll(session), live_check_has_caught_up(session->check, session->take)));
}

static void assert_replays(const Session *session)
{
    assert_true(session_save_input(session, "saved.txt", NULL));
    g_autofree char *replayed = hash_of_run(session->options.path, "saved.txt", session_played_frames(session));
    g_autofree char *played = g_strdup_printf("%016" PRIx64 "\n", session->take->hash);
    assert_string_equal(played, replayed);
}

/* Users keep recordings and their hashes. If this fails, mend the code and not the hash. */
static void stored_recordings_keep_their_hashes(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_autofree char *atari = hash_of_run("walker.asm", SOURCE_FOLDER "/tests/recordings/atari.txt", 600);
    g_autofree char *amiga = hash_of_run("walker.s", SOURCE_FOLDER "/tests/recordings/amiga.txt", 600);
    assert_string_equal(atari, "b7894425a241da64\n");
    assert_string_equal(amiga, "12f30bcb0475c5f6\n");
}

static Gesture random_gesture(GRand *random, bool amiga)
{
    uint32_t sticks = (2U << BUTTON_FIRE2) - 1, own = amiga ? 1U << BUTTON_LMB : 3U << BUTTON_SELECT;
    Gesture gesture = {.held.buttons = g_rand_int(random) & (sticks | own)};
    if (amiga) {
        gesture.held.mouse_dx = (int8_t)g_rand_int_range(random, -2, 3);
        gesture.held.mouse_dy = (int8_t)g_rand_int_range(random, -127, 128);
        int code = g_rand_int_range(random, 0, 0x68);
        gesture.held.keys[code / 64] = (uint64_t)g_rand_boolean(random) << code % 64;
    } else {
        gesture.flipped = g_rand_int(random) & SWITCH_BUTTONS;
        gesture.turns[0] = g_rand_int_range(random, -40, 41);
    }
    return gesture;
}

static void play_at_random(Session *session, GRand *random, bool amiga)
{
    Gesture gesture = g_rand_int_range(random, 0, 4) ? random_gesture(random, amiga) : (Gesture){0};
    for (int frames = g_rand_int_range(random, 1, 14); frames--;)
        session_step(session, &gesture, g_rand_boolean(random) ? &(Sound){0} : NULL);
    unsigned back = (unsigned)g_rand_int_range(random, 0, 40), frame = session->take->frame;
    if (g_rand_int_range(random, 0, 5) == 0)
        session_go_to(session, frame - MIN(back, frame));
}

/* Play goes on, and back, while each build is under way. */
static void recordings_replay_after_rewinds_and_reloads(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (unsigned amiga = 0; amiga < 2; amiga++) {
        g_autoptr(Session) session = begin(WALKERS[amiga], amiga ? "key=a@2-9" : "paddle0=30@4,hard", true);
        for (unsigned round = 0; round < 3; round++) {
            g_autofree char *sky = g_strdup_printf("SKY = %u\n", 20 * round + 2 * amiga + 10);
            put("sky.inc", sky);
            WAIT_UNTIL((session_poll(session), errand_is_out(&session->reload.errand)));
            session_go_to(session, session->take->frame / 2);
            for (unsigned move = 0; move < 40; move++)
                play_at_random(session, random, amiga);
            await_build(session);
            assert_replays(session);
        }
        session_restart(session);
        hold(session, 1U << BUTTON_LEFT, 20);
        assert_int_equal(session->take->frame, 21);
        assert_replays(session);
    }
}

static void written_input_reads_back_the_same(G_GNUC_UNUSED void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(InputScript) recorded = input_script_new("paddle1=9@3,paddle3=200@5", NULL);
    for (unsigned frame = 10; frame <= 2000; frame++) {
        Controls controls = input_script_at(recorded, frame - 1), next = random_gesture(random, true).held;
        controls.buttons ^= 1U << g_rand_int_range(random, 0, BUTTON_COUNT);
        controls.paddles[1] += g_rand_boolean(random);
        controls.mouse_dx = next.mouse_dx;
        controls.keys[frame % 2] ^= next.keys[frame % 2];
        input_script_record(recorded, frame, controls);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    input_script_write(recorded, 1990, text);
    put("saved.txt", text->str);
    g_autoptr(InputScript) read = input_script_new("saved.txt", NULL);
    assert_int_equal(input_script_first_difference(recorded, read), 1991);
    assert_int_equal(input_script_until(read), 1990);
}

static void input_replays_until_the_player_takes_over(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_autoptr(Session) session = begin("walker.asm", "right@10-50,bw@5-", false);
    hold(session, 0, 40);
    session_go_to(session, 15);
    hold(session, 0, 5);
    assert_true(session_is_replaying(session));
    hold(session, 1U << BUTTON_FIRE, 1);
    assert_false(session_is_replaying(session));
    hold(session, 0, 9);
    g_autoptr(GString) text = g_string_new(NULL);
    input_script_write(session->input, 30, text);
    assert_string_equal(text->str, "bw@5-30\nright@10-20\nfire@21\nuntil@30\n");
}

/* A recording's switches stay as it left them, for play to go on from there. */
static void a_switch_that_the_input_lets_go_stays_off(G_GNUC_UNUSED void **state)
{
    static const char *const ways[][2] = {{"bw@10-20", "bw@10-20\nuntil@30\n"},
                                          {"bw@10-20,until@20", "bw@10-30\nuntil@30\n"}};
    put_walkers();
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Session) session = begin("walker.asm", ways[i][0], false);
        hold(session, 0, 30);
        g_autoptr(GString) text = g_string_new(NULL);
        input_script_write(session->input, 30, text);
        assert_string_equal(text->str, ways[i][1]);
    }
}

static void a_long_session_goes_back_to_any_frame(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_autoptr(Session) session = begin("walker.asm", "right@10-5000", true);
    hold(session, 0, 9000);
    assert_in_range(session->take->keyframes->len, 2, 256);
    for (unsigned frame = 8999; frame; frame /= 7) {
        session_go_to(session, frame);
        assert_int_equal(session->take->frame, frame);
        assert_replays(session);
    }
}

static void a_broken_save_leaves_the_last_good_build(G_GNUC_UNUSED void **state)
{
    put_walkers();
    for (unsigned amiga = 0; amiga < 2; amiga++) {
        put("sky.inc", "SKY = 2\n");
        g_autoptr(Session) session = begin(WALKERS[amiga], "none", true);
        hold(session, 1U << BUTTON_RIGHT, 10);
        put("sky.inc", amiga ? " include \"new/high.inc\"\n" : " include \"old/high.inc\"\n");
        WAIT_UNTIL((session_poll(session), session->build_error));
        assert_contains(session->build_error->message, "sky.inc:1: error");
        hold(session, 1U << BUTTON_LEFT, 5);
        put(amiga ? "new/high.inc" : "old/high.inc", "SKY = 6\n");
        await_build(session);
        assert_null(session->build_error);
        assert_int_equal(session->take->frame, 15);
        assert_replays(session);
    }
}

static void an_edit_that_crashes_loses_no_play(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_autoptr(Session) session = begin("walker.s", "none", true);
    hold(session, 1U << BUTTON_RIGHT, 50);
    put("sky.inc", "SKY = 2\n section code,code\n illegal\n");
    await_build(session);
    assert_true(take_has_ended(session->take));
    assert_false(session_step(session, &(Gesture){0}, NULL));
    assert_replays(session);
    put("sky.inc", "SKY = 4\n");
    await_build(session);
    assert_int_equal(session->take->frame, 50);
    hold(session, 1U << BUTTON_FIRE | 1U << BUTTON_RMB, 10);
    assert_int_equal(session->take->stop_frame, 51);
    assert_replays(session);
    session_go_to(session, 50);
    hold(session, 1U << BUTTON_FIRE, 10);
    assert_int_equal(session->take->frame, 60);
    assert_replays(session);
}

static void assert_save_reloads(const char *path, const char *saved, const char *text)
{
    g_autoptr(Session) session = begin(path, "none", false);
    hold(session, 0, 5);
    put(saved, text);
    await_build(session);
}

static void every_kind_of_included_file_is_watched(G_GNUC_UNUSED void **state)
{
    put("art/a.bin", "1");
    put_game(&(Game){.data = " incbin \"art/a.bin\""});
    assert_save_reloads("game.asm", "art/a.bin", "2");
    put("main.s", "start move.l d0,d1\n bra.s start\n incbin \"art/a.bin\"\n");
    assert_save_reloads("main.s", "art/a.bin", "3");
    put("reader.s", " move.l 4.w,a6\n lea dos(pc),a1\n jsr -408(a6)\n move.l d0,a6\n move.l #name,d1\n"
                    " move.l #1005,d2\n jsr -30(a6)\nspin bra.s spin\ndos dc.b \"dos.library\",0\n"
                    "name dc.b \"art/a.bin\",0\n");
    assert_save_reloads("reader.s", "art/a.bin", "4");
    g_autofree char *compiler = g_find_program_in_path("m68k-linux-gnu-gcc");
    put("speed.h", "#define SPEED 1\n");
    put("main.c", "#include \"speed.h\"\nvolatile int x;\nint main(void) { for (;;) x += SPEED; }\n");
    if (compiler)
        assert_save_reloads("main.c", "speed.h", "#define SPEED 2\n");
}

static void a_finding_is_told_once_when_it_happens(G_GNUC_UNUSED void **state)
{
    put_game(&(Game){.overscan = " bit INPT4\n bmi Idle\n sta WSYNC\nIdle"});
    g_autoptr(Session) session = begin("game.asm", "fire@100", false);
    hold(session, 0, 90);
    await_check(session);
    assert_int_equal(findings_heard, 0);
    hold(session, 0, 20);
    await_check(session);
    assert_int_equal(findings_heard, 1);
    assert_string_equal(((const Finding *)session->findings->pdata[0])->rule, "frame-length");

    session_go_to(session, 50);
    hold(session, 1U << BUTTON_UP, 700);
    await_check(session);
    assert_int_equal(session->findings->len, 0);
    hold(session, 1U << BUTTON_FIRE, 1);
    hold(session, 0, 5);
    await_check(session);
    assert_int_equal(session->findings->len, 1);
}

static void a_check_can_be_abandoned_at_once(G_GNUC_UNUSED void **state)
{
    put_walkers();
    g_autoptr(InputScript) input = input_script_new("none", NULL);
    atomic_bool abandoned = true;
    for (unsigned amiga = 0; amiga < 2; amiga++) {
        g_autoptr(Target) target = target_load(WALKERS[amiga], &(TargetOptions){0}, NULL);
        g_autoptr(Report) report = check_target(target, &(CheckOptions){MAX_FRAMES, input, .abandoned = &abandoned});
        assert_non_null(report);
    }
}

static void check_runs_again_on_each_save(G_GNUC_UNUSED void **state)
{
    put("extra.inc", "\n");
    put("moves.txt", "none\n");
    put_game(&(Game){.overscan = " include \"extra.inc\""});
    GPid watcher = live_start(RASTERTIME_COMMAND, "check game.asm --watch --input moves.txt --frames 50", "check");
    WAIT_UNTIL(occurrences("check.out", "no errors") == 1);
    put("extra.inc", " nonsense\n");
    WAIT_UNTIL(occurrences("check.err", "extra.inc:1: error"));
    /* As editors save that keep a backup. */
    assert_int_equal(g_rename("extra.inc", "extra.inc~"), 0);
    put("extra.inc", " bit INPT4\n bmi Idle\n sta WSYNC\nIdle\n");
    WAIT_UNTIL(occurrences("check.out", "no errors") == 2);
    put("moves.txt", "fire@30\n");
    WAIT_UNTIL(occurrences("check.out", "[frame-length]"));
    assert_int_equal(live_finish(watcher, SIGTERM), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        source_test(stored_recordings_keep_their_hashes),    source_test(recordings_replay_after_rewinds_and_reloads),
        source_test(written_input_reads_back_the_same),      source_test(input_replays_until_the_player_takes_over),
        source_test(a_long_session_goes_back_to_any_frame),  source_test(a_broken_save_leaves_the_last_good_build),
        source_test(an_edit_that_crashes_loses_no_play),     source_test(every_kind_of_included_file_is_watched),
        source_test(a_finding_is_told_once_when_it_happens), source_test(a_check_can_be_abandoned_at_once),
        source_test(check_runs_again_on_each_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
