#include "check/atari/power_on.h"

#include <string.h>

enum { SETTLED_FIELDS = 2, MAX_START_UP_FRAMES = 60, SHORTEST_FIELD_LINES = 150 };

/* Runs through start-up and `extra` more fields. */
static bool settle(Player *player, int extra)
{
    player->synced = false;
    for (int whole = 0; whole < SETTLED_FIELDS + extra;) {
        if (player->console.frame >= MAX_START_UP_FRAMES || player->console.jammed)
            return false;
        bool from_sync = player->synced;
        player_run_field(player, false, UINT_MAX);
        whole += from_sync && player->synced && player->lines >= SHORTEST_FIELD_LINES;
    }
    return true;
}

static Damage compare_from(Checker *checker, const Console *other, int lead, unsigned fields)
{
    replay_begin(checker, checker->power_on);
    memcpy(&checker->bent->console, other, console_size(&checker->target->cart));
    if (!settle(checker->actual, 0))
        return (Damage){0};
    if (!settle(checker->bent, lead))
        return (Damage){.frame = 1, .bent = {.lost = true}};
    return replay_compare(checker, fields, 0);
}

Damage replay_power_on(Checker *checker, const Console *other, unsigned fields)
{
    Damage damage = compare_from(checker, other, 0, fields);
    /* A stray VSYNC in start-up puts one run a field ahead, which nobody could see. */
    for (int lead = -1; damage.frame && !damage.bent.lost && lead <= 1; lead += 2)
        if (!compare_from(checker, other, lead, fields).frame)
            return (Damage){0};
    return damage;
}

Example first_instruction(const Checker *checker, const Console *console)
{
    return (Example){
        checker->power_on, {.site = site_of(&checker->target->cart, console), .pc = console->cpu.pc}, 1, 1};
}
