// What the tests share. They run in bindings/c.
#ifndef CHECK_H
#define CHECK_H

#include <string.h>

#include "duelist.h"

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == DUELIST_STATUS_OK)
#define FAILS(call, status, words) \
    CHECK((call) == DUELIST_STATUS_##status && strstr(duelist_error(), words))
#define SAME(a, b) CHECK(strcmp(a, b) == 0)

void check(bool holds, const char *what, const char *file, int line);

// The caller frees it.
char *read_file(const char *path);
DuelistSchema read_schema(const char *path);
DuelistBrain read_brain(DuelistSchema schema, DuelistSettings settings, const char *path);

void test_stream(const char *replay_path);
void test_cave(void);
void test_misuse(void);
void test_threads(void);

#endif
