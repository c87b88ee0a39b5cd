using System;
using System.Linq;

namespace Uai.Protocol
{
    /// <summary>Answers for the game's functions, sets and navigator.</summary>
    internal sealed class Questions
    {
        private readonly Game game;
        private readonly PacketWriter answer = new PacketWriter();

        public Questions(Game game) => this.game = game;

        /// <summary>
        /// What the game throws becomes an error, which uai reports as a warning at the caller's line.
        /// </summary>
        public ArraySegment<byte> Answer(AgentCall question)
        {
            try
            {
                Value value = question.Declaration.Role == Role.Navigator
                    ? Navigate(game.Navigator!, question)
                    : game.Functions[question.Name](question);
                answer.Begin(MessageKind.Result);
                answer.Value(value);
            }
            catch (Exception thrown)
            {
                answer.Begin(MessageKind.Error);
                answer.Byte(0);
                answer.Int(0);
                answer.Text(thrown.Message ?? thrown.GetType().Name);
            }
            answer.End();
            return answer.Take();
        }

        private static Value Navigate(INavigator navigator, AgentCall asked)
        {
            switch (asked.Name)
            {
                case "project":
                    return navigator.Project(asked.Agent, asked["point"].Vector, asked["up"].Number,
                        asked["down"].Number, NavigationFilter.From(asked["filter"])) ?? Value.Nil;
                case "path_costs":
                    Vector[] points = asked["to"].List.Select(point => point.Vector).ToArray();
                    return Value.FromList(navigator.PathCosts(asked.Agent, asked["from"].Vector, points,
                        asked["exists_only"].Bool, NavigationFilter.From(asked["filter"])));
                case "line_of_sight":
                    return navigator.LineOfSight(asked.Agent, asked["from"].Vector, asked["to"].Vector);
                default:
                    throw new NotSupportedException($"the navigator has no {asked.Name}");
            }
        }
    }
}
