using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Uai.Tests
{
    /// <summary>Plays a script of the conformance suite through the client.</summary>
    internal sealed class Player : INavigator, IDisposable
    {
        private readonly TextWriter output;
        private readonly Options options = new Options();
        private readonly Dictionary<string, Queue<Value>> answers = new Dictionary<string, Queue<Value>>();
        private string[]? actions;
        private bool navigates;
        private World? loaded;
        private byte[] snapshot = Array.Empty<byte>();

        private Player(TextWriter output) => this.output = output;

        private World World => loaded ?? throw new InvalidOperationException("nothing is loaded");

        public static void Play(TextReader script, TextWriter output)
        {
            using var player = new Player(output);
            while (script.ReadLine() is string line)
            {
                Value[] words = Words.Parse(line);
                player.Attempt(words[0].Text, words.Skip(1).ToArray());
            }
        }

        public void Dispose() => loaded?.Dispose();

        public Vector? Project(Entity agent, Vector point, double up, double down, NavigationFilter? filter) =>
            point.X < -20 ? null : (Vector?)new Vector(point.X, point.Y);

        public bool LineOfSight(Entity agent, Vector from, Vector point) => from.X < 0 == point.X < 0;

        public IEnumerable<double> PathCosts(
            Entity agent, Vector from, IReadOnlyList<Vector> points, bool existsOnly, NavigationFilter? filter)
        {
            double factor = filter != null && filter.Costs.TryGetValue("mud", out double mud) ? mud : 1;
            return points.Select(to =>
                to.Y < -10 ? double.PositiveInfinity : (Math.Abs(to.X - from.X) + Math.Abs(to.Y - from.Y)) * factor);
        }

        private static string Word(Enum kind) =>
            Regex.Replace(kind.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
        private static string[] Texts(Value list) => list.List.Select(item => item.Text).ToArray();
        private static Entity[] Entities(Value list) => list.List.Select(item => item.Entity).ToArray();

        private static Dictionary<string, string> Handed(Value[] args) =>
            new Dictionary<string, string> { [args[0].Text] = File.ReadAllText(args[1].Text) };

        private static Traits TraitsAt(Value[] args, int at) => new Traits
        {
            Name = args[at].IsNil ? null : args[at].Text,
            Team = args[at + 1].IsNil ? null : args[at + 1].Text,
            Position = args[at + 2].IsNil ? null : (Vector?)args[at + 2].Vector,
            Tags = Texts(args[at + 3]),
        };

        private void Attempt(string verb, Value[] args)
        {
            try
            {
                Step(verb, args);
            }
            catch (UaiException thrown)
            {
                PrintError(thrown);
            }
            catch (AggregateException several)
            {
                several.InnerExceptions.Cast<UaiException>().ToList().ForEach(PrintError);
            }
            if (verb == "tick")
            {
                Print("tick");
            }
        }

        private void Step(string verb, Value[] args)
        {
            switch (verb)
            {
                case "option": SetOption(args[0].Text, args[1]); break;
                case "answers": answers[args[0].Text] = new Queue<Value>(args.Skip(1)); break;
                case "load": Load(args[0].Text, null); break;
                case "handover": Load(args[0].Text, Handed(args)); break;
                case "reload": World.Reload(Handed(args)); break;
                case "spawn": Print("result", World.Spawn(args[0].Text, TraitsAt(args, 1))); break;
                case "spawn_prefab": Print("result", World.SpawnPrefab(args[0].Text, TraitsAt(args, 1))); break;
                case "add": Print("result", World.Add(TraitsAt(args, 0))); break;
                case "emit":
                    TimeSpan lasts = TimeSpan.FromSeconds(args[3].Number);
                    Print("result", World.Emit(args[0].Text, args[1].Vector, args[2].Number, lasts));
                    break;
                case "remove": World.Remove(args[0].Entity); break;
                case "set_ai": World.SetAI(args[0].Entity, args[1].Text); break;
                case "set_variants": World.SetVariants(Texts(args[0])); break;
                case "write": World.Write(args[0].Text, Entities(args[1]), args[2].List); break;
                case "read": Print("result", World.Read(args[0].Text, Entities(args[1])).ToArray()); break;
                case "finish": World.Finish(args[0].Entity, (ulong)args[1].Number, args[2].Bool); break;
                case "tick": World.Tick(args[0].Number); break;
                case "turn": Print("result", Word(World.Turn(args[0].Entity))); break;
                case "snapshot": snapshot = World.Snapshot(); break;
                case "restore":
                    Print("result", Value.FromList(World.Restore(snapshot).SelectMany(e => new[] { e.Key, e.Value })));
                    break;
                case "checkpoint": World.Checkpoint(0); break;
                case "rewind": World.Rewind(0); break;
                case "checksum": Print("result", Value.FromHandle(World.Checksum())); break;
                case "explain": Print("result", World.Explain(args[0].Entity)); break;
                default: throw new NotSupportedException(verb);
            }
        }

        private void SetOption(string name, Value value)
        {
            switch (name)
            {
                case "seed": options.Seed = value.Kind == ValueKind.Handle ? value.Handle : (ulong)value.Number; break;
                case "variants": options.Variants = Texts(value); break;
                case "keys": options.Keys = Texts(value); break;
                case "navigator": navigates = value.Bool; break;
                case "actions": actions = value.IsNil ? null : Texts(value); break;
                case "events":
                    options.Events = Enum.GetValues(typeof(EventKind)).Cast<EventKind>()
                        .Where(kind => Texts(value).Contains(Word(kind))).ToArray();
                    break;
                default: throw new NotSupportedException(name);
            }
        }

        private Value Answer(AgentCall asked)
        {
            Print(new Value[] { "asked", asked.Name, asked.Agent }.Concat(asked.Arguments).ToArray());
            Value answer = answers[asked.Name].Dequeue();
            answers[asked.Name].Enqueue(answer);
            return answer.ToString() == "throw" ? throw new InvalidOperationException("boom") : answer;
        }

        private void Load(string root, Dictionary<string, string>? files)
        {
            var game = new Game
            {
                Navigator = navigates ? this : null,
                OtherCommands = actions == null ? PrintCommand : null,
            };
            actions?.ToList().ForEach(name => game.AddCommand(name, PrintCommand));
            answers.Keys.ToList().ForEach(name => game.AddFunction(name, Answer));
            options.Files = files;
            loaded = World.Load(root, game, options);
            loaded.Happened += happened => Print("event", Word(happened.Kind), happened.Agent, happened.Json);
            loaded.KeyChanged += (entity, key, value) => Print("changed", key, entity, value);
        }

        private void PrintCommand(Command command) => Print(
            new Value[] { "command", Word(command.Kind), command.Agent, command.Id, command.Name }
                .Concat(command.Arguments).ToArray());

        private void PrintError(UaiException thrown) =>
            Print(thrown.File == null ? new Value[] { "error" } : new Value[] { "error", thrown.File, thrown.Line });

        private void Print(params Value[] values) => output.WriteLine(string.Join(" ", values.Select(Words.Format)));
    }
}
