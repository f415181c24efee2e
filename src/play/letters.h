/* Printable ASCII in cells of one size, for the window's text. */
#pragma once

#include <stdbool.h>

enum { CELL_WIDTH = 6, CELL_HEIGHT = 11, FIRST_LETTER = ' ', LAST_LETTER = '~' };

bool letter_has_dot(char letter, unsigned x, unsigned y);
