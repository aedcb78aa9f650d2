using System;
using static Duelist.Native;

namespace Duelist
{
    /// <summary>What the brains of one world can read, order and hear.</summary>
    public sealed class Schema : Handle
    {
        Schema(ulong id) : base(id) { }

        /// <summary>Reads the text of a .schema file. Errors call it <paramref name="name"/>.</summary>
        public static Schema Parse(string name, string text)
        {
            byte[] bytes = File(text, out UIntPtr size);
            return new Schema(Made(duelist_schema_parse(Utf8(name, nameof(name)), bytes, size, out ulong id), id));
        }

        /// <summary>How many frames a second has.</summary>
        public int TickRate => Number(duelist_schema_tick_rate(Id, out int rate), rate);

        /// <summary>How many values one agent's senses are.</summary>
        public int SenseCount => Number(duelist_schema_sense_count(Id, out int count), count);

        /// <summary>Where a sense lies among them: "distance", "has(aura)", or "has" for its first element.</summary>
        public int SenseOffset(string name) =>
            Number(duelist_schema_sense_offset(Id, Utf8(name, nameof(name)), out int offset), offset);

        /// <summary>The name of the sense at an offset, with its indices.</summary>
        public string SenseName(int offset) => Text(duelist_schema_sense_name(Id, offset, out IntPtr name), name);

        /// <summary>The id of an action.</summary>
        public int ActionId(string name) =>
            Number(duelist_schema_action_id(Id, Utf8(name, nameof(name)), out int id), id);

        /// <summary>The name of an action.</summary>
        public string ActionName(int id) => Text(duelist_schema_action_name(Id, id, out IntPtr name), name);

        /// <summary>The id of an event.</summary>
        public int EventId(string name) =>
            Number(duelist_schema_event_id(Id, Utf8(name, nameof(name)), out int id), id);

        /// <summary>The name of an event.</summary>
        public string EventName(int id) => Text(duelist_schema_event_name(Id, id, out IntPtr name), name);

        /// <summary>The value of a member of an enum.</summary>
        public int MemberValue(string enumName, string name)
        {
            byte[] of = Utf8(enumName, nameof(enumName));
            return Number(duelist_schema_member_value(Id, of, Utf8(name, nameof(name)), out int value), value);
        }

        /// <summary>The name of a member of an enum.</summary>
        public string MemberName(string enumName, int value) =>
            Text(duelist_schema_member_name(Id, Utf8(enumName, nameof(enumName)), value, out IntPtr name), name);

        int Number(Status status, int number)
        {
            Check(status);
            return number;
        }
    }
}
