/* vasm's optimisations for the 68000. They change a program's timing, so we make the same ones. */
#include "asm68k/instruction.h"

typedef struct {
    Assembler *as;
    Dialect dialect;
    uint32_t last_size;
    Plan *plan;
    Step written;
} Rewrite;

/* An operand with its value. */
typedef struct {
    Operand operand;
    Value value;
} Term;

static const Term NO_TERM = {.operand.mode = MODE_NONE};

static bool enabled(const Rewrite *rewrite, Dialect bits)
{
    return (rewrite->dialect & bits) == bits;
}

static bool within(int64_t number, int64_t lowest, int64_t highest)
{
    return number >= lowest && number <= highest;
}

static bool fits_word(int64_t number)
{
    return within(number, INT16_MIN, INT16_MAX);
}

static Term term(Mode mode, unsigned reg, int32_t number)
{
    return (Term){{.mode = (uint8_t)mode, .reg = (uint8_t)reg}, {.number = number}};
}

static Term immediate(int32_t number)
{
    return term(MODE_IMMEDIATE, 0, number);
}

static Term written(const Rewrite *rewrite, unsigned which)
{
    return (Term){rewrite->written.operands[which], rewrite->written.values[which]};
}

static Term in_mode(Term term, Mode mode)
{
    term.operand.mode = (uint8_t)mode;
    return term;
}

static Step *append(Rewrite *rewrite, Operation operation, unsigned size, Term first, Term second)
{
    Step *step = &rewrite->plan->steps[rewrite->plan->count++];
    *step = (Step){operation, 0, size, {first.operand, second.operand}, {first.value, second.value}};
    return step;
}

static void leave_out(Rewrite *rewrite)
{
    rewrite->plan->count = 0;
}

static Step *replace(Rewrite *rewrite, Operation operation, unsigned size, Term first, Term second)
{
    leave_out(rewrite);
    return append(rewrite, operation, size, first, second);
}

/* Whether the value is a label of this section, and then how far it is from the end of the opcode word. */
static bool is_nearby(const Rewrite *rewrite, Value value, int64_t *distance)
{
    const Segment *segment = rewrite->as->segment;
    *distance = (int64_t)(uint32_t)value.number - (segment->offset + segment->bias + WORD);
    if (segment->absolute)
        return value_is_absolute(value) && (value.origin == segment || rewrite->written.operation == OP_BCC);
    *distance = (int64_t)value.number - (segment->offset + WORD);
    return value.base == &segment->start && !value.minus;
}

/* A target further on comes closer by as much as the branch shrinks. */
static uint32_t branch_size(const Rewrite *rewrite, bool is_call, int64_t distance)
{
    enum { LONGEST = 8 };
    if (!fits_word(distance))
        return LONGEST;
    switch (rewrite->last_size) {
    case 0: return distance == -WORD ? 0 : 2;
    case 2: return distance == 0 ? (is_call ? 4 : 0) : within(distance, INT8_MIN, INT8_MAX) ? 2 : 4;
    case 4: return within(distance, INT8_MIN, INT8_MAX + 1) && !(is_call && distance == WORD) ? 2 : 4;
    default: return within(distance, INT8_MIN, -1) ? 2 : 4;
    }
}

static void jump_far(Rewrite *rewrite, unsigned condition)
{
    enum { JUMP_BYTES = 6 };
    const Segment *segment = rewrite->as->segment;
    leave_out(rewrite);
    if (condition != CONDITION_BRA && condition != CONDITION_BSR) {
        Term past = term(MODE_ABSOLUTE_LONG, 0, (int32_t)(segment->offset + segment->bias + WORD + JUMP_BYTES));
        append(rewrite, OP_BCC, BYTE, past, NO_TERM)->condition = condition ^ 1;
    }
    Term target = in_mode(written(rewrite, 0), MODE_ABSOLUTE_LONG);
    target.operand.as_written = true;
    append(rewrite, condition == CONDITION_BSR ? OP_JSR : OP_JMP, WORD, target, NO_TERM);
}

static void branch_by_distance(Rewrite *rewrite, unsigned condition, int64_t distance)
{
    uint32_t bytes = branch_size(rewrite, condition == CONDITION_BSR, distance);
    if (bytes == 0)
        leave_out(rewrite);
    else if (bytes <= 4)
        replace(rewrite, OP_BCC, bytes == 2 ? BYTE : WORD, written(rewrite, 0), NO_TERM)->condition = condition;
    else
        jump_far(rewrite, condition);
}

