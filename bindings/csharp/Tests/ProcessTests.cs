using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Uai.Protocol;

namespace Uai.Tests
{
    /// <summary>These stand shell scripts in for uai, so they need a Unix.</summary>
    internal static class ProcessTests
    {
        private const string Project = "uai: 1\nais: {a: {tree: running}}\n";
        private const string NotingItsId = "echo $$ >\"$0.pid\"; exec uai serve";

        public static void AMissingProgramSaysWhatToDo() =>
            Check.Has("Options.Program", FailureOf(new Options { Program = "no-uai" }));

        public static void AProgramsLastWordsAreInTheError() => WithScript("echo 'no such command' >&2", program =>
            Check.Has("no such command", FailureOf(new Options { Program = program })));

        public static void TheTimeoutMayBeInfinite()
        {
            using World world = Check.Load(Project, null, new Options { Timeout = Timeout.InfiniteTimeSpan });
            Check.Equal(true, world.IsAlive(world.Spawn("a")));
        }

        public static void ADeadProgramThrowsFromThenOn() => WithScript(NotingItsId, program =>
        {
            using World world = Check.Load(Project, null, new Options { Program = program });
            int id = int.Parse(File.ReadAllText(program + ".pid"), CultureInfo.InvariantCulture);
            using Process serve = Process.GetProcessById(id);
            serve.Kill();
            Check.Has("ended", Check.Fails(ErrorKind.Disconnected, () => world.Tick(1)).Message);
            Check.Fails(ErrorKind.Disconnected, () => world.Spawn("a"));
        });

        public static void DisposingEndsTheProgram() => WithScript("uai serve; echo $? >\"$0.status\"", program =>
        {
            Check.Load(Project, null, new Options { Program = program }).Dispose();
            Check.Equal("0\n", File.ReadAllText(program + ".status"));
        });

        public static void ASilentProgramIsEndedEvenDuringALongWrite() => WithScript("exec sleep 600", program =>
        {
            var options = new Options { Program = program, Timeout = TimeSpan.FromMilliseconds(200) };
            Check.Has("did not answer", FailureOf(options));
            Check.Has("did not answer", FailureOf(options, new string('#', 1 << 20)));
        });

        public static void AProgramThatTalksNonsenseThrows()
        {
            string[] replies = { "usage: something else", @"\001\0\0\0\020", @"\006\0\0\0\020\001\0\0\0\077" };
            foreach (string reply in replies)
            {
                WithScript($"printf '{reply}'; exec cat >/dev/null", program =>
                    FailureOf(new Options { Program = program }));
            }
        }

        public static void RandomBytesAreReadOrRefused()
        {
            var random = new Random(1);
            int refused = 0;
            const int Tries = 3000;
            for (int i = 0; i < Tries; i++)
            {
                byte[] value = Enumerable.Range(0, random.Next(40))
                    .Select(_ => (byte)(random.Next(2) * random.Next(10))).ToArray();
                byte[] message = new byte[] { 16, (byte)value.Length, 0, 0, 0 }.Concat(value).ToArray();
                var reader = new PacketReader(new ArraySegment<byte>(message));
                try
                {
                    reader.Next();
                    reader.Value();
                }
                catch (InvalidDataException)
                {
                    refused++;
                }
            }
            Check.Equal(true, refused > 0 && refused < Tries);
        }

        private static string FailureOf(Options options, string text = Project) =>
            Check.Fails(ErrorKind.Disconnected, () => Check.Load(text, null, options)).Message;

        private static void WithScript(string script, Action<string> test)
        {
            string path = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            DirectoryInfo folder = Directory.CreateDirectory(path);
            try
            {
                string program = Path.Combine(folder.FullName, "program");
                File.WriteAllText(program, "#!/bin/sh\n" + script + "\n");
                var chmod = new ProcessStartInfo("chmod", $"+x \"{program}\"") { UseShellExecute = false };
                using (Process process = Process.Start(chmod))
                {
                    process.WaitForExit();
                }
                test(program);
            }
            finally
            {
                folder.Delete(true);
            }
        }
    }
}
