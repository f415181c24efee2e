/* Runs frames again, as they were and with something changed, and says what differs. */
#pragma once

#include "check/amiga/checker.h"

typedef struct {
    unsigned frame; /* 0 if no pixel differs */
    unsigned pixels;
    int first_line, last_line;
    unsigned pictures; /* their number in the report's album */
} PictureDamage;

/* Puts the runner at the start of the frame, with a listener, which may be NULL. False if replays have had their
 * share of time. */
bool replay_from(AmigaChecker *checker, Runner *runner, unsigned frame, Listener *listener, void *context);

typedef struct {
    unsigned first_frame, frames;
    unsigned unseen_frames; /* at the start, whose pictures do not count */
    Listener *bend;
    void *context;
} PictureTrial;

/* The first frame whose picture the bend changes. */
PictureDamage replay_pictures(AmigaChecker *checker, const PictureTrial *trial);
PictureDamage compare_screens(const AmigaChecker *checker, const Screen *one, const Screen *other, unsigned frame);
Picture screen_picture(const Screen *screen, Tv tv);
/* "212 pixels differ on lines 61-74 of frame 2" */
const char *picture_damage_text(const AmigaChecker *checker, PictureDamage damage);
