#define DRAW_LINE denise_draw
#include "amiga/denise_draw.h"
