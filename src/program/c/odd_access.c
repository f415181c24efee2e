#include "program/c/odd_access.h"

#include "program/c/gas_instruction.h"

#include <string.h>

enum { FLAGS_BYTES = 2, REGISTER_BYTES = 4, MAX_SAFE_DISPLACEMENT = 32000 };

typedef enum { FETCH, STORE } Direction;

typedef struct {
    OddAccesses *accesses;
    const GasInstruction *instruction;
    const RtlInsn *insn;
    unsigned bytes;
    char size; /* 'w' or 'l' */
} Rewrite;

G_GNUC_PRINTF(2, 3) static void emit(const Rewrite *rewrite, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_c(rewrite->accesses->output, '\t');
    g_string_append_vprintf(rewrite->accesses->output, format, arguments);
    g_string_append_c(rewrite->accesses->output, '\n');
    va_end(arguments);
}

static RtlMemory memory_of(const Rewrite *rewrite, const GasOperand *operand)
{
    return rtl_memory_of(rewrite->insn, registers_in(operand->text, strlen(operand->text)));
}

static bool is_on_stack(const GasOperand *operand)
{
    return g_str_equal(operand->base, "%sp");
}

/* gcc calls a6 %fp only where it is the frame pointer. */
static bool may_be_odd(const Rewrite *rewrite, const GasOperand *operand)
{
    if (operand->place < PLACE_ABSOLUTE)
        return false;
    bool has_even_base =
        operand->place == PLACE_ABSOLUTE
            ? !operand->symbol || g_hash_table_contains(rewrite->accesses->even_symbols, operand->symbol)
            : is_on_stack(operand) || g_str_equal(operand->base, "%fp");
    if (has_even_base && operand->place != PLACE_INDEXED && operand->place != PLACE_UNKNOWN)
        return operand->offset % 2 != 0;
    return !memory_of(rewrite, operand).is_aligned;
}

static void emit_move(const Rewrite *rewrite, char size, Direction direction, const char *memory, unsigned temporary)
{
    if (direction == FETCH)
        emit(rewrite, "move.%c %s,%u(%%sp)", size, memory, temporary);
    else
        emit(rewrite, "move.%c %u(%%sp),%s", size, temporary, memory);
}

static void move_bytes(const Rewrite *rewrite, const GasOperand *operand, Direction direction, unsigned temporary)
{
    for (unsigned step = 0; step < rewrite->bytes; step++) {
        unsigned i = operand->place == PLACE_PREDECREMENT ? rewrite->bytes - 1 - step : step;
        long offset = operand->offset + i;
        g_autofree char *byte = operand->place == PLACE_DISPLACED ? g_strdup_printf("%ld(%s)", offset, operand->base)
                                : operand->place == PLACE_ABSOLUTE
                                    ? g_strdup_printf("%s%+ld", operand->symbol ? operand->symbol : "0", offset)
                                    : g_strdup(operand->text);
        emit_move(rewrite, 'b', direction, byte, temporary + i);
    }
}

/* A chip register must be read or written whole, so a volatile access stays one if its address turns out even. */
static void move_by_parity(const Rewrite *rewrite, const GasOperand *through, Direction direction, unsigned temporary)
{
    unsigned label = rewrite->accesses->labels++;
    g_autofree char *whole = g_strdup_printf("%ld(%%a0)", through->offset);
    emit(rewrite, "move.w %%a0,-(%%sp)\n\tbtst #0,1(%%sp)\n\taddq.l #2,%%sp\n\tjne .Lodd%u", label);
    emit_move(rewrite, rewrite->size, direction, whole, temporary);
    emit(rewrite, "jra .Lmoved%u\n.Lodd%u:", label, label);
    move_bytes(rewrite, through, direction, temporary);
    emit(rewrite, ".Lmoved%u:", label);
}

/* Borrows a0, for an operand whose displacement may have no room to grow or whose address must be tested. */
static void move_through_pointer(const Rewrite *rewrite, const GasOperand *operand, Direction direction,
                                 unsigned temporary, unsigned pushed)
{
    bool steps = operand->place == PLACE_PREDECREMENT || operand->place == PLACE_POSTINCREMENT;
    if (operand->place == PLACE_PREDECREMENT)
        emit(rewrite, "subq.l #%u,%s", rewrite->bytes, operand->base);
    emit(rewrite, "move.l %%a0,-(%%sp)");
    if (steps)
        emit(rewrite, "move.l %s,%%a0", operand->base);
    else
        emit(rewrite, "lea %s,%%a0", operand->text);
    GasOperand through = {PLACE_DISPLACED, .offset = is_on_stack(operand) ? pushed + REGISTER_BYTES : 0, .base = "%a0"};
    if (memory_of(rewrite, operand).is_volatile)
        move_by_parity(rewrite, &through, direction, temporary + REGISTER_BYTES);
    else
        move_bytes(rewrite, &through, direction, temporary + REGISTER_BYTES);
    emit(rewrite, "move.l (%%sp)+,%%a0");
    if (operand->place == PLACE_POSTINCREMENT)
        emit(rewrite, "addq.l #%u,%s", rewrite->bytes, operand->base);
}

/* Moves between the operand and the temporary on top of the stack. `pushed` bytes have gone on the stack, that
 * included, since the place for which gcc wrote the operand. X is never changed. */
