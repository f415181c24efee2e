#include "check/check.h"
Report *check_target(const Target *target, const CheckOptions *options)
{
    return report_new("a", "b", "c", target->tv, options->frames);
}
