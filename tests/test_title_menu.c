/* The menu, the password screen, and the routines behind passwords. */
#include "support/titles.h"

#include "title/lettering.h"

#include <string.h>

static const char *const MENU[] = {"START", "PASSWD", "QUIT", NULL};
static const uint8_t UNTYPED[2 * (MAX_STATE_BYTES + 1)] = {0};

typedef struct {
    Title *title;
    TvSet *set;
} Game;

static void game_clear(Game *game)
{
    title_free(game->title);
    tv_set_free(game->set);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

static Title *menu_title(unsigned state_bytes)
{
    TitleSpec spec = title_spec();
    spec.menu = MENU;
    spec.top = 20;
    spec.state_bytes = state_bytes;
    return make_title(&spec);
}

static Game start(Title *title)
{
    Game game = {title, tv_set_new(title->rom, TV_NTSC, 1)};
    tv_set_run(game.set, 0, 3);
    return game;
}

static uint8_t *variable(const Game *game, const char *name)
{
    return game->set->console.riot.ram + variable_offset(game->title->source, name);
}

/* The cartridge keeps it after the title's variables. -1 if there has been none since the last call. */
static int take_choice(const Game *game)
{
    uint8_t *kept = &game->set->console.riot.ram[game->title->ram_bytes];
    int choice = *kept - 1;
    *kept = 0;
    return choice;
}

/* The colour in which the screen shows this word, or 0. */
static uint8_t word_colour(const TvSet *set, const char *word)
{
    g_autoptr(Art) art = lettering_line(word, FACE_WIDE, STRIP_PIXELS);
    for (int top = 0; top < 192; top++) {
        uint8_t colour = 0;
        bool same = true;
        for (int i = 0; same && i < STRIP_PIXELS * FONT_ROWS; i++) {
            uint8_t pixel = tv_set_pixel(set, 56 + i % STRIP_PIXELS, top + i / STRIP_PIXELS);
            same = (pixel != 0) == art->lit[i];
            colour = MAX(colour, pixel);
        }
        if (same)
            return colour;
    }
    return 0;
}

static void assert_lit(const Game *game, unsigned entry)
{
    for (unsigned i = 0; MENU[i]; i++)
        assert_int_equal(word_colour(game->set, MENU[i]), i == entry ? 0x0E : 0x04);
}

/* The format, written again from its description. */
static uint8_t crc_step(unsigned value)
{
    for (int bit = 0; bit < 8; bit++)
        value = value & 0x80 ? value << 1 ^ 0x12F : value << 1;
    return (uint8_t)value;
}

static void spell(const uint8_t *saved, unsigned count, uint8_t *letters)
{
    uint8_t crc = 0x5B;
    for (unsigned i = 0; i <= count; i++) {
        uint8_t byte = i < count ? crc_step(saved[i] ^ crc) : crc;
        letters[2 * i] = byte >> 4;
        letters[2 * i + 1] = byte & 15;
        crc = crc_step(byte ^ crc);
    }
}

static void with_no_menu_the_button_chooses(void **state)
{
    (void)state;
    TitleSpec spec = spec_of(NULL);
    spec.items[0].name = "HI";
    g_auto(Game) game = start(make_title(&spec));
    tv_set_tap(game.set, HOLD(UP) | HOLD(SELECT));
    assert_int_equal(take_choice(&game), -1);
    tv_set_tap(game.set, HOLD(FIRE));
    assert_int_equal(take_choice(&game), 0);
}

static void the_stick_moves_and_wraps_with_a_click(void **state)
{
    (void)state;
    g_auto(Game) game = start(menu_title(2));
    assert_lit(&game, 0);
    assert_false(game.set->sounded);
    const struct {
        uint32_t buttons;
        unsigned entry;
    } taps[] = {{HOLD(UP), 2}, {HOLD(DOWN), 0}, {HOLD(LEFT), 0}, {HOLD(SELECT), 1}, {HOLD(DOWN), 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(taps); i++) {
        game.set->sounded = false;
        tv_set_tap(game.set, taps[i].buttons);
        assert_lit(&game, taps[i].entry);
        assert_int_equal(game.set->sounded, taps[i].buttons != HOLD(LEFT));
    }
    assert_int_equal(take_choice(&game), -1);
    tv_set_tap(game.set, HOLD(RESET));
    assert_int_equal(take_choice(&game), 2);
}

static void a_held_or_bouncing_control_counts_once(void **state)
{
    (void)state;
    g_auto(Game) game = start(menu_title(2));
    tv_set_run(game.set, HOLD(UP), 1);
    tv_set_run(game.set, 0, 1);
    tv_set_run(game.set, HOLD(UP), 30);
    assert_lit(&game, 2);
    tv_set_run(game.set, HOLD(FIRE), 5);
    assert_int_equal(take_choice(&game), 2);
    tv_set_run(game.set, HOLD(FIRE), 30);
    assert_int_equal(take_choice(&game), -1);
}

static void a_wrong_password_is_refused_and_a_right_one_hands_over_its_state(void **state)
{
    (void)state;
    const uint8_t saved[MAX_STATE_BYTES] = {0x12, 0xFE, 0x00, 0x77, 0x80};
    for (unsigned count = 1; count <= MAX_STATE_BYTES; count++) {
        g_auto(Game) game = start(menu_title(count));
        uint8_t letters[sizeof UNTYPED];
        spell(saved, count, letters);
        tv_set_tap(game.set, HOLD(DOWN));
        tv_set_tap(game.set, HOLD(FIRE));
        assert_int_not_equal(word_colour(game.set, "PASSWORD"), 0);
        tv_set_type(game.set, UNTYPED, letters, 2 * count + 2);
        tv_set_tap(game.set, HOLD(UP));
        tv_set_tap(game.set, HOLD(FIRE));
        tv_set_run(game.set, 0, 40);
        assert_int_equal(word_colour(game.set, "WRONG") >> 4, 4);
        assert_int_equal(take_choice(&game), -1);
        assert_memory_equal(variable(&game, "TitleState"), UNTYPED, count);

        tv_set_tap(game.set, HOLD(DOWN));
        assert_int_equal(word_colour(game.set, "WRONG"), 0);
        tv_set_tap(game.set, HOLD(FIRE));
        assert_int_equal(word_colour(game.set, "OK") >> 4, 12);
        tv_set_run(game.set, 0, 40);
        assert_int_equal(take_choice(&game), 1);
        assert_memory_equal(variable(&game, "TitleState"), saved, count);
        assert_lit(&game, 1);
    }
}

static void left_from_the_first_letter_goes_back(void **state)
{
    (void)state;
    g_auto(Game) game = start(menu_title(2));
    const uint32_t taps[] = {HOLD(DOWN), HOLD(FIRE), HOLD(RIGHT), HOLD(LEFT)};
    for (size_t i = 0; i < G_N_ELEMENTS(taps); i++)
        tv_set_tap(game.set, taps[i]);
    assert_int_equal(word_colour(game.set, "START"), 0);
    tv_set_tap(game.set, HOLD(LEFT));
    assert_lit(&game, 1);
    assert_int_equal(take_choice(&game), -1);
}

/* Each frame of this game is one call: bit 0 of $80 asks for TitleDecode, and its carry goes to bit 0 of $81. */
static Game start_routines(unsigned state_bytes)
{
    Title *title = menu_title(state_bytes);
    g_autoptr(GBytes) rom =
        assemble_game(title->source,
                      " processor 6502\n include \"vcs.h\"\nTITLE_RAM = $82\n org $F000\n"
                      "Boot cld\n ldx #$FF\n txs\n"
                      "Next lda #2\n sta VSYNC\n sta WSYNC\n sta WSYNC\n sta WSYNC\n lsr\n sta VSYNC\n"
                      " lsr $80\n bcs Decode\n jsr TitleEncode\n jmp Next\n"
                      "Decode jsr TitleDecode\n rol $81\n jmp Next\n"
                      " include \"title.asm\"\n org $FFFC\n .word Boot, Boot\n",
                      NULL);
    return (Game){title, tv_set_new(rom, TV_NTSC, 1)};
}

static bool call(const Game *game, bool decode)
{
    Console *console = &game->set->console;
    console->riot.ram[0] = decode;
    console_run_frame(console, &game->set->cart, &(Frame){0});
    return console->riot.ram[1] & 1;
}

static void every_state_of_two_bytes_comes_back(void **state)
{
    (void)state;
    g_auto(Game) game = start_routines(2);
    uint8_t *saved = variable(&game, "TitleState") + 2, *letters = variable(&game, "TitleLetters") + 2;
    for (unsigned value = 0; value <= UINT16_MAX; value++) {
        uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8)}, expected[6];
        memcpy(saved, bytes, sizeof bytes);
        call(&game, false);
        spell(bytes, sizeof bytes, expected);
        assert_memory_equal(letters, expected, sizeof expected);
        saved[0] = saved[1] = (uint8_t)~value;
        assert_true(call(&game, true));
        assert_memory_equal(saved, bytes, sizeof bytes);
    }
}

