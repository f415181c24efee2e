/* What the commands share: options, failures and progress. */
#pragma once

#include "machine/input_script.h"
#include "media/gif_writer.h"
#include "media/wav.h"
#include "target/target.h"

#include <popt.h>
#include <stdio.h>

typedef enum { STATUS_CLEAN, STATUS_FAULTS, STATUS_FAILED } Status;

/* Groups of options that a command takes besides its own. */
typedef enum { TAKES_SOURCE = 1, TAKES_RUN = 2, TAKES_MANY_FILES = 4, TAKES_SEQUENCE = 8, TAKES_AMIGA = 16 } Takes;

typedef struct {
    const char *name;
    const char *arguments; /* after the name, for the usage line */
    const char *summary;   /* one line */
    const char *help;      /* follows the options */
    bool lists_rules;      /* after the help */
    unsigned takes;
    unsigned default_frames;
    Status (*run)(int argc, const char **argv);
} Command;

#define INPUT_HELP                                                                                                     \
    "Controls for --input: up down left right fire; up2 ... fire2 for a second stick.\n"                               \
    "  2600:  reset select bw hard hard2, paddle0=POSITION and trigger0 (to 3)\n"                                      \
    "  Amiga: lmb rmb, mousex=SPEED, mousey=SPEED, key=NAME (a, 1, space, esc, f1...)\n"

extern const Command CHECK_COMMAND, PROVE_COMMAND, FIX_COMMAND, REPORT_COMMAND, RUN_COMMAND, PLAY_COMMAND,
    BUILD_COMMAND, TITLE_COMMAND, NEW_COMMAND, EXPLAIN_COMMAND;

/* A file, or an option that has a `val` and no variable. */
typedef struct {
    int option; /* its `val`; 0 for a file */
    char *text;
} Argument;

typedef struct {
    char **files;
    GArray *sequence; /* with TAKES_SEQUENCE, in place of `files`: each Argument in the order given */
    TargetOptions target;
    unsigned frames;
    InputScript *input;
    bool input_given;
    char **defines, **include_folders, **with, *vasm, *cart; /* own what `target` points to */
    Status status;                                           /* to exit with, if arguments_parse returned false */
} Arguments;

/* False if the command has no more to do: help was asked for, or the arguments are wrong and that has been said.
 * Strings that `own` receives are the caller's to free. */
bool arguments_parse(Arguments *arguments, const Command *command, struct poptOption *own, int argc, const char **argv);
/* Leaves `number` as it is if the option was not given. */
bool option_number(const char *option, const char *text, unsigned least, unsigned most, unsigned *number,
                   GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

/* Fails unless each output can be written, is named once and is no input. Those that are NULL are passed over. */
bool outputs_check(const char *const *outputs, size_t count, const Arguments *arguments, GError **error);
/* Fails if `output`, which may be NULL, exists and is named as source is. */
bool output_spares_source_code(const char *output, GError **error);
/* Fails if writing `output`, which may be NULL, would replace `input`. */
bool output_spares_input(const char *output, const char *input, GError **error);
/* Whether one of them is standard output, which then must hold nothing else. */
bool outputs_take_stdout(const char *const *outputs, size_t count);

/* What to keep of a run. */
typedef struct {
    bool hashing;
    GifWriter *gif; /* may be NULL */
    Wav *wav;       /* may be NULL */
    Spool *serial;  /* may be NULL */
    FILE *console;  /* may be NULL */
    /* The results: */
    uint64_t hash;
    Picture last;
    Stop stop;
    unsigned stop_frame, frames;
} Recording;

/* Runs --frames with --input. It ends early if the program stops, or an output reaches its limit. */
void run_frames(Machine *machine, const Arguments *arguments, Recording *recording);
bool frames_fit_gif(const Arguments *arguments, GError **error);
/* What an Amiga program wrote to its console. */
void print_console(FILE *stream, const uint8_t *text, size_t count);

/* Tells, on standard error, what an Amiga program's loader had to say. */
void tell_caveat(const Program *program);

/* Flushes standard output. Returns the errno of its first failure, now or earlier, or 0. */
int output_flush(void);
/* It is a terminal that can colour and erase. */
bool takes_escapes(FILE *stream);
/* Standard output is such a terminal, and the user has not said no. */
bool output_takes_colour(void);

/* Whether it could be a slip of the fingers for the name, or a part of it. */
bool is_meant_for(const char *typed, const char *name);

/* These write to standard error and return STATUS_FAILED. */
Status complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
Status complain_of(const GError *error);

/* A line on a terminal's standard error, once a job has taken a second. Any thread may advance it. */
typedef struct {
    GMutex lock;
    uint64_t done, total, explored;
    gint64 next_at;
    bool shown;
} Progress;

void progress_start(Progress *progress, uint64_t total_frames);
void progress_advance(void *progress, unsigned frames);
/* The same for exploration, whose total is not known. */
void progress_explore(void *progress, unsigned frames);
/* Call before other output, and at the end. */
void progress_erase(Progress *progress);
