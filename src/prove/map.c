#include "prove/map.h"

enum { MAX_MAPS = 1 << 14, MAX_CHAIN = 10, MADE_BITS = 13, APPLIED_BITS = 14 };

typedef struct {
    uint8_t bytes[BYTE_VALUES];
    uint8_t chain; /* how many operations it stands for */
} Table;

/* A look-up has its pages, and its low byte for `right`. */
typedef struct {
    Map left, right;
    uint8_t operation, status;
    const uint8_t *pages[2];
} Recipe;

/* In both memos, a slot whose map is 0 is free. */
struct Made {
    Recipe recipe;
    Map map;
};

struct Applied {
    Map map;
    Value given, found;
    bool backwards;
};

void maps_init(Maps *maps, Alu *alu)
{
    *maps = (Maps){alu, g_array_new(false, true, sizeof(Table)), g_new0(struct Made, 1 << MADE_BITS),
                   g_new0(struct Applied, 1 << APPLIED_BITS)};
    g_array_set_size(maps->tables, NO_MAP + 1);
    for (Map map = 0; map <= MAP_SAME; map++)
        for (unsigned byte = 0; byte < BYTE_VALUES; byte++)
            g_array_index(maps->tables, Table, map).bytes[byte] = (uint8_t)(map == MAP_SAME ? byte : map);
}

void maps_clear(Maps *maps)
{
    g_array_unref(maps->tables);
    g_free(maps->made);
    g_free(maps->applied);
}

static const Table *table_of(const Maps *maps, Map map)
{
    return &g_array_index(maps->tables, Table, map);
}

static size_t slot_of(uint32_t one, uint32_t other, unsigned bits)
{
    return ((uint64_t)one << 32 | other) * 0x9E3779B97F4A7C15U >> (64 - bits);
}

static uint8_t follow_recipe(const Maps *maps, const Recipe *recipe, uint8_t left, uint8_t right)
{
    if (recipe->pages[0] || recipe->pages[1]) {
        const uint8_t *page = recipe->pages[(left + right) / BYTE_VALUES];
        return page ? page[(left + right) % BYTE_VALUES] : 0;
    }
    Sum sum = {left, right, recipe->operation, .flags = {recipe->status, (uint8_t)~recipe->status}};
    return (uint8_t)alu_run(maps->alu, sum).each[0].result;
}

static Map make(Maps *maps, Recipe recipe)
{
    /* No pointer goes into the hash, so that every run does the same work. */
    uint32_t rest = recipe.right << 16 | (uint32_t)recipe.operation << 8 | recipe.status;
    struct Made *made = &maps->made[slot_of(recipe.left, rest, MADE_BITS)];
    const Recipe *known = &made->recipe;
    if (made->map && known->left == recipe.left && known->right == recipe.right &&
        known->operation == recipe.operation && known->status == recipe.status && known->pages[0] == recipe.pages[0] &&
        known->pages[1] == recipe.pages[1])
        return made->map;
    const Table *left = table_of(maps, recipe.left), *right = table_of(maps, recipe.right);
    if (MAX(left->chain, right->chain) == MAX_CHAIN || maps->tables->len == MAX_MAPS)
        return NO_MAP;
    Table table = {.chain = (uint8_t)(MAX(left->chain, right->chain) + 1)};
    for (unsigned byte = 0; byte < BYTE_VALUES; byte++)
        table.bytes[byte] = follow_recipe(maps, &recipe, left->bytes[byte], right->bytes[byte]);
    maps->alu->effort += BYTE_VALUES;
    *made = (struct Made){recipe, maps->tables->len};
    g_array_append_val(maps->tables, table);
    return made->map;
}

Map map_operate(Maps *maps, Operation operation, Map left, Map right, Flags flags)
{
    uint8_t reads = maps->alu->reads[operation];
    if (flags.may_set & flags.may_clear & reads)
        return NO_MAP;
    return make(maps, (Recipe){left, right, (uint8_t)operation, .status = flags.may_set & reads});
}

Map map_look_up(Maps *maps, Map index, uint8_t low, const uint8_t *page, const uint8_t *next_page)
{
    /* Two of the table's bytes tell it from others in the hash. */
    const uint8_t *some = page ? page : next_page;
    return make(maps, (Recipe){index, low, some[low], some[UINT8_MAX], {page, next_page}});
}

static Value apply(Maps *maps, Map map, Value given, bool backwards)
{
    struct Applied *applied = &maps->applied[slot_of(2 * map + backwards, given, APPLIED_BITS)];
    if (applied->map == map && applied->given == given && applied->backwards == backwards)
        return applied->found;
    const uint8_t *bytes = table_of(maps, map)->bytes;
    ByteSet members = value_set(maps->alu->values, given), found = {0};
    for (unsigned byte = 0; byte < BYTE_VALUES; byte++)
        if (set_has(&members, backwards ? bytes[byte] : byte))
            set_add(&found, backwards ? byte : bytes[byte]);
    maps->alu->effort += BYTE_VALUES;
    *applied = (struct Applied){map, given, value_of(maps->alu->values, found), backwards};
    return applied->found;
}

Value map_image(Maps *maps, Map map, Value arguments)
{
    return value_is_exact(arguments) ? table_of(maps, map)->bytes[arguments] : apply(maps, map, arguments, false);
}

Value map_preimage(Maps *maps, Map map, Value results)
{
    return apply(maps, map, results, true);
}
