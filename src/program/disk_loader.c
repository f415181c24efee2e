#include "program/disk_loader.h"

#include "disk/format.h"
#include "disk/reader.h"
#include "program/hunk_reader.h"

#include <string.h>

typedef struct {
    Volume *disk;
    char *current; /* the folder that `cd` has entered */
    GBytes *chosen;
    char *chosen_name, *chosen_current;
    bool chosen_is_command;
} Search;

static void search_clear(Search *search)
{
    if (search->disk)
        search->disk->free(search->disk);
    g_free(search->current);
    g_bytes_unref(search->chosen);
    g_free(search->chosen_name);
    g_free(search->chosen_current);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Whatever stands before a colon is taken for this disk, but for the folders that AmigaDOS assigns as it boots. */
static char *resolve(const Search *search, const char *name)
{
    const char *colon = strchr(name, ':');
    if (!colon)
        return g_build_path("/", search->current, name, NULL);
    g_autofree char *device = g_ascii_strdown(name, colon - name);
    bool is_assign = g_strv_contains((const char *const[]){"c", "s", "l", "libs", "devs", NULL}, device);
    return g_build_path("/", is_assign ? device : "", colon + 1, NULL);
}

/* Scripts set up with small tools, so the program is the largest that they run, and one outside c/ if there is any. */
static bool consider(Search *search, const char *path)
{
    VolumeEntry entry;
    if (!search->disk->find(search->disk, path, &entry) || entry.is_folder)
        return false;
    g_autoptr(GBytes) contents = g_bytes_new_static(entry.bytes, entry.size);
    bool is_command = g_ascii_strncasecmp(path, "c/", 2) == 0;
    if (!hunk_is_executable(contents))
        return false;
    if (search->chosen &&
        (is_command != search->chosen_is_command ? is_command : entry.size <= g_bytes_get_size(search->chosen)))
        return true;
    g_bytes_unref(search->chosen);
    g_free(search->chosen_name);
    g_free(search->chosen_current);
    search->chosen = g_steal_pointer(&contents);
    search->chosen_name = g_strescape(path, NULL);
    search->chosen_current = g_strdup(search->current);
    search->chosen_is_command = is_command;
    return true;
}

/* The next word that is not a redirection, or NULL at the end of the line or at a comment. */
static char *next_word(const char **line)
{
    for (;;) {
        const char *start = *line + strspn(*line, " \t");
        if (!*start || *start == ';')
            return NULL;
        bool is_quoted = *start == '"';
        size_t length = strcspn(start + is_quoted, is_quoted ? "\"" : " \t;");
        *line = start + is_quoted + length;
        *line += is_quoted && **line;
        if (*start != '<' && *start != '>')
            return g_strndup(start + is_quoted, length);
    }
}

static bool is_command(const char *word, const char *command)
{
    const char *name = word + strlen(word);
    while (name > word && !strchr(":/", name[-1]))
        name--;
    return g_ascii_strcasecmp(name, command) == 0;
}

/* line: { "run" } ("cd" folder | program { argument }) */
static void read_line(Search *search, const char *line)
{
    g_autofree char *word = next_word(&line);
    while (word && is_command(word, "run")) {
        g_free(word);
        word = next_word(&line);
    }
    if (!word)
        return;
    if (is_command(word, "cd")) {
        g_autofree char *name = next_word(&line);
        g_autofree char *folder = name ? resolve(search, name) : NULL;
        VolumeEntry entry;
        if (folder && search->disk->find(search->disk, folder, &entry) && entry.is_folder) {
            g_free(search->current);
            search->current = g_steal_pointer(&folder);
        }
        return;
    }
    g_autofree char *path = resolve(search, word), *command = g_strconcat("c/", word, NULL);
    if (!consider(search, path))
        consider(search, command);
}

Program *disk_load(const char *path, GBytes *contents, const LoadOptions *options, GError **error)
{
    g_auto(Search) search = {.disk = disk_read(path, contents, error), .current = g_strdup("")};
    VolumeEntry script;
    if (!search.disk)
        return NULL;
    if (!search.disk->find(search.disk, STARTUP_SEQUENCE, &script) || script.is_folder) {
        fail(error, "%s has no " STARTUP_SEQUENCE ", so it starts no program", path);
        return NULL;
    }
    g_autofree char *text = g_strndup((const char *)script.bytes, script.size);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
        read_line(&search, *line);
    if (!search.chosen) {
        fail(error, "the startup-sequence of %s runs no executable that is on the disk", path);
        return NULL;
    }
    g_autoptr(GBytes) executable = g_bytes_new(g_bytes_get_data(search.chosen, NULL), g_bytes_get_size(search.chosen));
    Program *program = hunk_read(path, executable, options, error);
    if (!program) {
        g_prefix_error(error, "%s on ", search.chosen_name);
        return NULL;
    }
    disk_enter(search.disk, search.chosen_current);
    program->disk = g_steal_pointer(&search.disk);
    return program;
}
