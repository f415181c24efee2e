/* The C kit's loop around kit_work.s. */
#include "loop.c"

void work(void), background_job(void);
extern uint32_t highest_line;
volatile uint32_t last_input;

int main(void)
{
    loop_open(0);
    loop_background = background_job;
    do {
        loop_wait();
        work();
        unsigned line = loop_beam_line();
        highest_line = line > highest_line ? line : highest_line;
        last_input = loop_read_input();
    } while (!(last_input & INPUT_QUIT));
    loop_close();
    return 0;
}
