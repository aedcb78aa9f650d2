using System;
using System.IO;
using System.Linq;
using System.Threading;
using Duelist;
using static Program;

/// <summary>What each method does in a small world.</summary>
static class CaveTest
{
    static readonly Schema Cave = Schema.Parse("cave.schema", Read("cave.schema"));
    static readonly Stepper Stepper = new Stepper();
    static readonly int[] Near = { 1500, 0, 0, 0, 0, 0, 6000, 0 };

    public static void Run()
    {
        NamesAndNumbersMatch();
        OrdersComeInSequenceAndAnEditSaysWhatItForgets();
        SettingsChooseARowAndSetAParameter();
        OneAgentsFaultCostsTheOthersNothing();
        MisuseThrows();
        AFrameMakesNoGarbage();
        TheCollectorFreesWhatIsNotDisposedOf();
    }

    static string Read(string name) => File.ReadAllText("tests/cave/" + name);

    static Agent Spawn(string name, Settings settings = null)
    {
        using (var brain = Brain.Load(Cave, name, Read(name), settings)) return brain.Spawn(1);
    }

    static string Think(Agent agent) => string.Join("; ", Stepper.Step(new[] { agent }, Near, 8)
        .Select(order => $"{order.Kind} {order.Action} {order.Arg(0)} {order.Arg(1)}"));

    static void NamesAndNumbersMatch()
    {
        Equal((Cave.TickRate, Cave.SenseCount), (60, 8));
        Equal((Cave.SenseOffset("wall(right, 1)"), Cave.SenseName(1)), (6, "dazzled"));
        Equal((Cave.ActionId("screech"), Cave.ActionName(1)), (2, "flee"));
        Equal((Cave.EventId("lit"), Cave.EventName(0)), (1, "hurt"));
        Equal((Cave.MemberValue("Side", "right"), Cave.MemberName("Side", 0)), (1, "left"));
        Equal(Throws<DuelistException>(() => Cave.ActionId("bité"), "`bité`").Status, Status.NotFound);
    }

    static void OrdersComeInSequenceAndAnEditSaysWhatItForgets()
    {
        var bat = Spawn("bat.brain");
        Equal(Think(bat), "Start 0 0 0");
        bat.Hear(Cave.EventId("hurt"), 5);
        Equal(Think(bat), "Do 2 5 0; Cancel 0 0 0; Start 1 6000 1");
        Equal(bat.State, "Hide");
        Holds(bat.Glimpse(), "[\"wounds\",\"5\"]");

        var edited = Brain.Load(Cave, "edited.brain", Read("edited.brain"));
        Holds(edited.Spawn(2).Restore(bat.Snapshot()).Single(), "wounds");
        Holds(bat.Reload(edited).Single(), "wounds");
        Equal(Think(bat), "");
        bat.Failed();
        Equal(Think(bat), "Start 1 1000 0");
    }

    static void SettingsChooseARowAndSetAParameter()
    {
        var settings = new Settings();
        settings.AddTable("tempers", Read("tempers.csv"));
        settings.Set("temper", "Wild");
        settings.Set("boost", "3");
        Equal(Think(Spawn("moody.brain", settings)), "Do 2 23 0");
    }

    static void OneAgentsFaultCostsTheOthersNothing()
    {
        Agent bat = Spawn("bat.brain"), gone = bat.Clone();
        gone.Dispose();
        Equal(Stepper.Step(new[] { Spawn("dizzy.brain"), gone, null, bat }, new int[32], 8).Single().Agent, 3);
        var faults = Stepper.Faults.Select(fault => $"{fault.Agent}:{fault.Status}");
        Equal(string.Join(" ", faults), "0:Fault 1:BadHandle 2:BadHandle");
        Holds(Stepper.Faults[0].ToString(), "dizzy.brain:");
        Equal((Stepper.Step(new Agent[0], new int[0], 8).Count, Stepper.Faults.Count), (0, 0));
    }

    static void MisuseThrows()
    {
        var bat = Spawn("bat.brain");
        var error = Throws<DuelistException>(() => Brain.Load(Cave, "é.brain", "world cave\nplan {"), "é.brain:2");
        Equal(error.Status, Status.Invalid);
        Throws<DuelistException>(() => bat.Restore(""), "no snapshot");
        Throws<DuelistException>(() => Replay.Of(("bat", bat)), "no turn of `bat` was recorded");
        Throws<ArgumentException>(() => Stepper.Step(new[] { bat, bat }, Near, 8), "16 values are needed");
        Throws<ArgumentException>(() => Cave.ActionId("bite\0"), "NUL");
        Throws<ArgumentOutOfRangeException>(() => Stepper.Step(new[] { bat }, Near, -1), "stride");
        Throws<ArgumentOutOfRangeException>(() => bat.SetElapsed(-1), "frames");
        Throws<ArgumentNullException>(() => bat.Reload(null), "brain");
        bat.Dispose();
        bat.Dispose();
        Throws<ObjectDisposedException>(bat.Started, "Agent");
    }

    static void AFrameMakesNoGarbage()
    {
        Agent[] bats = { Spawn("bat.brain") };
        var spare = bats[0].Clone();
        long before = 0, bites = 0;
        for (int frame = 0; frame < 100; frame++)
        {
            if (frame == 1) before = GC.GetAllocatedBytesForCurrentThread();
            spare.CopyFrom(bats[0]);
            foreach (var order in Stepper.Step(bats, Near, 8))
            {
                bats[order.Agent].Succeeded();
                bites++;
            }
        }
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Equal((garbage, bites), (0L, 100L));
    }

    static void TheCollectorFreesWhatIsNotDisposedOf()
    {
        ulong id = 0;
        // Mono scans stacks conservatively, so the agent is made on one that goes away.
        var thread = new Thread(() => id = Spawn("bat.brain").Id);
        thread.Start();
        thread.Join();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal((id != 0, Native.duelist_free(id)), (true, Status.BadHandle));
    }
}
