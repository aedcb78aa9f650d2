using System;
using static Duelist.Native;

namespace Duelist
{
    /// <summary>A brain's memory of one character, with its own dice. A <see cref="Stepper"/> gives it turns.</summary>
    public sealed class Agent : Handle
    {
        internal Agent(ulong id) : base(id) { }

        /// <summary>The name of its state, or "" if its brain has no states.</summary>
        public string State => Text(duelist_agent_state(Id, out IntPtr name), name);

        /// <summary>The goal that was ordered last has begun. Its cooldown starts only with this.</summary>
        public void Started() => Check(duelist_agent_started(Id));

        /// <summary>The goal has ended well, so the next in the queue is up.</summary>
        public void Succeeded() => Check(duelist_agent_succeeded(Id));

        /// <summary>The goal has ended badly, or cannot be done.</summary>
        public void Failed() => Check(duelist_agent_failed(Id));

        /// <summary>Whether the body is in something that it cannot break off, until this is set again.</summary>
        public void SetCommitted(bool committed) => Check(duelist_agent_set_committed(Id, committed));

        /// <summary>The next turn comes this many frames after the last, in place of one.</summary>
        public void SetElapsed(int frames) => Check(duelist_agent_set_elapsed(Id, Count(frames, nameof(frames))));

        /// <summary>Something happened to the agent. <paramref name="value"/> is what the event carries.</summary>
        public void Hear(int eventId, int value = 0) => Check(duelist_agent_hear(Id, eventId, value));

        /// <summary>A new agent that is an exact copy, with the same dice, news and recording.</summary>
        public Agent Clone()
        {
            Check(duelist_agent_clone(Id, out ulong id));
            return new Agent(id);
        }

        /// <summary>Becomes an exact copy of another agent, for rollback.</summary>
        public void CopyFrom(Agent source) => Check(duelist_agent_copy(Id, IdOf(source, nameof(source))), source);

        /// <summary>The agent as JSON, for a saved game. It can be restored into an edited brain.</summary>
        public string Snapshot() => Text(duelist_agent_snapshot(Id, out IntPtr snapshot), snapshot);

        /// <summary>Becomes what it was in a snapshot, and returns what its brain has no place for.</summary>
        public string[] Restore(string snapshot)
        {
            byte[] bytes = File(snapshot, out UIntPtr size, nameof(snapshot));
            return Lines(Text(duelist_agent_restore(Id, bytes, size, out IntPtr lost), lost));
        }

        /// <summary>Goes on with an edited brain for an equal schema, and returns what that has no place for.</summary>
        public string[] Reload(Brain brain) =>
            Lines(Text(duelist_agent_reload(Id, IdOf(brain, nameof(brain)), out IntPtr lost), lost, brain));

        /// <summary>Its goals, variables and watches as JSON, for a debug overlay.</summary>
        public string Glimpse() => Text(duelist_agent_glimpse(Id, out IntPtr glimpse), glimpse);

        /// <summary>Begins a new recording for <see cref="Replay"/>, in which its next turn has this number.</summary>
        public void Record(int frame = 0) => Check(duelist_agent_record(Id, Count(frame, nameof(frame))));

        /// <summary>Records no more turns, and keeps those so far.</summary>
        public void StopRecording() => Check(duelist_agent_stop_recording(Id));

        static string[] Lines(string text) => text.Split(new[] { '\n' }, StringSplitOptions.RemoveEmptyEntries);
    }
}
