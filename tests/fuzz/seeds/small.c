/* A little of everything that DWARF can describe. */
static volatile short counts[4] = {1, 2, 3, 4};
__attribute__((section(".chip"))) short list[2] = {-1, -2};
short *current;

static inline void count(int index)
{
    counts[index]++;
}

__attribute__((noinline)) static void step(int index)
{
    count(index & 3); // rastertime: allow spin
    current = list;
}

int main(void)
{
    for (int i = 0; i < counts[0]; i++)
        step(i);
    return 0;
}
