using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

namespace Uai
{
    /// <summary>The game's code for what the project declares under <c>host</c>. Many worlds can share one.</summary>
    public sealed class Game
    {
        private readonly Dictionary<string, Action<Command>> handlers = new Dictionary<string, Action<Command>>();

        internal Dictionary<string, Func<AgentAction>> Actions { get; } = new Dictionary<string, Func<AgentAction>>();
        internal Dictionary<string, Func<AgentCall, Value>> Functions { get; } =
            new Dictionary<string, Func<AgentCall, Value>>();

        /// <summary>
        /// Takes the commands of each declared action that was not added. If null, using one is a mistake.
        /// </summary>
        public Action<Command>? OtherCommands { get; set; }
        /// <summary>Finds paths and lines of sight for queries.</summary>
        public INavigator? Navigator { get; set; }

        /// <summary>Adds an action that is a class. Each run gets a new instance.</summary>
        public void AddAction(string name, Func<AgentAction> create) => Actions.Add(name, create);

        /// <summary>Adds an action that is an async function, which gives true for success.</summary>
        public void AddAction(string name, Func<Run, Task<bool>> play) => AddAction(name, () => new AsyncAction(play));

        /// <summary>
        /// Adds an action that succeeds as soon as it has been called. Unless the project declares it <c>instant</c>,
        /// the agent learns so only when it next acts.
        /// </summary>
        public void AddInstantAction(string name, Action<Run> play) => AddAction(name, () => new InstantAction(play));

        /// <summary>
        /// Adds an action whose state the game keeps itself, and which it ends with <see cref="World.Finish"/>.
        /// </summary>
        public void AddCommand(string name, Action<Command> handle) => handlers.Add(name, handle);

        /// <summary>Adds a function for expressions. It runs inside the tick, and cannot call the world.</summary>
        public void AddFunction(string name, Func<AgentCall, Value> function) => Functions.Add(name, function);

        /// <summary>Adds a set of entities. It runs as a function does.</summary>
        public void AddSet(string name, Func<AgentCall, IEnumerable<Entity>> members) =>
            AddFunction(name, call => Value.FromList(members(call)));

        /// <summary>Adds a set of points. It runs as a function does.</summary>
        public void AddSet(string name, Func<AgentCall, IEnumerable<Vector>> members) =>
            AddFunction(name, call => Value.FromList(members(call)));

        internal Action<Command> HandlerOf(string name) =>
            handlers.TryGetValue(name, out Action<Command> handle) ? handle : OtherCommands!;

        internal IEnumerable<(string Name, Value Value)> Settings() => new (string, Value)[]
        {
            ("actions", OtherCommands == null ? Value.FromList(Actions.Keys.Union(handlers.Keys)) : Value.Nil),
            ("functions", Value.FromList(Functions.Keys)),
            ("navigator", Navigator != null),
        };

        private sealed class InstantAction : AgentAction
        {
            private readonly Action<Run> play;

            public InstantAction(Action<Run> play) => this.play = play;

            public override void Start(Run run) => play(run);
            public override Status Update(Run run, double seconds) => Status.Success;
            public override void Restored(Run run) { }
        }
    }
}
