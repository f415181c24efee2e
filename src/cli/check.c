#include "check/explore/explore.h"
#include "cli/batch.h"

static Status check_file(Batch *batch, const Target *target, GString *out, G_GNUC_UNUSED GError **error)
{
    const Arguments *arguments = batch->arguments;
    CheckOptions options = {arguments->frames, arguments->input, progress_advance, &batch->progress};
    g_autoptr(Report) report = check_target(target, &options);
    if (batch->seconds && !arguments->input_given)
        explore(target, &options,
                &(ExploreOptions){(unsigned)MAX(batch->seconds, 0), batch->threads, progress_explore, &batch->progress},
                report);
    report->named = arguments->files[1];
    if (batch->json)
        report_write_json(report, out);
    else
        report_write_text(report, batch->colour, out);
    bool failed = batch->strict ? report->findings->len : report_count(report, SEVERITY_ERROR);
    return report->cut_short ? STATUS_FAILED : failed ? STATUS_FAULTS : STATUS_CLEAN;
}

static Status check(int argc, const char **argv)
{
    return batch_run(&CHECK_COMMAND, check_file, argc, argv);
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "FILE... [OPTION...]",
    .summary = "run a program and report its timing faults",
    .help = "Each suspect is replayed with that one thing changed, and is an error only if the\n"
            "picture or the frame then differs. Without --input it then plays the game itself,\n"
            "and each finding says the --input that shows it.\n\n" INPUT_HELP "\n"
            "On the 2600:\n"
            "  page-cross       a read or branch pays a cycle that changes the picture\n"
            "  line-overrun     a path reaches WSYNC too late and costs a scanline\n"
            "  timer-overrun    the timer ran out before the code waited for it\n"
            "  frame-length     the line count changes, or there is no frame\n"
            "  pal-odd-lines    an odd PAL frame loses its colour\n"
            "  vsync-length     VSYNC is too short for a television to lock to\n"
            "  hmove-window     a motion register changes while HMOVE is at work\n"
            "  late-write       a write lands in the middle of what it draws\n"
            "  undriven-read    a result depends on bits that the TIA does not drive\n"
            "  missing-hash     a constant is read as an address in RAM\n"
            "  uninitialised    behaviour depends on RAM or registers at power-on\n"
            "  start-bank       the program does not start from every bank\n"
            "  stack-collision  the stack and a variable overwrite each other\n"
            "  cpu-jam          the CPU halts\n"
            "  cycle-comment    a cycle count in a comment is not what the code takes\n\n"
            "On the Amiga:\n"
            "  loop-rate        the main loop passes its wait more than once a frame\n"
            "  frame-overrun    a pass takes longer than its frame\n"
            "  torn-beam-read   the beam moves between two reads, and a wait ends early\n"
            "  missed-line      a wait misses its line or its request bit, and loses a frame\n"
            "  blitter-busy     the CPU uses the blitter's registers or data while it runs\n"
            "  copper-no-end    the copper runs off its list\n"
            "  stale-pointer    a bitplane or sprite pointer is never set, or not renewed\n"
            "  not-chip-ram     DMA is pointed at data that is not bound to chip RAM\n"
            "  odd-address      an address error, or another unhandled exception\n"
            "  no-restore       the program exits with the system's hardware left changed\n"
            "  spin             the program hangs, or never waits for a frame\n"
            "  system-crash     a library call would bring the system down\n"
            "  unsupported      the program needs AGA, or a call that is not served\n\n"
            "On both:\n"
            "  expectation      an expect comment does not hold\n\n"
            "To accept a finding, end its line with:  ; rastertime: allow RULE\n"
            "To state intent:  ; rastertime: expect cycle 41-44, expect lines 262, expect fps 25\n\n"
            "  rastertime check game.asm --input reset@10-12,fire@100-160 --frames 3600\n",
    .takes = TAKES_SOURCE | TAKES_RUN | TAKES_MANY_FILES,
    .default_frames = 600,
    .run = check,
};
