/* A machine with a program in it, as exploration sees it. */
#pragma once

#include "check/explore/marks.h"
#include "check/report.h"
#include "machine/input_script.h"

typedef struct Playground Playground;
struct Playground {
    unsigned default_frames; /* of play: the fixed amount of work */
    unsigned max_snapshots;
    /* Controls besides the joysticks, by their names in a SPEC. Both lists end with NULL. */
    const char *const *starters; /* pressed now and then, as to start a game */
    const char *const *switches; /* left as they are set */
    uint64_t controls_key;       /* of a mark that shows that the program reads any control; 0 if it may at any time */
    uint64_t paddle_key;         /* of a mark that shows that the program reads paddles; 0 if there are none */

    /* A machine at power-on, for one thread. The functions that take one change nothing else. */
    void *(*machine_new)(Playground *playground);
    void (*machine_free)(void *machine);
    GBytes *(*save)(void *machine);
    void (*restore)(void *machine, GBytes *snapshot);
    /* Runs through `last_frame`. False once the program has crashed or ended. */
    bool (*play)(void *machine, const InputScript *input, unsigned last_frame, Marks *marks);

    /* Fills in the code and the slack of `report->explored`, from all that was reached. */
    void (*summarise)(Playground *playground, const Marks *marks, Report *report);
    void (*free)(Playground *playground);
};
