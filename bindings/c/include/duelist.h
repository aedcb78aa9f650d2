// Duelist's C library. cbindgen generates this file: do not edit it.
//
// Errors    A call that fails changes nothing, zeroes its last argument if that is an output, and
//           leaves its reason in duelist_error().
// Handles   They are numbers, not pointers. One that is 0, freed, of another kind or made up gives
//           DUELIST_STATUS_BAD_HANDLE. Give each to duelist_free(), in any order.
// Pointers  One that is null gives DUELIST_STATUS_BAD_ARGUMENT, unless its count is 0 or it is said
//           to be optional. Any other must be valid for the call. The library keeps none of them.
// Strings   They are UTF-8 and end in a 0. The bytes of a file come with a size instead, and may be
//           in any encoding that the command line reads. A *name* that the library gives out lasts
//           as long as the library is loaded. A *text* lasts until the same thread's next call that
//           gives a text, or until that thread ends. Free neither.
// Threads   Any thread may make any call. Different agents step in parallel, with a stepper for each
//           thread. Calls on the same agent take turns. A call that makes or frees a handle waits
//           for the steps that are under way.
// Values    Each is one int32_t. A bool is 0 or 1, a length is in millimetres, an angle in
//           thousandths of a degree, a number in thousandths, a percent in millionths of the whole,
//           a time in frames, and a member of an enum is its position there.

#ifndef DUELIST_H
#define DUELIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. Later releases may add more ways to fail.
typedef enum {
    // It went well.
    DUELIST_STATUS_OK = 0,
    // A handle is 0, freed, of another kind or made up.
    DUELIST_STATUS_BAD_HANDLE = 1,
    // A pointer is null, a string is not UTF-8, or a number is out of range.
    DUELIST_STATUS_BAD_ARGUMENT = 2,
    // The schema has nothing of that name or id.
    DUELIST_STATUS_NOT_FOUND = 3,
    // A schema, brain, table, snapshot or recording is wrong, or does not suit its use.
    DUELIST_STATUS_INVALID = 4,
    // The brain made a mistake as it ran, or a sense has a value that its type has not.
    DUELIST_STATUS_FAULT = 5,
    // The library has a bug, or the system refused it a thread.
    DUELIST_STATUS_INTERNAL = 6,
} DuelistStatus;

// What an order asks for.
typedef enum {
    // Carry out this goal in place of any other, and report on it.
    DUELIST_ORDER_KIND_START = 0,
    // Give up the goal that was started last. No report on it is wanted.
    DUELIST_ORDER_KIND_CANCEL = 1,
    // Do this instant action now.
    DUELIST_ORDER_KIND_DO = 2,
} DuelistOrderKind;

// A handle of any kind. No live one is 0.
typedef uint64_t DuelistHandle;

// What the brains of one world can read, order and hear.
typedef DuelistHandle DuelistSchema;

// Parameter values and tables to load a brain with.
typedef DuelistHandle DuelistSettings;

// A checked and compiled `.brain` file, which any number of agents share.
typedef DuelistHandle DuelistBrain;

// A brain's memory of one character, with its own dice.
typedef DuelistHandle DuelistAgent;

// Holds the orders and faults of its last step.
typedef DuelistHandle DuelistStepper;

// Something for the game to do.
typedef struct {
    // The agent's position in the array that was stepped.
    uint32_t agent;
    // What it asks for.
    DuelistOrderKind kind;
    // The action's id. A cancel has 0.
    uint32_t action;
    // The arguments, in the order of the action's parameters. The rest are 0.
    int32_t args[6];
} DuelistOrder;

// What went wrong for one agent. The others have had their turns.
typedef struct {
    // The agent's position in the array that was stepped.
    uint32_t agent;
    // DUELIST_STATUS_FAULT if a sense was refused, so that there was no turn, or if the brain cut its
    // turn short; the orders so far stand, and the agent can go on. DUELIST_STATUS_BAD_HANDLE if this
    // is no agent. DUELIST_STATUS_BAD_ARGUMENT if it came earlier in the array too.
    DuelistStatus status;
    // The cause, with its line in the brain if it has one.
    const char *message;
} DuelistFault;

