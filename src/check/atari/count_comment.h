/* The numbers at the start of a comment, in the forms in which authors count cycles. Whether they are cycles at all
 * is for count_style.c to say, from the lines around. */
#pragma once

#include "atari/opcodes.h"
#include "base/source_line.h"

enum {
    MAX_NUMERALS = 12,
    NEAR_CYCLES = 12, /* how far from the truth a number may be and still look like a stale total */
};

typedef struct {
    uint8_t at, length; /* bytes of the comment */
    int16_t value;
} Numeral;

/* "5", "2/3", "40-42", "11 12" */
typedef struct {
    Numeral items[MAX_NUMERALS];
    uint8_t count;
    bool is_range;
    bool doubtful; /* a word follows closely, as in "6 rows" */
} Numerals;

typedef enum {
    TOTAL_PLAIN,  /* "3  25", "3 - 25", "3 (25)" */
    TOTAL_AT,     /* "3 @25", "3 = @25": a place in the scanline */
    TOTAL_SUM,    /* "3 = 25": counted from a point that the author chose */
    TOTAL_BEFORE, /* "[22] + 3" */
} TotalKind;

typedef struct {
    Numerals numerals;
    TotalKind kind;
} Total;

typedef struct {
    Numerals lead;       /* an own cost or, in some styles, a position */
    bool has_colon;      /* "19: nudge" */
    bool has_taken_mark; /* a superscript 3, in whatever encoding */
    bool or_more;        /* "2*", "4+" */
    Numeral extra;       /* the 1 of "3 + 1"; of no length if there is none */
    uint8_t lead_end;    /* before any extra */
    uint8_t end;         /* of all the numbers and their brackets */
    Total total, sum;    /* there is a `sum` only beside a total: "3 = 9 @30" */
} Count;

/* `comment` is what follows the semicolon. False if it does not begin with anything like a count. */
bool count_parse(const char *comment, Count *count);

/* One of a total's numbers after a correction. A place in the scanline stays within it. */
int count_shifted(const Total *total, unsigned index, int shift);

/* Whether the own cost includes the cycle for crossing a page: "6" on a 5-cycle read, "2/4", "3+1". */
bool count_has_crossing(const Count *count, Instruction instruction);
/* Whether it says so in words, such as "crosses a page". */
bool comment_admits_crossing(const SourceLine *line);
/* Either of those, for a line that may be NULL. */
bool comment_counts_crossing(const SourceLine *line, Instruction instruction);
