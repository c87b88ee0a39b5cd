using System;
using System.Linq;

namespace Uai.Tests
{
    /// <summary>The game of benchmarks/testdata/frames, through the client.</summary>
    internal static class Frames
    {
        private const int Agents = 1000;
        private const double Pace = 0.05;
        private static readonly string[] Teams = { "red", "blue", "green" };

        public static void Play(string project, string ai, int frames, string program)
        {
            int[] indexes = Enumerable.Range(0, Agents).ToArray();
            Vector[] positions = indexes.Select(i => new Vector(i % 40 * 4, i / 40 * 4)).ToArray();
            var healths = new double[Agents];
            var walks = new (ulong Id, Vector To)?[Agents];
            int commands = 0;
            var game = new Game();
            game.AddCommand("walk", command =>
            {
                commands++;
                if (command.Kind != CommandKind.Aborted)
                {
                    walks[(int)command["who"].Number] = (command.Id, command["to"].Vector);
                }
            });
            using World world = World.Load(project, game, new Options { Program = program });
            Entity[] entities = indexes.Select(i => world.Spawn(ai, new Traits { Team = Teams[i % 3] })).ToArray();
            world.Write("index", entities, indexes.Select(i => (double)i).ToArray());
            world.Write("home", entities, positions);
            for (int frame = 0; frame < frames; frame++)
            {
                for (int i = 0; i < Agents; i++)
                {
                    healths[i] = (frame / 4 + i * 7) % 100;
                    if (walks[i] is not (ulong id, Vector to))
                    {
                        continue;
                    }
                    positions[i] = new Vector(Toward(positions[i].X, to.X), Toward(positions[i].Y, to.Y));
                    if (positions[i] == to)
                    {
                        walks[i] = null;
                        world.Finish(entities[i], id, true);
                    }
                }
                world.Write("position", entities, positions);
                world.Write("health", entities, healths);
                world.Tick(0.02);
            }
            Console.WriteLine($"{commands} {world.Checksum()}");
        }

        private static double Toward(double from, double to) =>
            Math.Abs(to - from) <= Pace ? to : from + Math.Sign(to - from) * Pace;
    }
}
