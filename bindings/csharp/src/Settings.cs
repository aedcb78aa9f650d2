using System;
using static Duelist.Native;

namespace Duelist
{
    /// <summary>Parameter values and tables to load a brain with.</summary>
    public sealed class Settings : Handle
    {
        /// <summary>Every parameter at its default, and no tables.</summary>
        public Settings() : base(New()) { }

        /// <summary>Sets a parameter from text such as "2.5m". Both are checked when a brain is loaded.</summary>
        public void Set(string key, string value) =>
            Check(duelist_settings_set(Id, Utf8(key, nameof(key)), Utf8(value, nameof(value))));

        /// <summary>Supplies a CSV file. For a brain's <c>from "data/tempers.csv"</c>, the name is "tempers".</summary>
        public void AddTable(string name, string text) =>
            Check(duelist_settings_add_table(Id, Utf8(name, nameof(name)), File(text, out UIntPtr size), size));

        static ulong New() => Made(duelist_settings_new(out ulong id), id);
    }
}
