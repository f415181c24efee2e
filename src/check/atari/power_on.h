/* Compares the program's start with a start from another power-on state. */
#pragma once

#include "check/atari/replay.h"

/* Start-up may take longer from there, so the two runs are compared from where each has settled. */
Damage replay_power_on(Checker *checker, const Console *other, unsigned fields);
/* The first instruction of a start from this state. */
Example first_instruction(const Checker *checker, const Console *console);
