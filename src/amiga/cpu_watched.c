#define WATCHED true
#include "amiga/cpu_bus.h"

void cpu_run_watched(Board *board)
{
    run_cpu(board);
}
