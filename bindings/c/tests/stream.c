// The stream of ../stream/README.md gives its hash, also to an agent that is moved about on the way.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

#define ARTORIAS "../../crates/duelist/fighters/artorias.brain"

enum { STEADY, MOVED, AGENTS, STRIDE = 128, RECORDED_TURNS = 300 };

static int32_t next(char **cursor) { return (int32_t)strtol(*cursor, cursor, 10); }

// Reads a turn's line, and returns where the next begins.
static char *tell(DuelistAgent agent, int32_t *senses, char *line) {
    OK(duelist_agent_set_elapsed(agent, (uint32_t)next(&line)));
    if (next(&line)) OK(duelist_agent_started(agent));
    int32_t progress = next(&line);
    if (progress == 1) OK(duelist_agent_succeeded(agent));
    if (progress == 2) OK(duelist_agent_failed(agent));
    OK(duelist_agent_set_committed(agent, next(&line)));
    for (int32_t left = next(&line); left > 0; left--) {
        uint32_t event = (uint32_t)next(&line);
        OK(duelist_agent_hear(agent, event, next(&line)));
    }
    for (int32_t left = next(&line); left > 0; left--) {
        int32_t offset = next(&line);
        senses[offset] = next(&line);
    }
    return line;
}

// Swaps the agent for one that must behave the same, made in one of four ways.
static DuelistAgent move(DuelistAgent old, DuelistBrain brain, uint32_t way) {
    DuelistAgent agent;
    const char *snapshot;
    OK(way < 2 ? duelist_agent_clone(old, &agent) : duelist_agent_spawn(brain, 99, &agent));
    if (way == 1) OK(duelist_agent_reload(agent, brain, NULL));
    if (way == 2) OK(duelist_agent_copy(agent, old));
    if (way == 3) {
        OK(duelist_agent_snapshot(old, &snapshot));
        OK(duelist_agent_restore(agent, snapshot, strlen(snapshot), NULL));
    }
    OK(duelist_free(old));
    return agent;
}

static void mix(uint64_t *hash, uint32_t word) { *hash = (*hash ^ word) * 0x100000001b3; }

static void save_replay(DuelistAgent agent, const char *path) {
    const char *name = "artorias", *replay;
    OK(duelist_replay(&agent, &name, 1, &replay));
    FILE *file = fopen(path, "wb");
    CHECK(file && fputs(replay, file) >= 0 && fclose(file) == 0);
}

void test_stream(const char *replay_path) {
    DuelistSchema schema = read_schema("../stream/ring.schema");
    DuelistBrain brain = read_brain(schema, 0, ARTORIAS);
    char *text = read_file("../stream/turns.txt"), *line = text;
    uint32_t seed = (uint32_t)next(&line), turns = (uint32_t)next(&line);

    DuelistStepper stepper;
    DuelistAgent agents[AGENTS];
    int32_t senses[AGENTS * STRIDE] = {0};
    uint64_t hashes[AGENTS] = {0xcbf29ce484222325, 0xcbf29ce484222325};
    OK(duelist_stepper_new(&stepper));
    for (int i = 0; i < AGENTS; i++) OK(duelist_agent_spawn(brain, seed, &agents[i]));
    OK(duelist_agent_record(agents[STEADY], 0));

    for (uint32_t turn = 0; turn < turns; turn++) {
        tell(agents[STEADY], senses, line);
        line = tell(agents[MOVED], senses + STRIDE, line);
        if (turn % 100 == 0) agents[MOVED] = move(agents[MOVED], brain, turn / 100 % 4);
        if (turn == RECORDED_TURNS) OK(duelist_agent_stop_recording(agents[STEADY]));

        DuelistStep step;
        OK(duelist_step(stepper, agents, AGENTS, senses, STRIDE, &step));
        CHECK(step.fault_count == 0);
        for (size_t i = 0; i < step.order_count; i++) {
            const DuelistOrder *order = &step.orders[i];
            uint64_t *hash = &hashes[order->agent];
            mix(hash, turn);
            mix(hash, order->kind);
            mix(hash, order->action);
            for (int arg = 0; arg < 6; arg++) mix(hash, (uint32_t)order->args[arg]);
        }
    }
    save_replay(agents[STEADY], replay_path);

    char *expected = read_file("../stream/hash.txt");
    printf("C: %016" PRIx64 "\n", hashes[STEADY]);
    for (int i = 0; i < AGENTS; i++) {
        CHECK(hashes[i] == strtoull(expected, NULL, 16));
        OK(duelist_free(agents[i]));
    }
    OK(duelist_free(stepper));
    OK(duelist_free(brain));
    OK(duelist_free(schema));
    free(expected);
    free(text);
}
