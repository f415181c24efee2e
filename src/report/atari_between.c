#include "check/atari/player.h"
#include "report/between.h"

void atari_run_between(const Target *target, const CheckOptions *options, const uint32_t offsets[2], Between *between)
{
    g_autofree Player *player = player_new(&target->cart, target->tv, options->input);
    player->watch.tracing = true;
    between->line_cycles = LINE_CYCLES;
    int64_t frame_start = 0, ready_at = 0;
    while (player->console.frame < options->frames) {
        player_run_field(player, false, player->console.frame + 1);
        FOR_EACH_EVENT(event, player) {
            bool at_first = event->site == offsets[0] + target->lead,
                 at_second = event->site == offsets[1] + target->lead;
            if (event->kind == EVENT_WSYNC)
                ready_at = frame_start + event->beam + event->amount;
            else if (event->kind == EVENT_STEP && (at_first || at_second))
                between_arrive(between, at_first, at_second, (uint64_t)MAX(frame_start + event->beam, ready_at),
                               player->frame);
        }
        frame_start += player->lines * LINE_CYCLES;
    }
}
