/* How programs wait for the RIOT's timer. */
#pragma once

#include "check/atari/sites.h"

/* Whether a branch just after this read of the timer leads back to it, or over a jump that does. */
bool site_is_wait(const Target *target, Site site, uint16_t pc);
/* For the read that begins a wait: cycles since the moment that it waits for, negative if that is yet to come. */
int timer_lateness(const Target *target, const Event *set, const Event *read);
/* Whether the count was set 128 too high and the wait is for its sign, so that being late costs no more than that. */
bool timer_waits_for_sign(const Target *target, const Event *set, const Event *read);
