using System.Collections.Generic;
using Uai.Protocol;

namespace Uai
{
    /// <summary>The numbers are the protocol's.</summary>
    public enum CommandKind { Started = 1, Changed, Aborted, Restored }

    /// <summary>
    /// News of an action, for a game that keeps its actions' state itself. An aborted one has no arguments.
    /// </summary>
    public sealed class Command : AgentCall
    {
        internal Command(CommandKind kind, Entity agent, ulong id, Declaration action, IReadOnlyList<Value> arguments)
            : base(action, agent, arguments)
        {
            Kind = kind;
            Id = id;
        }

        public CommandKind Kind { get; }
        /// <summary>With the agent, it names one run.</summary>
        public ulong Id { get; }
    }
}
