#include "check/atari/flow.h"

#include "atari/console.h"
#include "atari/cost.h"
#include "atari/watch.h"
#include "check/atari/idioms.h"

#include <string.h>

int step_tia_register(const Step *step)
{
    Instruction instruction = step->instruction;
    bool writes = operation_stores(instruction.operation) || operation_modifies(instruction.operation);
    bool is_named = instruction.mode >= MODE_ZP && instruction.mode != MODE_IZX && instruction.mode != MODE_IZY;
    return writes && is_named && selects_tia(instruction.operand) ? instruction.operand & TIA_WRITE_MASK : -1;
}

static bool ends_flow(Operation operation)
{
    return operation == OP_JMP || operation == OP_RTS || operation == OP_RTI || operation == OP_JAM;
}

/* The boards that switch the whole window have their hotspots just below the vectors. */
static bool switches_bank(const Step *step, size_t image_size)
{
    enum { FIRST_HOTSPOT = 0x1FE0, FIRST_VECTOR = 0x1FFC };
    Instruction instruction = step->instruction;
    unsigned address = instruction.operand % ADDRESS_SPACE;
    return image_size > CART_WINDOW && instruction.mode >= MODE_ABS && address >= FIRST_HOTSPOT &&
           address < FIRST_VECTOR;
}

static Step make_step(const SourceLine *line, const uint8_t *image)
{
    uint8_t bytes[3] = {0};
    memcpy(bytes, image + line->offset, MIN(line->size, sizeof bytes));
    Instruction instruction = instruction_decode(bytes, line->address);
    Step step = {line, instruction, NO_STEP, .cycles = (uint8_t)least_cycles(instruction.operation, instruction.mode)};
    step.crosses = step_branches(&step) && in_other_page(instruction.operand, line->address + 2U);
    step.syncs = instruction_strobes(instruction, WSYNC);
    return step;
}

/* Only within the step's own bank. */
static int find_target(const GArray *steps, const Step *from)
{
    uint16_t address = from->instruction.operand;
    uint32_t offset = from->line->offset + address % ADDRESS_SPACE - from->line->address % ADDRESS_SPACE;
    const Step *all = (const Step *)steps->data;
    unsigned low = 0, high = steps->len;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (all[middle].line->offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < steps->len && all[low].line->offset == offset && all[low].line->address == address ? (int)low
                                                                                                    : NO_STEP;
}

static void link_steps(GArray *array)
{
    Step *steps = (Step *)array->data;
    g_autofree bool *named = g_new0(bool, array->len + 1);
    int last_sync = NO_STEP;
    for (int i = 0; i < (int)array->len; i++) {
        Step *step = &steps[i];
        Operation operation = step->instruction.operation;
        last_sync = step->syncs ? i : last_sync;
        if (step_branches(step) || operation == OP_JSR || (operation == OP_JMP && step->instruction.mode == MODE_ABS))
            step->target = find_target(array, step);
        if (step->target == NO_STEP)
            continue;
        named[step->target] = true;
        steps[step->target].open |= operation == OP_JSR;
        steps[step->target].joined |= step->target > i;
        step->ends_spin = step_branches(step) && step->target <= i && last_sync < step->target;
    }
    /* A label that no instruction names is there for a pointer, or just for the reader. */
    for (unsigned i = 0; i < array->len; i++)
        steps[i].open |= !named[i] && (steps[i].labelled || i == 0 || !steps[i - 1].falls);
}

GArray *flow_read(const Program *program)
{
    size_t size;
    const uint8_t *image = program_image(program, &size);
    GArray *steps = g_array_new(false, false, sizeof(Step));
    for (uint32_t offset = 0; offset < size;) {
        const SourceLine *line = program_line_at(program, offset);
        offset = line ? line->offset + line->size : offset + 1;
        if (!line || line->kind != LINE_INSTRUCTION)
            continue;
        Step step = make_step(line, image);
        const Symbol *label = program_label_at(program, line->offset);
        step.labelled = label && label->offset == line->offset;
        Step *last = steps->len ? &g_array_index(steps, Step, steps->len - 1) : NULL;
        if (last && !ends_flow(last->instruction.operation)) {
            last->falls = last->line->offset + last->line->size == line->offset && !switches_bank(last, size);
            /* Data in the way may be run, as with the `.byte $2C` that skips an instruction. */
            step.open = !last->falls;
            uint32_t gap = last->line->offset + last->line->size;
            step.skipped = gap + 1 == line->offset && mode_length(OPCODES[image[gap]].mode) > 1;
        }
        g_array_append_val(steps, step);
    }
    link_steps(steps);
    return steps;
}

unsigned flow_call_cycles(const Step *steps, const Step *call)
{
    enum { LONGEST_STEPS = 40 };
    unsigned cycles = call->cycles;
    for (int i = call->target; i != NO_STEP && i < call->target + LONGEST_STEPS; i++) {
        Instruction instruction = steps[i].instruction;
        cycles += steps[i].cycles;
        if (instruction.operation == OP_RTS)
            return cycles;
        if (!steps[i].falls || steps[i].syncs || step_branches(&steps[i]) ||
            operation_uses_stack(instruction.operation) || pays_for_index(instruction.operation, instruction.mode))
            break;
    }
    return 0;
}
