using System;

namespace Duelist
{
    /// <summary>How a call went. Later releases may add more ways to fail.</summary>
    public enum Status
    {
        /// <summary>It went well.</summary>
        Ok = 0,
        /// <summary>An agent of a step was null or disposed of.</summary>
        BadHandle = 1,
        /// <summary>An event cannot carry its value, or an agent is in a step twice.</summary>
        BadArgument = 2,
        /// <summary>The schema has nothing of that name or id.</summary>
        NotFound = 3,
        /// <summary>A schema, brain, table, snapshot or recording is wrong, or does not suit its use.</summary>
        Invalid = 4,
        /// <summary>The brain made a mistake as it ran, or a sense has a value that its type has not.</summary>
        Fault = 5,
        /// <summary>The library has a bug, or the system refused it a thread.</summary>
        Internal = 6,
    }

    /// <summary>The library refused a call, which has changed nothing.</summary>
    public sealed class DuelistException : Exception
    {
        internal DuelistException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
