using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Threading;
using Uai.Protocol;

namespace Uai
{
    /// <summary>
    /// A project's agents, played by a uai process of their own. Dispose it to end the process. One thread may use it
    /// at a time; a second gets an exception.
    /// </summary>
    public sealed partial class World : IDisposable, INews
    {
        private readonly Session session;
        private readonly Runs runs;
        private readonly object gate = new object();
        // A reply is read whole before the game hears of it, so that the game's code can call the world.
        private readonly Queue<Action> news = new Queue<Action>();
        private readonly List<Exception> problems = new List<Exception>();
        private readonly bool wantsWarnings;
        private int depth;
        private bool isDisposed;

        private World(Game game, Options options)
        {
            session = new Session(new Server(options.Program, options.Timeout), game, this);
            runs = new Runs(this, game, session);
            wantsWarnings = options.Events.Contains(EventKind.Warning);
        }

        /// <summary>An event of one of the kinds in <see cref="Options.Events"/>.</summary>
        public event Action<WorldEvent>? Happened;
        /// <summary>A tick changed one of <see cref="Options.Keys"/>. A global's entity is nil.</summary>
        public event Action<Entity, string, Value>? KeyChanged;

        /// <summary>What loading found to be legal but surely wrong.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; private set; } = Array.Empty<Diagnostic>();
        /// <summary>Where to open the inspector, if <see cref="Options.Inspector"/> was set.</summary>
        public string? InspectorAddress { get; private set; }

        /// <summary>Starts uai, and loads a project by its root file.</summary>
        /// <exception cref="UaiException">uai cannot start, or the definitions have mistakes.</exception>
        public static World Load(string file, Game? game = null, Options? options = null)
        {
            game ??= new Game();
            options ??= new Options();
            var world = new World(game, options);
            try
            {
                var settings = options.Settings().Concat(game.Settings()).Where(setting => !setting.Value.IsNil);
                Value address = world.session.Load(file, settings.ToArray());
                world.InspectorAddress = address.IsNil ? null : address.Text;
                world.Warnings = world.session.LoadWarnings;
                return world;
            }
            catch
            {
                world.Dispose();
                throw;
            }
        }

        /// <summary>
        /// Plays a frame: sends what was written, ticks, raises events, and starts, updates and aborts actions. Only
        /// then does it throw for a write that was refused, or what an action or a handler threw, so the world can go
        /// on.
        /// </summary>
        public void Tick(double seconds) => Play(null, () => TickFor(seconds));

        public void Tick(TimeSpan delta) => Tick(delta.TotalSeconds);

        /// <summary>Has an agent think and act at once, with no time passing. It throws as a tick does.</summary>
        public Status Turn(Entity agent)
        {
            string status = "";
            Play(agent, () =>
            {
                status = session.Call("turn", agent).Text;
                return 0;
            });
            return status == "success" ? Status.Success : status == "running" ? Status.Running : Status.Failure;
        }

        /// <summary>Gives a <see cref="Command"/> its result. A late one does no harm.</summary>
        public void Finish(Entity agent, ulong id, bool success)
        {
            using (Enter())
            {
                session.Finish(agent, id, success);
            }
        }

        /// <summary>Aborts the running actions, which can still call the world, and ends the process.</summary>
        public void Dispose()
        {
            // The only call that waits for another thread, which is in a request that has a time limit.
            lock (gate)
            {
                if (isDisposed)
                {
                    return;
                }
                depth++;
                news.Clear();
                runs.AbortAll();
                isDisposed = true;
                session.Dispose();
                depth--;
            }
        }

        void INews.Command(Command command) => Hear(command);
        void INews.Event(WorldEvent happened) => news.Enqueue(() => Tell(happened));
        void INews.Refused(UaiException refusal) => ThrowLater(refusal);

        void INews.Column(string key, (Entity Entity, Value Value)[] rows) => news.Enqueue(() =>
        {
            foreach ((Entity entity, Value value) in rows)
            {
                try
                {
                    KeyChanged?.Invoke(entity, key, value);
                }
                catch (Exception thrown)
                {
                    ThrowLater(thrown);
                }
            }
        });

        internal void ThrowLater(Exception thrown) => problems.Add(thrown);

        internal void Deliver()
        {
            while (news.Count > 0)
            {
                try
                {
                    news.Dequeue()();
                }
                catch (Exception thrown)
                {
                    ThrowLater(thrown);
                }
            }
        }

        private void Hear(Command command) => news.Enqueue(() => runs.Obey(command));

        private void Tell(WorldEvent happened)
        {
            if (Happened != null && (wantsWarnings || happened.Kind != EventKind.Warning))
            {
                Happened(happened);
            }
            else if (happened.Kind == EventKind.Warning)
            {
                Console.Error.WriteLine($"{happened.File}:{happened.Line}: {happened.Subject}");
            }
            else if (happened.Kind == EventKind.Reload && happened.Outcome == Outcome.Failure)
            {
                Console.Error.WriteLine(happened.Subject);
            }
        }

        /// <summary>
        /// The request gives the seconds that were played, or null if the inspector held the tick back.
        /// </summary>
        private void Play(Entity? only, Func<double?> request)
        {
            using (EnterAlone())
            {
                Release();
                double? played = request();
                Deliver();
                if (played != null)
                {
                    runs.Update(played.Value, only);
                }
                ThrowProblems();
            }
        }

        // The inspector's pause and speed hold back or repeat ticks, and actions must keep to them.
        private double? TickFor(double seconds)
        {
            long Ticks() => new Stats(session.Call("stats").List).Ticks;
            if (InspectorAddress == null)
            {
                session.Tick(seconds);
                return seconds;
            }
            long before = Ticks();
            session.Tick(seconds);
            long played = Ticks() - before;
            return played > 0 ? played * seconds : (double?)null;
        }

        private void ThrowProblems()
        {
            Exception[] thrown = problems.ToArray();
            problems.Clear();
            if (thrown.Length == 1)
            {
                ExceptionDispatchInfo.Capture(thrown[0]).Throw();
            }
            if (thrown.Length > 1)
            {
                throw new AggregateException(thrown);
            }
        }

        private Value Call(string name, params Value[] arguments)
        {
            using (Enter())
            {
                return session.Call(name, arguments);
            }
        }

        private Visit Enter()
        {
            if (!Monitor.TryEnter(gate))
            {
                throw new UaiException(ErrorKind.Busy, "Another thread is using this world.");
            }
            if (isDisposed || session.IsAnswering)
            {
                Monitor.Exit(gate);
                if (isDisposed)
                {
                    throw new ObjectDisposedException(nameof(World));
                }
                throw new UaiException(ErrorKind.Busy, "A function, set or navigator cannot call the world.");
            }
            depth++;
            return new Visit(this);
        }

        /// <summary>For a call that needs the game to have heard all the news.</summary>
        private Visit EnterAlone()
        {
            Visit visit = Enter();
            if (depth > 1)
            {
                visit.Dispose();
                throw new UaiException(ErrorKind.Busy, "An action or an event handler cannot make this call.");
            }
            return visit;
        }

        /// <summary>One call into the world. The outermost delivers the news as it ends.</summary>
        private readonly struct Visit : IDisposable
        {
            private readonly World world;

            public Visit(World world) => this.world = world;

            public void Dispose()
            {
                if (world.depth == 1)
                {
                    world.Deliver();
                }
                world.depth--;
                Monitor.Exit(world.gate);
            }
        }
    }
}
