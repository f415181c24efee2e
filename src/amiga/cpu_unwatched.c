#define WATCHED false
#include "amiga/cpu_bus.h"

void cpu_run_unwatched(Board *board)
{
    run_cpu(board);
}
