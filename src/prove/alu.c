#include "prove/alu.h"

#include <string.h>

enum { MEMO_BITS = 15 };

struct Memo {
    Sum sum;
    Outcomes outcomes;
};

/* Every register holds the left operand, or the only one, so that each operation finds its own. */
ALWAYS_INLINE uint8_t evaluate(Operation operation, uint8_t left, uint8_t right, uint8_t *status)
{
    uint8_t held = operation_reads(operation) ? left : right, result;
    Cpu cpu = {.a = held, .x = held, .y = held, .s = held};
    cpu_set_status(&cpu, operation == OP_PLP ? right : *status);
    if (operation_modifies(operation)) {
        result = cpu_modify(&cpu, operation, right);
    } else if (operation_reads(operation)) {
        cpu_consume(&cpu, operation, right);
        result = operation == OP_LDX || operation == OP_SBX ? cpu.x : operation == OP_LDY ? cpu.y : cpu.a;
    } else {
        cpu_implied(&cpu, operation);
        result = cpu.n_result;
    }
    *status = cpu_status(&cpu);
    return result;
}

/* Finds by trial which flags an operation writes, and which of them bear on its result. */
static void probe(Alu *alu, Operation operation)
{
    static const uint8_t SAMPLES[] = {0x00, 0x01, 0x09, 0x40, 0x7F, 0x80, 0xFF};
    const uint8_t tracked = TESTED_FLAGS | FLAG_D, others = FLAG_N | FLAG_V | FLAG_Z;
    const uint8_t inputs[] = {0, FLAG_C, FLAG_D};
    bool has_operand = operation_reads(operation) || operation_modifies(operation);
    for (size_t pair = 0; pair < sizeof SAMPLES * sizeof SAMPLES; pair++) {
        uint8_t left = SAMPLES[pair / sizeof SAMPLES], right = SAMPLES[pair % sizeof SAMPLES], plain = 0;
        for (size_t i = 0; i < 2 * sizeof inputs; i++) {
            uint8_t before = inputs[i / 2] | (i % 2 ? others : 0), after = before;
            uint8_t result = evaluate(operation, left, right, &after);
            plain = i ? plain : result;
            alu->writes[operation] |= (before ^ after) & tracked;
            alu->reads[operation] |= has_operand && result != plain ? inputs[i / 2] : 0;
        }
    }
}

void alu_init(Alu *alu, Values *values)
{
    *alu = (Alu){.values = values, .memos = g_new0(struct Memo, 1 << MEMO_BITS)};
    for (Operation operation = OP_ADC; operation <= OP_JAM; operation++)
        probe(alu, operation);
}

void alu_clear(Alu *alu)
{
    g_free(alu->memos);
}

typedef struct {
    /* Bytes, as setting one is quicker than setting a bit. */
    uint8_t rights[BYTE_VALUES], results[BYTE_VALUES];
    uint8_t lefts[BYTE_VALUES];
} Bucket;

typedef struct {
    Bucket buckets[MAX_OUTCOMES];
    uint8_t statuses[BYTE_VALUES];
    uint8_t first_flag, second_flag;
    uint8_t lefts[BYTE_VALUES], rights[BYTE_VALUES];
    unsigned left_count, right_count;
} Tally;

ALWAYS_INLINE unsigned bucket_of(uint8_t status, uint8_t first_flag, uint8_t second_flag)
{
    return !!(status & first_flag) + 2U * !!(status & second_flag);
}

ALWAYS_INLINE void try_pairs(Tally *tally, Operation operation, uint8_t before)
{
    const uint8_t first_flag = tally->first_flag, second_flag = tally->second_flag;
    const unsigned left_count = tally->left_count, right_count = tally->right_count;
    for (unsigned i = 0; i < left_count; i++) {
        uint8_t left = tally->lefts[i];
        for (unsigned j = 0; j < right_count; j++) {
            uint8_t right = tally->rights[j], status = before, result = evaluate(operation, left, right, &status);
            Bucket *bucket = &tally->buckets[bucket_of(status, first_flag, second_flag)];
            bucket->lefts[left] = bucket->rights[right] = bucket->results[result] = tally->statuses[status] = 1;
        }
    }
}

static void try_operation(Tally *tally, Operation operation, uint8_t before)
{
    switch (operation) {
    case OP_ADC: try_pairs(tally, OP_ADC, before); break;
    case OP_SBC: try_pairs(tally, OP_SBC, before); break;
    case OP_CMP: try_pairs(tally, OP_CMP, 0); break;
    case OP_AND: try_pairs(tally, OP_AND, 0); break;
    case OP_ORA: try_pairs(tally, OP_ORA, 0); break;
    case OP_EOR: try_pairs(tally, OP_EOR, 0); break;
    default: try_pairs(tally, operation, before);
    }
}

static unsigned list_members(const Alu *alu, Value value, uint8_t *members)
{
    ByteSet set = value_set(alu->values, value);
    unsigned count = 0;
    for (unsigned word = 0; word < SET_WORDS; word++)
        for (uint64_t rest = set.words[word]; rest; rest &= rest - 1)
            members[count++] = (uint8_t)(64 * word + (unsigned)__builtin_ctzll(rest));
    return count;
}

