/* page-cross, second part: a dummy read or a fetch hits a bank hotspot or cartridge RAM's write port. */
#include "atari/cost.h"
#include "check/atari/code.h"
#include "check/atari/replay.h"

/* A changed byte of RAM can take a while to show. */
enum { STRAY_FIELDS = 30 };

static void observe(Checker *checker, void *state, const Event *event)
{
    /* `nop $1FF8` is a usual way to switch. An indexed store reads its own address before it writes it. */
    Instruction instruction = event_instruction(checker, event);
    bool own_address = !operation_reads(instruction.operation) && event->value == ACCESS_DUMMY &&
                       mode_length(instruction.mode) == 3 && !in_other_page(instruction.operand, event->address) &&
                       instruction.operand <= event->address;
    if ((instruction.operation != OP_NOP || instruction.mode == MODE_IMP) && event->value != ACCESS_DATA)
        sight(checker, state, event, 0, event->address, own_address ? 0 : 1);
}

static Fields fields(G_GNUC_UNUSED const Suspect *suspect, G_GNUC_UNUSED const Example *example)
{
    return (Fields){0, STRAY_FIELDS};
}

static bool convict(Checker *checker, Suspect *suspect, const Example *example, const Damage *damage,
                    G_GNUC_UNUSED void *context)
{
    if (bending_breaks(checker, damage))
        return true;
    const Event *event = &example->event;
    bool hotspot = cart_is_hotspot(&checker->target->cart, event->address);
    Mode mode = event_instruction(checker, event).mode;
    bool indexing = event->value == ACCESS_DUMMY && (mode == MODE_ABX || mode == MODE_ABY || mode == MODE_IZY);
    Finding *finding =
        accuse(checker, &STRAY_ACCESS_RULE, SEVERITY_ERROR, example, suspect->count, "%s $%04X, which %s",
               indexing                       ? "before it carries into the next page, this reads"
               : event->value == ACCESS_FETCH ? "this instruction is fetched from"
                                              : "this instruction makes a dummy read of",
               event->address, hotspot ? "switches banks" : "writes to the cartridge's RAM");
    report_note(checker->report, finding, finding->place, "so %s", damage_text(checker, damage));
    report_note(checker->report, finding, finding->place, "fix: move %s away from %s",
                indexing ? "the table" : "this code", hotspot ? "the hotspots" : "the write port");
    repair(checker, suspect->site, BEND_NO_STRAY);
    return true;
}

static void judge(Checker *checker, void *state)
{
    try_suspects(checker, state, &(Trial){BEND_NO_STRAY, fields, convict, NULL});
}

const Rule STRAY_ACCESS_RULE = {"page-cross", sizeof(Suspects), KIND(STRAY_ACCESS), observe, NULL, .judge = judge};