// What a step came to. The stepper owns all of it, until it steps again or is freed.
typedef struct {
    // By agent, and for each in the sequence in which to carry them out.
    const DuelistOrder *orders;
    // How many orders there are.
    size_t order_count;
    // By agent.
    const DuelistFault *faults;
    // How many faults there are.
    size_t fault_count;
} DuelistStep;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed, or "" if none has. It lasts until the next one fails.
const char *duelist_error(void);

// The library's version, such as "0.1.0".
const char *duelist_version(void);

// Frees a handle of any kind. What was made from it lives on: an agent keeps its brain, and a brain
// its schema.
DuelistStatus duelist_free(DuelistHandle handle);

// Reads the bytes of a `.schema` file. Errors call it `name`.
DuelistStatus duelist_schema_parse(const char *name,
                                   const char *bytes,
                                   size_t size,
                                   DuelistSchema *out);

// How many frames a second has.
DuelistStatus duelist_schema_tick_rate(DuelistSchema schema, uint32_t *out);

// How many values one agent's senses are. They lie in the order in which they were declared.
DuelistStatus duelist_schema_sense_count(DuelistSchema schema, uint32_t *out);

// Where a sense lies among those values: "distance", "has(aura)", or "has" for its first element.
DuelistStatus duelist_schema_sense_offset(DuelistSchema schema, const char *name, uint32_t *out);

// The name of the sense at an offset, with its indices.
DuelistStatus duelist_schema_sense_name(DuelistSchema schema, uint32_t offset, const char **out);

// The id of an action. Ids count from 0 in the order of declaration. A move may also be named by its
// number in the schema, as "3030".
DuelistStatus duelist_schema_action_id(DuelistSchema schema,
                                       const char *name,
                                       uint32_t *out);

// The name of an action.
DuelistStatus duelist_schema_action_name(DuelistSchema schema, uint32_t id, const char **out);

// The id of an event. Ids count from 0 in the order of declaration.
DuelistStatus duelist_schema_event_id(DuelistSchema schema, const char *name, uint32_t *out);

// The name of an event.
DuelistStatus duelist_schema_event_name(DuelistSchema schema, uint32_t id, const char **out);

// The value of a member of an enum. It may also be named by its number in the schema, as "5401".
DuelistStatus duelist_schema_member_value(DuelistSchema schema,
                                          const char *enum_name,
                                          const char *name,
                                          int32_t *out);

// The name of a member of an enum.
DuelistStatus duelist_schema_member_name(DuelistSchema schema,
                                         const char *enum_name,
                                         int32_t value,
                                         const char **out);

// Settings with every parameter at its default, and no tables.
DuelistStatus duelist_settings_new(DuelistSettings *out);

// Sets a parameter from text such as "2.5m". Both are checked when a brain is loaded.
DuelistStatus duelist_settings_set(DuelistSettings settings, const char *key, const char *value);

// Supplies the bytes of a CSV file. For a brain's `from "data/tempers.csv"`, `name` is "tempers".
DuelistStatus duelist_settings_add_table(DuelistSettings settings,
                                         const char *name,
                                         const char *bytes,
                                         size_t size);

// Checks and compiles the bytes of a `.brain` file. Errors and replays call it `name`. `settings` is
// optional: 0 leaves every parameter at its default.
//
// It works on a short-lived thread, so a deeply nested brain cannot overflow the caller's stack.
DuelistStatus duelist_brain_load(DuelistSchema schema,
                                 DuelistSettings settings,
                                 const char *name,
                                 const char *bytes,
                                 size_t size,
                                 DuelistBrain *out);

// An agent that has not had a turn. The same seed and turns give the same orders on every platform.
DuelistStatus duelist_agent_spawn(DuelistBrain brain, uint64_t seed, DuelistAgent *out);

