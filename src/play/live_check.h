/* Runs `check` behind the player, again and again, on what has been played so far. */
#pragma once

#include "check/report.h"
#include "play/take.h"

typedef struct LiveCheck LiveCheck;

LiveCheck *live_check_new(void);
void live_check_free(LiveCheck *check);

/* Call it often. It takes in a finished check, and starts another if that is due. */
void live_check_poll(LiveCheck *check, const Take *take, const InputScript *input);
/* Gives up a check that is under way, to leave the processors to other work. A poll starts it again. */
void live_check_yield(LiveCheck *check);
/* What was found from this frame on no longer holds. */
void live_check_forget_from(LiveCheck *check, unsigned frame);
/* Whether a finished check covers the take's build up to its frame. */
bool live_check_has_caught_up(const LiveCheck *check, const Take *take);

/* Fills the array with the findings that have happened in this build by this frame, errors first. They and their
 * report, which it returns, last until the next poll. */
const Report *live_check_findings(const LiveCheck *check, const Build *build, unsigned frame, GPtrArray *findings);
