using System;
using System.Collections.Generic;
using Uai.Protocol;

namespace Uai
{
    /// <summary>An agent's call of one of the game's actions, functions or sets.</summary>
    public class AgentCall
    {
        internal AgentCall(Declaration declaration, Entity agent, IReadOnlyList<Value> arguments)
        {
            Declaration = declaration;
            Agent = agent;
            Arguments = arguments;
        }

        public string Name => Declaration.Name;
        public Entity Agent { get; }
        /// <summary>In the order of the declared parameters.</summary>
        public IReadOnlyList<Value> Arguments { get; internal set; }
        internal Declaration Declaration { get; }

        /// <summary>The argument for a parameter.</summary>
        public Value this[string parameter]
        {
            get
            {
                int index = Array.IndexOf(Declaration.Parameters, parameter);
                return index >= 0 ? Arguments[index] : throw new KeyNotFoundException(
                    $"{Name} has no parameter \"{parameter}\". It has: {string.Join(", ", Declaration.Parameters)}.");
            }
        }
    }
}
