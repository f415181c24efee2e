#define WATCHED true
#include "amiga/cpu_bus.h"

void m68k_run_watched(Board *board)
{
    run_cpu(board);
}