// A new agent that is an exact copy, with the same dice, news and recording.
DuelistStatus duelist_agent_clone(DuelistAgent agent, DuelistAgent *out);

// Makes `to` an exact copy of `from`, for rollback. Between agents of one brain it allocates nothing.
DuelistStatus duelist_agent_copy(DuelistAgent to,
                                 DuelistAgent from);

// The agent as a text of JSON, for a saved game. It can be restored by every later release, and
// into an edited brain.
DuelistStatus duelist_agent_snapshot(DuelistAgent agent, const char **out);

// Makes the agent what it was in a snapshot. `forgotten` is optional, and gets a text with a line for
// each thing that the agent's brain has no place for.
DuelistStatus duelist_agent_restore(DuelistAgent agent,
                                    const char *bytes,
                                    size_t size,
                                    const char **forgotten);

// Goes on with an edited brain for an equal schema. The state, variables, cooldowns and goals are
// carried over by name. `forgotten` is as for duelist_agent_restore().
DuelistStatus duelist_agent_reload(DuelistAgent agent, DuelistBrain brain, const char **forgotten);

// The name of the agent's state, or "" if its brain has no states.
DuelistStatus duelist_agent_state(DuelistAgent agent, const char **out);

// The agent's mind in words, for a debug overlay, as a text of JSON:
// {"goals": ["fly(6m)"], "variables": [["dives", "2"]], "watching": []}
DuelistStatus duelist_agent_glimpse(DuelistAgent agent, const char **out);

// The goal that was ordered last has begun. Its cooldown starts only with this.
DuelistStatus duelist_agent_started(DuelistAgent agent);

// The goal has ended well, so the next in the queue is up.
DuelistStatus duelist_agent_succeeded(DuelistAgent agent);

// The goal has ended badly, or cannot be done.
DuelistStatus duelist_agent_failed(DuelistAgent agent);

// Whether the body is in something that it cannot break off. While it is, rules and plans wait. This
// holds until it is set again.
DuelistStatus duelist_agent_set_committed(DuelistAgent agent,
                                          bool committed);

// The agent's next turn comes this many frames after its last, in place of one.
DuelistStatus duelist_agent_set_elapsed(DuelistAgent agent, uint32_t frames);

// Something happened to the agent. `value` is what the event carries, or else 0.
DuelistStatus duelist_agent_hear(DuelistAgent agent, uint32_t event, int32_t value);

// Makes a stepper. Keep one for each thread that steps agents.
DuelistStatus duelist_stepper_new(DuelistStepper *out);

// Gives each of `count` agents one turn. They may have different brains and schemas.
//
// `senses` has `count * stride` values, and those of `agents[i]` begin at `senses[i * stride]`. So
// `stride` is at least the greatest duelist_schema_sense_count() among them.
//
// If the call fails, no agent has had a turn. What goes wrong for one agent does not fail the call,
// and is in `out->faults`. The stepper grows to hold every order, and then allocates nothing more,
// except for a fault or an agent that is being recorded.
DuelistStatus duelist_step(DuelistStepper stepper,
                           const DuelistAgent *agents,
                           size_t count,
                           const int32_t *senses,
                           size_t stride,
                           DuelistStep *out);

// Begins to record what the agent is told, and drops any earlier recording. Its next turn has the
// number `frame` in the replay. A recording follows reloads and restores, and is copied with the agent.
DuelistStatus duelist_agent_record(DuelistAgent agent,
                                   uint32_t frame);

// Records no more turns, and keeps those so far.
DuelistStatus duelist_agent_stop_recording(DuelistAgent agent);

// The text of a `.replay` file, which `duelist why` and the studio read, of `count` recorded agents.
// `agents[i]` is called `names[i]` in it. Like duelist_brain_load(), it works on a short-lived thread.
DuelistStatus duelist_replay(const DuelistAgent *agents,
                             const char *const *names,
                             size_t count,
                             const char **out);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DUELIST_H */
