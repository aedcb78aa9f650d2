using System;
using System.Runtime.CompilerServices;

/// <summary>Runs every test in bindings/c, and saves a replay at the path that it is given.</summary>
static class Program
{
    static void Main(string[] arguments)
    {
        StreamTest.Run(arguments[0]);
        CaveTest.Run();
    }

    internal static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
    {
        if (!Equals(actual, expected)) throw new Exception($"line {line}: got {actual}, and expected {expected}");
    }

    internal static void Holds(string text, string words)
    {
        if (!text.Contains(words)) throw new Exception($"`{words}` is not in: {text}");
    }

    internal static T Throws<T>(Action action, string words) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            Holds(error.Message, words);
            return error;
        }
        throw new Exception($"nothing was thrown about `{words}`");
    }
}
