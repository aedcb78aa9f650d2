// Bad handles, pointers and files are errors.
#include "check.h"

#define REFUSED(call) FAILS(call, BAD_HANDLE, "handle")

static DuelistSchema schema;
static DuelistSettings settings;
static DuelistBrain brain;
static DuelistAgent agent;
static DuelistStepper stepper;

// Where results go.
static DuelistHandle made;
static DuelistStep step;
static const char *text;

static void is_no_schema(DuelistHandle bad) {
    uint32_t number;
    int32_t value;
    REFUSED(duelist_schema_tick_rate(bad, &number));
    REFUSED(duelist_schema_sense_count(bad, &number));
    REFUSED(duelist_schema_sense_offset(bad, "distance", &number));
    REFUSED(duelist_schema_sense_name(bad, 0, &text));
    REFUSED(duelist_schema_action_id(bad, "bite", &number));
    REFUSED(duelist_schema_action_name(bad, 0, &text));
    REFUSED(duelist_schema_event_id(bad, "hurt", &number));
    REFUSED(duelist_schema_event_name(bad, 0, &text));
    REFUSED(duelist_schema_member_value(bad, "Side", "left", &value));
    REFUSED(duelist_schema_member_name(bad, "Side", 0, &text));
    REFUSED(duelist_brain_load(bad, 0, "", "world cave", 10, &made));
}

static void is_no_settings(DuelistHandle bad) {
    REFUSED(duelist_settings_set(bad, "a", "1"));
    REFUSED(duelist_settings_add_table(bad, "t", "a\n1", 3));
    if (bad != 0) REFUSED(duelist_brain_load(schema, bad, "", "world cave", 10, &made));
}

static void is_no_agent(DuelistHandle bad) {
    const char *name = "bat", *snapshot;
    OK(duelist_agent_snapshot(agent, &snapshot));
    REFUSED(duelist_agent_restore(bad, snapshot, strlen(snapshot), NULL));
    REFUSED(duelist_agent_clone(bad, &made));
    REFUSED(duelist_agent_copy(bad, agent));
    REFUSED(duelist_agent_copy(agent, bad));
    REFUSED(duelist_agent_copy(bad, bad));
    REFUSED(duelist_agent_snapshot(bad, &text));
    REFUSED(duelist_agent_reload(bad, brain, NULL));
    REFUSED(duelist_agent_state(bad, &text));
    REFUSED(duelist_agent_glimpse(bad, &text));
    REFUSED(duelist_agent_started(bad));
    REFUSED(duelist_agent_succeeded(bad));
    REFUSED(duelist_agent_failed(bad));
    REFUSED(duelist_agent_set_committed(bad, true));
    REFUSED(duelist_agent_set_elapsed(bad, 1));
    REFUSED(duelist_agent_hear(bad, 0, 0));
    REFUSED(duelist_agent_record(bad, 0));
    REFUSED(duelist_agent_stop_recording(bad));
    REFUSED(duelist_replay(&bad, &name, 1, &text));
    OK(duelist_step(stepper, &bad, 1, NULL, 0, &step));
    CHECK(step.fault_count == 1 && step.faults[0].status == DUELIST_STATUS_BAD_HANDLE);
}

static void is_refused_where_it_does_not_belong(DuelistHandle handle) {
    if (handle != schema) is_no_schema(handle);
    if (handle != settings) is_no_settings(handle);
    if (handle != agent) is_no_agent(handle);
    if (handle != brain) REFUSED(duelist_agent_spawn(handle, 1, &made));
    if (handle != brain) REFUSED(duelist_agent_reload(agent, handle, &text));
    if (handle != stepper) REFUSED(duelist_step(handle, NULL, 0, NULL, 0, &step));
}

