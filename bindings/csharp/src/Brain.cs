using System;
using static Duelist.Native;

namespace Duelist
{
    /// <summary>A checked and compiled .brain file, which any number of agents share.</summary>
    public sealed class Brain : Handle
    {
        Brain(ulong id) : base(id) { }

        /// <summary>Checks and compiles a brain. Errors and replays call it <paramref name="name"/>.</summary>
        public static Brain Load(Schema schema, string name, string text, Settings settings = null)
        {
            ulong world = IdOf(schema, nameof(schema)), values = settings?.Id ?? 0;
            byte[] file = Utf8(name, nameof(name)), bytes = File(text, out UIntPtr size);
            schema.Check(duelist_brain_load(world, values, file, bytes, size, out ulong id), settings);
            return new Brain(id);
        }

        /// <summary>A new agent. The same seed and turns give the same orders everywhere.</summary>
        public Agent Spawn(ulong seed)
        {
            Check(duelist_agent_spawn(Id, seed, out ulong id));
            return new Agent(id);
        }
    }
}
