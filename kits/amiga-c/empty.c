/* The loop with no game in it. Copy this over game.c to start your own. */
#include "loop.c"

static __chip CopperStep copper[] = {
    COPPER_MOVE(bplcon0, BPLCON0_COLOR),
    COPPER_MOVE(color[0], 0x000),
    COPPER_END,
};

static uint16_t colour = 0x248;

static void update(unsigned input)
{
    if (input & INPUT_FIRE)
        colour++;
}

static void draw(void)
{
    copper[1].value = colour & 0xFFF;
    loop_show(copper);
}

int main(void)
{
    if (!loop_open(0))
        return 20;
    for (unsigned input = 0; !(input & INPUT_QUIT);) {
        loop_wait();
        input = loop_read_input();
        update(input);
        draw();
    }
    loop_close();
    return 0;
}