static void bad_pointers_are_refused(void) {
    const char *no_name = NULL;
    const int32_t senses[8] = {0};
    FAILS(duelist_stepper_new(NULL), BAD_ARGUMENT, "`out` is null");
    FAILS(duelist_step(stepper, &agent, 1, senses, 8, NULL), BAD_ARGUMENT, "`out` is null");
    FAILS(duelist_step(stepper, NULL, 1, senses, 8, &step), BAD_ARGUMENT, "`agents` is null");
    FAILS(duelist_step(stepper, &agent, 1, NULL, 8, &step), BAD_ARGUMENT, "`senses` is null");
    FAILS(duelist_step(stepper, &agent, 1, senses, SIZE_MAX, &step), BAD_ARGUMENT, "larger");
    FAILS(duelist_schema_parse(NULL, "", 0, &made), BAD_ARGUMENT, "`name` is null");
    FAILS(duelist_schema_parse("\xff", "", 0, &made), BAD_ARGUMENT, "`name` is not UTF-8");
    FAILS(duelist_brain_load(schema, 0, "", NULL, 1, &made), BAD_ARGUMENT, "`bytes` is null");
    FAILS(duelist_settings_set(settings, "a", NULL), BAD_ARGUMENT, "`value` is null");
    FAILS(duelist_agent_restore(agent, NULL, 1, NULL), BAD_ARGUMENT, "`bytes` is null");
    FAILS(duelist_replay(&agent, NULL, 1, &text), BAD_ARGUMENT, "`names` is null");
    FAILS(duelist_replay(&agent, &no_name, 1, &text), BAD_ARGUMENT, "`names[i]` is null");
    CHECK(!duelist_agent_state(agent, &text) && !strcmp(text, "Hunt"));
}

static void bad_files_are_refused(void) {
    const char *typo = "world cave\nplan { queue byte }", *other = "world cave\ntick_rate 30";
    const char *name = "bat";
    made = 1;
    FAILS(duelist_brain_load(schema, 0, "a.brain", typo, strlen(typo), &made), INVALID, "a.brain:2");
    CHECK(made == 0);
    FAILS(duelist_schema_parse("a.schema", typo, strlen(typo), &made), INVALID, "a.schema:2");
    FAILS(duelist_agent_restore(agent, "{}", 2, &text), INVALID, "no snapshot");
    FAILS(duelist_replay(&agent, &name, 1, &text), INVALID, "no turn of `bat` was recorded");
    FAILS(duelist_replay(NULL, NULL, 0, &text), INVALID, "at least one agent");

    DuelistSchema slower;
    OK(duelist_schema_parse("", other, strlen(other), &slower));
    OK(duelist_brain_load(slower, 0, "", "world cave", 10, &made));
    FAILS(duelist_agent_reload(agent, made, NULL), INVALID, "another schema");
    OK(duelist_free(made));
    OK(duelist_free(slower));
}

void test_misuse(void) {
    DuelistAgent freed;
    schema = read_schema("tests/cave/cave.schema");
    brain = read_brain(schema, 0, "tests/cave/bat.brain");
    OK(duelist_settings_new(&settings));
    OK(duelist_stepper_new(&stepper));
    // The second agent takes the place of the first.
    OK(duelist_agent_spawn(brain, 1, &freed));
    OK(duelist_free(freed));
    OK(duelist_agent_spawn(brain, 1, &agent));
    OK(duelist_agent_copy(agent, agent));

    const DuelistHandle dead[] = {0, freed, 1, (uint32_t)agent, UINT64_MAX};
    const DuelistHandle live[] = {schema, settings, brain, agent, stepper};
    for (int i = 0; i < 5; i++) {
        is_refused_where_it_does_not_belong(dead[i]);
        is_refused_where_it_does_not_belong(live[i]);
        REFUSED(duelist_free(dead[i]));
    }
    bad_pointers_are_refused();
    bad_files_are_refused();
    for (int i = 0; i < 5; i++) {
        OK(duelist_free(live[i]));
        REFUSED(duelist_free(live[i]));
    }
}
