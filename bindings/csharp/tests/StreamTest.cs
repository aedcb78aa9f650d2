using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Duelist;
using static Program;

/// <summary>The stream gives its hash, also to an agent that is moved about on the way.</summary>
static class StreamTest
{
    public static void Run(string replayPath)
    {
        var schema = Schema.Parse("ring.schema", File.ReadAllText("../stream/ring.schema"));
        var source = File.ReadAllText("../../crates/duelist/fighters/artorias.brain");
        var brain = Brain.Load(schema, "artorias.brain", source);
        var lines = File.ReadLines("../stream/turns.txt")
            .Select(line => Array.ConvertAll(line.Split(), int.Parse)).ToList();
        var agents = new[] { brain.Spawn((ulong)lines[0][0]), brain.Spawn((ulong)lines[0][0]) };
        var hashes = new[] { 0xcbf29ce484222325, 0xcbf29ce484222325 };
        var senses = new int[2 * schema.SenseCount];
        var stepper = new Stepper();
        agents[0].Record();

        for (int turn = 0; turn < lines[0][1]; turn++)
        {
            for (int i = 0; i < 2; i++) Tell(agents[i], senses, i * schema.SenseCount, new Queue<int>(lines[turn + 1]));
            if (turn % 100 == 0) agents[1] = Move(agents[1], brain, turn / 100 % 4);
            if (turn == 300) agents[0].StopRecording();
            foreach (var order in stepper.Step(agents, senses, schema.SenseCount))
            {
                var args = Enumerable.Range(0, 6).Select(order.Arg);
                foreach (int word in new[] { turn, (int)order.Kind, order.Action }.Concat(args))
                    hashes[order.Agent] = (hashes[order.Agent] ^ (uint)word) * 0x100000001b3;
            }
            Equal(stepper.Faults.Count, 0);
        }
        Console.WriteLine($"C#: {hashes[0]:x16}");
        foreach (var hash in hashes) Equal($"{hash:x16}", File.ReadAllText("../stream/hash.txt").Trim());
        File.WriteAllText(replayPath, Replay.Of(("artorias", agents[0])));
    }

    static void Tell(Agent agent, int[] senses, int row, Queue<int> line)
    {
        agent.SetElapsed(line.Dequeue());
        if (line.Dequeue() == 1) agent.Started();
        int progress = line.Dequeue();
        if (progress == 1) agent.Succeeded();
        if (progress == 2) agent.Failed();
        agent.SetCommitted(line.Dequeue() == 1);
        for (int left = line.Dequeue(); left > 0; left--) agent.Hear(line.Dequeue(), line.Dequeue());
        for (int left = line.Dequeue(); left > 0; left--) senses[row + line.Dequeue()] = line.Dequeue();
    }

    static Agent Move(Agent old, Brain brain, int way)
    {
        using (old)
        {
            var agent = way < 2 ? old.Clone() : brain.Spawn(99);
            if (way == 1) Equal(agent.Reload(brain).Length, 0);
            if (way == 2) agent.CopyFrom(old);
            if (way == 3) Equal(agent.Restore(old.Snapshot()).Length, 0);
            return agent;
        }
    }
}
