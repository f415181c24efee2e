#include "asm68k/instruction.h"

#include "asm68k/segments.h"

#include <string.h>

static unsigned parse_size(Assembler *as, Operation operation, const Fields *fields)
{
    if (fields->size.length == 0)
        return 0;
    int letter = fields->size.length == 1 ? g_ascii_tolower(fields->size.text[0]) : '?';
    if (letter == 'b' || (letter == 's' && operation == OP_BCC))
        return BYTE;
    if (letter != 'w' && letter != 'l')
        return asm_error(as, ".%.*s is not a size of %.*s", WORD_ARGUMENTS(fields->size),
                         WORD_ARGUMENTS(fields->mnemonic));
    return letter == 'w' ? WORD : LONG;
}

/* Beside a list of registers, MOVEM takes its bits as #number, or a symbol that REG defines further down. */
static void find_register_list(Operand *operands)
{
    if (operands[0].mode == MODE_REGISTER_LIST || operands[1].mode == MODE_REGISTER_LIST)
        return;
    bool is_first = operands[0].mode == MODE_IMMEDIATE ||
                    (operands[0].mode == MODE_ABSOLUTE_LONG && operands[1].mode != MODE_IMMEDIATE);
    Operand *list = &operands[is_first ? 0 : 1];
    if (list->mode == MODE_IMMEDIATE || list->mode == MODE_ABSOLUTE_LONG) {
        list->is_mask = list->mode == MODE_IMMEDIATE;
        list->mode = MODE_REGISTER_LIST;
    }
}

static void parse_operands(Assembler *as, Instruction *instruction, const char *cursor)
{
    Operation operation = instruction->operation;
    Operand *operands = instruction->operands;
    operands[0].mode = operands[1].mode = MODE_NONE;
    if (!operations[operation].forms[0].operands[0].modes || ends_field(cursor))
        return;
    Expectation expectation = operation == OP_MOVEM   ? EXPECT_REGISTER_LIST
                              : operation == OP_MOVEC ? EXPECT_CONTROL_REGISTER
                                                      : EXPECT_ADDRESS;
    for (unsigned i = 0; i < 2; i++) {
        operands[i] = parse_operand(as, &cursor, expectation);
        if (*cursor == ':' || *cursor == '{')
            asm_error(as, "a register pair or a bit field needs a 68020; the Amiga 500 has a 68000");
        const char *comma = strchr(cursor, ',');
        if (i == 0 && *cursor != ',' && !ends_field(cursor) && comma && comma < cursor + strcspn(cursor, " \t;")) {
            asm_end_operands(as, cursor);
            cursor = comma;
        }
        if (!scan_character(&cursor, ','))
            break;
        if (i == 0)
            cursor = skip_spaces(cursor);
        else if (!ends_field(cursor))
            asm_error(as, "an instruction has at most two operands");
    }
    asm_end_operands(as, cursor);
    if (operation == OP_MOVEM)
        find_register_list(operands);
}

/* Asm-One goes by the operands, whichever of a family is named, and its long branch has a word. */
static Instruction as_in_asm_one(Instruction instruction)
{
    static const uint8_t families[][2] = {{OP_ADDA, OP_ADD}, {OP_ADDI, OP_ADD}, {OP_ANDI, OP_AND}, {OP_CMPA, OP_CMP},
                                          {OP_CMPI, OP_CMP}, {OP_CMPM, OP_CMP}, {OP_EORI, OP_EOR}, {OP_ORI, OP_OR},
                                          {OP_SUBA, OP_SUB}, {OP_SUBI, OP_SUB}};
    if (instruction.operation == OP_BCC && instruction.size == LONG)
        instruction.size = WORD;
    if (form_find(instruction.operation, 0, instruction.operands[0].mode, instruction.operands[1].mode))
        return instruction;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        if (instruction.operation == families[i][0])
            instruction.operation = families[i][1];
    return instruction;
}

static const char *asm_one_hint(const Instruction *written)
{
    Instruction other = as_in_asm_one(*written);
    const Form *form = form_find(other.operation, other.size, other.operands[0].mode, other.operands[1].mode);
    return form && form->processor == CPU_68000 ? " (--vasm=" ASM_ONE_FLAG " takes it as Asm-One does)" : "";
}

