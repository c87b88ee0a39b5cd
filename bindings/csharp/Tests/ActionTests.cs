using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Threading;
using System.Threading.Tasks;

namespace Uai.Tests
{
    internal static class ActionTests
    {
        private const string Walker = @"
uai: 1
keys: {goal: 3, stop: false}
host:
  actions:
    walk: {params: {to: 0}}
ais:
  walker:
    tree:
      selector:
        - sequence:
            - guard: {when: not stop, do: {walk: {to: goal}}}
            - log: arrived
            - running
        - sequence: [{log: gave up}, running]
";

        public static void AnAsyncActionGoesOnInsideEachLaterTick()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddAction("walk", run => WalkAsync(run, notes)));
            Tick(world, 5);
            Check.Equal("at 1, at 2, at 3, left, arrived", string.Join(", ", notes));
        }

        public static void AnAbortedAsyncActionRunsItsFinally()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddAction("walk", run => WalkAsync(run, notes)));
            Tick(world, 2);
            world.Set(world.Find("w"), "stop", true);
            Tick(world, 2);
            Check.Equal("at 1, gave up, left", string.Join(", ", notes));
        }

        public static void AClassHearsOfEachChange()
        {
            var notes = new List<string>();
            using (World world = Start(notes, game => game.AddAction("walk", () => new Noting(notes))))
            {
                world.Tick(1);
                world.Set(world.Find("w"), "goal", 7);
                world.Tick(1);
            }
            Check.Equal("start 3, update, changed 7, update, abort", string.Join(", ", notes));
        }

        public static void ARewindAndASnapshotRestoreWhatWasRunning()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddAction("walk", () => new Noting(notes)));
            world.Tick(1);
            world.Checkpoint(4);
            byte[] saved = world.Snapshot();
            Entity walker = world.Find("w");
            world.Remove(walker);
            world.Rewind(4);
            Check.Equal(true, world.IsAlive(walker));
            Entity restored = world.Restore(saved)[walker];
            Check.Equal(restored, world.Find("w"));
            notes.Add("taken up");
            world.Tick(1);
            Check.Equal(
                "start 3, update, abort, restored 3, abort, taken up, restored 3, update", string.Join(", ", notes));
            Check.Fails(ErrorKind.Refused, () => world.Rewind(5));
        }

        public static void AnAgentThatIsRemovedRightAfterARestoreHasNoActionRestored()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddAction("walk", () => new Noting(notes)));
            world.Tick(1);
            world.Restore(world.Snapshot());
            world.Remove(world.Find("w"));
            world.Tick(1);
            Check.Equal("start 3, update, abort", string.Join(", ", notes));
        }

        public static void AnInstantActionThatTriesToGoOnIsAnError()
        {
            var notes = new List<string>();
            string instant = Walker.Replace("walk: {params", "walk: {instant: true, params");
            using World world = Start(notes, game => game.AddAction("walk", run => WalkAsync(run, notes)), instant);
            Check.Has("walk is declared instant", Check.Throws<InvalidOperationException>(() => world.Tick(1)).Message);
            Check.Equal("arrived, left", string.Join(", ", notes));
        }

        public static void ATurnGetsTheResultOfTheOneBefore()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddInstantAction("walk", run => notes.Add("walked")));
            Check.Equal(Status.Running, world.Turn(world.Find("w")));
            Check.Equal("walked", string.Join(", ", notes));
            world.Turn(world.Find("w"));
            Check.Equal("walked, arrived", string.Join(", ", notes));
        }

        public static void NoActionIsUpdatedWhileTheInspectorHasPausedTheWorld()
        {
            var notes = new List<string>();
            var game = new Game();
            game.AddAction("walk", () => new Noting(notes));
            string file = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName() + ".yaml");
            File.WriteAllText(file, Walker);
            using World world = World.Load(file, game, new Options { Inspector = "" });
            File.Delete(file);
            world.Spawn("walker");
            world.Tick(1);
            // A pause holds only while a page asks for frames, and the page is served inside ticks.
            Task page = Task.CompletedTask;
            long calls = 1;
            long ticks = 1;
            for (; calls == ticks && calls < 12_000; calls++)
            {
                page = page.IsCompleted ? Task.Run(() => PauseFromAPage(world.InspectorAddress!)) : page;
                Thread.Sleep(10);
                world.Tick(1);
                ticks = world.GetStats().Ticks;
            }
            Check.Equal(calls - 1, ticks);
            Check.Equal(ticks, notes.Count(note => note == "update"));
        }

        public static void AnActionThatThrowsFailsAndTheTickThrowsAfterTheRest()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddInstantAction("walk", run =>
                notes.Add(run.Agent == run.World.Find("w") ? run["too"].Text : "second")));
            world.Spawn("walker");
            Check.Has("no parameter \"too\"", Check.Throws<KeyNotFoundException>(() => world.Tick(1)).Message);
            world.Tick(1);
            Check.Equal("second, gave up, arrived", string.Join(", ", notes));
        }

        public static void AnActionMayRemoveItsAgentButNotTick()
        {
            var notes = new List<string>();
            using World world = Start(notes, game => game.AddAction("walk", async run =>
            {
                await run.NextTick();
                Check.Fails(ErrorKind.Busy, () => run.World.Tick(1));
                run.World.Remove(run.Agent);
                return true;
            }));
            Tick(world, 3);
            Check.Equal(0, world.GetEntities().Length);
            Check.Equal(0, notes.Count);
        }

        private static void PauseFromAPage(string address)
        {
            foreach (string route in new[] { "frame", "pace" })
            {
                using var client = new WebClient { Proxy = null };
                client.Headers.Add("Content-Type", "application/json");
                client.UploadString($"{address}api/{route}", "{\"page\": \"p\", \"paused\": true}");
            }
        }

        private static async Task<bool> WalkAsync(Run run, List<string> notes)
        {
            try
            {
                double at = 0;
                while (at < run["to"].Number)
                {
                    at += await run.NextTick();
                    notes.Add("at " + (Value)at);
                }
                return true;
            }
            finally
            {
                notes.Add("left");
            }
        }

        private static World Start(List<string> notes, Action<Game> add, string text = Walker)
        {
            var game = new Game();
            add(game);
            World world = Check.Load(text, game, new Options { Events = new[] { EventKind.Log } });
            world.Happened += happened => notes.Add(happened.Subject);
            world.Spawn("walker", new Traits { Name = "w" });
            return world;
        }

        private static void Tick(World world, int times)
        {
            for (int i = 0; i < times; i++)
            {
                world.Tick(1);
            }
        }

        private sealed class Noting : AgentAction
        {
            private readonly List<string> notes;

            public Noting(List<string> notes) => this.notes = notes;

            public override void Start(Run run) => notes.Add("start " + run["to"]);
            public override void Changed(Run run) => notes.Add("changed " + run["to"]);
            public override void Restored(Run run) => notes.Add("restored " + run["to"]);
            public override void Abort(Run run) => notes.Add("abort");

            public override Status Update(Run run, double seconds)
            {
                notes.Add("update");
                return Status.Running;
            }
        }
    }
}
