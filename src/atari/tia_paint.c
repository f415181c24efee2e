#define PAINT_LINE tia_paint
#include "atari/tia_paint.h"
