#include "prove/alu.h"

#include "base/bits.h"

#include <string.h>

enum { MEMO_BITS = 15, TRACKED_FLAGS = TESTED_FLAGS | FLAG_D, STATUS_BITS = 8 };

/* What an operation gives with one operand fixed, for each value of the other. */
typedef struct {
    ByteSet setting[STATUS_BITS]; /* those that leave each flag set */
    uint8_t results[BYTE_VALUES], statuses[BYTE_VALUES];
} Row;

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
    const uint8_t others = FLAG_N | FLAG_V | FLAG_Z;
    const uint8_t inputs[] = {0, FLAG_C, FLAG_D};
    bool has_operand = operation_reads(operation) || operation_modifies(operation);
    for (size_t pair = 0; pair < sizeof SAMPLES * sizeof SAMPLES; pair++) {
        uint8_t left = SAMPLES[pair / sizeof SAMPLES], right = SAMPLES[pair % sizeof SAMPLES], plain = 0;
        for (size_t i = 0; i < 2 * sizeof inputs; i++) {
            uint8_t before = inputs[i / 2] | (i % 2 ? others : 0), after = before;
            uint8_t result = evaluate(operation, left, right, &after);
            plain = i ? plain : result;
            alu->writes[operation] |= (before ^ after) & TRACKED_FLAGS;
            alu->reads[operation] |= has_operand && result != plain ? inputs[i / 2] : 0;
        }
    }
}

void alu_init(Alu *alu, Values *values)
{
    *alu = (Alu){.values = values,
                 .memos = g_new0(struct Memo, 1 << MEMO_BITS),
                 .rows = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    for (Operation operation = OP_ADC; operation <= OP_JAM; operation++)
        probe(alu, operation);
}

void alu_clear(Alu *alu)
{
    g_free(alu->memos);
    g_hash_table_unref(alu->rows);
}

static const Row *row_for(Alu *alu, Operation operation, uint8_t before, bool left_is_fixed, uint8_t fixed)
{
    void *key =
        GUINT_TO_POINTER((unsigned)(operation << 17 | (unsigned)before << 9 | (unsigned)left_is_fixed << 8 | fixed));
    Row *row = g_hash_table_lookup(alu->rows, key);
    if (row)
        return row;
    row = g_new0(Row, 1);
    g_hash_table_insert(alu->rows, key, row);
    for (unsigned other = 0; other < BYTE_VALUES; other++) {
        uint8_t status = before;
        row->results[other] = left_is_fixed ? evaluate(operation, fixed, (uint8_t)other, &status)
                                            : evaluate(operation, (uint8_t)other, fixed, &status);
        row->statuses[other] = status;
        FOR_EACH_IN(bit, status & TRACKED_FLAGS)
            set_add(&row->setting[bit], other);
    }
    return row;
}

/* The pairs whose flags fall one way. */
typedef struct {
    ByteSet fixed, others;
    Flags flags;
    uint8_t results[BYTE_VALUES]; /* bytes, as setting one is quicker than setting a bit */
} Bucket;

typedef struct {
    Bucket buckets[MAX_OUTCOMES];
    uint8_t first_flag, second_flag, writes;
    ByteSet others;
    uint8_t listed_others[BYTE_VALUES];
    unsigned other_count;
} Tally;

ALWAYS_INLINE ByteSet narrow_by_flag(ByteSet others, const Row *row, uint8_t flag, bool is_set)
{
    ByteSet setting = flag ? row->setting[__builtin_ctz(flag)] : (ByteSet){0};
    return is_set ? set_meet(others, setting) : set_without(others, setting);
}

static void tally_row(Tally *tally, const Row *row, uint8_t fixed)
{
    const uint8_t first_flag = tally->first_flag, second_flag = tally->second_flag;
    for (unsigned i = 0, count = tally->other_count; i < count; i++) {
        uint8_t other = tally->listed_others[i], status = row->statuses[other];
        tally->buckets[!!(status & first_flag) + 2 * !!(status & second_flag)].results[row->results[other]] = 1;
    }
    for (unsigned i = 0; i < MAX_OUTCOMES; i++) {
        Bucket *bucket = &tally->buckets[i];
        ByteSet others = narrow_by_flag(narrow_by_flag(tally->others, row, first_flag, i % 2), row, second_flag, i / 2);
        if (set_is_empty(others))
            continue;
        set_add(&bucket->fixed, fixed);
        bucket->others = set_join(bucket->others, others);
        FOR_EACH_IN(bit, tally->writes & ~(bucket->flags.may_set & bucket->flags.may_clear)) {
            bucket->flags.may_set |= (uint8_t)(!set_is_empty(set_meet(others, row->setting[bit])) << bit);
            bucket->flags.may_clear |= (uint8_t)(!set_is_empty(set_without(others, row->setting[bit])) << bit);
        }
    }
}

static unsigned list_members(ByteSet set, uint8_t *members)
{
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

/* Takes a row for each member of the smaller operand. */
static Outcomes work_out(Alu *alu, Sum sum)
{
    static const uint8_t INPUTS[] = {0, FLAG_C, FLAG_D, FLAG_C | FLAG_D};
    uint8_t reads = alu->reads[sum.operation];
    ByteSet lefts = value_set(alu->values, sum.left), rights = value_set(alu->values, sum.right);
    unsigned left_count = set_size(lefts), right_count = set_size(rights);
    bool left_is_fixed = left_count <= right_count;
    Tally tally = {.writes = alu->writes[sum.operation], .others = left_is_fixed ? rights : lefts};
    tally.first_flag = take_flag(&sum.split);
    tally.second_flag = take_flag(&sum.split);
    tally.other_count = list_members(tally.others, tally.listed_others);
    for (size_t i = 0; i < sizeof INPUTS; i++) {
        if (INPUTS[i] & ~reads || !allows(sum.flags, reads, INPUTS[i]))
            continue;
        FOR_EACH_BYTE(fixed, left_is_fixed ? &lefts : &rights)
            tally_row(&tally, row_for(alu, sum.operation, INPUTS[i], left_is_fixed, (uint8_t)fixed), (uint8_t)fixed);
        alu->effort += left_count * right_count + BYTE_VALUES;
    }
    Outcomes outcomes = {0};
    for (const Bucket *bucket = tally.buckets; bucket < tally.buckets + MAX_OUTCOMES; bucket++) {
        if (set_is_empty(bucket->fixed))
            continue;
        Value left = value_of(alu->values, left_is_fixed ? bucket->fixed : bucket->others);
        Value right = value_of(alu->values, left_is_fixed ? bucket->others : bucket->fixed);
        outcomes.each[outcomes.count++] =
            (Outcome){left, right, value_of(alu->values, pack(bucket->results)), bucket->flags};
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
    unsigned open = (flags.may_set & flags.may_clear & TRACKED_FLAGS) | FLAG_I;
    unsigned fixed = (flags.may_set & TRACKED_FLAGS & ~open) | FLAGS_ALWAYS_SET, some = 0;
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
