#include "check/atari/timer.h"

enum { WAIT_LOOP_INSTRUCTIONS = 4, WAIT_LOOP_BYTES = 32 };

bool site_is_wait(const Target *target, Site site, uint16_t pc)
{
    unsigned offset = 0;
    bool tested = false;
    for (int i = 0; i <= WAIT_LOOP_INSTRUCTIONS; i++) {
        Instruction next = site_instruction(target, site + offset, (uint16_t)(pc + offset));
        tested |= next.mode == MODE_REL;
        if (tested && (next.mode == MODE_REL || next.operation == OP_JMP) &&
            (uint16_t)(pc - next.operand) <= WAIT_LOOP_BYTES)
            return true;
        if (next.operation >= OP_BRK)
            return false;
        offset += mode_length(next.mode);
    }
    return false;
}

bool timer_waits_for_sign(const Target *target, const Event *set, const Event *read)
{
    /* Any address will do to see that the branch goes back. */
    Instruction test = site_instruction(target, read->site + 3, CART_SELECT);
    return !(read->address & 1) && set->value >= TIMER_SIGN && test.operation == OP_BMI && test.operand < CART_SELECT;
}

/* Most waits end when the count reaches 0, an interval before the wrap. */
int timer_lateness(const Target *target, const Event *set, const Event *read)
{
    static const int INTERVALS[] = {1, 8, 64, 1024};
    Operation test = site_instruction(target, read->site + 3, 0).operation;
    bool until_zero = !(read->address & 1) && test != OP_BPL && test != OP_BMI;
    int counts = timer_waits_for_sign(target, set, read) ? TIMER_SIGN : until_zero;
    return read->amount + counts * INTERVALS[set->address & 3];
}
