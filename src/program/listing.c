#include "program/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A statement's columns, once tabs are expanded. An address of more than four digits moves the rest along.
 *
 *      12 Uf000 ????              a9 00 00 00*label      lda #0 ;comment */
enum { NUMBER_WIDTH = 7, SEGMENT_COLUMN = 8, ORIGIN_COLUMN = 9, ORIGIN_TO_BYTES = 18, BYTES_WIDTH = 11, TAB_WIDTH = 8 };
enum { LINE_CAPACITY = 4 * DASM_LINE_BYTES, MAX_ORIGIN_DIGITS = 16 };
enum { PREFIX_CAPACITY = ORIGIN_COLUMN + MAX_ORIGIN_DIGITS + ORIGIN_TO_BYTES + BYTES_WIDTH + 1 };

struct Listing {
    FILE *file;
    char line[LINE_CAPACITY];
    char expanded[LINE_CAPACITY];
    GString *code;
    Entry entry;
};

Listing *listing_open(const char *path)
{
    Listing *listing = g_new0(Listing, 1);
    listing->file = fopen(path, "rb");
    listing->code = g_string_new(NULL);
    return listing;
}

void listing_close(Listing *listing)
{
    if (listing->file)
        fclose(listing->file);
    g_string_free(listing->code, true);
    g_free(listing);
}

/* dasm drops trailing blanks, so the result is padded to reach every fixed column. */
static void expand_tabs(char *out, const char *line)
{
    size_t column = 0;
    memset(out, ' ', PREFIX_CAPACITY);
    for (; *line && column + TAB_WIDTH < LINE_CAPACITY; line++) {
        if (*line != '\t') {
            out[column++] = *line;
            continue;
        }
        memset(out + column, ' ', TAB_WIDTH);
        column += TAB_WIDTH - column % TAB_WIDTH;
    }
    out[MAX(column, PREFIX_CAPACITY)] = '\0';
}

/* Reads digits, at most `most`, and returns how many there were. */
static size_t read_number(const char *text, size_t most, unsigned base, uint32_t *value)
{
    size_t count = 0;
    for (*value = 0; count < most && g_ascii_isxdigit(text[count]); count++) {
        unsigned digit = text[count] <= '9' ? (unsigned)text[count] - '0' : ((unsigned)text[count] | 0x20) - 'a' + 10;
        if (digit >= base)
            break;
        *value = *value * base + digit;
    }
    return count;
}

static bool parse_statement(Listing *listing)
{
    Entry *entry = &listing->entry;
    char *line = listing->expanded;
    expand_tabs(line, listing->line);
    size_t indent = strspn(line, " ");
    if (indent >= NUMBER_WIDTH || indent + read_number(line + indent, NUMBER_WIDTH, 10, &entry->number) != NUMBER_WIDTH)
        return false;
    size_t digits = read_number(line + ORIGIN_COLUMN, MAX_ORIGIN_DIGITS, 16, &entry->origin);
    if (digits < 4 || line[NUMBER_WIDTH] != ' ')
        return false;
    entry->uninitialised = line[SEGMENT_COLUMN] == 'U';

    char *bytes = line + ORIGIN_COLUMN + digits + ORIGIN_TO_BYTES;
    entry->byte_count = 0;
    for (uint32_t byte; entry->byte_count < LISTED_BYTES && read_number(bytes + 3 * entry->byte_count, 2, 16, &byte);)
        entry->bytes[entry->byte_count++] = (uint8_t)byte;
    entry->skipped = bytes[BYTES_WIDTH] == '-';
    entry->more = bytes[BYTES_WIDTH] == '*';
    entry->text = g_strchomp(bytes + BYTES_WIDTH + 1);

    bool in_block = false;
    statement_strip(listing->code, entry->text, &in_block);
    statement_parse(&entry->statement, listing->code->str);
    return true;
}

/* "------- FILE name LEVEL 2 PASS 3" starts a file. Without LEVEL it names the one that dasm returns to. */
static bool parse_file_mark(Listing *listing)
{
    static const char mark[] = "------- FILE ", level[] = " LEVEL ";
    if (strncmp(listing->line, mark, strlen(mark)) != 0)
        return false;
    char *name = listing->line + strlen(mark), *end = g_strrstr(name, level);
    listing->entry.kind = end ? ENTRY_FILE_START : ENTRY_FILE_END;
    listing->entry.text = name;
    if (end) {
        read_number(end + strlen(level), NUMBER_WIDTH, 10, &listing->entry.level);
        *end = '\0';
    }
    return true;
}

const Entry *listing_next(Listing *listing)
{
    if (!listing->file || !fgets(listing->line, sizeof listing->line, listing->file))
        return NULL;
    Entry *entry = &listing->entry;
    entry->listing_line++;
    listing->line[strcspn(listing->line, "\r\n")] = '\0';
    if (parse_statement(listing)) {
        entry->kind = ENTRY_STATEMENT;
    } else if (!parse_file_mark(listing)) {
        entry->kind = ENTRY_MESSAGE;
        entry->text = listing->line;
    }
    return entry;
}
