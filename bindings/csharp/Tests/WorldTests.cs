using System;
using System.IO;
using System.Net;
using System.Threading;
using System.Threading.Tasks;

namespace Uai.Tests
{
    internal static class WorldTests
    {
        private const string Asker = @"uai: 1
keys: {title: x}
host: {functions: {luck: {returns: float}}}
ais:
  asker:
    decisions:
      - {name: try, weight: 2, considerations: [{input: luck()}], actions: [running]}
      - {name: rest, weight: 0.1, actions: [running]}
";

        public static void AMistakeComesWithItsFileAndLine()
        {
            UaiException thrown = Check.Fails(ErrorKind.Invalid, () => Check.Load(Asker));
            Check.Equal("ai.yaml", thrown.File);
            Check.Has("luck", thrown.Message);
            const string Misspelled = "uai: 1\nais:\n  a: {tree: {wiat: 1s}}\n";
            Check.Equal(3, Check.Fails(ErrorKind.Invalid, () => Check.Load(Misspelled)).Line);
        }

        public static void ItTellsWhatAnAgentChose()
        {
            using World world = Load(_ => 0.25);
            Entity agent = world.Spawn("asker");
            Check.Equal(null, world.GetChoice(agent));
            world.Set(agent, "title", "Żółć 🐺");
            world.Tick(TimeSpan.FromSeconds(0.5));
            Check.Equal("try", world.GetChoice(agent)?.Decision);
            Check.Equal(0.5, world.GetChoice(agent)?.Utility);
            Check.Equal("Żółć 🐺", world.Get(agent, "title").Text);
            Check.Equal("asker", world.GetAI(agent));
            Check.Equal("", world.GetAI(world.Add()));
            Check.Equal("asker", string.Join(" ", world.GetAIs()));
            Check.Equal("string", world.GetKeys()["title"]);
            Check.Equal((1L, 0.5, 1), (world.GetStats().Ticks, world.GetStats().Seconds, world.GetStats().Thinks));
        }

        public static void ACallbackCannotCallTheWorldAndNorCanASecondThread()
        {
            World? world = null;
            int asked = 0;
            using (world = Load(_ =>
            {
                Check.Fails(ErrorKind.Busy, () => world!.Find("a"));
                Task.Run(() => Check.Fails(ErrorKind.Busy, () => world!.Set(default, "title", "y"))).Wait();
                return ++asked;
            }))
            {
                world.Spawn("asker");
                world.Tick(1);
            }
            Check.Equal(1, asked);
            Check.Throws<ObjectDisposedException>(() => world.Tick(1));
        }

        public static void AWarningThatNothingGetsGoesToStandardError()
        {
            TextWriter before = Console.Error;
            using var written = new StringWriter();
            using World world = Load(_ => throw new InvalidOperationException("unlucky"));
            world.Spawn("asker");
            Console.SetError(written);
            world.Tick(1);
            Console.SetError(before);
            Check.Has("ai.yaml:7: ", written.ToString());
            Check.Has("unlucky", written.ToString());
        }

        public static void ARefusedWriteIsThrownByTheNextTickAndLosesNoOther()
        {
            using World world = Load(_ => 1);
            Entity agent = world.Spawn("asker");
            var endless = new Value[1];
            endless[0] = endless;
            world.Set(agent, "titel", "y");
            Check.Throws<ArgumentException>(() => world.Set(agent, "title", endless));
            world.Set(agent, "title", "z");
            Check.Equal("z", world.Get(agent, "title").Text);
            Check.Has("titel", Check.Fails(ErrorKind.Refused, () => world.Tick(1)).Message);
            Check.Equal(1L, world.GetStats().Ticks);
        }

        public static void ItTakesASaveAndServesTheInspector()
        {
            string file = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName() + ".yaml");
            File.WriteAllText(file, "uai: 1\nais: {a: {tree: {log: old}}}\n");
            try
            {
                using World world = World.Load(file, null, new Options { Watch = true, Inspector = "" });
                using var browser = new WebClient { Proxy = null };
                browser.Headers.Add("Accept", "text/html");
                Check.Has("<title>", browser.DownloadString(world.InspectorAddress));
                string heard = "";
                world.Happened += happened => heard = happened.Subject;
                world.Spawn("a");
                File.WriteAllText(file, "uai: 1\nais: {a: {tree: {log: new}}}\n");
                for (int i = 0; i < 12_000 && heard != "new"; i++)
                {
                    world.Tick(0.1);
                    Thread.Sleep(10);
                }
                Check.Equal("new", heard);
            }
            finally
            {
                File.Delete(file);
            }
        }

        private static World Load(Func<AgentCall, Value> luck)
        {
            var game = new Game();
            game.AddFunction("luck", luck);
            return Check.Load(Asker, game);
        }
    }
}
