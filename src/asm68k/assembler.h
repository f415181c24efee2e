/* The state of one assembly.
 *
 * The source is read once, into a list of items for each section. layout.c then passes over the items until every
 * instruction has found its size, and emit.c turns them into an object. */
#pragma once

#include "asm68k/asm68k.h"
#include "asm68k/dialect.h"
#include "asm68k/expression.h"

enum { ADDRESS_REGISTERS = 8, A0 = 8, SP = 15 };
enum { KEEPS_ITS_SIZE = 255 };

typedef struct Instruction Instruction;
typedef struct Input Input;

typedef enum {
    ITEM_BYTES, /* from the segment's pool */
    ITEM_LABEL,
    ITEM_INSTRUCTION, /* one whose bytes depend on labels */
    ITEM_VALUE,       /* likewise, an element of DC */
    ITEM_BLOCK,       /* `count` times `value` */
    ITEM_ALIGN,       /* to a multiple of `count` */
    ITEM_ADVANCE,     /* to the offset `count`, with `value` */
    ITEM_ORIGIN,      /* what follows runs at `value`; if `width` is 0, wherever the section is loaded */
    ITEM_ASSERTION,
} ItemKind;

typedef struct {
    uint8_t kind;    /* an ItemKind */
    uint8_t width;   /* of `value`, in bytes */
    uint8_t changes; /* of its size; or KEEPS_ITS_SIZE, for an instruction that may no longer shrink */
    uint32_t offset, size;
    uint32_t pool_at;
    SourceLine *line; /* NULL for padding that no line asks for */
    union {
        Symbol *label;
        const Instruction *instruction;
        const struct Quantity *quantity;
    };
} Item;

typedef struct Quantity {
    Expression count, value;
    const char *message; /* an assertion's */
    Dialect dialect;
} Quantity;

/* A section while it is assembled. */
struct Segment {
    Name name;
    HunkKind kind;
    MemoryType memory;
    const SourceLine *declaration;
    bool offsets_only; /* made by OFFSET, and left out of the object */
    bool from_org;     /* made by ORG, as opposed to a section that has one in it */
    bool has_labels;
    bool is_even; /* whatever sizes the items take */
    GArray *items;
    GByteArray *pool;
    GPtrArray *annotations;
    Symbol start;
    int32_t index; /* in the object */
    uint32_t size;
    /* Where the item in hand is: */
    uint32_t offset;
    bool absolute;
    uint32_t bias; /* its address less its offset */
    int32_t shift; /* how far it has moved since the last pass */
};

typedef enum { BRANCH_TAKEN, BRANCH_AWAITED, BRANCH_PAST } BranchState;

typedef struct {
    BranchState state;
    const SourceLine *line;
} Conditional;

typedef enum { STAGE_READING, STAGE_SIZING, STAGE_EMITTING } Stage;

struct Assembler {
    const AsmOptions *options;
    Arena *scratch;
    Dialect dialect;
    bool is_asm_one;
    Stage stage;
    bool stopped;      /* by END or a fatal error */
    bool abandoned;    /* by a fatal error */
    bool line_failed;  /* one error a line is enough */
    SourceLine *line;  /* the one in hand; see this_line() */
    GString *bytes;    /* for a string that is being parsed */
    GString *squeezed; /* the operands without their spaces */

    Input *input;
    GHashTable *keywords, *macros;
    GArray *conditionals;
    bool in_remark;

    GHashTable *symbols;
    GPtrArray *symbol_list;    /* in order of first mention */
    GHashTable *defined_names; /* the symbols with a definition; made when one without is met */
    const void *scope;         /* of local labels */
    GPtrArray *outer_scopes;
    bool has_register_names;
    Symbol unknown; /* the base of a value that cannot be worked out */
    Symbol *structure_offset, *structure_offset_alias, *frame_offset, *movem_bytes;
    unsigned depth;
    uint64_t evaluations;

    GPtrArray *segments;
    GHashTable *segment_names;
    GPtrArray *pushed_segments;
    Segment *segment;
    uint64_t total_bytes;
    uint32_t last_offset; /* where the last OFFSET block ended */
    unsigned pass;
    Expression bases[ADDRESS_REGISTERS]; /* from BASEREG */
    uint8_t based_registers;
    uint8_t near_register;
    bool small_data, small_code;

    GPtrArray *early_annotations; /* those above the first section */

    Object *object;
    Section *section; /* being emitted */
};

/* The line in hand, which is recorded only when something needs it. */
SourceLine *this_line(Assembler *as);
/* Returns false. */
bool asm_error(Assembler *as, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* An error after which the rest of the source would give only more. */
void asm_fatal(Assembler *as, const char *format, ...) G_GNUC_PRINTF(2, 3);
void asm_warning(Assembler *as, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Reports that `what` should be at the cursor. */
bool asm_expected(Assembler *as, const char *what, const char *at);
/* Like vasm, only warns of text stuck to the last operand. */
void asm_end_operands(Assembler *as, const char *at);
