/* stack-collision: the stack overwrites a live variable, or a store overwrites what the stack holds. A suspect is the
 * read or pull that meets the wrong value. */
#include "check/atari/code.h"
#include "check/atari/replay.h"

enum { STACK_FIELDS = 30 };

typedef struct {
    Suspects suspects;
    Finding *finding; /* all have one cause: the stack and the variables overlap */
    bool named[RAM_SIZE];
} State;

/* As in `pha`, `tsx`, `pla` and `cmp 1,x`, where a compiler keeps a term on the stack and drops it early. */
static bool reads_own_push(Instruction pusher, Instruction reader)
{
    enum { DEEPEST_TERM = 8 };
    return pusher.operation == OP_PHA && (reader.mode == MODE_ZPX || reader.mode == MODE_ABX) &&
           (reader.operand & 0xFF) < DEEPEST_TERM;
}

static void observe(Checker *checker, void *state, const Event *event)
{
    Site writer = (Site)event->amount;
    Instruction pusher = site_instruction(checker->target, writer, 0);
    Instruction reader = event_instruction(checker, event);
    bool suspicious;
    if (event->kind == EVENT_STACK_DAMAGE) /* Code that edits its return address does so by way of TSX. */
        suspicious = reader.operation == OP_RTS;
    else /* And so does code that reads its arguments. */
        suspicious = (event->value == RAM_PULLED && !reads_own_push(pusher, reader)) ||
                     (pusher.operation == OP_JSR && reader.mode == MODE_ZP);
    if (suspicious && reader.operation != OP_BIT && !checker->restarting)
        sight(checker, state, event, 0, event->address, 1);
}

static Fields fields(G_GNUC_UNUSED const Suspect *suspect, G_GNUC_UNUSED const Example *example)
{
    return (Fields){0, STACK_FIELDS};
}

static bool convict(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage, void *context)
{
    State *state = context;
    const Event *read = &example->event;
    bool returns = read->kind == EVENT_STACK_DAMAGE;
    if (bending_breaks(checker, damage) || (returns && lines_gained(checker, damage) <= 0))
        return true;
    repair(checker, suspect->site, BEND_SPARE_STACK);
    if (state->named[read->address - RAM_BASE])
        return true;
    state->named[read->address - RAM_BASE] = true;
    const char *name = variable_name(checker, read->address);
    Place variable =
        symbol_place(program_variable_at(checker->target->program, read->address), event_place(checker, read));
    if (state->finding) {
        report_note(checker->report, state->finding, variable, "%s is in the stack's way too", name);
        return true;
    }
    Example write = *example;
    write.event.site = (Site)read->amount;
    write.event.pc = site_address(write.event.site, read);
    Finding *finding = state->finding = accuse(
        checker, &STACK_COLLISION_RULE, SEVERITY_ERROR, &write, suspect->count,
        returns ? "this write to %s overwrites a return address" : "this pushes onto %s, which is still in use", name);
    report_note(checker->report, finding, event_place(checker, read), "it is %s here, and so %s",
                returns ? "pulled" : "read", damage_text(checker, damage));
    report_note(checker->report, finding, variable, "fix: move %s down, or nest calls less deeply", name);
    return true;
}

static void judge(Checker *checker, void *state)
{
    try_suspects(checker, state, &(Trial){BEND_SPARE_STACK, fields, convict, state});
}

const Rule STACK_COLLISION_RULE = {"stack-collision", sizeof(State), KIND(STACK_READ) | KIND(STACK_DAMAGE),
                                   observe,           NULL,          .judge = judge};
