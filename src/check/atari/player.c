#include "check/atari/player.h"

#include <string.h>

enum { MAX_FIELD_FRAMES = 3 };

Player *player_new(const Cartridge *cart, const InputScript *input, const uint16_t *bends, uint8_t *stayed_in_page)
{
    Player *player = g_malloc0(sizeof *player + cart->size + ADDRESS_SPACE);
    player->watch.ran = player->ran;
    player->cart = cart;
    player->input = input;
    player->watch.bends = bends;
    player->watch.stayed_in_page = stayed_in_page;
    return player;
}

Moment *player_save(const Player *player)
{
    Moment *moment = g_rc_box_alloc(sizeof *moment + console_size(player->cart));
    moment->frame = player->console.frame + 1;
    moment->ram = player->watch.ram;
    memcpy(moment->console, &player->console, console_size(player->cart));
    return moment;
}

void player_restore(Player *player, const Moment *moment)
{
    memcpy(&player->console, moment->console, console_size(player->cart));
    player->watch.ram = moment->ram;
    player->watch.after_crossing = player->watch.meeting_timer = false;
}

/* A push that has stayed for a field was a way to store, as in the usual loop that clears RAM. */
static void forget_old_pushes(RamHistory *ram)
{
    for (unsigned i = 0; i < RAM_SIZE; i++)
        ram->use[i] = ram->use[i] == RAM_PUSHED || ram->use[i] == RAM_OVERWRITTEN ? RAM_STORED : ram->use[i];
}

void player_run_field(Player *player, bool painting, unsigned last_frame)
{
    Console *console = &player->console;
    player->frame = console->frame + 1;
    player->lines = player->watch.beam_base = 0;
    player->watch.event_count = 0;
    forget_old_pushes(&player->watch.ram);
    Frame frame = {.rows = painting ? player->rows : NULL, .watch = &player->watch};
    do {
        console_set_controls(console, input_script_at(player->input, console->frame + 1));
        console_run_frame(console, player->cart, &frame);
        player->lines += frame.elapsed_lines;
        if (frame.rows)
            player->painted_lines = frame.lines;
        frame.rows = NULL;
    } while (!frame.synced && console->frame < MIN(player->frame + MAX_FIELD_FRAMES - 1, last_frame));
    player->synced = frame.synced;
}
