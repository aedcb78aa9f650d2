using System;

namespace Duelist
{
    /// <summary>What an order asks for.</summary>
    public enum OrderKind
    {
        /// <summary>Carry out this goal in place of any other, and report on it.</summary>
        Start = 0,
        /// <summary>Give up the goal that was started last. No report on it is wanted.</summary>
        Cancel = 1,
        /// <summary>Do this instant action now.</summary>
        Do = 2,
    }

    /// <summary>Something for the game to do.</summary>
    public struct Order
    {
        /// <summary>The size of a DuelistOrder, in ints.</summary>
        internal const int Words = 9;

        readonly (int, int, int, int, int, int) args;

        internal Order(int[] words, int at)
        {
            Agent = words[at];
            Kind = (OrderKind)words[at + 1];
            Action = words[at + 2];
            args = (words[at + 3], words[at + 4], words[at + 5], words[at + 6], words[at + 7], words[at + 8]);
        }

        /// <summary>The agent's position in the list that was stepped.</summary>
        public int Agent { get; }

        /// <summary>What it asks for.</summary>
        public OrderKind Kind { get; }

        /// <summary>The action's id. A cancel has 0.</summary>
        public int Action { get; }

        /// <summary>One of six arguments, in the order of the action's parameters. The rest are 0.</summary>
        public int Arg(int index)
        {
            switch (index)
            {
                case 0: return args.Item1;
                case 1: return args.Item2;
                case 2: return args.Item3;
                case 3: return args.Item4;
                case 4: return args.Item5;
                case 5: return args.Item6;
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }
    }
}
