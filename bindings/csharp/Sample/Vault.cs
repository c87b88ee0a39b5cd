using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Uai.Sample
{
    /// <summary>The level: walls, gold, and where everyone stands. It knows nothing of the AI.</summary>
    internal sealed class Vault
    {
        public static readonly Vector[] Steps = { new(0, -1), new(-1, 0), new(0, 1), new(1, 0) };

        private static readonly string[] Map =
        {
            "########################################",
            "#.......#..............#...........$...#",
            "#.......#......$.......#...............#",
            "#...........####.............#####.....#",
            "#####..##...#..#.......#.....#...#.....#",
            "#.......#...#$.........#.......$.#.....#",
            "#.......#...####.......#.....#####.....#",
            "#..$...................................#",
            "########################################",
        };

        public Dictionary<Entity, Vector> Places { get; } = new();

        public HashSet<Vector> Gold { get; } = Map
            .SelectMany((row, y) => row.Select((_, x) => new Vector(x, y))).Where(at => Tile(at) == '$').ToHashSet();

        public static bool IsOpen(Vector at) => Tile(at) != '#';

        public static bool CanSee(Vector from, Vector to)
        {
            double samples = 2 * (to - from).Length + 1;
            return Enumerable.Range(0, (int)samples).All(i => IsOpen(from + (to - from) * (i / samples)));
        }

        /// <summary>The next tile on the shortest way, or null if there is none.</summary>
        public static Vector? StepToward(Vector from, Vector goal)
        {
            var seen = new HashSet<Vector> { goal };
            var edge = new Queue<Vector>(seen.Where(IsOpen));
            while (edge.TryDequeue(out Vector at))
            {
                foreach (Vector next in Steps.Select(step => at + step).Where(IsOpen).Where(seen.Add))
                {
                    if (next == from)
                    {
                        return at;
                    }
                    edge.Enqueue(next);
                }
            }
            return null;
        }

        public string Draw(Func<Entity, char> letter)
        {
            StringBuilder[] rows = Map.Select(row => new StringBuilder(row).Replace('$', '.')).ToArray();
            foreach (Vector at in Gold)
            {
                rows[(int)at.Y][(int)at.X] = '$';
            }
            foreach ((Entity who, Vector at) in Places)
            {
                rows[(int)at.Y][(int)at.X] = letter(who);
            }
            return string.Join(Environment.NewLine, rows.AsEnumerable());
        }

        private static char Tile(Vector at) =>
            Map.ElementAtOrDefault((int)Math.Round(at.Y))?.ElementAtOrDefault((int)Math.Round(at.X))
                is char tile and not '\0'
                ? tile
                : '#';
    }
}
