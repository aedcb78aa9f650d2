// Threads with small stacks, like an engine's workers, use the library at once.
#include <pthread.h>
#include <stdio.h>

#include "check.h"

enum { THREADS = 4, STACK = 128 << 10, DEPTH = 190 };

static DuelistSchema schema;
static DuelistAgent shared[2];

static DuelistBrain load_deep_brain(void) {
    char text[DEPTH * 2 + 64], opening[DEPTH + 1] = {0}, closing[DEPTH + 1] = {0};
    memset(opening, '(', DEPTH);
    memset(closing, ')', DEPTH);
    snprintf(text, sizeof text, "world cave\nframe { do screech(%s7%s) }", opening, closing);
    DuelistBrain brain;
    OK(duelist_brain_load(schema, 0, "deep.brain", text, strlen(text), &brain));
    return brain;
}

static void *work(void *argument) {
    const int number = *(const int *)argument;
    const int32_t senses[8] = {0};
    DuelistBrain brain = load_deep_brain();
    DuelistStepper stepper;
    OK(duelist_stepper_new(&stepper));
    SAME(duelist_error(), "");
    for (int round = 0; round < 200; round++) {
        DuelistAgent agent;
        DuelistStep step;
        OK(duelist_agent_spawn(brain, 1, &agent));
        OK(duelist_step(stepper, &agent, 1, senses, 8, &step));
        CHECK(step.order_count == 1 && step.orders[0].args[0] == 7);
        OK(duelist_agent_copy(shared[number % 2], shared[1 - number % 2]));
        OK(duelist_free(agent));
        FAILS(duelist_agent_started(agent), BAD_HANDLE, "freed");
    }
    OK(duelist_free(stepper));
    OK(duelist_free(brain));
    return NULL;
}

void test_threads(void) {
    schema = read_schema("tests/cave/cave.schema");
    DuelistBrain brain = read_brain(schema, 0, "tests/cave/bat.brain");
    for (int i = 0; i < 2; i++) OK(duelist_agent_spawn(brain, 1, &shared[i]));

    pthread_attr_t small;
    pthread_t threads[THREADS];
    int numbers[THREADS] = {0, 1, 2, 3};
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, STACK));
    for (int i = 0; i < THREADS; i++) CHECK(!pthread_create(&threads[i], &small, work, &numbers[i]));
    for (int i = 0; i < THREADS; i++) CHECK(!pthread_join(threads[i], NULL));
    pthread_attr_destroy(&small);

    for (int i = 0; i < 2; i++) OK(duelist_free(shared[i]));
    OK(duelist_free(brain));
    OK(duelist_free(schema));
}