static void optimise_branch(Rewrite *rewrite)
{
    enum { A6 = 6 };
    Step *step = &rewrite->plan->steps[0];
    int64_t distance;
    bool nearby = is_nearby(rewrite, step->values[0], &distance);
    bool is_ours = enabled(rewrite, OPT_BRANCH) && (step->size == 0 || enabled(rewrite, OPT_EVERY_BRANCH));
    if (step->size == 0)
        step->size = WORD;
    if (is_ours && nearby)
        branch_by_distance(rewrite, step->condition, distance);
    else if (is_ours && enabled(rewrite, OPT_FAR_BRANCH) && step->values[0].base)
        jump_far(rewrite, step->condition);
    else if (step->size == BYTE && nearby && distance == 0 && step->condition != CONDITION_BSR &&
             enabled(rewrite, OPT_BRANCH_FILLER))
        replace(rewrite, OP_LEA, LONG, term(MODE_INDIRECT, A6, 0), term(MODE_ADDRESS_REGISTER, A6, 0));
}

static void optimise_jump(Rewrite *rewrite, bool small_code)
{
    Step *step = &rewrite->plan->steps[0];
    Value target = step->values[0];
    int64_t distance;
    if (step->operands[0].mode != MODE_ABSOLUTE_LONG || step->operands[0].as_written)
        return;
    if (enabled(rewrite, OPT_PC_RELATIVE) && is_nearby(rewrite, target, &distance))
        branch_by_distance(rewrite, step->operation == OP_JSR ? CONDITION_BSR : CONDITION_BRA, distance);
    else if (small_code && target.base && target.base->kind == SYMBOL_UNDEFINED)
        step->operands[0].mode = MODE_PC_DISPLACEMENT;
}

static void shorten_address(const Rewrite *rewrite, Operation operation, Operand *operand, Value value)
{
    if (!value_is_absolute(value) || operation == OP_BCC || operation == OP_DBCC || operation == OP_MOVEP)
        return;
    if (operand->mode == MODE_DISPLACEMENT && value.number == 0 && enabled(rewrite, OPT_NO_DISPLACEMENT))
        operand->mode = MODE_INDIRECT;
    if (operand->mode == MODE_ABSOLUTE_LONG && !operand->as_written && fits_word(value.number) &&
        enabled(rewrite, OPT_ABSOLUTE_SHORT))
        operand->mode = MODE_ABSOLUTE_SHORT;
}

static void shorten_addresses(const Rewrite *rewrite, Step *step)
{
    for (unsigned i = 0; i < 2; i++)
        shorten_address(rewrite, step->operation, &step->operands[i], step->values[i]);
}

static void make_pc_relative(const Rewrite *rewrite, Step *step)
{
    int64_t distance;
    if (step->operands[0].mode != MODE_ABSOLUTE_LONG || step->operands[0].as_written || step->operation == OP_JMP ||
        step->operation == OP_JSR || !enabled(rewrite, OPT_PC_RELATIVE) ||
        !is_nearby(rewrite, step->values[0], &distance) ||
        !fits_word(distance - (step->operation == OP_MOVEM ? WORD : 0)))
        return;
    const Form *form = form_find(step->operation, step->size, MODE_PC_DISPLACEMENT, step->operands[1].mode);
    if (form && form->processor == CPU_68000)
        step->operands[0].mode = MODE_PC_DISPLACEMENT;
}

static void moveq_then(Rewrite *rewrite, int32_t number, Operation operation, unsigned size, Term first, Term second)
{
    replace(rewrite, OP_MOVEQ, LONG, immediate(number), written(rewrite, 1));
    append(rewrite, operation, size, first, second);
}

