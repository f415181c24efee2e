#include "check/check.h"

#include "check/amiga/check_amiga.h"
#include "check/atari/check_atari.h"

Report *check_target(const Target *target, const CheckOptions *options)
{
    bool is_amiga = target->platform == PLATFORM_AMIGA500;
    Report *report = report_new(program_path(target->program), is_amiga ? "amiga500" : "atari2600",
                                input_script_spec(options->input), target->tv, options->frames);
    report->album = options->onlooker ? album_new() : NULL;
    (is_amiga ? check_amiga : check_atari)(target, options, report);
    g_clear_pointer(&report->album, album_free);
    report_finish(report);
    return report;
}
