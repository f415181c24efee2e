#include "check/amiga/replay.h"

bool replay_from(AmigaChecker *checker, Runner *runner, unsigned frame, Listener *listener, void *context)
{
    if (!checker->replay_budget)
        return false;
    checker->replay_budget -=
        MIN(checker->replay_budget, 1 + frame - timeline_snapshot_before(checker->timeline, frame));
    timeline_seek(checker->timeline, runner, frame);
    runner_listen(runner, listener, context);
    return true;
}

PictureDamage compare_screens(const AmigaChecker *checker, const Screen *one, const Screen *other, unsigned frame)
{
    bool ntsc = checker->target->tv == TV_NTSC;
    PictureDamage damage = {0};
    for (unsigned row = 0; row < (ntsc ? SCREEN_NTSC_ROWS : SCREEN_ROWS); row++) {
        if (!one->split[row] && !other->split[row] &&
            memcmp(one->pixels[row], other->pixels[row], sizeof one->pixels[row]) == 0)
            continue;
        unsigned pixels = 0;
        for (unsigned x = 0; x < SCREEN_WIDTH; x++)
            pixels += screen_half_pixel(one, row, 2 * x) != screen_half_pixel(other, row, 2 * x) ||
                      screen_half_pixel(one, row, 2 * x + 1) != screen_half_pixel(other, row, 2 * x + 1);
        int line = (int)row + (ntsc ? SCREEN_NTSC_FIRST_LINE : SCREEN_FIRST_LINE);
        if (pixels)
            damage = (PictureDamage){frame, damage.pixels + pixels, damage.pixels ? damage.first_line : line, line, 0};
    }
    return damage;
}

Picture screen_picture(const Screen *screen, Tv tv)
{
    return (Picture){.field = {screen->pixels[0], screen->right_halves[0], screen->split},
                     .width = SCREEN_WIDTH,
                     .height = tv == TV_NTSC ? SCREEN_NTSC_ROWS : SCREEN_ROWS};
}

PictureDamage replay_pictures(AmigaChecker *checker, const PictureTrial *trial)
{
    Runner *plain = checker->plain, *bent = checker->bent;
    PictureDamage damage = {0};
    if (!replay_from(checker, plain, trial->first_frame, NULL, NULL))
        return damage;
    runner_copy(bent, plain);
    runner_listen(bent, trial->bend, trial->context);
    for (unsigned i = 0; i < trial->frames && !damage.frame && !runner_has_ended(plain); i++) {
        bool seen = i >= trial->unseen_frames;
        plain->board->screen = seen ? &checker->screens[0] : NULL;
        bent->board->screen = seen ? &checker->screens[1] : NULL;
        runner_run_frame(plain);
        runner_run_frame(bent);
        checker->replay_budget -= MIN(checker->replay_budget, 2);
        if (seen)
            damage = compare_screens(checker, plain->board->screen, bent->board->screen, trial->first_frame + i);
    }
    Picture actual = screen_picture(&checker->screens[0], checker->target->tv);
    Picture other = screen_picture(&checker->screens[1], checker->target->tv);
    damage.pictures = damage.frame ? album_add(checker->report->album, damage.frame, &actual, &other) : 0;
    return damage;
}

const char *picture_damage_text(const AmigaChecker *checker, PictureDamage damage)
{
    album_cite(checker->report->album, damage.pictures, false);
    return report_pixels(checker->report, grouped(damage.pixels).digits, damage.first_line, damage.last_line,
                         damage.frame);
}
