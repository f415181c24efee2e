/* What holds for every Amiga program that loads, whatever it was read from. */
#pragma once

#include "program/program.h"

/* Its lines and labels lie where they say, and the executable that it writes reads back as the same hunks. */
void assert_amiga_program_is_sound(const Program *program);
