using System.Collections.Generic;
using System.Linq;

namespace Uai
{
    /// <summary>The game's ground. It is called inside the tick, and cannot call the world.</summary>
    public interface INavigator
    {
        /// <summary>The ground at most so far above and below a point, or null.</summary>
        Vector? Project(Entity agent, Vector point, double up, double down, NavigationFilter? filter);

        /// <summary>
        /// The cost of the way to each point, or infinity if there is none. With
        /// <paramref name="existsOnly"/>, any finite cost will do.
        /// </summary>
        IEnumerable<double> PathCosts(
            Entity agent, Vector from, IReadOnlyList<Vector> points, bool existsOnly, NavigationFilter? filter);

        bool LineOfSight(Entity agent, Vector from, Vector point);
    }

    /// <summary>What kinds of ground cost an agent.</summary>
    public sealed class NavigationFilter
    {
        private NavigationFilter(IReadOnlyList<Value> fields)
        {
            Name = fields[0].Text;
            Costs = fields[1].List.Zip(fields[2].List, (area, cost) => (area, cost))
                .ToDictionary(pair => pair.area.Text, pair => pair.cost.Number);
        }

        public string Name { get; }
        /// <summary>By area. One that is excluded costs infinity.</summary>
        public IReadOnlyDictionary<string, double> Costs { get; }

        internal static NavigationFilter? From(Value value) => value.IsNil ? null : new NavigationFilter(value.List);
    }
}
