using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Duelist.Native;

namespace Duelist
{
    /// <summary>Gives many agents a turn in one call. Only one thread at a time may use it.</summary>
    public sealed class Stepper : Handle
    {
        readonly List<Fault> faults = new List<Fault>();
        ulong[] ids = Array.Empty<ulong>();
        int[] words = Array.Empty<int>();
        Order[] orders = Array.Empty<Order>();

        /// <summary>Makes a stepper. Keep it, and its steps make no garbage.</summary>
        public Stepper() : base(New()) { }

        /// <summary>What went wrong for single agents in the last step. The others have had their turns.</summary>
        public IReadOnlyList<Fault> Faults => faults;

        /// <summary>Gives each agent one turn. The senses of agent i begin at <c>senses[i * stride]</c>.</summary>
        /// <returns>The orders, by agent and in sequence. The next step overwrites them.</returns>
        public ArraySegment<Order> Step(IReadOnlyList<Agent> agents, int[] senses, int stride)
        {
            int count = (agents ?? throw new ArgumentNullException(nameof(agents))).Count;
            long needed = (long)count * Count(stride, nameof(stride));
            if ((senses ?? throw new ArgumentNullException(nameof(senses))).Length < needed)
                throw new ArgumentException($"{needed} values are needed, and it has {senses.Length}.", nameof(senses));

            Reserve(ref ids, count);
            for (int i = 0; i < count; i++) ids[i] = agents[i]?.IdOrZero ?? 0;
            Check(duelist_step(Id, ids, (UIntPtr)count, senses, (UIntPtr)stride, out Native.Step step), agents);
            ReadFaults(step.Faults, (int)step.FaultCount);
            ArraySegment<Order> given = ReadOrders(step.Orders, (int)step.OrderCount);
            GC.KeepAlive(this);
            return given;
        }

        void ReadFaults(IntPtr first, int count)
        {
            faults.Clear();
            for (int i = 0; i < count; i++)
                faults.Add(new Fault(Marshal.PtrToStructure<Native.Fault>(first + i * Marshal.SizeOf<Native.Fault>())));
        }

        ArraySegment<Order> ReadOrders(IntPtr first, int count)
        {
            Reserve(ref words, count * Order.Words);
            Reserve(ref orders, count);
            if (count > 0) Marshal.Copy(first, words, 0, count * Order.Words);
            for (int i = 0; i < count; i++) orders[i] = new Order(words, i * Order.Words);
            return new ArraySegment<Order>(orders, 0, count);
        }

        static void Reserve<T>(ref T[] array, int length)
        {
            if (array.Length < length) array = new T[Math.Max(length, array.Length * 2)];
        }

        static ulong New() => Made(duelist_stepper_new(out ulong id), id);
    }
}
