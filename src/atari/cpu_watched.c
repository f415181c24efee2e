#define WATCHED true
#include "atari/cpu_fast.h"

bool cpu_run_watched(Run *run)
{
    return run_stretch(run);
}
