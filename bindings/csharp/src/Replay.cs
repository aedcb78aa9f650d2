using System;
using System.Linq;
using System.Runtime.InteropServices;
using static Duelist.Native;

namespace Duelist
{
    /// <summary>Turns recordings into a file that <c>duelist why</c> and the studio read.</summary>
    public static class Replay
    {
        /// <summary>The text of a .replay file of some recorded agents, each under its name.</summary>
        public static string Of(params (string Name, Agent Agent)[] cast)
        {
            ulong[] agents = cast.Select(part => Handle.IdOf(part.Agent, nameof(cast))).ToArray();
            byte[][] names = cast.Select(part => Utf8(part.Name, nameof(cast))).ToArray();
            GCHandle[] pins = Array.ConvertAll(names, name => GCHandle.Alloc(name, GCHandleType.Pinned));
            try
            {
                IntPtr[] pointers = Array.ConvertAll(pins, pin => pin.AddrOfPinnedObject());
                Check(duelist_replay(agents, pointers, (UIntPtr)cast.Length, out IntPtr replay));
                return Marshal.PtrToStringUTF8(replay);
            }
            finally
            {
                GC.KeepAlive(cast);
                foreach (GCHandle pin in pins) pin.Free();
            }
        }
    }
}
