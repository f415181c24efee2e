/* Small Amiga programs in a standard frame, for the tests of the rules. */
#pragma once

#include "support/games.h"

/* Each part is 68000 source in which | ends a line, or NULL for the usual. They are saved as one file, game.asm.
 * a5 holds the custom chips' address. `WORK N` takes about N lines, `BUSY` waits for the blitter, `CLEAR` starts a long
 * blit on `screen`, `TOP` waits for the top of a frame, `TICK` starts a level 6 interrupt at about 140 Hz, and `POINT
 * ADDRESS,LABEL` writes a pointer into a pair of copper moves. */
typedef struct {
    const char *name;
    const char *findings; /* as assert_findings takes them */
    const char *loop;     /* the body of `main`, which goes round until the left mouse button is down */
    const char *set_up;   /* after the display is on */
    const char *vertb;    /* the body of a vertical blank handler, which is then switched on */
    const char *code;     /* routines and variables; `flag`, `count` and `last` are words that begin as 0 */
    const char *copper;   /* in place of the pointer to one bitplane and the end of the list */
    const char *chip;     /* data after the copper list */
    const char *leave;    /* in place of the code that puts everything back */
    const char *options, *says;
} Demo;

void put_demo(const Demo *demo);
/* Tries them all before it fails, and names each that went wrong. */
void assert_demos(const Demo *demos, size_t count);

#define ASSERT_DEMOS(...)                                                                                              \
    static const Demo demos[] = {__VA_ARGS__};                                                                         \
    assert_demos(demos, G_N_ELEMENTS(demos))
