// Runs every test, and saves a replay at the path that it is given.
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

void check(bool holds, const char *what, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s\nThe last error was: %s\n", file, line, what, duelist_error());
    exit(EXIT_FAILURE);
}

char *read_file(const char *path) {
    enum { MOST = 1 << 18 };
    FILE *file = fopen(path, "rb");
    char *text = calloc(MOST, 1);
    CHECK(file && text && fread(text, 1, MOST, file) < MOST);
    fclose(file);
    return text;
}

DuelistSchema read_schema(const char *path) {
    char *text = read_file(path);
    DuelistSchema schema;
    OK(duelist_schema_parse(strrchr(path, '/') + 1, text, strlen(text), &schema));
    free(text);
    return schema;
}

DuelistBrain read_brain(DuelistSchema schema, DuelistSettings settings, const char *path) {
    char *text = read_file(path);
    DuelistBrain brain;
    OK(duelist_brain_load(schema, settings, strrchr(path, '/') + 1, text, strlen(text), &brain));
    free(text);
    return brain;
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    SAME(duelist_error(), "");
    test_stream(arguments[1]);
    test_cave();
    test_misuse();
    test_threads();
    return EXIT_SUCCESS;
}
