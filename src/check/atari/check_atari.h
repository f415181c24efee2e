#pragma once

#include "check/check.h"

/* One run with one input script. It keeps nothing between calls. */
void check_atari(const Target *target, const CheckOptions *options, Report *report);