static void of_all_four_letter_passwords_one_for_each_state_is_right(void **state)
{
    (void)state;
    g_auto(Game) game = start_routines(1);
    uint8_t *letters = variable(&game, "TitleLetters") + 2;
    unsigned right = 0;
    for (unsigned value = 0; value <= UINT16_MAX; value++) {
        for (unsigned i = 0; i < 4; i++)
            letters[i] = value >> 4 * i & 15;
        right += call(&game, true);
    }
    assert_int_equal(right, 256);
}

static void one_wrong_letter_or_a_swap_is_always_caught(void **state)
{
    (void)state;
    g_auto(Game) game = start_routines(MAX_STATE_BYTES);
    uint8_t *letters = variable(&game, "TitleLetters") + 2, right[sizeof UNTYPED];
    spell((const uint8_t[]){1, 2, 3, 4, 5}, MAX_STATE_BYTES, right);
    for (unsigned place = 0; place + 1 < sizeof right; place++)
        for (unsigned change = 0; change <= UINT8_MAX; change++) {
            memcpy(letters, right, sizeof right);
            letters[place] ^= (uint8_t)(change >> 4);
            letters[place + 1] ^= change & 15;
            assert_int_equal(call(&game, true), change == 0);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_menu_the_button_chooses),
        cmocka_unit_test(the_stick_moves_and_wraps_with_a_click),
        cmocka_unit_test(a_held_or_bouncing_control_counts_once),
        cmocka_unit_test(a_wrong_password_is_refused_and_a_right_one_hands_over_its_state),
        cmocka_unit_test(left_from_the_first_letter_goes_back),
        cmocka_unit_test(every_state_of_two_bytes_comes_back),
        cmocka_unit_test(of_all_four_letter_passwords_one_for_each_state_is_right),
        cmocka_unit_test(one_wrong_letter_or_a_swap_is_always_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
