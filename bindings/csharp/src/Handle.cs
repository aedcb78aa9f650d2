using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Duelist
{
    /// <summary>Something that the library holds. What was made from it outlives it.</summary>
    // A SafeHandle would hold only half of the id on a 32-bit platform. It is not needed for safety:
    // the library refuses an id that has been freed.
    public abstract class Handle : IDisposable
    {
        long id;

        internal Handle(ulong id) => this.id = (long)id;

        /// <summary>Frees it, if <see cref="Dispose"/> was never called.</summary>
        ~Handle() => Free();

        /// <summary>Frees it now.</summary>
        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        internal ulong IdOrZero => (ulong)id;

        internal ulong Id => id != 0 ? (ulong)id : throw new ObjectDisposedException(GetType().Name);

        internal static ulong IdOf(Handle handle, string argument) =>
            (handle ?? throw new ArgumentNullException(argument)).Id;

        /// <summary>Ends a call, and keeps the finalizers of its handles from running before then.</summary>
        internal void Check(Status status, object other = null)
        {
            GC.KeepAlive(this);
            GC.KeepAlive(other);
            Native.Check(status);
        }

        /// <summary>Ends a call that gives a string.</summary>
        internal string Text(Status status, IntPtr text, object other = null)
        {
            Check(status, other);
            return Marshal.PtrToStringUTF8(text);
        }

        void Free()
        {
            long freed = Interlocked.Exchange(ref id, 0);
            if (freed != 0) Native.duelist_free((ulong)freed);
        }
    }
}
