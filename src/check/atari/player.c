#include "check/atari/player.h"

#include <string.h>

enum { MAX_FIELD_FRAMES = 3 };

Player *player_new(const Cartridge *cart, Tv tv, const InputScript *input)
{
    size_t sites = site_count(cart);
    Player *player = g_malloc0(sizeof *player + sites * (sizeof *player->bends + 2 * sizeof(uint8_t)));
    player->cart = cart;
    player->input = input;
    player->watch.bends = player->bends;
    player->watch.ran = (uint8_t *)(player->bends + sites);
    player->watch.stayed_in_page = player->watch.ran + sites;
    console_power_on(&player->console, cart, tv, cart->type->start_bank);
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

uint32_t player_sound(const Player *player)
{
    enum { VOLUME_BITS = 4, CONTROL_BITS = 4, FREQUENCY_BITS = 5, CHANNEL_BITS = 16 };
    const uint8_t *registers = player->console.tia.registers;
    uint32_t sound = 0;
    for (unsigned channel = 0; channel < 2; channel++) {
        uint32_t volume = registers[AUDV0 + channel] % (1U << VOLUME_BITS);
        uint32_t control = registers[AUDC0 + channel] % (1U << CONTROL_BITS);
        uint32_t frequency = registers[AUDF0 + channel] % (1U << FREQUENCY_BITS);
        sound = sound << CHANNEL_BITS | (volume ? (control << FREQUENCY_BITS | frequency) << VOLUME_BITS | volume : 0);
    }
    return sound;
}
