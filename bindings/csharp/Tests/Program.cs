using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Uai.Tests
{
    /// <summary>
    /// Runs the tests; with "play", the conformance player; or with PROJECT AI FRAMES UAI, the benchmark's game.
    /// For the first two, uai is on the PATH.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length == 4)
            {
                Frames.Play(args[0], args[1], int.Parse(args[2], CultureInfo.InvariantCulture), args[3]);
                return 0;
            }
            if (args.FirstOrDefault() != "play")
            {
                return RunTests(typeof(ActionTests), typeof(WorldTests), typeof(ProcessTests));
            }
            Player.Play(Console.In, Console.Out);
            return 0;
        }

        private static int RunTests(params Type[] groups)
        {
            // No result may depend on how soon a busy machine ends a process.
            Protocol.Server.ExitMilliseconds = 120_000;
            int failed = 0;
            const BindingFlags AreTests = BindingFlags.Public | BindingFlags.Static;
            foreach (MethodInfo test in groups.SelectMany(group => group.GetMethods(AreTests)))
            {
                try
                {
                    test.Invoke(null, null);
                    Console.WriteLine("ok   " + test.Name);
                }
                catch (TargetInvocationException thrown)
                {
                    failed++;
                    Console.WriteLine("FAIL " + test.Name + ": " + thrown.InnerException);
                }
            }
            return failed == 0 ? 0 : 1;
        }
    }

    internal static class Check
    {
        public static void Equal<T>(T want, T got)
        {
            if (!EqualityComparer<T>.Default.Equals(want, got))
            {
                throw new InvalidOperationException($"want {want}, got {got}");
            }
        }

        public static void Has(string part, string text) => Equal(part, text.Contains(part) ? part : text);

        public static T Throws<T>(Action call) where T : Exception
        {
            try
            {
                call();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"want {typeof(T).Name}, and nothing was thrown");
        }

        public static UaiException Fails(ErrorKind kind, Action call)
        {
            UaiException thrown = Throws<UaiException>(call);
            Equal(kind, thrown.Kind);
            return thrown;
        }

        /// <summary>Loads a project of one file.</summary>
        public static World Load(string text, Game? game = null, Options? options = null)
        {
            options ??= new Options();
            options.Files = new Dictionary<string, string> { ["ai.yaml"] = text };
            return World.Load("ai.yaml", game, options);
        }
    }
}
