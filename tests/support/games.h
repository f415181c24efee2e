/* Small 2600 programs in a standard frame, for the tests of the machine and of the rules. */
#pragma once

#include "support/sources.h"

/* Each part is dasm source, or NULL for none. They are saved as one file, game.asm, whose code begins at $F100. */
typedef struct {
    const char *variables; /* from $80 */
    const char *start;     /* in place of CLEAN_START */
    const char *set_up;    /* once */
    const char *vsync;     /* in place of three lines of it */
    const char *logic;     /* each frame, under a timer of 2,752 cycles */
    const char *wait;      /* in place of the wait for that timer */
    const char *line;      /* after each of 192 WSYNCs, with Y counting down from 192 */
    const char *overscan;  /* before the last 30 lines */
    const char *data;      /* after the code */
} Game;

void put_game(const Game *game);
/* RAM from $80 after running game.asm with these options. */
GBytes *ram_after(const char *options);

/* `expected` lists what `check` finds in a file, as in "error page-cross:12 warning late-write:30"; a line's number may
 * be given as a word that occurs on that line alone, as in "error page-cross:HERE". */
void assert_findings(const char *file, const char *options, const char *expected);
/* Its two halves. */
char *findings_in(const char *file, const char *options);
char *with_line_numbers(const char *file, const char *expected);
/* What `check` prints of game.asm contains `part`. */
void assert_check_says(const char *options, const char *part);
