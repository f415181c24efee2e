#define WATCHED false
#include "atari/cpu_fast.h"

bool cpu_run_fast(Run *run)
{
    return run_stretch(run);
}
