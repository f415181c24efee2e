/* What `check` found in one program, on either machine. */
#pragma once

#include "check/evidence.h"
#include "check/place.h"
#include "check/wording.h"
#include "machine/machine.h"
#include "program/program.h"

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

enum { NO_BEAM = -1 };

typedef struct {
    Place place;
    const char *message;
} Note;

/* When a fault was first seen, and how often. */
typedef struct {
    unsigned frame;
    int scanline, cycle;
    uint64_t count;
} Occurrence;

typedef struct {
    const char *rule;
    Severity severity;
    Place place;
    const char *message;
    unsigned frame;
    int scanline, cycle;
    uint64_t count;    /* how often it happened */
    const char *input; /* a SPEC that shows it */
    GArray *notes;
    GArray *sites;      /* for `fix`, or NULL: the uint32_t offsets of all the instructions at fault */
    Evidence *evidence; /* may be NULL */
} Finding;

/* The nearest that the program came to one kind of deadline. */
typedef struct {
    const char *deadline; /* NULL if the machine has no more kinds */
    bool seen;
    int cycles; /* negative if it was missed */
    Place place;
} Slack;

/* What exploration covered. */
typedef struct {
    uint64_t frames;                         /* 0 if there was none */
    unsigned instructions_run, instructions; /* the second is 0 without source */
    Slack slacks[2];
} Explored;

/* Keeps the less of this and what it holds. */
void slack_note(Slack *slack, int cycles, Place place);

typedef struct {
    const char *path, *machine, *input;
    Tv tv;
    unsigned frames;
    unsigned lines; /* of most frames; 0 if there were none */
    bool named;     /* one of several, so the summary says which */
    bool cut_short; /* the program asked for something that the machine lacks */
    Explored explored;
    GArray *budgets; /* of Budget, for each main loop; NULL on a machine that has none */
    GPtrArray *findings;
    GStringChunk *strings;
    Album *album; /* while the check runs, if evidence is wanted */
} Report;

Report *report_new(const char *path, const char *machine, const char *input, Tv tv, unsigned frames);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* A string that lasts as long as the report. */
const char *report_format(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *report_vformat(Report *report, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
/* "142,102", for as long as the report lasts. */
const char *report_number(Report *report, uint64_t number);
/* "212 pixels differ on lines 61-74 of frame 2", given the "212". */
const char *report_pixels(Report *report, const char *count, int first_line, int last_line, unsigned frame);

/* Adds a finding that was seen in a run. It takes the pictures that its message cites. */
Finding *report_vadd(Report *report, const char *rule, Severity severity, Place place, Occurrence seen,
                     const char *format, va_list arguments) G_GNUC_PRINTF(6, 0);
/* The same for one that belongs to no moment. */
Finding *report_add(Report *report, const char *rule, Severity severity, Place place, const char *format, ...)
    G_GNUC_PRINTF(5, 6);
/* Adds a note, and gives the finding the pictures that the note cites. */
void report_note(Report *report, Finding *finding, Place place, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* Copies a finding from the finished report of another run of the program, with the SPEC of that run. */
void report_adopt(Report *report, const Finding *finding, const char *input);
/* The one among these that has its rule and its place, or NULL. */
Finding *findings_twin(const GPtrArray *findings, const Finding *finding);

static inline bool finding_is_twin(const Finding *one, const Finding *other)
{
    return g_str_equal(one->rule, other->rule) && same_place(one->place, other->place);
}

/* Drops what `allow` comments silence, adds the macro calls and includes behind each finding as notes, and puts
 * errors before warnings. */
void report_finish(Report *report);
unsigned report_count(const Report *report, Severity severity);
/* Whether the instruction at this offset is among the `sites` of a finding. */
bool report_blames(const Report *report, uint32_t offset);

static inline Severity error_if(bool condition)
{
    return condition ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static inline const char *severity_name(Severity severity)
{
    return severity == SEVERITY_ERROR ? "error" : "warning";
}

void report_write_text(const Report *report, bool colour, GString *out);
/* One line. */
void report_write_json(const Report *report, GString *out);
