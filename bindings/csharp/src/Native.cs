using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Duelist
{
    /// <summary>The functions of duelist.h.</summary>
    static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "duelist_c";
#endif

        [StructLayout(LayoutKind.Sequential)]
        internal struct Fault
        {
            public int Agent;
            public Status Status;
            public IntPtr Message;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Step
        {
            public IntPtr Orders;
            public UIntPtr OrderCount;
            public IntPtr Faults;
            public UIntPtr FaultCount;
        }

        /// <summary>A string as C takes it.</summary>
        internal static byte[] Utf8(string text, string argument)
        {
            if (text == null) throw new ArgumentNullException(argument);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("It holds a NUL.", argument);
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>A file's text as C takes it.</summary>
        internal static byte[] File(string text, out UIntPtr size, string argument = "text")
        {
            byte[] bytes = Encoding.UTF8.GetBytes(text ?? throw new ArgumentNullException(argument));
            size = (UIntPtr)bytes.Length;
            return bytes;
        }

        /// <summary>A number that C takes as unsigned.</summary>
        internal static int Count(int count, string argument) =>
            count >= 0 ? count : throw new ArgumentOutOfRangeException(argument, count, "It is negative.");

        internal static ulong Made(Status status, ulong id)
        {
            Check(status);
            return id;
        }

        internal static void Check(Status status)
        {
            if (status != Status.Ok) throw new DuelistException(status, Marshal.PtrToStringUTF8(duelist_error()));
        }

        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr duelist_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_free(ulong handle);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_parse(byte[] name, byte[] bytes, UIntPtr size, out ulong schema);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_tick_rate(ulong schema, out int rate);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_sense_count(ulong schema, out int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_sense_offset(ulong schema, byte[] name, out int offset);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_sense_name(ulong schema, int offset, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_action_id(ulong schema, byte[] name, out int id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_action_name(ulong schema, int id, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_event_id(ulong schema, byte[] name, out int id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_event_name(ulong schema, int id, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_member_value(
            ulong schema, byte[] enumName, byte[] name, out int value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_schema_member_name(
            ulong schema, byte[] enumName, int value, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_settings_new(out ulong settings);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_settings_set(ulong settings, byte[] key, byte[] value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_settings_add_table(
            ulong settings, byte[] name, byte[] bytes, UIntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_brain_load(
            ulong schema, ulong settings, byte[] name, byte[] bytes, UIntPtr size, out ulong brain);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_spawn(ulong brain, ulong seed, out ulong agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_clone(ulong agent, out ulong clone);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_copy(ulong to, ulong from);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_snapshot(ulong agent, out IntPtr snapshot);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_restore(
            ulong agent, byte[] bytes, UIntPtr size, out IntPtr forgotten);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_reload(ulong agent, ulong brain, out IntPtr forgotten);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_state(ulong agent, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_glimpse(ulong agent, out IntPtr glimpse);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_started(ulong agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_succeeded(ulong agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_failed(ulong agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_set_committed(
            ulong agent, [MarshalAs(UnmanagedType.U1)] bool committed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_set_elapsed(ulong agent, int frames);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_hear(ulong agent, int id, int value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_record(ulong agent, int frame);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_agent_stop_recording(ulong agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_stepper_new(out ulong stepper);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_step(
            ulong stepper, ulong[] agents, UIntPtr count, int[] senses, UIntPtr stride, out Step step);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status duelist_replay(ulong[] agents, IntPtr[] names, UIntPtr count, out IntPtr replay);
    }
}