static void explain_mismatch(Assembler *as, const Instruction *instruction, Word name)
{
    Mode first = instruction->operands[0].mode, second = instruction->operands[1].mode;
    bool takes_first = false, takes_second = false;
    for (const Form *form = operations[instruction->operation].forms; form_exists(form); form++) {
        takes_first |= form_takes(form, 0, first);
        takes_second |= form_takes(form, 1, second);
    }
    if (first == MODE_NONE || (second == MODE_NONE && !takes_second))
        asm_error(as, "%.*s needs %s operand", WORD_ARGUMENTS(name), first == MODE_NONE ? "an" : "a second");
    else if (!takes_first && second == MODE_NONE)
        asm_error(as, "%.*s cannot take %s", WORD_ARGUMENTS(name), mode_description(first));
    else if (!takes_first || !takes_second)
        asm_error(as, "%.*s cannot take %s as its %s operand%s", WORD_ARGUMENTS(name),
                  mode_description(takes_first ? second : first), takes_first ? "second" : "first",
                  asm_one_hint(instruction));
    else
        asm_error(as, "%.*s cannot take %s followed by %s", WORD_ARGUMENTS(name), mode_description(first),
                  mode_description(second));
}

/* Settles the size, or explains why there is no such instruction. */
static bool check_form(Assembler *as, Instruction *instruction, const Fields *fields)
{
    Mode first = instruction->operands[0].mode, second = instruction->operands[1].mode;
    const Form *form = form_find(instruction->operation, instruction->size, first, second);
    const Form *unsized = form ? form : form_find(instruction->operation, 0, first, second);
    if (!unsized) {
        explain_mismatch(as, instruction, fields->mnemonic);
        return false;
    }
    if (!form && !(as->dialect & GUESS_SIZE && !(unsized->sizes & (unsized->sizes - 1))))
        return asm_error(as, "%.*s has no .%.*s size%s", WORD_ARGUMENTS(fields->mnemonic), WORD_ARGUMENTS(fields->size),
                         first == MODE_ADDRESS_REGISTER || second == MODE_ADDRESS_REGISTER ? " for an address register"
                                                                                           : " for these operands");
    Word written = {fields->mnemonic.text,
                    fields->mnemonic.length + (fields->size.length ? fields->size.length + 1 : 0)};
    if (unsized->processor == CPU_68020)
        return asm_error(as, "%.*s with %s needs a 68020; the Amiga 500 has a 68000%s", WORD_ARGUMENTS(written),
                         unsized->sizes == LONG ? "32 bits" : mode_description(second == MODE_NONE ? first : second),
                         asm_one_hint(instruction));
    if (unsized->processor == CPU_68010 && !(as->dialect & TARGET_68010))
        return asm_error(as, "%.*s%s needs a 68010; if the program avoids it on a 68000, put `mc68010` above it",
                         WORD_ARGUMENTS(written), first == MODE_CCR ? " from CCR" : "");
    if (!form || !form->sizes || (instruction->size == 0 && instruction->operation != OP_BCC))
        instruction->size = !unsized->sizes || unsized->sizes & WORD ? WORD : unsized->sizes;
    return true;
}

/* In a long word, a floating-point number stands for its single-precision bits. */
static void convert_real(Operand *operand)
{
    float single = (float)expression_real(operand->expression);
    operand->expression.node = NULL;
    memcpy(&operand->expression.number, &single, sizeof single);
}

static bool depends_on_layout(const Assembler *as, const Instruction *instruction)
{
    return instruction->operands[0].expression.node || instruction->operands[1].expression.node ||
           instruction->operation == OP_BCC || instruction->operation == OP_DBCC || as->segment->absolute;
}

void instruction_assemble(Assembler *as, Operation operation, unsigned condition, const Fields *fields)
{
    Instruction instruction = {.operation = (uint8_t)operation,
                               .condition = (uint8_t)condition,
                               .size = (uint8_t)parse_size(as, operation, fields),
                               .small_code = as->small_code,
                               .dialect = as->dialect};
    parse_operands(as, &instruction, fields->operands);
    if (as->is_asm_one)
        instruction = as_in_asm_one(instruction);
    if (as->line_failed || !check_form(as, &instruction, fields))
        return;
    Operand *operands = instruction.operands;
    if (instruction.size == LONG && operands[0].mode == MODE_IMMEDIATE && expression_is_real(operands[0].expression))
        convert_real(&operands[0]);
    if (operation == OP_MOVEM) {
        unsigned mask = (unsigned)operands[operands[0].mode == MODE_REGISTER_LIST ? 0 : 1].expression.number;
        as->movem_bytes->expression = constant(__builtin_popcount(mask) * instruction.size);
    }
    Item item = {.kind = ITEM_INSTRUCTION, .size = SIZE_UNKNOWN, .line = this_line(as), .instruction = &instruction};
    item.line->kind = LINE_INSTRUCTION;
    if (depends_on_layout(as, &instruction)) {
        item.instruction = arena_copy(as->scratch, &instruction, sizeof instruction);
        segment_add(as, item);
        return;
    }
    as->stage = STAGE_EMITTING;
    Code code = instruction_encode(as, &item);
    as->stage = STAGE_READING;
    segment_add_bytes(as, code.bytes, code.size);
}
