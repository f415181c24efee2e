#include "base/embedded.h"
#include "cli/describe.h"

#include <string.h>

extern const EmbeddedFile man_page[];

/* Without its escape, roff may set each of these as a character that a shell does not know. */
static void print_escaped(const char *text)
{
    for (const char *at = text; *at; at++) {
        switch (*at) {
        case '\\': fputs("\\e", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '`': fputs("\\(ga", stdout); break;
        case '^': fputs("\\(ha", stdout); break;
        case '~': fputs("\\(ti", stdout); break;
        default: putchar(*at);
        }
    }
}

static void print_line(const char *text)
{
    if (*text == '.')
        fputs("\\&", stdout);
    print_escaped(text);
    putchar('\n');
}

static void print_option(const struct poptOption *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->shortName)
        printf("\\-%c%s", option->shortName, option->longName ? "\\fR, \\fB" : "");
    if (option->longName) {
        print_escaped("--");
        print_escaped(option->longName);
    }
    if (option->argDescrip) {
        fputs(" \\fI", stdout);
        print_escaped(option->argDescrip);
    }
    puts("\\fR");
    print_line(option->descrip);
}

/* Indented lines are tables and examples, and keep their shape. */
static void print_help(const char *help)
{
    g_auto(GStrv) lines = g_strsplit(help, "\n", 0);
    bool is_shaped = false, is_new_paragraph = true;
    for (char **line = lines; *line; line++) {
        if (is_shaped && **line != ' ')
            puts(".fi");
        if (is_new_paragraph && **line)
            puts(".PP");
        if (!is_shaped && **line == ' ')
            puts(".nf");
        if (**line)
            print_line(*line);
        is_shaped = **line == ' ';
        is_new_paragraph = !**line;
    }
}

void print_man_section(const Command *command, const GPtrArray *options)
{
    printf(".SS rastertime %s ", command->name);
    print_line(command->arguments);
    g_autofree char *summary = g_strdup_printf("%c%s.", g_ascii_toupper(*command->summary), command->summary + 1);
    print_line(summary);
    for (unsigned i = 0; i < options->len; i++)
        print_option(options->pdata[i]);
    g_autofree char *help = command_help(command);
    print_help(help);
}

void print_man_page(const Command *const *commands, size_t count)
{
    g_autoptr(GString) frame = g_string_new(man_page->text);
    g_string_replace(frame, "@VERSION@", RASTERTIME_VERSION, 0);
    g_auto(GStrv) halves = g_strsplit(frame->str, "@COMMANDS@", 2);
    fputs(halves[0], stdout);
    for (size_t i = 0; i < count; i++)
        commands[i]->run(2, (const char *[]){commands[i]->name, MAN_PAGE_OPTION, NULL});
    fputs(g_strchug(halves[1]), stdout);
}
