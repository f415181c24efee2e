#include "base/host.h"
#include "base/shell.h"
#include "cli/describe.h"

#include <stdio.h>
#include <string.h>

static const Command *const COMMANDS[] = {&CHECK_COMMAND, &PROVE_COMMAND,  &FIX_COMMAND,   &REPORT_COMMAND,
                                          &RUN_COMMAND,   &PLAY_COMMAND,   &BUILD_COMMAND, &TITLE_COMMAND,
                                          &NEW_COMMAND,   &EXPLAIN_COMMAND};

static void print_help(FILE *stream)
{
    fputs("rastertime runs an Atari 2600 or Amiga 500 program on a cycle-exact machine and\n"
          "names the source line that breaks its timing.\n\n"
          "Usage: rastertime COMMAND FILE [OPTION...]\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        fprintf(stream, "  %-7s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nFILE is dasm source or a ROM image for the 2600; or, for the Amiga, source in\n"
          "vasm's Motorola syntax, C, an executable or a disk. Its content tells which.\n\n"
          "  rastertime check game.asm\n"
          "  rastertime check game.asm --input reset@10-12,fire@100-160\n"
          "  rastertime explain page-cross\n"
          "  rastertime check demo.s --with player.s --fps 25\n"
          "  rastertime run game.asm --frames 120 --png shot.png\n"
          "  rastertime play game.asm\n"
          "  rastertime title logo.png --menu START,PASSWD -o title.bin\n"
          "  rastertime new atari-title mygame\n\n"
          "Exit status: 0 no error, 1 errors found, 2 could not run.\n"
          "'rastertime COMMAND --help' lists its options; --version gives the version.\n",
          stream);
}

static Status refuse(const char *word, bool has_more)
{
    if (*word == '-' && has_more)
        return complain("the command comes before %s, as in 'rastertime check game.asm'", word);
    g_autofree char *as_file = shell_argument(word);
    if (g_file_test(word, G_FILE_TEST_IS_REGULAR))
        return complain("'%s' is not a command; did you mean `rastertime check %s`?", word, as_file);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (is_meant_for(word, COMMANDS[i]->name))
            return complain("'%s' is not a command; did you mean %s?", word, COMMANDS[i]->name);
    return complain("'%s' is not a command; try 'rastertime --help'", word);
}

static Status dispatch(int argc, const char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return STATUS_FAILED;
    }
    if (strcmp(argv[1], "help") == 0 && argc == 3)
        return dispatch(argc, (const char *[]){argv[0], argv[2], "--help", NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (strcmp(argv[1], COMMANDS[i]->name) == 0)
            return COMMANDS[i]->run(argc - 1, argv + 1);
    if (g_strv_contains((const char *[]){"--version", "-V", "-v", "version", NULL}, argv[1]))
        puts("rastertime " RASTERTIME_VERSION);
    else if (strcmp(argv[1], COMPLETE_OPTION) == 0)
        print_completions(COMMANDS, G_N_ELEMENTS(COMMANDS), argv + 2);
    else if (strcmp(argv[1], MAN_PAGE_OPTION) == 0)
        print_man_page(COMMANDS, G_N_ELEMENTS(COMMANDS));
    else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        print_help(stdout);
    else
        return refuse(argv[1], argc > 2);
    return STATUS_CLEAN;
}

int main(int argc, const char **argv)
{
    host_prepare();
    Status status = dispatch(argc, argv);
    int cause = output_flush();
    if (cause)
        status = complain("cannot write to standard output: %s", g_strerror(cause));
    return (int)status;
}