static void load_data_register(Rewrite *rewrite, int32_t number)
{
    Term target = written(rewrite, 1);
    int32_t high = number >> 16, low = (int16_t)number;
    int shift = number > 0 ? 32 - __builtin_clz((unsigned)number) - 7 : 0;
    if (within(number, INT8_MIN, INT8_MAX))
        replace(rewrite, OP_MOVEQ, LONG, immediate(number), target);
    else if (number % 2 == 0 && within(number / 2, INT8_MIN, INT8_MAX))
        moveq_then(rewrite, number / 2, OP_ADD, WORD, target, target);
    else if (within(high, INT8_MIN, INT8_MAX) && low == (high < 0 ? -1 : 0))
        moveq_then(rewrite, high, OP_SWAP, WORD, target, NO_TERM);
    else if (enabled(rewrite, OPT_MOVEQ_NEGATED) && within(number, 0, UINT8_MAX))
        moveq_then(rewrite, number ^ UINT8_MAX, OP_NOT, BYTE, target, NO_TERM);
    else if (enabled(rewrite, OPT_MOVEQ_NEGATED) && within(-low, INT8_MIN, INT8_MAX) && high == (low < 0 ? 0 : -1))
        moveq_then(rewrite, -low, OP_NEG, WORD, target, NO_TERM);
    else if (enabled(rewrite, OPT_SIZE) && within(number, 1, INT16_MAX) && number >> shift << shift == number)
        moveq_then(rewrite, number >> shift, OP_LSL, WORD, immediate(shift), target);
}

/* MOVEA, ADDA, SUBA and CMPA extend the sign of a word. */
static void shorten_immediate(Rewrite *rewrite, int32_t number)
{
    if (enabled(rewrite, OPT_ADDRESS_WORD) && fits_word(number))
        rewrite->plan->steps[0].size = WORD;
}

static void optimise_move(Rewrite *rewrite)
{
    Term source = written(rewrite, 0), target = written(rewrite, 1);
    unsigned size = rewrite->written.size;
    Mode mode = target.operand.mode;
    int32_t number = source.value.number;
    bool is_number = value_is_absolute(source.value);
    if (mode > MODE_ABSOLUTE_LONG)
        return;
    if (mode == MODE_ADDRESS_REGISTER) {
        if (!is_number && size == LONG && enabled(rewrite, OPT_GENERAL))
            replace(rewrite, OP_LEA, LONG, in_mode(source, MODE_ABSOLUTE_LONG), target);
        else if (is_number && number == 0 && enabled(rewrite, OPT_GENERAL))
            replace(rewrite, OP_SUBA, LONG, target, target);
        else if (is_number)
            shorten_immediate(rewrite, number);
    } else if (is_number && mode == MODE_DATA_REGISTER && size == LONG && enabled(rewrite, OPT_MOVEQ)) {
        load_data_register(rewrite, number);
    } else if (is_number && number == 0 && enabled(rewrite, OPT_GENERAL) &&
               rewrite->dialect & (OPT_CLR | TARGET_68010)) {
        replace(rewrite, OP_CLR, size, target, NO_TERM);
    } else if (is_number && size == BYTE && (number == -1 || number == UINT8_MAX) && enabled(rewrite, OPT_ST)) {
        replace(rewrite, OP_SCC, BYTE, target, NO_TERM)->condition = CONDITION_TRUE;
    } else if (size == LONG && mode == MODE_PREDECREMENT && target.operand.reg == SP - A0 &&
               enabled(rewrite, OPT_PEA)) {
        replace(rewrite, OP_PEA, LONG, in_mode(source, MODE_ABSOLUTE_LONG), NO_TERM);
    }
}

static void optimise_sum(Rewrite *rewrite, bool subtracts, int32_t number)
{
    Term target = written(rewrite, 1);
    int64_t added = subtracts ? -(int64_t)number : number;
    if (within(number, 1, 8) && enabled(rewrite, OPT_QUICK))
        replace(rewrite, subtracts ? OP_SUBQ : OP_ADDQ, rewrite->written.size, immediate(number), target);
    else if (target.operand.mode != MODE_ADDRESS_REGISTER)
        return;
    else if (number == 0 && enabled(rewrite, OPT_GENERAL))
        leave_out(rewrite);
    else if (fits_word(added) && enabled(rewrite, OPT_LEA))
        replace(rewrite, OP_LEA, LONG, term(MODE_DISPLACEMENT, target.operand.reg, (int32_t)added), target);
    else if (fits_word(added))
        shorten_immediate(rewrite, number);
}

