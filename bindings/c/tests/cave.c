// What each call does in a small world.
#include <stdlib.h>

#include "check.h"

enum { BITE, FLEE, SCREECH };
enum { HURT, LIT };
enum { LEFT, RIGHT };
enum { SENSES = 8 };

static const int32_t NEAR[SENSES] = {1500, 0, 0, 0, 0, 0, 6000, 0};

static DuelistSchema schema;
static DuelistStepper stepper;

static DuelistAgent spawn(const char *path, DuelistSettings settings) {
    DuelistBrain brain = read_brain(schema, settings, path);
    DuelistAgent agent;
    OK(duelist_agent_spawn(brain, 1, &agent));
    OK(duelist_free(brain));
    return agent;
}

static DuelistStep think(DuelistAgent agent) {
    DuelistStep step;
    OK(duelist_step(stepper, &agent, 1, NEAR, SENSES, &step));
    return step;
}

static void names_and_numbers_match(void) {
    uint32_t number;
    int32_t value;
    const char *name;
    CHECK(!duelist_schema_tick_rate(schema, &number) && number == 60);
    CHECK(!duelist_schema_sense_count(schema, &number) && number == SENSES);
    CHECK(!duelist_schema_sense_offset(schema, "wall", &number) && number == 2);
    CHECK(!duelist_schema_sense_offset(schema, "wall(right, 1)", &number) && number == 6);
    CHECK(!duelist_schema_sense_name(schema, 6, &name) && !strcmp(name, "wall(right, 1)"));
    CHECK(!duelist_schema_action_id(schema, "screech", &number) && number == SCREECH);
    CHECK(!duelist_schema_action_name(schema, FLEE, &name) && !strcmp(name, "flee"));
    CHECK(!duelist_schema_event_id(schema, "lit", &number) && number == LIT);
    CHECK(!duelist_schema_event_name(schema, HURT, &name) && !strcmp(name, "hurt"));
    CHECK(!duelist_schema_member_value(schema, "Side", "70", &value) && value == RIGHT);
    CHECK(!duelist_schema_member_name(schema, "Side", LEFT, &name) && !strcmp(name, "left"));

    FAILS(duelist_schema_sense_offset(schema, "distanse", &number), NOT_FOUND, "`distance`");
    FAILS(duelist_schema_sense_offset(schema, "wall(left, 3)", &number), NOT_FOUND, "no element");
    FAILS(duelist_schema_sense_offset(schema, "wall(left)", &number), NOT_FOUND, "no element");
    FAILS(duelist_schema_sense_name(schema, SENSES, &name), NOT_FOUND, "numbered 8");
    FAILS(duelist_schema_action_id(schema, "byte", &number), NOT_FOUND, "`bite`");
    FAILS(duelist_schema_event_name(schema, 2, &name), NOT_FOUND, "numbered 2");
    FAILS(duelist_schema_member_name(schema, "Side", -1, &name), NOT_FOUND, "numbered -1");
    FAILS(duelist_schema_member_value(schema, "Site", "left", &value), NOT_FOUND, "`Side`");
}

