#include "prove/prove.h"
#include "cli/batch.h"

static Status prove_file(Batch *batch, const Target *target, GString *out, GError **error)
{
    const Arguments *arguments = batch->arguments;
    if (target->platform != PLATFORM_ATARI2600) {
        fail(error, "%s is for the Amiga, and prove is for 2600 programs; use check", program_path(target->program));
        return STATUS_FAILED;
    }
    ProveOptions options = {{arguments->frames, .input = arguments->input_given ? arguments->input : NULL},
                            (unsigned)MAX(batch->seconds, 0),
                            .cores = &batch->cores};
    g_autoptr(Proof) proof = prove_target(target, &options);
    proof->report->named = arguments->files[1];
    if (batch->json)
        proof_write_json(proof, out);
    else
        proof_write_text(proof, batch->colour, out);
    bool has_warnings = proof->verdict == VERDICT_UNKNOWN || proof->report->findings->len;
    return proof->verdict == VERDICT_VIOLATED || (batch->strict && has_warnings) ? STATUS_FAULTS : STATUS_CLEAN;
}

static Status prove(int argc, const char **argv)
{
    return batch_run(&PROVE_COMMAND, prove_file, NULL, NULL, argc, argv);
}

const Command PROVE_COMMAND = {
    .name = "prove",
    .arguments = "FILE... [OPTION...]",
    .summary = "2600: give timing verdicts for every path, not only those that ran",
    .help = "Follows the program from reset, for every input and every state at power-on.\n"
            "Each stretch between two syncs, each timer, the frame and each `expect` comment\n"
            "is:\n\n"
            "  proved    no path gains a line, misses the timer or is late by a page crossing\n"
            "  violated  the machine has shown the fault, with the --input that is given\n"
            "  unknown   neither; the warning says why, and which comment would settle it\n\n"
            "Only violated exits with 1, unless --strict. --input, --frames and --explore\n"
            "steer the runs that look for a violation; they do not narrow what is proved.\n\n"
            "To tell it what it cannot work out, end an instruction's line with one of:\n\n"
            "  ; rastertime: assume x 0-7            (or a, y) before this instruction\n"
            "  ; rastertime: assume address $80-$8F  what it reads, writes or jumps to\n"
            "  ; rastertime: assume same-page        this read never crosses a page\n"
            "  ; rastertime: assume taken            (or not-taken) this branch\n"
            "  ; rastertime: assume cycles 0-76      to get to this WSYNC or timer wait\n"
            "  ; rastertime: allow RULE              it happens, and is meant\n",
    .takes = TAKES_SOURCE | TAKES_RUN | TAKES_MANY_FILES,
    .default_frames = 600,
    .run = prove,
};
