#define WATCHED false
#include "amiga/cpu_bus.h"

void m68k_run_unwatched(Board *board)
{
    run_cpu(board);
}