static void optimise_logic(Rewrite *rewrite, int32_t number)
{
    Term target = written(rewrite, 1);
    unsigned size = rewrite->written.size;
    Operation operation = rewrite->written.operation;
    int32_t ones = size == LONG ? -1 : (1 << 8 * size) - 1;
    bool is_and = operation == OP_AND || operation == OP_ANDI, is_eor = operation == OP_EOR || operation == OP_EORI;
    if (target.operand.mode > MODE_ABSOLUTE_LONG || !enabled(rewrite, OPT_GENERAL))
        return;
    if (number == (is_and ? ones : 0))
        replace(rewrite, OP_TST, size, target, NO_TERM);
    else if (is_eor && (number & ones) == ones)
        replace(rewrite, OP_NOT, size, target, NO_TERM);
    else if (is_and && number == 0 && rewrite->dialect & (OPT_CLR | TARGET_68010))
        replace(rewrite, OP_CLR, size, target, NO_TERM);
}

static void optimise_shift(Rewrite *rewrite, int32_t count, Term target)
{
    unsigned size = rewrite->written.size;
    bool doubles_twice = count == 2 && size != LONG && enabled(rewrite, OPT_SPEED | OPT_LSL);
    if (target.operand.mode != MODE_DATA_REGISTER ||
        !enabled(rewrite, rewrite->written.operation == OP_LSL ? OPT_LSL : OPT_GENERAL))
        return;
    if (count == 1 || doubles_twice)
        replace(rewrite, OP_ADD, size, target, target);
    if (doubles_twice)
        append(rewrite, OP_ADD, size, target, target);
}

static void optimise_multiply(Rewrite *rewrite, int32_t number)
{
    Term target = written(rewrite, 1);
    uint32_t magnitude = number < 0 ? -(uint32_t)number : (uint32_t)number;
    if (!enabled(rewrite, OPT_MULTIPLY))
        return;
    if (number == 0)
        replace(rewrite, OP_MOVEQ, LONG, immediate(0), target);
    if (rewrite->written.operation != OP_MULS || !within(magnitude, 1, 256) || magnitude & (magnitude - 1) ||
        (number != 1 && !enabled(rewrite, OPT_SPEED)))
        return;
    replace(rewrite, OP_EXT, LONG, target, NO_TERM);
    if (magnitude > 1)
        append(rewrite, OP_ASL, LONG, immediate(__builtin_ctz(magnitude)), target);
    if (number < 0)
        append(rewrite, OP_NEG, LONG, target, NO_TERM);
}

static void optimise_number(Rewrite *rewrite, int32_t number)
{
    Term target = written(rewrite, 1);
    switch (rewrite->written.operation) {
    case OP_ADD:
    case OP_ADDA:
    case OP_ADDI: optimise_sum(rewrite, false, number); break;
    case OP_SUB:
    case OP_SUBA:
    case OP_SUBI: optimise_sum(rewrite, true, number); break;
    case OP_AND:
    case OP_ANDI:
    case OP_OR:
    case OP_ORI:
    case OP_EOR:
    case OP_EORI: optimise_logic(rewrite, number); break;
    case OP_ASL:
    case OP_LSL: optimise_shift(rewrite, number, target); break;
    case OP_MULS:
    case OP_MULU: optimise_multiply(rewrite, number); break;
    case OP_CMP:
    case OP_CMPA:
    case OP_CMPI:
        if (target.operand.mode == MODE_ADDRESS_REGISTER)
            shorten_immediate(rewrite, number);
        else if (number == 0 && enabled(rewrite, OPT_GENERAL))
            replace(rewrite, OP_TST, rewrite->written.size, target, NO_TERM);
        break;
    default: break;
    }
}

static void optimise_lea(Rewrite *rewrite)
{
    Term source = written(rewrite, 0), target = written(rewrite, 1);
    Mode mode = source.operand.mode;
    int32_t number = source.value.number;
    bool is_same = source.operand.reg == target.operand.reg;
    if (!value_is_absolute(source.value))
        return;
    if ((mode == MODE_ABSOLUTE_SHORT || mode == MODE_ABSOLUTE_LONG) && number == 0 && enabled(rewrite, OPT_GENERAL))
        replace(rewrite, OP_SUBA, LONG, target, target);
    if (mode != MODE_INDIRECT && mode != MODE_DISPLACEMENT)
        return;
    if (is_same && number == 0 && enabled(rewrite, OPT_GENERAL)) {
        leave_out(rewrite);
    } else if (is_same && number != 0 && within(number, -8, 8) && enabled(rewrite, OPT_LEA_QUICK)) {
        replace(rewrite, number > 0 ? OP_ADDQ : OP_SUBQ, LONG, immediate(ABS(number)), target);
    } else if (!fits_word(number) && enabled(rewrite, OPT_GENERAL)) {
        leave_out(rewrite);
        if (!is_same)
            append(rewrite, OP_MOVE, LONG, in_mode(source, MODE_ADDRESS_REGISTER), target);
        append(rewrite, OP_ADDA, LONG, immediate(number), target);
    }
}