static void orders_come_in_sequence_and_an_edit_says_what_it_forgets(void) {
    DuelistAgent bat = spawn("tests/cave/bat.brain", 0);
    DuelistStep step = think(bat);
    CHECK(step.order_count == 1 && step.orders[0].action == BITE);
    FAILS(duelist_agent_hear(bat, LIT, 2), BAD_ARGUMENT, "`lit` cannot carry 2");
    FAILS(duelist_agent_hear(bat, 2, 0), NOT_FOUND, "no event");
    OK(duelist_agent_hear(bat, HURT, 5));
    const DuelistOrder expected[] = {
        {0, DUELIST_ORDER_KIND_DO, SCREECH, {5}},
        {0, DUELIST_ORDER_KIND_CANCEL, 0, {0}},
        {0, DUELIST_ORDER_KIND_START, FLEE, {6000, RIGHT}},
    };
    step = think(bat);
    CHECK(step.order_count == 3 && !memcmp(step.orders, expected, sizeof expected));

    const char *text, *snapshot;
    CHECK(!duelist_agent_state(bat, &text) && !strcmp(text, "Hide"));
    OK(duelist_agent_glimpse(bat, &text));
    CHECK(strstr(text, "\"variables\":[[\"wounds\",\"5\"]]"));

    DuelistBrain edited = read_brain(schema, 0, "tests/cave/edited.brain");
    DuelistAgent heir;
    OK(duelist_agent_spawn(edited, 2, &heir));
    OK(duelist_agent_snapshot(bat, &snapshot));
    CHECK(!duelist_agent_restore(heir, snapshot, strlen(snapshot), &text) && strstr(text, "wounds"));
    CHECK(!duelist_agent_reload(bat, edited, &text) && strstr(text, "wounds"));
    CHECK(think(bat).order_count == 0);
    OK(duelist_agent_failed(bat));
    step = think(bat);
    CHECK(step.order_count == 1 && step.orders[0].args[0] == 1000);
    OK(duelist_free(edited));
    OK(duelist_free(heir));
    OK(duelist_free(bat));
}

static void settings_choose_a_row_and_set_a_parameter(void) {
    char *table = read_file("tests/cave/tempers.csv");
    DuelistSettings settings;
    OK(duelist_settings_new(&settings));
    OK(duelist_settings_add_table(settings, "tempers", table, strlen(table)));
    OK(duelist_settings_set(settings, "temper", "Wild"));
    OK(duelist_settings_set(settings, "boost", "3"));
    DuelistAgent bat = spawn("tests/cave/moody.brain", settings);
    DuelistStep step = think(bat);
    CHECK(step.order_count == 1 && step.orders[0].args[0] == 20 + 3);
    OK(duelist_free(bat));
    OK(duelist_free(settings));
    free(table);
}

static void one_agents_fault_costs_the_others_nothing(void) {
    DuelistAgent dizzy = spawn("tests/cave/dizzy.brain", 0), bat = spawn("tests/cave/bat.brain", 0);
    DuelistAgent dazzled;
    OK(duelist_agent_clone(bat, &dazzled));
    const DuelistAgent agents[] = {dizzy, dazzled, schema, bat, bat};
    const int32_t senses[5 * SENSES] = {[SENSES + 1] = 2};
    const DuelistFault expected[] = {
        {0, DUELIST_STATUS_FAULT, "dizzy.brain:"},
        {1, DUELIST_STATUS_FAULT, "`dazzled` is 2"},
        {2, DUELIST_STATUS_BAD_HANDLE, "that of a schema"},
        {4, DUELIST_STATUS_BAD_ARGUMENT, "more than once"},
    };
    DuelistStep step;
    OK(duelist_step(stepper, agents, 5, senses, SENSES, &step));
    CHECK(step.order_count == 1 && step.orders[0].agent == 3 && step.fault_count == 4);
    for (size_t i = 0; i < step.fault_count; i++) {
        CHECK(step.faults[i].agent == expected[i].agent);
        CHECK(step.faults[i].status == expected[i].status);
        CHECK(strstr(step.faults[i].message, expected[i].message));
    }
    OK(duelist_step(stepper, &bat, 1, senses, SENSES - 1, &step));
    CHECK(step.fault_count == 1 && strstr(step.faults[0].message, "8 values, and 7 were given"));
    OK(duelist_step(stepper, NULL, 0, NULL, SENSES, &step));
    CHECK(step.order_count == 0 && step.fault_count == 0);
    OK(duelist_free(dizzy));
    OK(duelist_free(dazzled));
    OK(duelist_free(bat));
}

void test_cave(void) {
    schema = read_schema("tests/cave/cave.schema");
    OK(duelist_stepper_new(&stepper));
    names_and_numbers_match();
    orders_come_in_sequence_and_an_edit_says_what_it_forgets();
    settings_choose_a_row_and_set_a_parameter();
    one_agents_fault_costs_the_others_nothing();
    OK(duelist_free(stepper));
    OK(duelist_free(schema));
}
