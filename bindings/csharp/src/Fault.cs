using System.Runtime.InteropServices;

namespace Duelist
{
    /// <summary>What went wrong for one agent in a step. Its orders so far stand, and it can go on.</summary>
    public sealed class Fault
    {
        internal Fault(Native.Fault fault)
        {
            Agent = fault.Agent;
            Status = fault.Status;
            Message = Marshal.PtrToStringUTF8(fault.Message);
        }

        /// <summary>The agent's position in the list that was stepped.</summary>
        public int Agent { get; }

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }

        /// <summary>The cause, with its line in the brain if it has one.</summary>
        public string Message { get; }

        /// <summary>The position and the cause.</summary>
        public override string ToString() => $"agent {Agent}: {Message}";
    }
}
