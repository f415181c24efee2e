#include "check/check.h"

#include "check/atari/checker.h"

Report *check_target(const Target *target, const CheckOptions *options)
{
    Report *report = report_new(program_path(target->program), "atari2600", input_script_spec(options->input),
                                target->tv, options->frames);
    check_atari(target, options, report);
    report_finish(report);
    return report;
}