static ByteSet pack(const uint8_t *marks)
{
    /* The product gathers the low bit of each of eight bytes in the top byte. */
    const uint64_t gather = 0x0102040810204080U;
    ByteSet set = {0};
    for (unsigned at = 0; at < BYTE_VALUES; at += 8) {
        uint64_t eight;
        memcpy(&eight, marks + at, sizeof eight);
        set.words[at / 64] |= GUINT64_FROM_LE(eight) * gather >> 56 << at % 64;
    }
    return set;
}

/* Returns one of the flags, and takes it out of them. */
static uint8_t take_flag(uint8_t *flags)
{
    uint8_t flag = *flags & (uint8_t) - *flags;
    *flags ^= flag;
    return flag;
}

static bool allows(Flags flags, uint8_t mask, uint8_t status)
{
    return !(status & mask & ~flags.may_set) && !(~status & mask & ~flags.may_clear);
}

static Outcomes work_out(Alu *alu, Sum sum)
{
    static const uint8_t INPUTS[] = {0, FLAG_C, FLAG_D, FLAG_C | FLAG_D};
    uint8_t reads = alu->reads[sum.operation], writes = alu->writes[sum.operation];
    Tally tally = {0};
    tally.first_flag = take_flag(&sum.split);
    tally.second_flag = take_flag(&sum.split);
    tally.left_count = list_members(alu, sum.left, tally.lefts);
    tally.right_count = list_members(alu, sum.right, tally.rights);
    for (size_t i = 0; i < sizeof INPUTS; i++)
        if (!(INPUTS[i] & ~reads) && allows(sum.flags, reads, INPUTS[i])) {
            try_operation(&tally, sum.operation, INPUTS[i]);
            alu->effort += tally.left_count * tally.right_count + BYTE_VALUES;
        }
    Flags flags[MAX_OUTCOMES] = {0};
    ByteSet statuses = pack(tally.statuses);
    FOR_EACH_BYTE(status, &statuses) {
        Flags *fallen = &flags[bucket_of((uint8_t)status, tally.first_flag, tally.second_flag)];
        fallen->may_set |= (uint8_t)status;
        fallen->may_clear |= (uint8_t)~status;
    }
    Outcomes outcomes = {0};
    for (unsigned i = 0; i < MAX_OUTCOMES; i++) {
        const Bucket *bucket = &tally.buckets[i];
        if (flags[i].may_set)
            outcomes.each[outcomes.count++] = (Outcome){value_of(alu->values, pack(bucket->lefts)),
                                                        value_of(alu->values, pack(bucket->rights)),
                                                        value_of(alu->values, pack(bucket->results)),
                                                        {flags[i].may_set & writes, flags[i].may_clear & writes}};
    }
    return outcomes;
}

Outcomes alu_run(Alu *alu, Sum sum)
{
    uint8_t reads = alu->reads[sum.operation], writes = alu->writes[sum.operation];
    sum.flags = (Flags){sum.flags.may_set & reads, sum.flags.may_clear & reads};
    sum.split &= writes;
    if (value_is_exact(sum.left) && value_is_exact(sum.right) && !(sum.flags.may_set & sum.flags.may_clear)) {
        uint8_t status = sum.flags.may_set;
        Value result = evaluate(sum.operation, (uint8_t)sum.left, (uint8_t)sum.right, &status);
        return (Outcomes){1, {{sum.left, sum.right, result, {status & writes, (uint8_t)(~status & writes)}}}};
    }
    uint64_t rest = (uint64_t)(sum.operation | sum.split << 8 | sum.flags.may_set << 16);
    rest = rest << 8 | sum.flags.may_clear;
    uint64_t hash = ((uint64_t)sum.left << 32 | sum.right) * 0x9E3779B97F4A7C15U + rest * 0xD6E8FEB86659FD93U;
    struct Memo *memo = &alu->memos[hash >> (64 - MEMO_BITS)];
    if (!memo->outcomes.count || memcmp(&memo->sum, &sum, sizeof sum) != 0)
        *memo = (struct Memo){sum, work_out(alu, sum)};
    return memo->outcomes;
}

Value alu_result(Alu *alu, Operation operation, Value left, Value right)
{
    Outcomes outcomes = alu_run(alu, (Sum){left, right, (uint8_t)operation, .flags = {0, UINT8_MAX}});
    return outcomes.count ? outcomes.each[0].result : VALUE_NONE;
}

Value alu_status(Alu *alu, Flags flags)
{
    const unsigned tracked = TESTED_FLAGS | FLAG_D;
    unsigned open = (flags.may_set & flags.may_clear & tracked) | FLAG_I;
    unsigned fixed = (flags.may_set & tracked & ~open) | FLAGS_ALWAYS_SET, some = 0;
    ByteSet set = {0};
    do
        set_add(&set, fixed | some);
    while ((some = (some - open) & open));
    return value_of(alu->values, set);
}

uint8_t flag_tested(Operation branch)
{
    static const uint8_t FLAGS[] = {FLAG_C, FLAG_Z, FLAG_N, FLAG_V};
    for (size_t i = 0; i < sizeof FLAGS; i++) {
        Cpu with = {0}, without = {0};
        cpu_set_status(&with, FLAGS[i]);
        cpu_set_status(&without, 0);
        if (cpu_takes_branch(&with, branch) != cpu_takes_branch(&without, branch))
            return FLAGS[i];
    }
    return 0;
}