static Term register_term(int number)
{
    return term(number < A0 ? MODE_DATA_REGISTER : MODE_ADDRESS_REGISTER, (unsigned)number % A0, 0);
}

/* MOVE sets the flags unless it loads an address register, so the other cases need OPT_MOVEM. */
static void optimise_movem(Rewrite *rewrite)
{
    enum { DATA_REGISTERS = (1 << A0) - 1 };
    bool loads = rewrite->written.operands[1].mode == MODE_REGISTER_LIST;
    Term list = written(rewrite, loads), memory = written(rewrite, !loads);
    unsigned mask = (uint16_t)list.value.number, size = rewrite->written.size;
    Mode mode = memory.operand.mode;
    if (!value_is_absolute(list.value) || !enabled(rewrite, OPT_GENERAL))
        return;
    bool moves_base =
        (mode == MODE_POSTINCREMENT || mode == MODE_PREDECREMENT) && mask >> (A0 + memory.operand.reg) & 1;
    bool is_allowed = enabled(rewrite, OPT_MOVEM) || (loads && !(mask & DATA_REGISTERS));
    int count = __builtin_popcount(mask);
    if (count > 0 &&
        (!is_allowed || moves_base || list.operand.as_written || (list.operand.is_mask && mode == MODE_PREDECREMENT) ||
         count > (mode == MODE_POSTINCREMENT ? 2 : 1)))
        return;
    for (leave_out(rewrite); mask; mask &= mask - 1) {
        Term one = register_term(__builtin_ctz(mask));
        append(rewrite, OP_MOVE, size, loads ? memory : one, loads ? one : memory);
    }
}

static void optimise_operation(Rewrite *rewrite, bool small_code)
{
    const Step *step = &rewrite->written;
    bool is_immediate = step->operands[0].mode == MODE_IMMEDIATE;
    if (step->operation == OP_BCC)
        optimise_branch(rewrite);
    else if (step->operation == OP_JMP || step->operation == OP_JSR)
        optimise_jump(rewrite, small_code);
    else if (step->operation == OP_LEA)
        optimise_lea(rewrite);
    else if (step->operation == OP_MOVEM)
        optimise_movem(rewrite);
    else if (step->operation == OP_MOVE && is_immediate)
        optimise_move(rewrite);
    else if (is_immediate && value_is_absolute(step->values[0]))
        optimise_number(rewrite, step->values[0].number);
    else if ((step->operation == OP_ASL || step->operation == OP_LSL) && step->operands[1].mode == MODE_NONE)
        optimise_shift(rewrite, 1, written(rewrite, 0));
    else if (step->operation == OP_CLR && step->size == LONG && step->operands[0].mode == MODE_DATA_REGISTER &&
             enabled(rewrite, OPT_GENERAL))
        replace(rewrite, OP_MOVEQ, LONG, immediate(0), written(rewrite, 0));
}

void optimise(Assembler *as, const Instruction *instruction, uint32_t last_size, Plan *plan)
{
    Rewrite rewrite = {as, instruction->dialect, last_size, plan, plan->steps[0]};
    shorten_addresses(&rewrite, &rewrite.written);
    plan->steps[0] = rewrite.written;
    optimise_operation(&rewrite, instruction->small_code);
    if (plan->count == 1) {
        shorten_addresses(&rewrite, &plan->steps[0]);
        make_pc_relative(&rewrite, &plan->steps[0]);
    }
}

void optimise_nothing(Assembler *as, uint32_t last_size, Plan *plan)
{
    Step *step = &plan->steps[0];
    if (step->operation == OP_BCC && last_size > 4)
        jump_far(&(Rewrite){.as = as, .plan = plan, .written = *step}, step->condition);
    else if (step->operation == OP_BCC)
        step->size = WORD;
}