static void transfer(const Rewrite *rewrite, const GasOperand *operand, Direction direction, unsigned pushed,
                     bool keeps_flags)
{
    unsigned temporary = keeps_flags ? FLAGS_BYTES : 0;
    if (keeps_flags)
        emit(rewrite, "subq.l #%d,%%sp\n\tjsr __store_flags", FLAGS_BYTES);
    GasOperand moved = *operand;
    moved.offset += is_on_stack(operand) ? pushed + temporary : 0;
    if (operand->place == PLACE_INDEXED || memory_of(rewrite, operand).is_volatile ||
        (operand->place == PLACE_DISPLACED && moved.offset > MAX_SAFE_DISPLACEMENT))
        move_through_pointer(rewrite, operand, direction, temporary, pushed + temporary);
    else
        move_bytes(rewrite, &moved, direction, temporary);
    if (keeps_flags)
        emit(rewrite, "move.w (%%sp)+,%%ccr");
}

static void push_copy(const Rewrite *rewrite, const GasOperand *operand, unsigned pushed, bool keeps_flags)
{
    emit(rewrite, "subq.l #%u,%%sp", rewrite->bytes);
    transfer(rewrite, operand, FETCH, pushed + rewrite->bytes, keeps_flags);
}

/* The test gives the flags of a move or a logical operation. */
static void pop_into(const Rewrite *rewrite, const GasOperand *operand, bool keeps_flags)
{
    transfer(rewrite, operand, STORE, rewrite->bytes, keeps_flags);
    if (keeps_flags)
        emit(rewrite, "addq.l #%u,%%sp", rewrite->bytes);
    else
        emit(rewrite, "tst.%c (%%sp)+", rewrite->size);
}

/* The instruction itself, on other operands. */
static void emit_with(const Rewrite *rewrite, const char *source, const char *destination)
{
    emit(rewrite, "%s.%c %s%s%s", rewrite->instruction->mnemonic, rewrite->size, source, *source ? "," : "",
         destination);
}

/* The register steps once: before the fetch or after the store. negx would carry a Z through, and the fetch loses
 * that, but gcc tests no flag after a 64-bit operation. */
static void rewrite_update(const Rewrite *rewrite, bool are_flags_live)
{
    const GasOperand *operand = &rewrite->instruction->destination;
    g_autofree char *text = g_strdup_printf("(%s)", operand->base);
    GasOperand still = *operand;
    still.place = PLACE_DISPLACED;
    still.text = text;
    push_copy(rewrite, operand->place == PLACE_POSTINCREMENT ? &still : operand, 0, false);
    emit_with(rewrite, rewrite->instruction->source.text, "(%sp)");
    pop_into(rewrite, operand->place == PLACE_PREDECREMENT ? &still : operand, are_flags_live);
}

static bool rewrite_instruction(const Rewrite *rewrite, char *const *following)
{
    const GasInstruction *instruction = rewrite->instruction;
    const GasOperand *source = &instruction->source, *destination = &instruction->destination;
    bool is_source_odd = may_be_odd(rewrite, source), is_source_memory = source->place >= PLACE_ABSOLUTE;
    if (!instruction->bytes || source->place == PLACE_UNKNOWN || destination->place == PLACE_UNKNOWN ||
        gas_is_one_of(instruction, " movem movep ") || (is_source_memory && gas_is_one_of(instruction, " addx subx ")))
        return false;
    if (gas_is_one_of(instruction, " cmpm cmp ") && is_source_memory && destination->place >= PLACE_ABSOLUTE) {
        push_copy(rewrite, destination, 0, false);
        push_copy(rewrite, source, rewrite->bytes, false);
        emit_with(rewrite, "(%sp)+", "(%sp)+");
    } else if (!may_be_odd(rewrite, destination)) {
        push_copy(rewrite, source, 0, gas_keeps_flags(instruction) && gas_flags_are_live(following));
        emit_with(rewrite, "(%sp)+", destination->text);
    } else if (gas_is_one_of(instruction, " move clr ")) {
        if (is_source_odd)
            push_copy(rewrite, source, 0, false);
        else
            emit_with(rewrite, source->text, "-(%sp)");
        pop_into(rewrite, destination, false);
    } else if (gas_is_one_of(instruction, " cmp cmpi tst ")) {
        push_copy(rewrite, destination, 0, false);
        emit_with(rewrite, source->text, "(%sp)+");
    } else {
        rewrite_update(rewrite, !gas_is_one_of(instruction, " and or eor not ") && gas_flags_are_live(following));
    }
    return true;
}

bool odd_access_append(OddAccesses *accesses, char *const *lines, const RtlInsn *insn)
{
    g_auto(GasInstruction) instruction = gas_instruction_read(*lines);
    Rewrite rewrite = {accesses, &instruction, insn, instruction.bytes, instruction.bytes == 4 ? 'l' : 'w'};
    /* These use an address but not what is there, or else a byte. */
    bool is_harmless = instruction.bytes == 1 || strchr("jb", *instruction.mnemonic) ||
                       (!instruction.bytes && *instruction.mnemonic == 's') ||
                       g_str_has_prefix(instruction.mnemonic, "db") || gas_is_one_of(&instruction, " lea pea ");
    if (!is_harmless && (may_be_odd(&rewrite, &instruction.source) || may_be_odd(&rewrite, &instruction.destination)))
        return rewrite_instruction(&rewrite, lines + 1);
    emit(&rewrite, "%s", *lines + 1);
    return true;
}
