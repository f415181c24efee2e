/* Making title screens, and playing them on the emulator. */
#pragma once

#include "atari/console.h"
#include "check/report.h"
#include "support/test.h"
#include "target/target.h"
#include "title/title.h"

static const Rgba WHITE = {255, 255, 255, 255}, BLACK = {0, 0, 0, 255}, CLEAR = {0};

/* White on transparency, with the first pixel lit and the last not. */
Image *random_bitmap(unsigned seed, unsigned width, unsigned height, unsigned frame_count);
Image *plain_image(unsigned width, unsigned height, Rgba colour);
void paint(Image *image, unsigned left, unsigned top, unsigned width, unsigned height, Rgba colour);

/* At the top of the screen. */
TitleSpec spec_of(const Image *image);
Title *make_title(const TitleSpec *spec);
void assert_contains(const char *text, const char *part);
/* The message is one line that contains `part`. */
void assert_title_refused(const TitleSpec *spec, const char *part);
/* A variable's distance from TITLE_RAM. */
unsigned variable_offset(const char *source, const char *name);

/* These assemble `game`, which may include "title.asm" and "vcs.h". */
Target *load_game(const char *title_source, const char *game, bool image_only, GError **error);
GBytes *assemble_game(const char *title_source, const char *game, GError **error);
/* What `check` says of such a game, as text; "" if it has neither errors nor warnings. */
char *check_game(const char *title_source, const char *game, const char *input, unsigned frames);

typedef struct {
    GBytes *rom;
    Cartridge cart;
    Tv tv;
    Console console;
    uint8_t rows[MAX_FRAME_LINES][LINE_PIXELS];
    bool sounded;
} TvSet;

/* From seeded random RAM and registers, run to the end of start-up. */
TvSet *tv_set_new(GBytes *rom, Tv tv, unsigned seed);
void tv_set_free(TvSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TvSet, tv_set_free)

#define HOLD(button) (1U << BUTTON_##button)
/* Fails the test unless each frame has the standard's lines. */
void tv_set_run(TvSet *set, uint32_t buttons, unsigned frames);
/* Presses and lets go, and waits for the click to end. */
void tv_set_tap(TvSet *set, uint32_t buttons);
/* On a password screen that has just opened on `shown`. Leaves the cursor on the first letter. */
void tv_set_type(TvSet *set, const uint8_t *shown, const uint8_t *letters, unsigned count);
/* Lines count from the first that a title can use. */
uint8_t tv_set_pixel(const TvSet *set, int x, int line);
/* The whole screen is `background`, but for the pixels that are opaque in this frame of the image. */
void assert_shows(const TvSet *set, const Image *image, unsigned frame, int left, int top, uint8_t background);
